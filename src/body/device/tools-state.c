/* The tools for the device's own state: its power, network, sound, light and alarms. */
#include "base/text.h"
#include "body/device/alarm.h"
#include "body/device/tools.h"
#include "tools/gate.h"

#include <glib/gi18n.h>

enum { READ_ONLY = -1, MAX_BRIGHTNESS = 255 };

static json_t *
get_battery(ToolCall *call, GError **error)
{
    Device *device = call->user_data;
    Battery battery;

    if (!device->ops->battery(device, &battery, call->cancel, error))
        return device_lack(error);
    return json_pack("{si sb sb}", "percent", battery.percent, "charging", battery.charging,
                     "plugged", battery.plugged);
}

static json_t *
get_device_status(ToolCall *call, GError **error)
{
    Device *device = call->user_data;
    Connectivity link;

    if (!device->ops->connectivity(device, &link, call->cancel, error))
        return NULL;
    return json_pack("{sb ss ss}", "online", link.online, "type", link.type, "network",
                     g_str_equal(link.type, "none") ? "unavailable" : "available");
}

static json_t *
device_facts(ToolCall *call, GError **error)
{
    Device *device = call->user_data;
    Facts facts = { 0 };

    if (!device->ops->facts(device, &facts, call->cancel, error))
        return NULL;

    json_t *result =
        json_pack("{so so}", "model", json_text(facts.model), "brand", json_text(facts.brand));
    if (facts.sdk) {
        json_set_string(result, "android", facts.release);
        json_set_int(result, "sdk", facts.sdk);
    } else {
        json_set_string(result, "os", facts.release);
    }
    json_set_int(result, "ram_total_mb", (gint64)(facts.ram_total >> 20));
    json_set_int(result, "ram_avail_mb", (gint64)(facts.ram_available >> 20));
    json_set_int(result, "storage_total_gb", (gint64)(facts.storage_total >> 30));
    json_set_int(result, "storage_avail_gb", (gint64)(facts.storage_available >> 30));
    return result;
}

/* With no arguments these tools only read. */
static gboolean
check_change(ToolCall *call, const char *action, GError **error)
{
    Effect effect = json_object_size(call->args) > 0 ? EFFECT_ACT : EFFECT_READ;

    return gate_check_arguments(call, (Intent){ effect, action }, error);
}

static int
wanted_volume(const json_t *args, Volume now, gboolean has_switch)
{
    const json_t *mute = json_object_get(args, "mute"), *given = json_object_get(args, "level");
    int level = given ? (int)CLAMP(json_integer_value(given), 0, now.max) : now.level;

    if (json_is_true(mute))
        return has_switch ? now.level : 0;
    /* What it was before is not known, and a third startles nobody. */
    return json_is_false(mute) && level == 0 ? MAX(now.max / 3, 1) : level;
}

/* Whoever sets a level wants to hear it. */
static gboolean
wants_mute(const json_t *args, Volume now)
{
    const json_t *mute = json_object_get(args, "mute");

    return mute ? json_is_true(mute) : now.muted && json_get_int(args, "level", 0) <= 0;
}

static json_t *
set_volume(ToolCall *call, GError **error)
{
    Device *device = call->user_data;
    const DeviceOps *ops = device->ops;
    Volume volume;

    if (!check_change(call, _("Change the volume"), error))
        return NULL;
    if (!ops->volume(device, READ_ONLY, &volume, call->cancel, error))
        return device_lack(error);

    int level = wanted_volume(call->args, volume, ops->mute != NULL);
    gboolean muted = ops->mute && wants_mute(call->args, volume);
    if ((level != volume.level && !ops->volume(device, level, &volume, call->cancel, error)) ||
        (ops->mute && muted != volume.muted &&
         !ops->mute(device, muted, &volume, call->cancel, error)))
        return device_lack(error);

    json_t *result = json_pack("{si si sb}", "volume", volume.level, "max", volume.max, "muted",
                               volume.muted || volume.level == 0);
    if (volume.level != level)
        json_set_printf(result, "error",
                        "The volume is at %d, not %d. Do Not Disturb or a hearing limit may hold "
                        "it. Try the device's sound settings.",
                        volume.level, level);
    return result;
}

