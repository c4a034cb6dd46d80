#include "body/android/android-body.h"

#include "body/android/apps.h"
#include "body/android/capture.h"
#include "body/android/device/android-device.h"
#include "body/android/observe.h"
#include "body/android/touch.h"
#include "body/android/typing.h"

typedef struct {
    Body body;
    Handset handset;
} AndroidBody;

static Handset *
handset_of(Body *body)
{
    return &((AndroidBody *)body)->handset;
}

/* Every action goes between begin_action() and end_action(). `way` is any further AsideFlag. */
static gboolean
begin_action(Body *body, guint way, GCancellable *cancel, GError **error)
{
    return handset_reach_unlocked(handset_of(body), cancel, error) &&
           handset_make_way(handset_of(body), ASIDE_ACTING | way, cancel, error);
}

static gboolean
end_action(Body *body, gboolean done, GCancellable *cancel, GError **error)
{
    Handset *handset = handset_of(body);

    /* At once, since the person may be reaching for the ball to stop Hob. */
    handset->aside->release(handset->aside, ASIDE_PERMEABLE);
    done = done && handset_settle(handset, cancel, error);
    handset->acted = g_get_monotonic_time();
    handset->aside->release(handset->aside, ASIDE_ACTING);
    return done;
}

static gboolean
body_measure(Body *body, Size *size, GCancellable *cancel, GError **error)
{
    if (!handset_reach(handset_of(body), cancel, error))
        return FALSE;
    *size = handset_of(body)->display.size;
    return TRUE;
}

static Screen *
body_observe(Body *body, GCancellable *cancel, GError **error)
{
    return handset_observe(handset_of(body), cancel, error);
}

static guint
body_window_at(Body *body, Point point)
{
    return handset_window_at(handset_of(body), point);
}

static Screen *
body_observe_window(Body *body, guint window_id, GCancellable *cancel, GError **error)
{
    return handset_observe_window(handset_of(body), window_id, cancel, error);
}

static Image *
body_capture(Body *body, Rect region, Size size, GCancellable *cancel, GError **error)
{
    return handset_capture(handset_of(body), region, size, cancel, error);
}

static Node *
body_read_whole(Body *body, const Node *node, GCancellable *cancel, GError **error)
{
    return handset_read_whole(handset_of(body), node, cancel, error);
}

/* No view tells its shortcut. */
static Node *
body_find_shortcut(Body *body, const Node *root, const Chord *chord, GCancellable *cancel,
                   GError **error)
{
    return node_new("", "Group");
}

static gboolean
body_gesture(Body *body, const Gesture *gesture, GCancellable *cancel, GError **error)
{
    return begin_action(body, ASIDE_PERMEABLE, cancel, error) &&
           end_action(body, handset_gesture(handset_of(body), gesture, cancel, error), cancel,
                      error);
}

static gboolean
body_type(Body *body, const Typing *typing, Typed *typed, GCancellable *cancel, GError **error)
{
    return begin_action(body, 0, cancel, error) &&
           end_action(body, handset_type(handset_of(body), typing, typed, cancel, error), cancel,
                      error);
}

static gboolean
body_press(Body *body, const Chord *chords, gsize count, GCancellable *cancel, GError **error)
{
    return begin_action(body, 0, cancel, error) &&
           end_action(body, handset_press(handset_of(body), chords, count, cancel, error), cancel,
                      error);
}

static gboolean
body_system_action(Body *body, const char *action, GCancellable *cancel, GError **error)
{
    return begin_action(body, 0, cancel, error) &&
           end_action(body, handset_system_action(action, cancel, error), cancel, error);
}

static gboolean
body_follow_front(Body *body, FrontChanged changed, gpointer user_data, GCancellable *cancel,
                  GError **error)
{
    handset_follow_front(changed, user_data, cancel);
    return TRUE;
}

static GPtrArray *
body_list_apps(Body *body, GCancellable *cancel, GError **error)
{
    return android_list_apps(cancel, error);
}

static gboolean
body_launch(Body *body, const char *id, GCancellable *cancel, GError **error)
{
    if (handset_is_blind(cancel))
        return android_launch(id, cancel, error);
    return begin_action(body, 0, cancel, error) &&
           end_action(body, handset_launch(id, cancel, error), cancel, error);
}

static gboolean
body_open_url(Body *body, const char *url, GCancellable *cancel, GError **error)
{
    if (handset_is_blind(cancel))
        return android_open_url(url, cancel, error);
    return begin_action(body, 0, cancel, error) &&
           end_action(body, handset_open_url(url, cancel, error), cancel, error);
}

static gboolean
body_is_locked(Body *body)
{
    return handset_is_locked();
}

static void
body_free(Body *body)
{
    body->device->ops->free(body->device);
    handset_clear(handset_of(body));
    g_free(body);
}

static const BodyOps android_ops = {
    .measure = body_measure,
    .observe = body_observe,
    .window_at = body_window_at,
    .observe_window = body_observe_window,
    .capture = body_capture,
    .read_whole = body_read_whole,
    .find_shortcut = body_find_shortcut,
    .gesture = body_gesture,
    .type = body_type,
    .press = body_press,
    .system_action = body_system_action,
    .follow_front = body_follow_front,
    .list_apps = body_list_apps,
    .launch = body_launch,
    .open_url = body_open_url,
    .is_locked = body_is_locked,
    .free = body_free,
};

Body *
android_body_new(Bus *bus, Aside *aside)
{
    AndroidBody *self = g_new(AndroidBody, 1);

    self->body = (Body){ &android_ops, CAP_SCREEN | CAP_INPUT | CAP_APPS | CAP_TOUCH,
                         "an Android phone", .name = "android", .device = android_device_new() };
    handset_init(&self->handset, bus, aside);
    return &self->body;
}
