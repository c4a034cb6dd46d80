#include "body/linux/desktop.h"

#include "base/error.h"
#include "body/linux/session.h"

enum {
    QUIET_MS = 60,           /* Without an event, after which the screen counts as settled. */
    FIRST_REACTION_MS = 350, /* To react at all. A GTK dialog takes 250 ms to close. */
    BUSY_MS = 20,            /* An app this slow to answer a ping was in the middle of something. */
    DEBOUNCE_MS = 220,       /* Apps validate and search only once typing has paused. */
    SETTLE_DEADLINE_MS = 1500,
    PING_DEADLINE_MS = 3000,
    FOCUS_DEADLINE_MS = 2000,
    RECHECK_MS = 50,
};

gboolean
desktop_connect(Desktop *desktop, GError **error)
{
    g_autoptr(GError) failure = NULL;

    if (desktop->seat)
        desktop->seat->ops->pump(desktop->seat);
    if (desktop->seat && desktop->seat->ops->is_broken(desktop->seat))
        desktop_disconnect(desktop);
    if (!desktop->seat)
        desktop->seat = seat_connect(error);
    if (!desktop->seat)
        return FALSE;
    if (!desktop->mirror)
        desktop->mirror = mirror_new();
    if (desktop->atspi && !atspi_is_broken(desktop->atspi))
        return TRUE;

    Seat *seat = desktop->seat;
    g_autofree char *address = seat->ops->bus_address ? seat->ops->bus_address(seat) : NULL;
    desktop->lost_bus |= desktop->atspi != NULL;
    g_clear_pointer(&desktop->atspi, atspi_free);
    desktop->atspi = atspi_connect(address, &failure);
    g_free(desktop->atspi_error);
    desktop->atspi_error = failure ? g_strdup(failure->message) : NULL;
    return TRUE;
}

void
desktop_disconnect(Desktop *desktop)
{
    g_clear_pointer(&desktop->mirror, mirror_free);
    g_clear_pointer(&desktop->atspi, atspi_free);
    g_clear_pointer(&desktop->atspi_error, g_free);
    g_clear_pointer(&desktop->seat, seat_free);
}

static void
set_watching(Desktop *desktop, gboolean watching)
{
    desktop->seat->ops->watch(desktop->seat, watching);
    if (desktop->atspi)
        atspi_watch(desktop->atspi, watching);
}

void
desktop_watch(Desktop *desktop)
{
    desktop->deaf_window = NO_WINDOW;
    desktop->typed = FALSE;
    if (desktop->atspi)
        desktop->atspi->watched_pid = desktop->seen_pid;
    set_watching(desktop, TRUE);
}

void
desktop_unwatch(Desktop *desktop)
{
    set_watching(desktop, FALSE);
}

static void
pump(Desktop *desktop)
{
    desktop->seat->ops->pump(desktop->seat);
    if (desktop->atspi)
        atspi_pump(desktop->atspi);
}

static gint64
changed_at(const Desktop *desktop)
{
    return MAX(desktop->seat->changed_at, desktop->atspi ? desktop->atspi->changed_at : 0);
}

static gboolean
has_reacted(const Desktop *desktop)
{
    return desktop->seat->changed_at || (desktop->atspi && desktop->atspi->reacted);
}

gboolean
desktop_await_event(Desktop *desktop, Deadline deadline, GCancellable *cancel, GError **error)
{
    gint64 changed = changed_at(desktop);
    guint32 answered = desktop->seat->pings_answered;

    /* Either library may already have read events from its socket, while it waited for a reply. */
    pump(desktop);
    if (changed_at(desktop) != changed || desktop->seat->pings_answered != answered)
        return !g_cancellable_set_error_if_cancelled(cancel, error);

    GPollFD fds[] = { desktop->seat->ops->poll_fd(desktop->seat),
                      atspi_poll_fd(desktop->atspi ? desktop->atspi->bus : NULL) };
    if (!wait_for_fds(fds, G_N_ELEMENTS(fds), deadline, cancel, error))
        return FALSE;
    pump(desktop);
    return TRUE;
}

