/* The card's self-check, and what the first-run guide needs to know. */
#include "app/autostart.h"
#include "app/card/request.h"
#include "app/health/android.h"
#include "app/health/health.h"
#include "app/health/remedy.h"
#include "app/health/subcommand.h"
#include "app/health/welcome.h"
#include "base/error.h"
#include "base/framework.h"

static void
serve_run(App *app, const json_t *args, GTask *reply)
{
    health_check(json_get_text(args, "part"), g_task_get_cancellable(reply), card_pass_on,
                 g_object_ref(reply));
}

static void
on_acted(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GTask) reply = data;
    GError *error = NULL;
    g_autoptr(Subcommand) subcommand = subcommand_finish(result, &error);

    if (subcommand && !subcommand->succeeded)
        error_set(&error, HOB_ERROR_FAILED, "%s", subcommand->notes);
    card_reply(reply, subcommand ? json_pack("{ss}", "said", subcommand->notes) : NULL, error);
}

static void
serve_act(App *app, const json_t *args, GTask *reply)
{
    g_auto(GStrv) words = remedy_action_words(json_get_string(args, "action"));

    if (framework_is_attached())
        android_fix(json_get_string(args, "action"), reply);
    else if (words)
        subcommand_run((const char *const *)words, g_task_get_cancellable(reply), on_acted,
                       g_object_ref(reply));
    else
        g_task_return_new_error(reply, HOB_ERROR, HOB_ERROR_INVALID, "There is no such action.");
}

static json_t *
describe_welcome(App *app, const json_t *args, GCancellable *cancel, GError **error)
{
    return json_pack("{sb sb}", "is_due", welcome_is_due(), "autostart",
                     autostart_state() == AUTOSTART_ON);
}

static json_t *
note_welcome(App *app, const json_t *args, GCancellable *cancel, GError **error)
{
    return welcome_note_shown(error) ? json_object() : NULL;
}

const CardRequest card_check_requests[] = {
    { "check.run", .is_harmless = TRUE, .serve = serve_run },
    { "check.act", .serve = serve_act },
    { "welcome.state", .is_harmless = TRUE, .run = describe_welcome },
    { "welcome.shown", .is_harmless = TRUE, .run = note_welcome },
    { NULL },
};
