/* The phone's card pairs by a code, a computer's or a hub's. The code itself never reaches it. */
#include "app/card/request.h"
#include "base/error.h"
#include "base/framework.h"
#include "body/android/device/grants.h"

#include <glib/gi18n.h>

enum { SCAN_MS = 120000 };

static void
serve_open(App *app, const json_t *args, GTask *reply)
{
    g_autoptr(json_t) open =
        json_pack("{ss ss}", "do", "open", "link", json_get_text(args, "link"));

    card_request_serve(&(CardRequest){ .service = "pocket" }, app, open, reply);
}

/* {link}, or {} if the person closed the camera. */
static json_t *
read_code(Camera *camera, GCancellable *cancel, GError **error)
{
    if (grants_request("camera", cancel) != CONSENT_GRANTED)
        return error_null(error, HOB_ERROR_REFUSED, "%s",
                          _("Hob may not use the camera. Scan the code with the phone's own camera "
                            "app, or paste the link."));

    g_autoptr(json_t) shot = camera_ask(camera, SHOT_CODE, FALSE, SCAN_MS, cancel, error);
    if (!shot)
        return NULL;
    if (!json_get_string(shot, "value") && !json_get_string(shot, "closed_by"))
        return error_null(error, HOB_ERROR_FAILED, "%s",
                          _("No code was read. Try again, or scan it with the phone's own camera "
                            "app."));
    return json_pack("{ss*}", "link", json_get_string(shot, "value"));
}

static void
scan(GTask *task, gpointer source, gpointer app, GCancellable *cancel)
{
    GError *error = NULL;
    json_t *code = read_code(((App *)app)->camera, cancel, &error);

    card_reply(task, code, error);
}

static void
on_scanned(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GTask) reply = data;
    GError *error = NULL;
    g_autoptr(json_t) code = g_task_propagate_pointer(G_TASK(result), &error);

    if (json_get_string(code, "link"))
        serve_open(g_task_get_task_data(G_TASK(result)), code, reply);
    else
        card_reply(reply, NULL, error);
}

static void
serve_scan(App *app, const json_t *args, GTask *reply)
{
    if (!framework_is_attached() || !app->camera) {
        g_task_return_new_error(reply, HOB_ERROR, HOB_ERROR_UNAVAILABLE, "%s",
                                _("Hob has no camera here. Paste the link instead."));
        return;
    }

    g_autoptr(GTask) task =
        g_task_new(NULL, g_task_get_cancellable(reply), on_scanned, g_object_ref(reply));
    g_task_set_task_data(task, app, NULL);
    camera_forget_closing(app->camera);
    lane_run(camera_lane(app->camera), task, scan);
}

const CardRequest card_scanning_requests[] = {
    { "pairing.scan", .serve = serve_scan },
    { "pairing.open", .serve = serve_open },
    { NULL },
};
