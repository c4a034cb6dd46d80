#include "body/android/own.h"

#include "base/text.h"
#include "body/aside.h"
#include "body/lineage.h"

#define SYSTEM_UI "com.android.systemui"

/* Makers move these pages into apps of their own. */
static gboolean
manages_apps(const char *package)
{
    return g_str_equal(package, "android") ||
           TEXT_MENTIONS(package, "settings", "permission", "packageinstaller", "accessibility",
                         "securitycenter", "safecenter", "systemmanager", "powerkeeper",
                         "appmanager", "battery", "samsung.android.lool");
}

gboolean
own_may_show_in(const char *package)
{
    return g_str_equal(package, SYSTEM_UI) || manages_apps(package);
}

static gboolean
has_word(const char *text, const char *word)
{
    for (const char *at = text; at && *word && (at = strstr(at, word)); at++) {
        if ((at == text || !g_ascii_isalnum(at[-1])) && !g_ascii_isalnum(at[strlen(word)]))
            return TRUE;
    }
    return FALSE;
}

/* From Android 12 on, a notification names its app only when it is expanded. */
static gboolean
heads_notification(const Own *own, const Node *node)
{
    const json_t *title;
    gsize i;

    if (!node->name || node_is(node, "Image"))
        return FALSE;
    json_array_foreach(own->notifications, i, title) {
        if (g_strcmp0(json_string_value(title), node->name) == 0)
            return TRUE;
    }
    return g_str_equal(node->name, own->label);
}

static gboolean
names_hob(const Own *own, const char *package, const Node *node)
{
    if (node_is_document(node) && node->name && strstr(node->name, CARD_TITLE_MARK))
        return TRUE;
    if (g_str_equal(package, SYSTEM_UI))
        return heads_notification(own, node);
    return manages_apps(package) &&
           (has_word(node->name, own->label) || has_word(node->name, own->package));
}

static gboolean
has_id(const Node *node, const char *id)
{
    return g_strcmp0(node->id, id) == 0;
}

static gboolean
is_list(const Node *node)
{
    return node_is(node, "List") || node_scrolls(node);
}

/* It stands in the page's list, and some makers let it be tapped. */
static gboolean
heads_page(const Node *node)
{
    return node_is_document(node) ||
           (node->id && TEXT_MENTIONS(node->id, "entity_header", "app_snippet"));
}

/* The notification or the row of a list that the node is in; NULL if it speaks for the page. */
static Node *
row_of(const Node *root, const Node *node)
{
    g_autoptr(GPtrArray) lineage = lineage_of(root, node);
    Node *row = NULL;

    if (lineage_find(root, node, heads_page))
        return NULL;
    for (guint i = 0; i + 1 < lineage->len; i++) {
        Node *each = lineage->pdata[i];
        const Node *parent = lineage->pdata[i + 1];

        if (has_id(parent, "notification_stack_scroller") ||
            has_id(each, "expandableNotificationRow") ||
            (!row && each->flags & NODE_CLICKABLE && lineage_find(root, parent, is_list)))
            row = each;
    }
    return row;
}

static const Node *
find_mention(const Own *own, const char *package, const Node *node)
{
    const Node *found = NULL;

    if (g_strcmp0(node->name, OWN_PART) != 0 && names_hob(own, package, node))
        return node;
    for (guint i = 0; !found && i < node->children->len; i++)
        found = find_mention(own, package, node->children->pdata[i]);
    return found;
}

static void
empty_row(Node *row)
{
    g_ptr_array_set_size(row->children, 0);
    g_clear_pointer(&row->description, g_free);
    g_clear_pointer(&row->value, g_free);
    g_free(row->name);
    row->name = g_strdup(OWN_PART);
    row->role = "Label";
    row->flags &= NODE_FLOATING;
}

static gboolean
hide_rows(const Own *own, Screen *screen, GArray *kept)
{
    const Node *mention;

    while (screen->root && (mention = find_mention(own, screen->app, screen->root))) {
        Node *row = row_of(screen->root, mention);

        if (!row)
            return FALSE;
        g_array_append_val(kept, row->bounds);
        empty_row(row);
    }
    return TRUE;
}

gboolean
own_hide(const Own *own, Screen *screen, GArray *kept)
{
    if (!g_str_equal(screen->app, own->package) &&
        !(manages_apps(screen->app) && has_word(screen->title, own->label)) &&
        hide_rows(own, screen, kept))
        return FALSE;

    g_array_append_val(kept, screen->window);
    g_clear_pointer(&screen->root, node_free);
    g_clear_pointer(&screen->title, g_free);
    g_free(screen->hint);
    screen->hint = g_strdup(OWN_PAGE);
    screen->no_picture = TRUE;
    return TRUE;
}

gboolean
own_is_kept(const GArray *kept, Point point)
{
    for (guint i = 0; i < kept->len; i++) {
        if (rect_contains(g_array_index(kept, Rect, i), point))
            return TRUE;
    }
    return FALSE;
}
