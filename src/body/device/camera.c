#include "body/device/camera.h"

#include "base/clock.h"
#include "body/device/tools.h"

#include <glib/gi18n.h>

/* One call's wish, which its lane and the main thread both hold. */
typedef struct {
    Camera *camera;
    ShotKind kind;
    char *source;
    guint timeout_ms;
    GCancellable *cancel;
    GAsyncQueue *answers; /* The first counts. */
} Wish;

struct Camera {
    Lens *lens;
    Bus *bus;
    Lane *lane;
    char *source;     /* NULL while it is off. */
    gint64 closed_at; /* By the person; 0 if it has been on since. */
    guint idling;
    Wish *wish; /* That the lens is working on. */
    GSource *patience;
};

static void
wish_clear(gpointer data)
{
    Wish *wish = data;

    g_free(wish->source);
    g_object_unref(wish->cancel);
    g_async_queue_unref(wish->answers);
}

static void
wish_release(gpointer wish)
{
    g_atomic_rc_box_release_full(wish, wish_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wish, wish_release)

static json_t *
failure(const char *why)
{
    return json_pack("{so}", "error", json_text(why));
}

/* Steals the result. */
static void
answer(Camera *camera, json_t *result)
{
    if (!camera->wish) {
        json_decref(result);
        return;
    }
    g_source_destroy(camera->patience);
    g_clear_pointer(&camera->patience, g_source_unref);
    g_async_queue_push(camera->wish->answers, result);
    g_clear_pointer(&camera->wish, wish_release);
}

/* Steals the result, which is for whoever is waiting. */
static gboolean
turn_off(Camera *camera, json_t *result)
{
    g_autofree char *source = g_steal_pointer(&camera->source);

    g_clear_handle_id(&camera->idling, g_source_remove);
    if (source) {
        camera->lens->ops->shut(camera->lens);
        bus_emit(camera->bus, "camera", json_pack("{sb}", "on", FALSE));
    }
    answer(camera, result);
    return source != NULL;
}

gboolean
camera_stop(Camera *camera)
{
    return turn_off(camera, failure(_("The camera was turned off before it had anything.")));
}

void
camera_fail(Camera *camera, const char *why)
{
    turn_off(camera, failure(why));
}

static json_t *
closed_by_person(void)
{
    return json_pack("{ss ss ss}", "error", _("The person has just closed the camera."),
                     "closed_by", "user", "hint",
                     "Do not try again. Ask them before you turn it back on.");
}

gboolean
camera_close_as_person(Camera *camera)
{
    if (camera->source)
        camera->closed_at = clock_now_ms();
    return turn_off(camera, closed_by_person());
}

void
camera_forget_closing(Camera *camera)
{
    camera->closed_at = 0;
}

static gboolean
on_idle(gpointer data)
{
    Camera *camera = data;

    camera->idling = 0;
    camera_stop(camera);
    return G_SOURCE_REMOVE;
}

void
camera_deliver(Camera *camera, json_t *shot)
{
    if (!camera->wish || camera->wish->kind == SHOT_CODE) {
        turn_off(camera, shot);
        return;
    }
    camera->idling = clock_alarm(clock_now_ms() + CAMERA_IDLE_MS, on_idle, camera);
    answer(camera, shot);
}

/* Or the call was cancelled. */
static gboolean
on_impatience(GCancellable *cancel, gpointer data)
{
    Camera *camera = data;

    camera_fail(camera,
                camera->wish->kind == SHOT_CODE
                    ? _("No code was seen in time. Ask the person to hold it up to the "
                        "camera, close and steady.")
                    : _("The camera gave no picture in time. Another app may be using it."));
    return G_SOURCE_REMOVE;
}

static gboolean
turn_on(Camera *camera, const char *source, GError **error)
{
    /* A wish that is still there was cancelled, and its shot must not pass for the next one's. */
    if (camera->wish || g_strcmp0(camera->source, source) != 0)
        camera_stop(camera);
    g_clear_handle_id(&camera->idling, g_source_remove);
    if (camera->source)
        return TRUE;
    if (!camera->lens->ops->open(camera->lens, source, error))
        return FALSE;
    camera->source = g_strdup(source);
    camera->closed_at = 0;
    bus_emit(camera->bus, "camera", json_pack("{sb}", "on", TRUE));
    return TRUE;
}

static void
start(Camera *camera, Wish *wish)
{
    camera->wish = g_atomic_rc_box_acquire(wish);
    camera->patience = g_cancellable_source_new(wish->cancel);

    g_autoptr(GSource) timeout = g_timeout_source_new(wish->timeout_ms);
    g_source_set_dummy_callback(timeout);
    g_source_add_child_source(camera->patience, timeout);
    g_source_set_callback(camera->patience, G_SOURCE_FUNC(on_impatience), camera, NULL);
    g_source_attach(camera->patience, NULL);
    camera->lens->ops->take(camera->lens, wish->kind);
}

/* A wish without a source only turns it off. The camera may be gone if the call was cancelled. */
static void
consider(gpointer data)
{
    g_autoptr(Wish) wish = data;
    g_autoptr(GError) error = NULL;
    Camera *camera = wish->camera;

    if (g_cancellable_is_cancelled(wish->cancel))
        return;
    if (!wish->source)
        g_async_queue_push(wish->answers, json_boolean(camera_stop(camera)));
    else if (camera->closed_at && ABS(clock_now_ms() - camera->closed_at) < CAMERA_GRACE_MS)
        g_async_queue_push(wish->answers, closed_by_person());
    else if (!turn_on(camera, wish->source, &error))
        g_async_queue_push(wish->answers, failure(error->message));
    else
        start(camera, wish);
}

static void
on_cancelled(GCancellable *cancel, gpointer answers)
{
    g_async_queue_push(answers, json_null());
}

static json_t *
await(Camera *camera, ShotKind kind, const char *source, guint timeout_ms, GCancellable *cancel)
{
    g_autoptr(Wish) wish = g_atomic_rc_box_new(Wish);

    *wish = (Wish){ camera,
                    kind,
                    g_strdup(source),
                    timeout_ms,
                    g_object_ref(cancel),
                    g_async_queue_new_full(json_release) };

    gulong waking = g_cancellable_connect(cancel, G_CALLBACK(on_cancelled), wish->answers, NULL);
    g_idle_add_once(consider, g_atomic_rc_box_acquire(wish));

    json_t *result = g_async_queue_pop(wish->answers);
    g_cancellable_disconnect(cancel, waking);
    return result;
}

json_t *
camera_ask(Camera *camera, ShotKind kind, gboolean front, guint timeout_ms, GCancellable *cancel,
           GError **error)
{
    Lens *lens = camera->lens;
    g_autofree char *source = lens->ops->choose(lens, &front, error);
    g_autoptr(json_t) result = source && lens->ops->check_view(lens, error)
                                   ? await(camera, kind, source, timeout_ms, cancel)
                                   : NULL;

    /* The screen may have been locked or dimmed meanwhile. */
    if (!result || !lens->ops->check_view(lens, error)) {
        json_decref(await(camera, kind, NULL, 0, cancel));
        return device_refusal("camera", error);
    }
    if (g_cancellable_set_error_if_cancelled(cancel, error))
        return NULL;
    if (json_object_get(result, "png_base64"))
        json_set_string(result, "camera", front ? "front" : "back");
    return g_steal_pointer(&result);
}

Lane *
camera_lane(const Camera *camera)
{
    return camera->lane;
}

gboolean
camera_is_on(const Camera *camera)
{
    return camera->source != NULL;
}

gboolean
camera_was_closed_by_person(const Camera *camera)
{
    return camera->closed_at != 0;
}

Camera *
camera_new(Lens *lens, Bus *bus)
{
    return lens->camera = g_memdup2(&(Camera){ lens, bus, lane_new("camera") }, sizeof(Camera));
}

void
camera_free(Camera *camera)
{
    camera_stop(camera);
    lane_free(camera->lane);
    camera->lens->ops->free(camera->lens);
    g_free(camera);
}
