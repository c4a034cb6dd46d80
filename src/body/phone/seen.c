#include "body/phone/seen.h"

#include "base/error.h"
#include "body/lineage.h"

gboolean
display_is_alike(const Display *one, const Display *other)
{
    return one->rotation == other->rotation && one->size.width == other->size.width &&
           one->size.height == other->size.height;
}

void
seen_init(Seen *seen)
{
    *seen = (Seen){ .panes = g_array_new(FALSE, FALSE, sizeof(Rect)),
                    .fixed = g_array_new(FALSE, FALSE, sizeof(Rect)) };
}

void
seen_clear(Seen *seen)
{
    g_array_unref(seen->panes);
    g_array_unref(seen->fixed);
}

guint
seen_window_of(const char *package)
{
    return *package ? g_str_hash(package) | 1 : 0;
}

static gboolean
is_terminal(const char *package)
{
    static const char *const packages[] = { "com.termux", "jackpal.androidterm", "org.connectbot",
                                            "com.android.virtualization.terminal", NULL };

    return g_strv_contains(packages, package);
}

static void
note_fixed(GArray *fixed, const Node *node)
{
    if (!node || node_scrolls(node))
        return;
    if (node->flags & NODE_CLICKABLE)
        g_array_append_val(fixed, node->bounds);
    for (guint i = 0; i < node->children->len; i++)
        note_fixed(fixed, node->children->pdata[i]);
}

void
seen_note(Seen *seen, Screen *screen, const Display *display)
{
    g_autoptr(GPtrArray) panes = nodes_where(screen->root, node_scrolls);
    const Node *field = node_find_flagged(screen->root, NODE_FOCUSED | NODE_EDITABLE);

    screen->window_id = seen_window_of(screen->app);
    screen->terminal = is_terminal(screen->app);
    screen->remade = TRUE;

    seen->display = *display;
    seen->window_id = screen->window_id;
    seen->field = field ? field->flags : 0;
    g_array_set_size(seen->fixed, 0);
    note_fixed(seen->fixed, screen->root);
    g_array_set_size(seen->panes, 0);
    for (guint i = 0; i < panes->len; i++)
        g_array_append_vals(seen->panes, &((const Node *)panes->pdata[i])->bounds, 1);
}

gboolean
seen_check_display(const Seen *seen, const Display *display, GError **error)
{
    return display_is_alike(display, &seen->display) ||
           error_set(error, HOB_ERROR_REFUSED,
                     "The phone has been turned or folded since its screen was read, so nothing "
                     "was touched. Call get_screen_element.");
}

Screen *
seen_as_window(Screen *screen, guint window_id)
{
    if (screen && screen->window_id != window_id) {
        g_clear_pointer(&screen->root, node_free);
        screen->root = node_new("", "Window");
        screen->window_id = window_id;
    }
    return screen;
}

/* Takes the node with that key out of the tree at `*place`. */
static Node *
steal(Node **place, const char *key)
{
    Node *node = *place;

    if (!node || g_str_equal(node->key, key)) {
        *place = node ? node_new("", "Group") : NULL;
        return node;
    }

    Node *found = NULL;
    for (guint i = 0; i < node->children->len && !found; i++)
        found = steal((Node **)&node->children->pdata[i], key);
    return found;
}

Node *
seen_take_whole(Screen *screen, const char *key, GError **error)
{
    Node *whole = key ? steal(&screen->root, key) : g_steal_pointer(&screen->root);

    if (!whole)
        return error_null(error, HOB_ERROR_NOT_FOUND,
                          "The screen changed while it was read. Call get_screen_element.");
    /* A list makes its rows only as they come into sight. */
    if (node_find_flagged(whole, NODE_SCROLLABLE))
        whole->flags |= NODE_PARTIAL;
    return whole;
}
