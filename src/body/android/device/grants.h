/* What Android lets Hob do, by the ids of get_permissions. Only the person grants anything. All of
 * these block. */
#pragma once

#include "body/device/device.h"

/* As DeviceOps.permissions gives them. */
json_t *grants_survey(GCancellable *cancel, GError **error);

/* Shows Android's dialog, or where there is none, the page of its settings. */
Consent grants_request(const char *id, GCancellable *cancel);

/* Fails with G_IO_ERROR_PERMISSION_DENIED, and says how to get it, unless it is granted. */
gboolean grants_require(const char *id, GCancellable *cancel, GError **error);
