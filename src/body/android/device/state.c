/* The phone's power, network, sound, light and clock app. */
#include "body/android/device/grants.h"
#include "body/android/device/ops.h"

/* BatteryManager's. */
enum { STATUS_CHARGING = 2, STATUS_FULL = 5 };

gboolean
android_battery(Device *self, Battery *battery, GCancellable *cancel, GError **error)
{
    g_autoptr(json_t) state = android_ask("device.battery", NULL, cancel, error);
    gint64 status = json_get_int(state, "status", 0), scale = json_get_int(state, "scale", 0);

    *battery = (Battery){ (int)(json_get_int(state, "level", 0) * 100 / (scale > 0 ? scale : 100)),
                          status == STATUS_CHARGING || status == STATUS_FULL,
                          json_get_int(state, "plugged", 0) > 0 };
    return state != NULL;
}

gboolean
android_connectivity(Device *self, Connectivity *connectivity, GCancellable *cancel, GError **error)
{
    static const char *const types[] = { "wifi", "cellular", "ethernet" };
    g_autoptr(json_t) network = android_ask("device.network", NULL, cancel, error);

    *connectivity = (Connectivity){ json_get_bool(network, "connected") ? "other" : "none",
                                    json_get_bool(network, "validated") };
    for (gsize i = G_N_ELEMENTS(types); i-- > 0;) {
        if (json_get_bool(network, types[i]))
            connectivity->type = types[i];
    }
    return network != NULL;
}

gboolean
android_facts(Device *self, Facts *facts, GCancellable *cancel, GError **error)
{
    g_autoptr(json_t) found = android_ask("device.facts", NULL, cancel, error);

    g_strlcpy(facts->model, json_get_text(found, "model"), sizeof facts->model);
    g_strlcpy(facts->brand, json_get_text(found, "brand"), sizeof facts->brand);
    g_strlcpy(facts->release, json_get_text(found, "release"), sizeof facts->release);
    facts->sdk = (int)json_get_int(found, "sdk", 0);
    facts->ram_total = (guint64)json_get_int(found, "ram_total", 0);
    facts->ram_available = (guint64)json_get_int(found, "ram_available", 0);
    facts->storage_total = (guint64)json_get_int(found, "storage_total", 0);
    facts->storage_available = (guint64)json_get_int(found, "storage_available", 0);
    return found != NULL;
}

static json_t *
change_to(int level)
{
    return level < 0 ? NULL : json_pack("{si}", "level", level);
}

/* Android reports a muted stream as at 0, so its switch would tell nothing more. */
gboolean
android_volume(Device *self, int level, Volume *volume, GCancellable *cancel, GError **error)
{
    g_autoptr(json_t) now = android_ask("device.volume", change_to(level), cancel, error);

    *volume = (Volume){ (int)json_get_int(now, "level", 0), (int)json_get_int(now, "max", 0) };
    return now != NULL;
}

gboolean
android_brightness(Device *self, int level, int *now, GCancellable *cancel, GError **error)
{
    if (level >= 0 && !grants_require("settings", cancel, error))
        return FALSE;

    g_autoptr(json_t) reply = android_ask("device.brightness", change_to(level), cancel, error);
    *now = (int)json_get_int(reply, "level", 0);
    return reply != NULL;
}

#define ALARM_EXTRA(name) "android.intent.extra.alarm." name

gboolean
android_alarm(Device *self, int hour, int minute, const char *message, GCancellable *cancel,
              GError **error)
{
    return android_start(json_pack("{ss s{si si sb ss*}}", "action",
                                   "android.intent.action.SET_ALARM", "extras", ALARM_EXTRA("HOUR"),
                                   hour, ALARM_EXTRA("MINUTES"), minute, ALARM_EXTRA("SKIP_UI"),
                                   TRUE, ALARM_EXTRA("MESSAGE"), message),
                         cancel, error);
}