gboolean
desktop_await_app(Desktop *desktop, GCancellable *cancel)
{
    Deadline deadline = deadline_after_ms(PING_DEADLINE_MS);
    Seat *seat = desktop->seat;
    WindowId window = seat->ops->active(seat);

    if (desktop->atspi)
        desktop->atspi->watched_pid = seat_pid_of(seat, window);
    if (window == NO_WINDOW || window == desktop->deaf_window || !seat->ops->ping ||
        !seat->ops->ping(seat, window))
        return FALSE;

    /* A window that closes never answers. */
    while (seat->pings_answered != seat->pings_sent) {
        if (deadline_passed(deadline))
            desktop->deaf_window = window;
        if (window == desktop->deaf_window || seat->ops->active(seat) != window ||
            !desktop_await_event(desktop, MIN(deadline, deadline_after_ms(RECHECK_MS)), cancel,
                                 NULL))
            return FALSE;
    }
    return TRUE;
}

static gboolean
await_quiet(Desktop *desktop, int first_reaction_ms, int rest_ms, GCancellable *cancel,
            GError **error)
{
    Deadline deadline = deadline_after_ms(SETTLE_DEADLINE_MS);
    Deadline reaction = deadline_after_ms(first_reaction_ms);
    Deadline rested = deadline_after_ms(rest_ms);

    for (;;) {
        Deadline prompt = deadline_after_ms(BUSY_MS);

        desktop_await_app(desktop, cancel);
        if (deadline_passed(prompt))
            rested = MAX(rested, deadline_after_ms(QUIET_MS));
        pump(desktop);

        gboolean reacted = has_reacted(desktop);
        Deadline quiet = MAX(MAX(rested, reacted ? 0 : reaction),
                             changed_at(desktop) + QUIET_MS * G_TIME_SPAN_MILLISECOND);
        desktop->restless = !deadline_passed(quiet);
        if (!desktop->restless || deadline_passed(deadline))
            return !g_cancellable_set_error_if_cancelled(cancel, error);

        while (!deadline_passed(quiet) && has_reacted(desktop) == reacted) {
            if (!desktop_await_event(desktop, quiet, cancel, error))
                return FALSE;
        }
    }
}

gboolean
desktop_settle(Desktop *desktop, GCancellable *cancel, GError **error)
{
    gboolean settled = await_quiet(desktop, FIRST_REACTION_MS,
                                   desktop->typed ? DEBOUNCE_MS : QUIET_MS, cancel, error);

    desktop->acted_at = g_get_monotonic_time();
    desktop_unwatch(desktop);
    return settled;
}

gboolean
desktop_pause(Desktop *desktop, GCancellable *cancel, GError **error)
{
    return await_quiet(desktop, QUIET_MS, QUIET_MS, cancel, error);
}

const AtspiApp *
desktop_app_of(const Desktop *desktop, const char *key, GError **error)
{
    /* A web view's process is in its app's tree without being an app itself. */
    static const AtspiApp embedded = { 0 };

    if (!desktop->atspi)
        return error_null(error, HOB_ERROR_UNAVAILABLE, "%s", desktop->atspi_error);

    const AtspiApp *app = atspi_app_of(desktop->atspi, key);
    return app ? app : &embedded;
}

static gboolean
is_in_front(Seat *seat, WindowId window)
{
    WindowId active = seat->ops->active(seat);

    return active == window ||
           (seat_is_dialog(seat, active) && seat_pid_of(seat, active) == seat_pid_of(seat, window));
}

gboolean
desktop_bring_to_front(Desktop *desktop, WindowId window, GCancellable *cancel, GError **error)
{
    Deadline deadline = deadline_after_ms(FOCUS_DEADLINE_MS);

    desktop->seat->ops->activate(desktop->seat, window);
    while (!is_in_front(desktop->seat, window)) {
        if (deadline_passed(deadline))
            return error_set(error, HOB_ERROR_FAILED,
                             "The window manager did not bring that window to the front.");
        if (!desktop_await_event(desktop, deadline, cancel, error))
            return FALSE;
    }
    return TRUE;
}
