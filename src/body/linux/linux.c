#include "body/linux/linux.h"

#include "base/error.h"
#include "base/text.h"
#include "body/linux/apps.h"
#include "body/linux/desk/curtain.h"
#include "body/linux/desk/lock.h"
#include "body/linux/desk/turns.h"
#include "body/linux/desk/vigil.h"
#include "body/linux/desk/way.h"
#include "body/linux/device/computer.h"
#include "body/linux/follow.h"
#include "body/linux/navigation.h"
#include "body/linux/observe.h"
#include "body/linux/pointer.h"
#include "body/linux/session.h"
#include "body/linux/shortcuts.h"
#include "body/linux/topmost.h"
#include "body/linux/typing.h"
#include "body/linux/walk.h"

#include <glib/gi18n.h>

typedef struct {
    Body body;
    Desktop desktop;
    Bus *bus;
    Vigil *vigil;
    ScreenLock *lock; /* From its first use. */
} LinuxBody;

static gboolean
check_unlocked(LinuxBody *self, gboolean thorough, GError **error)
{
    if (!self->lock)
        self->lock = screen_lock_new();
    if (screen_lock_is_on(self->lock, thorough))
        return error_set(error, HOB_ERROR_UNAVAILABLE,
                         "The screen is locked, so it cannot be read or touched until the person "
                         "unlocks it. Tools that need no screen still work.");
    return TRUE;
}

static Desktop *
connected(Body *body, GError **error)
{
    LinuxBody *self = (LinuxBody *)body;

    if (!check_unlocked(self, FALSE, error) || !desktop_connect(&self->desktop, error))
        return NULL;
    vigil_keep(self->vigil, linux_session() == SESSION_X11);
    return &self->desktop;
}

static gboolean
await_page(const Desktop *desktop, GCancellable *cancel, GError **error)
{
    gint64 left_ms = (desktop->page_wakes - g_get_monotonic_time()) / G_TIME_SPAN_MILLISECOND;

    return left_ms <= 0 || wait_ms((int)left_ms, cancel, error);
}

/* Every action goes between begin_action() and end_action(). `way` is any further AsideFlag. */
static Desktop *
begin_action(Body *body, guint way, GCancellable *cancel, GError **error)
{
    LinuxBody *self = (LinuxBody *)body;
    Desktop *desktop = connected(body, error);

    if (!desktop || g_cancellable_set_error_if_cancelled(cancel, error) ||
        !await_page(desktop, cancel, error) || !turns_await(desktop, self->bus, cancel, error) ||
        !check_unlocked(self, TRUE, error) ||
        !way_clear(desktop, ASIDE_ACTING | way, cancel, error))
        return NULL;
    desktop_watch(desktop);
    return desktop;
}

static gboolean
end_action(Desktop *desktop, gboolean done, GCancellable *cancel, GError **error)
{
    if (done)
        done = desktop_settle(desktop, cancel, error);
    else
        desktop_unwatch(desktop);
    /* No sooner: a window manager holds each click back, and then aims it anew. */
    way_release(desktop, ASIDE_ACTING | ASIDE_PERMEABLE);
    return done;
}

static gboolean
linux_measure(Body *body, Size *size, GCancellable *cancel, GError **error)
{
    Desktop *desktop = connected(body, error);

    return desktop && desktop->seat->ops->measure(desktop->seat, size, error);
}

static Screen *
linux_observe(Body *body, GCancellable *cancel, GError **error)
{
    Desktop *desktop = connected(body, error);

    if (!desktop || !way_clear(desktop, ASIDE_LOOKING, cancel, error))
        return NULL;
    way_release(desktop, ASIDE_LOOKING);
    return observe_desktop(desktop, cancel, error);
}

static guint
linux_window_at(Body *body, Point point)
{
    Desktop *desktop = connected(body, NULL);

    return desktop && desktop->seat->ops->window_at ? way_window_at(desktop, point) : 0;
}

