/* The dog's hardware through the Android app's shell. docs/android-inside.md has the messages. */
#pragma once

#include "base/json.h"
#include "dog/hardware.h"

/* The first call is on the main thread. */
const Hardware *android_dog_hardware(void);

/* Its parts. A `device` is one of those in the shell's "dog.gear". */

/* Lower is likelier; negative if it is no dongle. */
int bridge_rank(const json_t *device);

/* The parameters of "dog.open". */
json_t *bridge_plan(const json_t *device);

Port *android_port_open(const json_t *device, GError **error);
void android_port_hear(const char *kind, const json_t *data);

Sensor *android_sensor_new(gboolean has_bearing, SampleListener listener, gpointer user_data);
void android_sensor_hear(const json_t *event);
