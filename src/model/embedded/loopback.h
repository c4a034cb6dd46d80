/* For a child that serves HTTP on this machine. */
#pragma once

#include "model/embedded/child.h"

#include <gio/gio.h>

#define LOOPBACK_HOST "127.0.0.1"

char *loopback_free_port(GError **error);

/* Waits until ADDRESS/health answers well. FALSE if the child ends, the time runs out or the wait
 * is cancelled. `key` may be NULL. */
gboolean loopback_await_health(Child *child, const char *address, const char *key, gint64 limit_ms,
                               GCancellable *cancel);
