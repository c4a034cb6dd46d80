/* The phone that Hob runs on, as the app's shell lends it. */
#pragma once

#include "body/device/device.h"

Device *android_device_new(void);

/* For the body, whose operations of the same names these serve. They wait for no screen. */
GPtrArray *android_list_apps(GCancellable *cancel, GError **error);
gboolean android_launch(const char *package, GCancellable *cancel, GError **error);
gboolean android_open_url(const char *url, GCancellable *cancel, GError **error);
