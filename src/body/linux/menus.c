#include "body/linux/menus.h"

#include "body/lineage.h"
#include "body/linux/keyboard.h"
#include "body/linux/observe.h"

enum { MAX_ARROWS = 100, REACTION_MS = 1000, RECHECK_MS = 20 };

/* An entry, as it stands now. */
typedef struct {
    Screen *screen;
    const Node *self, *menu;
    const Node *focus; /* The entry of that menu that has it, or NULL. */
} Sighting;

static void
sighting_clear(Sighting *seen)
{
    g_clear_pointer(&seen->screen, screen_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sighting, sighting_clear)

static gboolean
locate(const Node *parent, const char *key, Sighting *seen)
{
    const Node *focus = NULL;

    for (guint i = 0; i < parent->children->len; i++) {
        const Node *child = parent->children->pdata[i];

        if (locate(child, key, seen))
            return TRUE;
        if (child->flags & NODE_FOCUSED)
            focus = child;
        if (g_str_equal(child->key, key))
            seen->self = child;
    }
    seen->menu = parent;
    seen->focus = focus;
    return seen->self != NULL;
}

static gboolean
sight(Desktop *desktop, const Node *entry, Sighting *seen, GCancellable *cancel)
{
    sighting_clear(seen);
    *seen = (Sighting){ observe_window(desktop, desktop->seen_window, cancel, NULL) };
    return seen->screen && seen->screen->root && locate(seen->screen->root, entry->key, seen);
}

gboolean
menus_is_in_place(Desktop *desktop, const Node *entry, GCancellable *cancel)
{
    g_auto(Sighting) seen = { 0 };

    if (!sight(desktop, entry, &seen, cancel) || !node_is(seen.menu, "MenuBar"))
        return FALSE;

    g_autoptr(GPtrArray) open = open_menu_entries(seen.screen->root);
    return open->len == 0;
}

/* Only an open menu is sure to get the keys. */
static gboolean
needs_keys(const Sighting *seen, Toolkit toolkit)
{
    if (node_is(seen->menu, "MenuBar") || !(seen->menu->flags & NODE_FLOATING))
        return FALSE;
    return toolkit == TOOLKIT_QT ||
           ((toolkit == TOOLKIT_GTK4 || toolkit == TOOLKIT_CHROMIUM) && seen->focus &&
            lineage_find(seen->screen->root, seen->self, node_is_combo_box));
}

static gboolean
press(Desktop *desktop, const char *key, GCancellable *cancel, GError **error)
{
    return keyboard_press(desktop, &(Chord){ .name = key }, 1, TRUE, cancel, error);
}

/* FALSE if the focus stays where it was, or the entry goes. */
static gboolean
await_move(Desktop *desktop, const Node *entry, Sighting *seen, GCancellable *cancel)
{
    g_autofree char *before = seen->focus ? g_strdup(seen->focus->key) : NULL;
    Deadline deadline = deadline_after_ms(REACTION_MS);

    while (sight(desktop, entry, seen, cancel)) {
        if (seen->focus && g_strcmp0(seen->focus->key, before) != 0)
            return TRUE;
        if (deadline_passed(deadline) ||
            !desktop_await_event(desktop, deadline_after_ms(RECHECK_MS), cancel, NULL))
            break;
    }
    return FALSE;
}

gboolean
menus_choose(Desktop *desktop, const Node *entry, Toolkit toolkit, gboolean *chosen,
             GCancellable *cancel, GError **error)
{
    g_auto(Sighting) seen = { 0 };
    gboolean leads = sight(desktop, entry, &seen, cancel) && needs_keys(&seen, toolkit);

    for (int i = 0; leads && seen.focus != seen.self && i < MAX_ARROWS; i++) {
        gboolean above = seen.focus && seen.self->bounds.y < seen.focus->bounds.y;

        if (!press(desktop, above ? "Up" : "Down", cancel, error))
            return FALSE;
        leads = await_move(desktop, entry, &seen, cancel);
    }
    /* A list that scrolls may have put other words into the same row. */
    *chosen = leads && seen.focus == seen.self && g_strcmp0(seen.self->name, entry->name) == 0;
    return !g_cancellable_set_error_if_cancelled(cancel, error) &&
           (!*chosen || press(desktop, "Return", cancel, error));
}
