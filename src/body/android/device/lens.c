#include "body/android/device/lens.h"

#include "base/barcode.h"
#include "base/companion.h"
#include "base/error.h"
#include "body/android/device/grants.h"
#include "body/android/device/ops.h"

#include <glib/gi18n.h>

/* A camera's first frames are too dark or too bright, and a model would describe just that. */
enum { EXPOSURE_MS = 1500, FRAME_PATIENCE_MS = 20 * 1000 };

/* A source is a camera's id after one of these. */
#define FRONT "front:"
#define BACK "back:"

typedef struct {
    Lens lens;
    gulong listener;
    GCancellable *opening; /* NULL while it is shut. */
    int ticket;            /* Of that opening. */
} AndroidLens;

static char *
choose(Lens *lens, gboolean *front, GError **error)
{
    g_autoptr(json_t) cameras = android_ask("camera.list", NULL, NULL, error);
    json_t *chosen = json_array_get(cameras, 0);

    if (cameras && !chosen)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                            "This device has no camera.");
    if (!chosen || !grants_require("camera", NULL, error))
        return NULL;
    /* The first on each side is the main one. */
    for (gsize i = json_array_size(cameras); i-- > 0;) {
        if (json_get_bool(json_array_get(cameras, i), "front") == *front)
            chosen = json_array_get(cameras, i);
    }
    *front = json_get_bool(chosen, "front");
    return g_strconcat(*front ? FRONT : BACK, json_get_text(chosen, "id"), NULL);
}

static gboolean
check_view(Lens *lens, GError **error)
{
    g_autoptr(json_t) view = android_ask("camera.view", NULL, NULL, error);
    gboolean is_seen = json_get_bool(view, "lit") && !json_get_bool(view, "locked");

    if (view && !is_seen)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                            "The phone is locked or dark, so the person could not see that the "
                            "camera is on. Ask them to unlock it.");
    return is_seen;
}

static gboolean
lens_open(Lens *lens, const char *source, GError **error)
{
    static int last_ticket;
    AndroidLens *self = (AndroidLens *)lens;

    self->opening = g_cancellable_new();
    self->ticket = ++last_ticket;
    framework_tell("camera.open",
                   json_pack("{si ss sb ss ss}", "ticket", self->ticket, "id",
                             strchr(source, ':') + 1, "front", g_str_has_prefix(source, FRONT),
                             "caption", _("Hob's camera is on"), "close", _("Turn off")));
    return TRUE;
}

static json_t *
await_picture(json_t *wish, GCancellable *cancel, GError **error)
{
    return framework_call("camera.picture", json_deep_copy(wish), FRAME_PATIENCE_MS, cancel, error);
}

/* One frame at a time, so that none waits in the pipe while the camera moves on. */
static json_t *
await_code(json_t *wish, GCancellable *cancel, GError **error)
{
    typeof(barcode_find) *find = companion_load("barcode", "barcode_find", error);
    json_t *code = NULL;

    while (find && !code) {
        g_autoptr(json_t) frame =
            framework_call("camera.greys", json_deep_copy(wish), FRAME_PATIENCE_MS, cancel, error);
        guint width = (guint)json_get_int(frame, "width", 0);
        guint height = (guint)json_get_int(frame, "height", 0);
        gsize count;
        g_autofree guint8 *greys = g_base64_decode(json_get_text(frame, "greys_base64"), &count);

        if (!frame)
            return NULL;
        if (count == 0 || count != (gsize)width * height)
            return error_null(error, HOB_ERROR_FAILED, "The camera gave a broken frame.");
        code = find(greys, width, height);
    }
    return code;
}

static void
shoot(GTask *task, gpointer source, gpointer wish, GCancellable *cancel)
{
    GError *error = NULL;
    json_t *shot = json_get_bool(wish, "flash") ? await_picture(wish, cancel, &error)
                                                : await_code(wish, cancel, &error);

    if (shot)
        g_task_return_pointer(task, shot, json_release);
    else
        g_task_return_error(task, error);
}

static void
on_shot(GObject *source, GAsyncResult *pending, gpointer data)
{
    g_autoptr(GError) error = NULL;
    json_t *shot = g_task_propagate_pointer(G_TASK(pending), &error);
    Lens *lens = data;

    /* If it was cancelled, the lens has been shut, and may be gone. */
    if (shot)
        camera_deliver(lens->camera, shot);
    else if (!error_is_cancelled(error))
        camera_fail(lens->camera, error->message);
}

static void
take(Lens *lens, ShotKind kind)
{
    AndroidLens *self = (AndroidLens *)lens;
    g_autoptr(GTask) task = g_task_new(NULL, self->opening, on_shot, lens);
    json_t *wish = kind == SHOT_CODE ? json_pack("{ss}", "caption", _("Show Hob the code"))
                                     : json_pack("{ss sb si}", "caption", _("Hob took a picture"),
                                                 "flash", TRUE, "exposure_ms", EXPOSURE_MS);

    json_set_int(wish, "ticket", self->ticket);
    g_task_set_task_data(task, wish, json_release);
    g_task_run_in_thread(task, shoot);
}

static void
shut(Lens *lens)
{
    AndroidLens *self = (AndroidLens *)lens;

    g_cancellable_cancel(self->opening);
    g_clear_object(&self->opening);
    framework_tell("camera.shut", NULL);
}

static void
on_event(const char *kind, json_t *data, gpointer user_data)
{
    AndroidLens *self = user_data;

    if (!self->opening || json_get_int(data, "ticket", 0) != self->ticket)
        return;
    if (g_str_equal(kind, "camera.closed"))
        camera_close_as_person(self->lens.camera);
    else if (g_str_equal(kind, "camera.failed"))
        camera_fail(self->lens.camera, json_get_text(data, "why"));
}

static void
lens_free(Lens *lens)
{
    bus_leave(framework_bus(), ((AndroidLens *)lens)->listener);
    g_free(lens);
}

Lens *
android_lens_new(void)
{
    static const LensOps ops = { choose, check_view, lens_open, take, shut, lens_free };
    AndroidLens *self = g_new(AndroidLens, 1);

    *self = (AndroidLens){ { &ops }, bus_listen(framework_bus(), on_event, self) };
    return &self->lens;
}
