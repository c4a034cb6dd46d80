/* The conversation with a helper that runs: one request, one reply. For this folder alone. */
#pragma once

#include "body/adb/helper/frame.h"
#include "body/adb/helper/helper.h"

/* Takes over the stream of a helper that is starting, and waits for its greeting. */
Helper *exchange_open(AdbStream *stream, GCancellable *cancel, GError **error);

/* Takes over the request and sends it. `busy_ms` is how long it is meant to take. Any reply but
 * success is an error: HOB_ERROR_NOT_FOUND if the element has gone, HOB_ERROR_REFUSED if the
 * request cannot be served and none of it was. When it is cancelled the helper is told, and has let
 * go by the time this returns. */
Frame *exchange_ask(Helper *helper, GBytes *request, int busy_ms, GCancellable *cancel,
                    GError **error);

/* Call when the reply's fields have been taken. One that lacked any ends the helper. */
gboolean exchange_check(Helper *helper, const Frame *reply, GError **error);
