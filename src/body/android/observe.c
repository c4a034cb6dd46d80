#include "body/android/observe.h"

#include "body/android/capture.h"
#include "body/android/tree.h"
#include "body/phone/dump/blank.h"

#include <glib/gi18n.h>

enum {
    ATTEMPTS = 3,
    RETRY_MS = 200,
    ATTEMPTS_MS = 2000, /* An app that hangs takes longer over the first. */
    TREE_HELPER_MS = 3000,
    TREE_HELPER_REST_MS = 60 * 1000,
};

static int stale_connection;

gboolean
handset_was_stale(int connection)
{
    return connection && g_atomic_int_get(&stale_connection) == connection;
}

/* Between two screens there is none for a moment. */
static gboolean
read_front(Tree *tree, const Handset *handset, GCancellable *cancel, GError **error)
{
    Deadline deadline = deadline_after_ms(ATTEMPTS_MS);

    for (int attempt = 1; tree_read(tree, handset, NULL, cancel, error); attempt++) {
        if (tree->screen->root || tree->curtained || attempt == ATTEMPTS ||
            deadline_passed(deadline))
            return TRUE;
        if (!wait_ms(RETRY_MS, cancel, error))
            break;
    }
    return FALSE;
}

static gboolean
is_withheld(const Screen *screen)
{
    return screen->root && rect_is_empty(screen->root->bounds) && screen->root->children->len == 0;
}

/* Some apps give their tree only while MIUI's companion to TalkBack runs. It has no switch that a
 * person could find, and MIUI turns it off whenever Hob's service is bound anew. */
static gboolean
turn_on_tree_helper(Handset *handset, GCancellable *cancel)
{
    if (!deadline_passed(handset->tree_helper_rests))
        return FALSE;

    g_autoptr(json_t) status = handset_ask("screen.status", NULL, 0, cancel, NULL);
    gboolean done = FALSE;

    if (!json_get_bool(status, "may_write_settings") ||
        !g_str_equal(json_get_text(status, "tree_helper"), "off"))
        return FALSE;
    handset->tree_helper_rests = deadline_after_ms(TREE_HELPER_REST_MS);
    handset_try("screen.enable_tree_helper", NULL, 0, &done, cancel, NULL);
    if (done)
        bus_notice(handset->bus, _("Hob turned on MIUI's accessibility helper, because an app "
                                   "shows its screen to Hob only while that runs."));
    return done;
}

static gboolean
coax(Tree *tree, Handset *handset, GCancellable *cancel, GError **error)
{
    if (!is_withheld(tree->screen) || !turn_on_tree_helper(handset, cancel))
        return TRUE;

    Deadline deadline = deadline_after_ms(TREE_HELPER_MS);
    while (wait_ms(RETRY_MS, cancel, error) && read_front(tree, handset, cancel, error)) {
        if (!is_withheld(tree->screen) || deadline_passed(deadline))
            return TRUE;
    }
    return FALSE;
}

static gboolean
explain_blank(Tree *tree, Handset *handset, GCancellable *cancel, GError **error)
{
    g_autoptr(Windows) windows = windows_ask(TRUE, cancel, error);
    Screen *screen = tree->screen;
    BlankSigns signs = { 0 };

    if (!windows)
        return FALSE;
    if (!*screen->app) {
        g_free(screen->app);
        screen->app = g_strdup(windows->front.package);
    }
    if (rect_is_empty(screen->window))
        screen->window = rect_of_size(screen->size);

    gboolean unseen = !screen->root || (!windows->front.visible && !is_withheld(screen));
    signs.covered =
        windows->front.own || (unseen && windows_own_at(windows, rect_centre(screen->window)));
    signs.stale = unseen && (windows->panes->len == 0 ||
                             g_hash_table_contains(handset->legible, screen->app));
    signs.secure = !signs.covered && !signs.stale && handset_is_black(handset, cancel);

    Blank blank = blank_explain(screen, signs);
    tree->curtained = blank == BLANK_COVERED;
    if (blank == BLANK_STALE)
        g_atomic_int_set(&stale_connection, handset->connection);
    return TRUE;
}