static char *
linux_key_at(Body *body, const Node *root, const Node *node, Point point, GCancellable *cancel)
{
    Desktop *desktop = connected(body, NULL);

    return desktop ? topmost_key(desktop, root, node, point, cancel) : NULL;
}

static Screen *
linux_observe_window(Body *body, guint window_id, GCancellable *cancel, GError **error)
{
    Desktop *desktop = connected(body, error);

    return desktop ? observe_window(desktop, window_id, cancel, error) : NULL;
}

static Image *
linux_capture(Body *body, Rect region, Size size, GCancellable *cancel, GError **error)
{
    Desktop *desktop = connected(body, error);

    if (!desktop || !way_clear(desktop, ASIDE_LOOKING | ASIDE_UNSEEN, cancel, error))
        return NULL;

    Image *image = curtain_capture(desktop, region, size, cancel, error);
    way_release(desktop, ASIDE_LOOKING | ASIDE_UNSEEN);
    return image;
}

static Node *
linux_read_whole(Body *body, const Node *node, GCancellable *cancel, GError **error)
{
    Desktop *desktop = connected(body, error);
    const AtspiApp *app = desktop ? desktop_app_of(desktop, node->key, error) : NULL;
    Node *whole = app ? walk_whole(desktop->atspi, app, node->key, cancel, error) : NULL;

    if (whole)
        curtain_tree(desktop, whole);
    return whole;
}

static Node *
linux_find_shortcut(Body *body, const Node *root, const Chord *chord, GCancellable *cancel,
                    GError **error)
{
    Desktop *desktop = connected(body, error);
    const AtspiApp *app = desktop ? desktop_app_of(desktop, root->key, error) : NULL;

    return app ? shortcuts_find(desktop->atspi, app, root, chord, cancel, error) : NULL;
}

static gboolean
linux_gesture(Body *body, const Gesture *gesture, GCancellable *cancel, GError **error)
{
    Desktop *desktop = begin_action(body, ASIDE_PERMEABLE, cancel, error);

    return desktop && end_action(desktop,
                                 way_check_gesture(desktop, gesture, error) &&
                                     pointer_perform(desktop, gesture, cancel, error),
                                 cancel, error);
}

static gboolean
linux_type(Body *body, const Typing *typing, Typed *typed, GCancellable *cancel, GError **error)
{
    Desktop *desktop = begin_action(body, 0, cancel, error);

    if (desktop && typing->secret)
        mirror_shun(desktop->mirror, desktop->seen_pid);
    return desktop && end_action(desktop,
                                 curtain_check(desktop, NULL, error) &&
                                     typing_perform(desktop, typing, typed, cancel, error),
                                 cancel, error);
}

static gboolean
linux_press(Body *body, const Chord *chords, gsize count, GCancellable *cancel, GError **error)
{
    Desktop *desktop = begin_action(body, 0, cancel, error);

    return desktop && end_action(desktop,
                                 curtain_check(desktop, NULL, error) &&
                                     navigation_press(desktop, chords, count, cancel, error),
                                 cancel, error);
}

static gboolean
linux_system_action(Body *body, const char *action, GCancellable *cancel, GError **error)
{
    Desktop *desktop = begin_action(body, 0, cancel, error);

    return desktop &&
           end_action(desktop, navigation_perform(desktop, action, cancel, error), cancel, error);
}

static json_t *
describe_window(const Window *window, const Window *front)
{
    g_autofree char *id = g_strdup_printf("w%x", window->id);
    g_autofree char *title = text_one_line(window->title, G_MAXSIZE);

    return json_pack("{ss ss ss sb sb}", "id", id, "title", title, "pkg", window->instance,
                     "active", front && window->id == front->id, "minimized", window->minimized);
}