static json_t *
set_brightness(ToolCall *call, GError **error)
{
    Device *device = call->user_data;
    const json_t *given = json_object_get(call->args, "brightness");
    int level = given ? (int)CLAMP(json_integer_value(given), 1, MAX_BRIGHTNESS) : READ_ONLY;
    int now;

    if (!check_change(call, _("Change the brightness"), error))
        return NULL;
    if (!device->ops->brightness(device, level, &now, call->cancel, error))
        return device_refusal("settings", error);

    json_t *result = json_pack("{si}", "brightness", now);
    if (given && now != level)
        json_set_printf(result, "note", "The device chose %d in place of %d.", now, level);
    return result;
}

static json_t *
set_alarm(ToolCall *call, GError **error)
{
    Device *device = call->user_data;
    int hour = (int)json_get_int(call->args, "hour", 0);
    int minute = (int)json_get_int(call->args, "minute", 0);
    g_autofree char *time = alarm_time(call->args);
    g_autofree char *message =
        text_one_line(json_get_text(call->args, "message"), ALARM_MAX_MESSAGE_CHARS);

    tool_call_set_subject(call, time);
    if (!device_check_texts(call, error))
        return NULL;
    if (!device->ops->alarm(device, hour, minute, *message ? message : NULL, call->cancel, error))
        return device_refusal("alarm", error);
    return json_pack("{ss ss ss}", "alarm_set", time, "message", message, "note",
                     "The clock app has taken it. Some ask for a tap on Save: look at the screen.");
}

/* clang-format off */
const Tool device_state_tools[] = {
    {
        .name = "get_battery",
        .method = "device.battery",
        .group = "device",
        .summary = "Read the battery's charge.",
        .doing = N_("Reading the battery"),
        .effect = EFFECT_READ,
        .needs = DEVICE_OP(battery),
        .run = get_battery,
    },
    {
        .name = "get_device_status",
        .method = "device.connectivity",
        .group = "device",
        .summary = "Whether the device is online, and on what kind of network.",
        .doing = N_("Checking the network"),
        .effect = EFFECT_READ,
        .needs = DEVICE_OP(connectivity),
        .run = get_device_status,
    },
    {
        .name = "device_facts",
        .method = "device.facts",
        .group = "device",
        .summary = "The device's model, system version, memory and storage.",
        .doing = N_("Looking at the device"),
        .effect = EFFECT_READ,
        .needs = DEVICE_OP(facts),
        .run = device_facts,
    },
    {
        .name = "set_volume",
        .method = "device.volume",
        .group = "device",
        .summary = "Set the media volume. With no arguments, read it and its max.",
        .doing = N_("Seeing to the volume"),
        .schema = JSON({ "properties": {
            "level": { "type": "integer", "description": "0 to max: 100, or on a phone often 15" },
            "mute": { "type": "boolean" } } }),
        .effect = EFFECT_ACT,
        .states_intent = TRUE,
        .needs = DEVICE_OP(volume),
        .run = set_volume,
    },
    {
        .name = "set_brightness",
        .method = "device.brightness",
        .group = "device",
        .summary = "Set the screen's brightness, which on a phone turns the automatic one off. "
                   "With no argument, read it.",
        .doing = N_("Seeing to the brightness"),
        .schema = JSON({ "properties": {
            "brightness": { "type": "integer", "description": "1 to 255" } } }),
        .effect = EFFECT_ACT,
        .states_intent = TRUE,
        .needs = DEVICE_OP(brightness),
        .run = set_brightness,
    },
    {
        SET_ALARM_CONTRACT,
        .group = "device",
        .summary = "Set an alarm in the clock app, for the next time that it is that o'clock.",
        .doing = N_("Setting an alarm"),
        .needs = DEVICE_OP(alarm),
        .run = set_alarm,
    },
    { 0 },
};
/* clang-format on */
