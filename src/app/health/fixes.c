/* What the buttons of the phone's self-check do. The card names a row, and never a request. */
#include "app/card/request.h"
#include "app/health/android.h"
#include "base/error.h"
#include "base/framework.h"

#include <glib/gi18n.h>

/* The person may be reading a dialog of Android's. */
enum { PATIENCE_MS = 120 * 1000 };

/* One of Android's screens of settings, for this app where it has such a page. */
#define SCREEN(action) "face.settings", "{\"action\": \"" action "\"}"

typedef struct {
    const char *name, *label;
    const char *method, *params; /* The request to the shell. */
} Fix;

static const Fix fixes[] = {
    { "accessibility", N_("Open Accessibility"),
      SCREEN("android.settings.ACCESSIBILITY_SETTINGS") },
    { "app", N_("Open App info"), SCREEN("android.settings.APPLICATION_DETAILS_SETTINGS") },
    { "overlay", N_("Allow it"), SCREEN("android.settings.action.MANAGE_OVERLAY_PERMISSION") },
    { "battery", N_("Allow it"), SCREEN("android.settings.REQUEST_IGNORE_BATTERY_OPTIMIZATIONS") },
    { "notifications", N_("Allow it"), SCREEN("android.settings.APP_NOTIFICATION_SETTINGS") },
    { "listener", N_("Allow it"),
      SCREEN("android.settings.ACTION_NOTIFICATION_LISTENER_SETTINGS") },
    { "alarms", N_("Allow it"), SCREEN("android.settings.REQUEST_SCHEDULE_EXACT_ALARM") },
    { "lock", N_("Set a screen lock"), SCREEN("android.app.action.SET_NEW_PASSWORD") },
    { "microphone", N_("Allow it"), "audio.permit", "{\"or_settings\": true}" },
    { "speech", N_("Open the setting"), SCREEN("com.android.settings.TTS_SETTINGS") },
    { "storage", N_("Open the setting"), SCREEN("android.settings.INTERNAL_STORAGE_SETTINGS") },
};

static const Fix *
find(const char *name)
{
    for (const Fix *fix = fixes; fix < fixes + G_N_ELEMENTS(fixes); fix++) {
        if (g_strcmp0(fix->name, name) == 0)
            return fix;
    }
    return NULL;
}

static void
offer(json_t *findings, const char *kind, const char *name, const char *label)
{
    json_object_set_new(json_array_get(findings, json_array_size(findings) - 1), "remedy",
                        json_pack("{ss ss}", kind, name, "label", label));
}

void
checks_offer_fix(json_t *findings, const char *name)
{
    const Fix *fix = find(name);

    g_return_if_fail(fix != NULL);
    offer(findings, "action", name, _(fix->label));
}

void
checks_offer_view(json_t *findings, const char *view, const char *label)
{
    offer(findings, "view", view, label);
}

static void
on_fixed(GObject *source, GAsyncResult *pending, gpointer data)
{
    g_autoptr(GTask) reply = data;
    GError *error = NULL;

    json_decref(framework_call_finish(pending, &error));
    card_reply(reply, NULL, error);
}

void
android_fix(const char *name, GTask *reply)
{
    const Fix *fix = find(name);

    if (fix)
        framework_call_async(fix->method, json_loads(fix->params, 0, NULL), PATIENCE_MS,
                             g_task_get_cancellable(reply), on_fixed, g_object_ref(reply));
    else
        g_task_return_new_error(reply, HOB_ERROR, HOB_ERROR_INVALID, "There is no such action.");
}
