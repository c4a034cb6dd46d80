#include "app/bodies.h"

#include "app/face/lens.h"
#include "base/error.h"
#include "base/framework.h"
#include "body/adb/adb-body.h"
#include "body/android/android-body.h"
#include "body/android/device/lens.h"
#include "body/device/tools.h"
#include "body/diary/diary.h"
#include "body/linux/linux.h"
#include "body/tools.h"

#include <glib/gi18n.h>

/* A phone has a calendar and contacts of its own. */
static void
add_diary(App *app, Device *phone)
{
    app->diary = phone ? NULL : diary_new(app->scrubber);
    app->diary_lane = phone ? NULL : lane_new("diary");
    device_tools_offer(app->registry, device_diary_tools, phone ?: app->diary,
                       app->diary_lane ?: app->body_lane);
}

/* It needs a screen on which to show that it is on. */
static void
add_camera(App *app, gboolean is_phone, const char *reason)
{
    if (is_phone && framework_is_attached())
        app->camera = camera_new(android_lens_new(), app->bus);
    else if (!is_phone && app->sight && app->sight->body->caps & CAP_SCREEN)
        app->camera = camera_new(lens_new(app->bus, app->usher), app->bus);
    camera_tools_register(app->registry, app->camera,
                          is_phone ? N_("Hob cannot use a phone's camera over adb.") : reason);
}

void
app_add_body(App *app, Settings *settings)
{
    const char *name = settings_get(settings, "body");
    const char *reason = N_("Hob has no screen to use, because the setting “body” is none.");
    gboolean is_app = framework_is_attached() && !settings_is(settings, "body", "none");
    gboolean is_phone = is_app || adb_body_is_named(name);

    if (is_phone) {
        app->sight =
            sight_new(is_app ? android_body_new(app->bus, usher_aside(app->usher))
                             : adb_body_new(name, settings_get(settings, "adb_helper"), app->bus));
        reason = N_("A phone has no windows to choose from. Open the app with launch_app.");
    } else if (settings_is(settings, "body", "android")) {
        reason = N_("Hob has no screen to use, because the body “android” exists only in its "
                    "Android app. For a phone on a cable, set “body” to adb.");
    } else if (!settings_is(settings, "body", "none")) {
        app->sight = sight_new(linux_body_new(app->bus, usher_aside(app->usher)));
        reason = app->caveat = app->sight->body->lacking;
    }
    app->body_lane = lane_new("body");
    body_tools_register(app->registry, &app->sight, app->body_lane, reason);

    Device *device = app->sight ? app->sight->body->device : NULL;
    device_tools_offer(app->registry, device_state_tools, device, app->body_lane);
    device_tools_offer(app->registry, device_sense_tools, device, app->body_lane);
    device_tools_offer(app->registry, device_permission_tools, device, app->body_lane);
    add_camera(app, is_phone, reason);
    add_diary(app, is_phone ? device : NULL);
    device_tools_offer(app->registry, device_phone_tools, device, app->body_lane);
    app->vault_tools = (VaultTools){ app->sight, vault_new(settings, app->scrubber), app->bus };
    vault_tools_register(app->registry, &app->vault_tools, app->body_lane, reason);
}

static gboolean
is_body(const char *wanted, const char *present, Body *phone)
{
    const char *serial = adb_body_serial(wanted);

    if (phone && adb_body_is_named(wanted))
        return !serial || g_strcmp0(serial, adb_body_phone(phone)) == 0;
    return g_str_equal(wanted, present);
}

/* The tools read the instance's own setting, and a command's must not be ignored in silence. */
static gboolean
check_folders(const json_t *overrides, GError **error)
{
    g_autoptr(Settings) own = settings_load();
    g_autoptr(Settings) wanted = settings_load_with(overrides);

    return g_strcmp0(settings_get(own, "folders"), settings_get(wanted, "folders")) == 0 ||
           error_set(error, HOB_ERROR_FAILED,
                     _("The running Hob has another %s than this command's environment. "
                       "Use “hob config set”, or set HOB_HOME."),
                     "folders");
}

gboolean
app_check_body(const App *app, const json_t *overrides, GError **error)
{
    Body *body = app->sight ? app->sight->body : NULL;
    const char *present = body ? body->name : "none";
    Body *phone = adb_body_is_named(present) ? body : NULL;

    if (json_get_string(overrides, "folders") && !check_folders(overrides, error))
        return FALSE;
    if (!json_get_string(overrides, "body"))
        return !phone || adb_body_check_variables(phone, present, overrides, error);

    g_autoptr(Settings) settings = settings_load_with(overrides);
    const char *wanted = settings_get(settings, "body");

    if (!wanted)
        return settings_check(settings, error);
    if (is_body(wanted, present, phone))
        return !phone || adb_body_check_variables(phone, wanted, overrides, error);
    return error_set(error, HOB_ERROR_FAILED,
                     _("HOB_BODY is %s, but the running Hob's body is %s. Restart it, or set "
                       "HOB_HOME."),
                     wanted, present);
}