static Screen *
locked_screen(Handset *handset)
{
    Screen *screen = g_new(Screen, 1);

    *screen = (Screen){ handset->display.size, g_strdup(""), .locked = TRUE };
    screen->window = rect_of_size(screen->size);
    blank_explain(screen, (BlankSigns){ .locked = TRUE });
    seen_note(&handset->seen, screen, &handset->display);
    return screen;
}

/* Then `tree` has no screen if the phone is locked, which it may have become during the reading. */
static gboolean
read_unlocked(Tree *tree, Handset *handset, GCancellable *cancel, GError **error)
{
    if (!handset_reach(handset, cancel, error))
        return FALSE;
    if (handset->locked || !handset->display.awake)
        return TRUE;
    if (!handset_make_way(handset, ASIDE_LOOKING, cancel, error))
        return FALSE;
    handset->aside->release(handset->aside, ASIDE_LOOKING);
    if (!read_front(tree, handset, cancel, error) || !coax(tree, handset, cancel, error))
        return FALSE;
    if (handset_is_locked())
        tree_clear(tree);
    return TRUE;
}

Screen *
handset_observe(Handset *handset, GCancellable *cancel, GError **error)
{
    g_auto(Tree) tree = { 0 };

    if (!read_unlocked(&tree, handset, cancel, error))
        return NULL;
    if (!tree.screen)
        return locked_screen(handset);

    if (tree.curtained) {
        g_autoptr(Windows) windows = windows_ask(FALSE, cancel, NULL);

        if (windows && windows->front.own)
            blank_explain(tree.screen, (BlankSigns){ .covered = TRUE });
    } else if (!blank_is_wordless(tree.screen)) {
        g_hash_table_add(handset->legible, g_strdup(tree.screen->app));
        g_atomic_int_set(&stale_connection, 0);
    } else if (!explain_blank(&tree, handset, cancel, error)) {
        return NULL;
    }

    tree.screen->settling = handset->settling;
    handset->settling = FALSE;
    handset->curtained = tree.curtained;
    g_array_unref(handset->kept);
    handset->kept = g_steal_pointer(&tree.kept);
    seen_note(&handset->seen, tree.screen, &handset->display);
    return g_steal_pointer(&tree.screen);
}

guint
handset_window_at(Handset *handset, Point point)
{
    g_autoptr(Windows) windows = windows_ask(FALSE, NULL, NULL);
    const Pane *pane = windows ? windows_at(windows, point) : NULL;

    handset->aimed_window = pane ? pane->id : 0;
    /* A touch beside a dialog only closes it. */
    return pane ? seen_window_of(pane->package) : handset->seen.window_id;
}

/* A bar, a notification that has popped up, or the other half of a split screen. */
static Screen *
read_aimed_window(Handset *handset, guint window_id, GCancellable *cancel)
{
    g_auto(Tree) tree = { 0 };

    if (window_id == handset->seen.window_id || !handset->aimed_window ||
        !tree_read(&tree, handset, &(Pane){ handset->aimed_window }, cancel, NULL) ||
        seen_window_of(tree.screen->app) != window_id)
        return NULL;
    tree.screen->window_id = window_id;
    return g_steal_pointer(&tree.screen);
}

Screen *
handset_observe_window(Handset *handset, guint window_id, GCancellable *cancel, GError **error)
{
    return read_aimed_window(handset, window_id, cancel)
               ?: seen_as_window(handset_observe(handset, cancel, error), window_id);
}

Node *
handset_read_whole(Handset *handset, const Node *node, GCancellable *cancel, GError **error)
{
    g_auto(Tree) tree = { 0 };

    /* A piece of one of Hob's rows, read by itself, would not be known for what it is. */
    if (handset->kept->len == 0 && tree_read_whole(&tree, handset, node->key, cancel))
        return seen_take_whole(tree.screen, NULL, error);

    g_autoptr(Screen) screen = handset_observe(handset, cancel, error);
    return screen ? seen_take_whole(screen, node->key, error) : NULL;
}
