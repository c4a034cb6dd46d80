#include "body/android/device/grants.h"

#include "body/android/device/ops.h"

#include <glib/gi18n.h>

/* The shell waits half a minute for the person, and then says that it is waiting. */
enum { DIALOG_PATIENCE_MS = 40 * 1000 };

#define PERMISSION(name) "android.permission." name
#define APP_PAGE "android.settings.APPLICATION_DETAILS_SETTINGS"

typedef struct {
    const char *id, *feature;
    const char *permission;
    const char *beside; /* Asked for with it, though Hob gets by without. */
    const char *page;   /* Of the settings, if no dialog can grant it. */
    const char *how;    /* With `page`. */
} Grant;

static const Grant grants[] = {
    { "location", N_("Finding the location"), PERMISSION("ACCESS_COARSE_LOCATION"),
      PERMISSION("ACCESS_FINE_LOCATION") },
    { "location_always", N_("Finding the location while another app is in front"),
      PERMISSION("ACCESS_BACKGROUND_LOCATION"), NULL, APP_PAGE,
      N_("In Settings, open Apps, Hob, Permissions, Location, and choose “Allow all the time”.") },
    { "camera", N_("Looking through the camera"), PERMISSION("CAMERA") },
    { "microphone", N_("Hearing you"), PERMISSION("RECORD_AUDIO") },
    { "contacts", N_("Reading your contacts"), PERMISSION("READ_CONTACTS") },
    { "calendar", N_("Reading your calendar"), PERMISSION("READ_CALENDAR") },
    { "calendar_write", N_("Adding to your calendar"), PERMISSION("WRITE_CALENDAR"),
      PERMISSION("READ_CALENDAR") },
    { "call_log", N_("Reading your call log"), PERMISSION("READ_CALL_LOG") },
    { "call_phone", N_("Making calls"), PERMISSION("CALL_PHONE") },
    { "sms", N_("Reading your text messages"), PERMISSION("READ_SMS") },
    { "sms_send", N_("Sending text messages"), PERMISSION("SEND_SMS") },
    { "steps", N_("Counting your steps"), PERMISSION("ACTIVITY_RECOGNITION") },
    { "post_notifications", N_("Showing you notifications"), PERMISSION("POST_NOTIFICATIONS") },
    { "notifications", N_("Reading your notifications"),
      PERMISSION("BIND_NOTIFICATION_LISTENER_SERVICE"), NULL,
      "android.settings.ACTION_NOTIFICATION_LISTENER_SETTINGS",
      N_("In Settings, find “Notification access” and turn Hob on. If it is greyed out, first "
         "choose “Allow restricted settings” in the menu of Hob's app info.") },
    { "settings", N_("Changing the brightness"), PERMISSION("WRITE_SETTINGS"), NULL,
      "android.settings.action.MANAGE_WRITE_SETTINGS",
      N_("In Settings, find “Modify system settings” and turn Hob on.") },
    { "exact_alarm", N_("Keeping todos to the minute"), PERMISSION("SCHEDULE_EXACT_ALARM"), NULL,
      "android.settings.REQUEST_SCHEDULE_EXACT_ALARM",
      N_("In Settings, find “Alarms & reminders” and turn Hob on.") },
};

static const Grant *
find(const char *id)
{
    for (gsize i = 0; i < G_N_ELEMENTS(grants); i++) {
        if (g_str_equal(grants[i].id, id))
            return &grants[i];
    }
    return NULL;
}

static const char *
how_to_get(const Grant *grant)
{
    return grant->how ? _(grant->how)
                      : _("Allow it when Android asks, or in Settings under Apps, Hob, "
                          "Permissions.");
}

/* {permission: whether it is held} */
static json_t *
look_up(const Grant *first, gsize count, GCancellable *cancel, GError **error)
{
    json_t *permissions = json_array();

    for (gsize i = 0; i < count; i++)
        json_array_append_new(permissions, json_string(first[i].permission));
    return android_ask("device.granted", json_pack("{so}", "permissions", permissions), cancel,
                       error);
}

json_t *
grants_survey(GCancellable *cancel, GError **error)
{
    g_autoptr(json_t) held = look_up(grants, G_N_ELEMENTS(grants), cancel, error);
    json_t *rows = held ? json_array() : NULL;

    for (const Grant *grant = grants; held && grant < grants + G_N_ELEMENTS(grants); grant++) {
        gboolean is_held = json_get_bool(held, grant->permission);

        json_array_append_new(rows, json_pack("{ss ss sb ss*}", "id", grant->id, "feature",
                                              _(grant->feature), "granted", is_held, "how",
                                              is_held ? NULL : how_to_get(grant)));
    }
    return rows;
}

gboolean
grants_require(const char *id, GCancellable *cancel, GError **error)
{
    const Grant *grant = find(id);
    g_autoptr(json_t) held = look_up(grant, 1, cancel, error);

    if (held && !json_get_bool(held, grant->permission))
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                    "Ask for “%s” with request_permissions. %s", id, how_to_get(grant));
    return json_get_bool(held, grant->permission);
}

/* The list of listeners is the one page that takes no app's name. */
static gboolean
open_page(const char *page, GCancellable *cancel)
{
    return android_start(
        json_pack("{ss sb}", "action", page, "about_hob", !strstr(page, "LISTENER")), cancel, NULL);
}

Consent
grants_request(const char *id, GCancellable *cancel)
{
    const Grant *grant = find(id);

    if (!grant)
        return CONSENT_NO_DIALOG;
    if (grants_require(id, cancel, NULL))
        return CONSENT_GRANTED;
    if (grant->page) {
        open_page(grant->page, cancel);
        return CONSENT_NO_DIALOG;
    }

    g_autoptr(json_t) reply = framework_call(
        "device.ask", json_pack("{s[ss*]}", "permissions", grant->permission, grant->beside),
        DIALOG_PATIENCE_MS, cancel, NULL);
    const char *answer = json_get_text(reply, "answer");

    if (grants_require(id, cancel, NULL))
        return CONSENT_GRANTED;
    if (g_str_equal(answer, "no_dialog")) {
        open_page(APP_PAGE, cancel);
        return CONSENT_NO_DIALOG;
    }
    return g_str_equal(answer, "denied") ? CONSENT_DENIED : CONSENT_WAITING;
}
