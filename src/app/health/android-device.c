/* The phone's rows for notification access, alarms and the device tools' permissions. */
#include "app/health/android.h"
#include "base/framework.h"
#include "base/text.h"
#include "body/android/device/grants.h"
#include "mind/notifications/triage.h"

#include <glib/gi18n.h>

static const json_t *
find(json_t *grants, const char *id)
{
    json_t *grant;
    gsize i;

    json_array_foreach(grants, i, grant) {
        if (g_str_equal(json_get_text(grant, "id"), id))
            return grant;
    }
    return NULL;
}

static void
check_listener(json_t *findings, const Settings *settings, const json_t *grant)
{
    g_autoptr(json_t) list = framework_call("shade.list", NULL, FRAMEWORK_PATIENCE_MS, NULL, NULL);

    if (g_str_equal(triage_tier(settings), "off")) {
        checks_add(findings, "notification_access", LEVEL_OK, NULL, "%s",
                   _("Hob considers no notifications."));
    } else if (json_object_get(list, "showing")) {
        checks_add(findings, "notification_access", LEVEL_OK, NULL, "%s",
                   _("Hob sees your notifications. The text of those that it considers goes to its "
                     "model server or hub."));
    } else {
        gboolean is_granted = json_get_bool(grant, "granted");

        checks_add(findings, "notification_access", is_granted ? LEVEL_WARN : LEVEL_NOTE,
                   json_get_string(grant, "how"), "%s",
                   is_granted ? _("Android has not connected Hob's listener. Turn its notification "
                                  "access off and on again.")
                              : _("Hob has not been given notification access."));
        checks_offer_fix(findings, "listener");
    }
}

static void
check_alarms(json_t *findings, const json_t *grant)
{
    if (json_get_bool(grant, "granted")) {
        checks_add(findings, "exact_alarms", LEVEL_OK, NULL, "%s",
                   _("Android wakes Hob when a todo is due."));
        return;
    }
    checks_add(findings, "exact_alarms", LEVEL_WARN, json_get_string(grant, "how"), "%s",
               _("Android may wake Hob for a todo up to an hour late."));
    checks_offer_fix(findings, "alarms");
}

/* None of them is needed until its tool is, so a missing one is no fault. */
static void
check_permissions(json_t *findings, json_t *grants)
{
    static const char *const elsewhere[] = { "notifications", "exact_alarm", "microphone",
                                             "post_notifications", NULL };
    g_autoptr(GString) missing = g_string_new(NULL);
    json_t *grant;
    gsize i;

    json_array_foreach(grants, i, grant) {
        if (!json_get_bool(grant, "granted") &&
            !g_strv_contains(elsewhere, json_get_text(grant, "id")))
            text_list_add(missing, json_get_text(grant, "feature"));
    }
    if (missing->len == 0) {
        checks_add(findings, "permissions", LEVEL_OK, NULL, "%s",
                   _("Hob has every permission that its tools use."));
        return;
    }
    checks_add(findings, "permissions", LEVEL_NOTE,
               _("Hob asks for each when it is first needed. You can also grant them now."),
               _("Not permitted yet: %s."), missing->str);
    checks_offer_fix(findings, "app");
}

void
checks_android_device(json_t *findings, Settings *settings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) grants = grants_survey(NULL, &error);

    if (!grants) {
        checks_add(findings, "permissions", LEVEL_WARN, NULL, "%s", error->message);
        return;
    }
    check_listener(findings, settings, find(grants, "notifications"));
    check_alarms(findings, find(grants, "exact_alarm"));
    check_permissions(findings, grants);
}
