/* Small screen dumps, written in place. */
#pragma once

#include "body/lineage.h"
#include "body/outline.h"
#include "body/phone/dump/dump.h"

#define VIEW(class, attributes, children)                                                          \
    "<node class='android.widget." class "' package='org.example' " attributes ">" children        \
                                         "</node>"
#define AT(top, bottom) " bounds='[0," #top "][1000," #bottom "]'"
#define TAPS " clickable='true'"
#define TEXT(words, top, bottom) VIEW("TextView", "text='" words "'" AT(top, bottom), "")
#define WINDOW(children) VIEW("FrameLayout", AT(0, 1000), children)
#define TURNED(rotation, windows) "<hierarchy rotation='" #rotation "'>" windows "</hierarchy>"
#define SCREEN(children) TURNED(0, WINDOW(children))

static inline Screen *
screen_of(const char *xml)
{
    g_autoptr(GError) error = NULL;
    Screen *screen = dump_read(xml, strlen(xml), (Size){ 1000, 1000 }, 0, &error);

    g_assert_no_error(error);
    return screen;
}

/* The last with that label. */
static inline const Node *
node_of(const Screen *screen, const char *label)
{
    g_autoptr(GPtrArray) nodes = nodes_where(screen->root, node_is_any);

    for (guint i = nodes->len; i-- > 0;) {
        if (g_strcmp0(node_label(nodes->pdata[i]), label) == 0)
            return nodes->pdata[i];
    }
    g_assert_not_reached();
}
