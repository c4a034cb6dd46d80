#include "body/phone/dump/dump.h"

#include "base/error.h"
#include "base/text.h"
#include "body/phone/dump/keys.h"
#include "body/phone/dump/mend.h"
#include "body/phone/dump/roles.h"
#include "body/phone/dump/view.h"

#include <expat.h>
#include <glib/gi18n.h>

enum { QUOTED_CHARS = 100, MAX_SIDE = 1 << 16 };

typedef struct {
    XML_Parser parser;
    Screen *screen;
    Node *path[DUMP_MAX_DEPTH + 1]; /* The open elements. The first holds the windows. */
    guint depth, nodes;
    int rotation;
    gint64 app_area; /* Of the window that the screen's app is taken from. */
    gboolean complete, too_big;
} Reader;

static void
read_display(Reader *reader, const char **attributes)
{
    for (; *attributes; attributes += 2) {
        int number = (int)MIN(g_ascii_strtoull(attributes[1], NULL, 10), MAX_SIDE);

        if (g_str_equal(attributes[0], "rotation"))
            reader->rotation = number;
        else if (g_str_equal(attributes[0], "width"))
            reader->screen->size.width = number;
        else if (g_str_equal(attributes[0], "height"))
            reader->screen->size.height = number;
    }
}

/* Some dumps have the system's bars beside the app, whose window is the largest. */
static void
note_window(Reader *reader, const View *view, Rect box)
{
    Screen *screen = reader->screen;
    gint64 area = (gint64)box.width * box.height;

    screen->size.width = MAX(screen->size.width, box.x + box.width);
    screen->size.height = MAX(screen->size.height, box.y + box.height);
    if (area < reader->app_area)
        return;
    reader->app_area = area;
    g_free(screen->app);
    g_free(screen->title);
    screen->app = g_strdup(view->package);
    screen->title = *view->window_title ? g_strdup(view->window_title) : NULL;
}

static void
open_element(void *data, const char *tag, const char **attributes)
{
    Reader *reader = data;

    if (reader->depth == 0) {
        read_display(reader, attributes);
        reader->depth++;
        return;
    }
    if (reader->depth > DUMP_MAX_DEPTH || ++reader->nodes > DUMP_MAX_NODES) {
        reader->too_big = TRUE;
        XML_StopParser(reader->parser, XML_FALSE);
        return;
    }

    View view = view_read(tag, attributes);
    Node *node = view_to_node(&view);

    if (reader->depth == 1)
        note_window(reader, &view, node->bounds);
    g_ptr_array_add(reader->path[reader->depth - 1]->children, node);
    reader->path[reader->depth++] = node;
}

static void
close_element(void *data, const char *tag)
{
    Reader *reader = data;

    if (reader->too_big || --reader->depth > 0)
        return;
    /* Whatever follows is not the dump's. */
    reader->complete = TRUE;
    XML_StopParser(reader->parser, XML_FALSE);
}

static gboolean
parse(Reader *reader, const char *text, GError **error)
{
    g_autoptr(GString) xml = mend_markup(text);

    reader->parser = XML_ParserCreate("UTF-8");
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, open_element, close_element);
    XML_Parse(reader->parser, xml->str, (int)xml->len, XML_TRUE);

    enum XML_Error fault = XML_GetErrorCode(reader->parser);
    XML_ParserFree(reader->parser);

    if (reader->complete)
        return TRUE;
    if (reader->too_big)
        return error_set(error, HOB_ERROR_INVALID,
                         _("The screen dump has more than %d elements, or more than %d levels of "
                           "them. Use a screenshot of this screen."),
                         DUMP_MAX_NODES, DUMP_MAX_DEPTH);
    if (!strstr(text, "</hierarchy>"))
        return error_set(error, HOB_ERROR_INVALID,
                         _("The screen dump is cut short, at element %u. Take it again."),
                         reader->nodes);
    return error_set(error, HOB_ERROR_INVALID,
                     _("The screen dump is damaged after element %u (%s). Take it again."),
                     reader->nodes, XML_ErrorString(fault));
}

/* uiautomator prints these in place of a dump, and still exits with 0. */
static gboolean
explain_absence(const char *text, GError **error)
{
    g_autofree char *start = text_one_line(text, QUOTED_CHARS);

    if (strstr(text, "could not get idle state"))
        return error_set(error, HOB_ERROR_TIMED_OUT,
                         _("The screen never stood still, so uiautomator could not read it. Pause "
                           "the video or animation, or use a screenshot."));
    if (strstr(text, "null root node"))
        return error_set(
            error, HOB_ERROR_NOT_FOUND,
            _("uiautomator found no window to read. See that the screen is on, and try "
              "again."));
    if (strstr(text, "Killed") || strstr(text, "already registered"))
        return error_set(error, HOB_ERROR_UNAVAILABLE,
                         _("The phone ended uiautomator, as it does while another automation tool "
                           "is connected. Stop that tool, and try again."));
    if (!*start)
        return error_set(error, HOB_ERROR_INVALID, _("The screen dump is empty. Take it again."));
    return error_set(
        error, HOB_ERROR_INVALID,
        _("This is no Android screen dump, since it has no <hierarchy>: “%s”. Take one "
          "with: adb exec-out uiautomator dump /dev/tty"),
        start);
}

/* Takes `windows` over. */
static Node *
root_of(Node *windows, Size screen)
{
    if (windows->children->len > 1) {
        windows->bounds = rect_of_size(screen);
        return windows;
    }

    Node *only = windows->children->len ? g_ptr_array_steal_index(windows->children, 0) : NULL;
    node_free(windows);
    return only;
}

Screen *
dump_read(const char *bytes, gsize length, Size size, guint window_id, GError **error)
{
    if (length > DUMP_MAX_BYTES)
        return error_null(error, HOB_ERROR_INVALID,
                          _("This is over %d MB, which is too large for a screen dump."),
                          DUMP_MAX_BYTES >> 20);

    g_autofree char *text = mend_encoding(bytes, length);
    const char *xml = strstr(text, "<hierarchy");
    if (!xml) {
        explain_absence(text, error);
        return NULL;
    }

    g_autoptr(Screen) screen = g_new0(Screen, 1);
    g_autoptr(Node) windows = node_new("", "Screen");
    Reader reader = { .screen = screen, .path = { windows } };

    screen->app = g_strdup("");
    if (!parse(&reader, xml, error))
        return NULL;
    if (!rect_is_empty(rect_of_size(size)))
        screen->size = size;
    screen->size = (Size){ MAX(screen->size.width, 1), MAX(screen->size.height, 1) };

    g_autofree char *circumstances =
        g_strdup_printf("%s %u %d", screen->app, window_id, reader.rotation);
    for (guint i = 0; i < windows->children->len; i++)
        roles_settle(windows->children->pdata[i], screen->size);
    keys_assign(windows, circumstances);
    screen->root = root_of(g_steal_pointer(&windows), screen->size);
    if (screen->root)
        screen->window = screen->root->bounds;
    screen->window_id = window_id;
    return g_steal_pointer(&screen);
}
