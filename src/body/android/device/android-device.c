#include "body/android/device/android-device.h"

#include "body/android/device/grants.h"
#include "body/android/device/ops.h"

/* A provider's process may have to start first, and an address book may be long. */
enum { QUERY_PATIENCE_MS = 20 * 1000 };

json_t *
android_ask(const char *method, json_t *params, GCancellable *cancel, GError **error)
{
    return framework_call(method, params, FRAMEWORK_PATIENCE_MS, cancel, error);
}

gboolean
android_start(json_t *intent, GCancellable *cancel, GError **error)
{
    g_autoptr(json_t) reply = android_ask("device.start", intent, cancel, error);

    return reply != NULL;
}

json_t *
android_query(const char *grant, json_t *query, GCancellable *cancel, GError **error)
{
    if (grants_require(grant, cancel, error))
        return framework_call("device.query", query, QUERY_PATIENCE_MS, cancel, error);
    json_decref(query);
    return NULL;
}

static json_t *
permissions(Device *self, GCancellable *cancel, GError **error)
{
    return grants_survey(cancel, error);
}

static Consent
request_permission(Device *self, const char *id, GCancellable *cancel)
{
    return grants_request(id, cancel);
}

static void
device_free(Device *self)
{
    g_free(self);
}

/* There is no clipboard, which Android shows only to the app that has the focus. */
Device *
android_device_new(void)
{
    static const DeviceOps ops = {
        .battery = android_battery,
        .connectivity = android_connectivity,
        .facts = android_facts,
        .volume = android_volume,
        .brightness = android_brightness,
        .alarm = android_alarm,
        .locate = android_locate,
        .sense = android_sense,
        .steps = android_steps,
        .permissions = permissions,
        .request_permission = request_permission,
        .contacts = android_contacts,
        .events = android_events,
        .add_event = android_add_event,
        .calls = android_calls,
        .open_dialer = android_open_dialer,
        .call = android_call,
        .messages = android_messages,
        .send = android_send,
        .free = device_free,
    };

    return g_memdup2(&(Device){ &ops }, sizeof(Device));
}