static json_t *
linux_list_windows(Body *body, GError **error)
{
    Desktop *desktop = connected(body, error);

    if (!desktop)
        return NULL;

    Seat *seat = desktop->seat;
    g_autoptr(GArray) ids = seat->ops->list(seat);
    g_autoptr(Window) front = seat_describe_front(seat, seat->ops->active(seat));
    json_t *list = json_array();
    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Window) window = seat->ops->describe(seat, g_array_index(ids, guint32, i));

        if (window && !window_is_own(window))
            json_array_append_new(list, describe_window(window, front));
    }
    return list;
}

static gboolean
linux_focus_window(Body *body, const char *id, GCancellable *cancel, GError **error)
{
    Desktop *desktop = begin_action(body, 0, cancel, error);
    WindowId window = (WindowId)g_ascii_strtoull(id + 1, NULL, 16);

    return desktop && end_action(desktop, desktop_bring_to_front(desktop, window, cancel, error),
                                 cancel, error);
}

static gboolean
linux_follow_front(Body *body, FrontChanged changed, gpointer user_data, GCancellable *cancel,
                   GError **error)
{
    return follow_front(changed, user_data, cancel, error);
}

static GPtrArray *
linux_list_apps(Body *body, GCancellable *cancel, GError **error)
{
    return apps_list();
}

static gboolean
start_app(Body *body, GDesktopAppInfo *app, const char *url, GCancellable *cancel, GError **error)
{
    Desktop *desktop = begin_action(body, 0, cancel, error);

    return desktop &&
           end_action(desktop, apps_launch(app, url, desktop, cancel, error), cancel, error);
}

static gboolean
linux_launch(Body *body, const char *id, GCancellable *cancel, GError **error)
{
    g_autoptr(GDesktopAppInfo) app = apps_find(id, error);

    return app && start_app(body, app, NULL, cancel, error);
}

static gboolean
linux_open_url(Body *body, const char *url, GCancellable *cancel, GError **error)
{
    g_autoptr(GDesktopAppInfo) app = apps_find_for_url(url, error);

    return app && start_app(body, app, url, cancel, error);
}

static gboolean
linux_is_locked(Body *body)
{
    g_autoptr(ScreenLock) lock = screen_lock_new();

    return screen_lock_is_on(lock, TRUE);
}

static void
linux_free(Body *body)
{
    LinuxBody *self = (LinuxBody *)body;

    desktop_disconnect(&self->desktop);
    g_clear_pointer(&self->lock, screen_lock_free);
    vigil_free(self->vigil);
    body->device->ops->free(body->device);
    g_free(body);
}

static const BodyOps linux_ops = {
    .measure = linux_measure,
    .observe = linux_observe,
    .window_at = linux_window_at,
    .key_at = linux_key_at,
    .observe_window = linux_observe_window,
    .capture = linux_capture,
    .read_whole = linux_read_whole,
    .find_shortcut = linux_find_shortcut,
    .gesture = linux_gesture,
    .type = linux_type,
    .press = linux_press,
    .system_action = linux_system_action,
    .list_windows = linux_list_windows,
    .focus_window = linux_focus_window,
    .follow_front = linux_follow_front,
    .list_apps = linux_list_apps,
    .launch = linux_launch,
    .open_url = linux_open_url,
    .is_locked = linux_is_locked,
    .free = linux_free,
};

Body *
linux_body_new(Bus *bus, Aside *aside)
{
    LinuxBody *self = g_new0(LinuxBody, 1);
    Body *body = &self->body;

    *body = (Body){ &linux_ops, 0, "a Linux computer", .name = "linux" };
    self->bus = bus;
    self->desktop.aside = aside;
    self->vigil = vigil_new(bus);
    body->device = computer_new(linux_session() != SESSION_NONE);
    if (linux_session() != SESSION_NONE)
        body->caps = CAP_SCREEN | CAP_INPUT | CAP_WINDOWS | CAP_APPS;
    else
        body->lacking =
            N_("There is no display, so Hob has no screen to use. Run it in a desktop "
               "session, or try “./run demo” in its checkout, which makes a virtual one.");
    return body;
}
