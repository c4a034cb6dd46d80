#include "body/linux/observe.h"

#include "base/error.h"
#include "base/text.h"
#include "body/linux/advice.h"
#include "body/linux/desk/curtain.h"

enum {
    /* For how long after an action a window may still be on its way to the accessibility bus. */
    ARRIVAL_MS = 1500,
    LOADING_MS = 3000, /* And a page still loading. */
    RETRY_MS = 40,
    /* Against clickjacking, Firefox drops input for 100 ms and three frames after a page shows. */
    PAGE_WAKING_MS = 250,
    LISTED_WINDOWS = 12,
    LISTED_TITLE_CHARS = 100,
};

static char *
describe_bare_desktop(Seat *seat)
{
    g_autoptr(GArray) ids = seat->ops->list(seat);
    g_autoptr(GString) titles = g_string_new(NULL);

    if (!seat->ops->knows_windows(seat))
        return g_strdup("No window manager is running, so it is unknown which window is in front.");
    for (guint i = 0; i < MIN(ids->len, LISTED_WINDOWS); i++) {
        g_autoptr(Window) window = seat->ops->describe(seat, g_array_index(ids, guint32, i));
        g_autofree char *title =
            window && !window_is_own(window) ? text_one_line(window->title, G_MAXSIZE) : NULL;

        /* Whole or not at all, since half a secret could not be scrubbed. */
        if (title && g_utf8_strlen(title, -1) > LISTED_TITLE_CHARS)
            text_list_add(titles, window->instance);
        else if (title)
            text_list_add(titles, title);
    }
    if (titles->len == 0)
        return g_strdup("No window is open. Open an app with launch_app.");
    return g_strdup_printf("No window is in front. Use launch_app, or focus_window on one of: %s.",
                           titles->str);
}

/* Most terminals show no tree. The window's class can be chosen, so its program's name counts too.
 */
static gboolean
is_terminal(const Window *window, gboolean has_tree)
{
    g_autofree char *path = g_strdup_printf("/proc/%u/comm", window->pid);
    g_autofree char *program = NULL;

    return window_is_terminal(window) ||
           (!has_tree && g_file_get_contents(path, &program, NULL, NULL) &&
            name_is_terminal(g_strchomp(program)));
}

static gboolean
read_window(Desktop *desktop, const Window *window, Screen *screen, GCancellable *cancel,
            GError **error)
{
    if (window->id != desktop->seen_window)
        return mirror_read_afresh(desktop->seat, desktop->atspi, window, screen, cancel, error);
    return mirror_read(desktop->mirror, desktop->seat, desktop->atspi, window, screen, cancel,
                       error);
}

static char *
explain_muteness(const Desktop *desktop, const char *app, const Window *window)
{
    if (!desktop->atspi)
        return g_strdup(desktop->atspi_error);

    g_autofree char *advice = advice_for_mute_app(app, window->pid, window->dialog);
    return g_strconcat(advice,
                       desktop->lost_bus ? " The accessibility bus was restarted, so every app "
                                           "that was open then must be opened again."
                                         : NULL,
                       NULL);
}

Screen *
observe_window(Desktop *desktop, WindowId id, GCancellable *cancel, GError **error)
{
    g_autoptr(Screen) screen = g_new0(Screen, 1);
    g_autoptr(Window) window =
        id != NO_WINDOW ? desktop->seat->ops->describe(desktop->seat, id) : NULL;

    if (window && window_is_own(window))
        g_clear_pointer(&window, window_free);
    screen->app = g_strdup(window ? window->instance : "");
    screen->epoch = desktop->atspi ? g_strdup(desktop->atspi->id) : NULL;
    if (!desktop->seat->ops->measure(desktop->seat, &screen->size, error))
        return NULL;
    if (!window) {
        screen->hint = describe_bare_desktop(desktop->seat);
        return g_steal_pointer(&screen);
    }

    screen->program = g_strdup(window->instance);
    screen->title = g_strdup(window->title);
    screen->window = window->content;
    screen->window_id = window->id;
    screen->unplaced = window->unplaced;
    screen->menus_drift = window->local && !window->unplaced;
    if (desktop->atspi && !read_window(desktop, window, screen, cancel, error))
        return NULL;
    if (window->unplaced && screen->root)
        screen->window = screen->root->bounds;
    screen->terminal = is_terminal(window, screen->root != NULL);
    if (!screen->root || screen->root->children->len == 0)
        screen->hint = explain_muteness(desktop, screen->app, window);

    gboolean is_card = curtain_draw(desktop, screen);
    if (id == desktop->seen_window)
        desktop->seen_card = is_card;
    return g_steal_pointer(&screen);
}

static Screen *
observe_once(Desktop *desktop, GCancellable *cancel, GError **error)
{
    desktop->seen_focus = desktop->seat->ops->active(desktop->seat);

    g_autoptr(Window) front = seat_describe_front(desktop->seat, desktop->seen_focus);
    desktop->seen_window = front ? front->id : NO_WINDOW;
    desktop->seen_pid = front ? front->pid : 0;
    desktop->seen_card = FALSE;
    return observe_window(desktop, desktop->seen_window, cancel, error);
}

/* Just after an action, a window may be half way in or out. */
static gboolean
is_in_transit(Desktop *desktop, const Screen *screen, const GError *failure, WindowId before)
{
    if (failure)
        return g_error_matches(failure, HOB_ERROR, HOB_ERROR_NOT_FOUND);
    if (desktop->seat->ops->active(desktop->seat) != desktop->seen_focus)
        return TRUE;
    return desktop->atspi && *screen->app && desktop->seen_window != before &&
           (!screen->root || screen->root->children->len == 0) &&
           !deadline_passed(desktop->acted_at + ARRIVAL_MS * G_TIME_SPAN_MILLISECOND);
}

static gboolean
is_loading(const Desktop *desktop, const Screen *screen)
{
    return screen && node_find_flagged(screen->root, NODE_DOCUMENT | NODE_BUSY) &&
           !deadline_passed(desktop->acted_at + LOADING_MS * G_TIME_SPAN_MILLISECOND);
}

static void
note_page(Desktop *desktop, const Screen *screen)
{
    const Node *page = node_find_flagged(screen->root, NODE_DOCUMENT);
    const AtspiApp *app = page ? desktop_app_of(desktop, page->key, NULL) : NULL;

    if (!app || app->toolkit != TOOLKIT_GECKO || g_str_hash(page->key) == desktop->seen_page)
        return;
    desktop->seen_page = g_str_hash(page->key);
    desktop->page_wakes = deadline_after_ms(PAGE_WAKING_MS);
}

Screen *
observe_desktop(Desktop *desktop, GCancellable *cancel, GError **error)
{
    Deadline deadline = deadline_after_ms(ARRIVAL_MS);
    WindowId before = desktop->seen_window;

    for (;;) {
        g_autoptr(GError) failure = NULL;
        g_autoptr(Screen) screen = observe_once(desktop, cancel, &failure);

        if (is_loading(desktop, screen) ||
            (!deadline_passed(deadline) && is_in_transit(desktop, screen, failure, before))) {
            if (!desktop_await_event(desktop, deadline_after_ms(RETRY_MS), cancel, error))
                return NULL;
            continue;
        }
        if (screen) {
            screen->settling = desktop->restless || node_find_flagged(screen->root, NODE_BUSY);
            note_page(desktop, screen);
        } else {
            g_propagate_error(error, g_steal_pointer(&failure));
        }
        desktop->restless = FALSE;
        return g_steal_pointer(&screen);
    }
}
