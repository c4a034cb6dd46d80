/* The line to Android's framework: the app's Java shell, at the other end of the core's standard
 * input and output. It carries the wire's envelopes, one a line. The core asks and tells; the shell
 * only answers, and reports what happened. docs/android-inside.md has the messages. */
#pragma once

#include "base/bus.h"

#include <gio/gio.h>

/* For a call that waits for no person and no hardware. */
enum { FRAMEWORK_PATIENCE_MS = 5000 };

/* Once, on the main thread. Whatever is printed from then on goes to standard error. */
void framework_attach(void);

/* Whether this process is the core of the Android app. */
gboolean framework_is_attached(void);

/* The shell's events, and "gone" when its pipe ends. It lasts as long as the process. */
Bus *framework_bus(void);

/* From any thread, without blocking. Steals `data`, which may be NULL. Events keep their order. */
void framework_tell(const char *kind, json_t *data);

/* Blocks, so it is for lanes. Steals `params`, which may be NULL. What Android forbids fails with
 * G_IO_ERROR_PERMISSION_DENIED, and what it lacks with G_IO_ERROR_NOT_SUPPORTED. The shell is told
 * of a cancellation or a timeout. */
json_t *framework_call(const char *method, json_t *params, int patience_ms, GCancellable *cancel,
                       GError **error);

/* The same for the main loop. `done` may be NULL. */
void framework_call_async(const char *method, json_t *params, int patience_ms, GCancellable *cancel,
                          GAsyncReadyCallback done, gpointer user_data);
json_t *framework_call_finish(GAsyncResult *pending, GError **error);
