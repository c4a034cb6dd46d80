/* What every view of the card needs: how Hob stands, stopping it, and answering it. */
#include "app/card/request.h"
#include "app/face/face.h"
#include "base/framework.h"

#include <glib/gi18n.h>

static json_t *
setting_labels(void)
{
    json_t *labels = json_object();

    for (const Setting *setting = setting_table; setting->key; setting++)
        json_set_string(labels, setting->key, setting->label);
    return labels;
}

static void
serve_state(App *app, const json_t *args, GTask *reply)
{
    g_autoptr(Settings) settings = settings_load();
    g_autoptr(json_t) face = face_current(app);
    json_t *state = services_describe_manner(settings);

    json_set_string(state, "version", HOB_VERSION);
    json_set_bool(state, "android", framework_is_attached());
    json_set_bool(state, "recording", json_get_bool(face, "recording"));
    json_set_bool(state, "walking", json_get_bool(face, "walking"));
    json_set_bool(state, "filming", app->camera && camera_is_on(app->camera));
    json_set_bool(state, "busy", brain_is_busy(app->brain));
    json_set_bool(state, "remote", brain_is_remote(app->brain));
    json_object_set_new(state, "questions", approvals_list(app->approvals));
    json_set_string(state, "mood", json_get_string(face, "mood"));
    json_set_string(state, "outfit", json_get_string(face, "outfit"));
    json_set_string(state, "computer_outfit", json_get_text(face, "computer_outfit"));
    json_set_bool(state, "owns_outfit", settings_source(settings, "outfit") != SOURCE_DEFAULT);
    json_object_set_new(state, "labels", setting_labels());
    card_reply(reply, state, NULL);
}

static void
serve_stop(App *app, const json_t *args, GTask *reply)
{
    card_reply(reply, json_pack("{sb}", "stopped", app_stop(app, _("Stopped from the card."))),
               NULL);
}

static void
serve_camera_off(App *app, const json_t *args, GTask *reply)
{
    if (app->camera)
        camera_close_as_person(app->camera);
    card_reply(reply, NULL, NULL);
}

static void
serve_answer(App *app, const json_t *args, GTask *reply)
{
    g_autoptr(json_t) answer = json_deep_copy(args);
    GError *error = NULL;

    json_set_string(answer, "by", "card");
    if (framework_is_attached()) {
        json_set_string(answer, "do", "answer");
        card_request_serve(&(CardRequest){ .service = "pocket" }, app, answer, reply);
        return;
    }

    json_t *question = approvals_answer(app->approvals, answer, &error);
    card_reply(reply, question, error);
}

const CardRequest card_shell_requests[] = {
    { "state", .is_harmless = TRUE, .serve = serve_state },
    { "stop", .is_harmless = TRUE, .serve = serve_stop },
    { "camera.off", .is_harmless = TRUE, .serve = serve_camera_off },
    { "answer", .serve = serve_answer },
    { NULL },
};
