#include "app/card/android.h"

#include "app/card/card.h"
#include "app/card/request.h"
#include "base/error.h"
#include "base/framework.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <unistd.h>

/* The person is choosing a folder. */
enum { SAVE_PATIENCE_MS = 10 * 60 * 1000 };

void
card_android_fit_setting(json_t *row)
{
    static const char *const idle[] = {
        "llm_gpu",  "llm_idle_seconds", "body",           "folders",  "calendars",
        "contacts", "own_emails",       "evolution",      "camera",   "dog_port",
        "link",     "link_services",    "recap_projects", "hub_port", NULL,
    };
    static const char *const helps[][2] = {
        { "theme", N_("The colours of the card. auto: as the phone has them.") },
        { "show_ball", N_("When the ball is above your apps. Its prompts and subtitles appear in "
                          "any case.") },
        { "device_name", N_("What a hub calls this phone. Unset: its model.") },
        { "llm_base_url", N_("The address of a model server.") },
        { "llm_model", N_("The model's name on that server.") },
        { "voice_provider", N_("The engine that recognises speech. Any of them may send it to its "
                               "maker.") },
        { "speak_provider", N_("The engine that reads Hob's answers aloud.") },
        { "keystore", N_("Where new keys go. A file is only for a phone whose Keystore fails.") },
        { "listen", N_("The address on which the server listens. Any but loopback brings TLS.") },
    };
    const char *key = json_get_text(row, "key");

    if (g_strv_contains(idle, key))
        json_set_bool(row, "in_play", FALSE);
    for (gsize i = 0; i < G_N_ELEMENTS(helps); i++) {
        if (g_str_equal(helps[i][0], key))
            json_set_string(row, "help", helps[i][1]);
    }
}

static char *
offer_text(App *app, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));

    return card_offer(app->card, bytes, "text/plain", NULL);
}

/* {name}, with an offer's {path} or with {text}, gives {saved}. A WebView would use up the offer in
 * finding that it is a download, so the shell fetches it. */
static void
serve_save(App *app, const json_t *args, GTask *reply)
{
    const char *text = json_get_string(args, "text"), *name = json_get_text(args, "name");
    g_autofree char *path = text ? offer_text(app, text) : g_strdup(json_get_text(args, "path"));
    g_autofree char *address = g_strdup_printf("http://127.0.0.1:%u%s", card_port(app->card), path);

    if (framework_is_attached() && *name && g_str_has_prefix(path, "/card/offer/"))
        framework_call_async("face.save", json_pack("{ss ss}", "name", name, "address", address),
                             SAVE_PATIENCE_MS, g_task_get_cancellable(reply), card_pass_on,
                             g_object_ref(reply));
    else
        g_task_return_new_error(reply, HOB_ERROR, HOB_ERROR_INVALID,
                                "The Android app saves a \"name\" with a \"path\" or a \"text\".");
}

/* The next file that was shared with Hob, as {name, type, base64}, or {}. */
static void
serve_shared(App *app, const json_t *args, GTask *reply)
{
    if (framework_is_attached())
        framework_call_async("system.take", NULL, FRAMEWORK_PATIENCE_MS,
                             g_task_get_cancellable(reply), card_pass_on, g_object_ref(reply));
    else
        card_reply(reply, NULL, NULL);
}

/* The shell is told first, or the next notification would start another core. */
static void
serve_quit(App *app, const json_t *args, GTask *reply)
{
    card_reply(reply, NULL, NULL);
    if (!framework_is_attached())
        return;
    framework_tell("system.quit", NULL);
    kill(getpid(), SIGTERM);
}

const CardRequest card_android_requests[] = {
    { "android.quit", .serve = serve_quit },
    { "android.shared", .serve = serve_shared },
    { "android.save", .only_waits = TRUE, .serve = serve_save },
    { NULL },
};
