/* The operations of DeviceOps, for this folder alone, and what they share. */
#pragma once

#include "base/framework.h"
#include "body/device/device.h"

/* framework_call() with the usual patience. */
json_t *android_ask(const char *method, json_t *params, GCancellable *cancel, GError **error);

/* Starts an activity. Steals the intent, which docs/android-inside.md describes. */
gboolean android_start(json_t *intent, GCancellable *cancel, GError **error);

#define OPERATION(name) typeof(*((DeviceOps *)NULL)->name) android_##name

OPERATION(battery);
OPERATION(connectivity);
OPERATION(facts);
OPERATION(volume);
OPERATION(brightness);
OPERATION(alarm);

OPERATION(locate);
OPERATION(sense);
OPERATION(steps);

OPERATION(contacts);
OPERATION(events);
OPERATION(add_event);

OPERATION(calls);
OPERATION(open_dialer);
OPERATION(call);
OPERATION(messages);
OPERATION(send);

/* A content provider's rows, if the grant of that id is held. Steals the query. */
json_t *android_query(const char *grant, json_t *query, GCancellable *cancel, GError **error);
