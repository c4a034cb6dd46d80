/* Blocking waits for lanes. Each has a deadline and ends at once when cancelled. */
#pragma once

#include <gio/gio.h>

/* A moment on the monotonic clock, in microseconds. */
typedef gint64 Deadline;

Deadline deadline_after_ms(gint64 ms);
gboolean deadline_passed(Deadline deadline);

/* Returns when one of up to four descriptors is ready, or at the deadline. FALSE if cancelled. */
gboolean wait_for_fds(const GPollFD *fds, gsize count, Deadline deadline, GCancellable *cancel,
                      GError **error);

/* For when the time itself is the point: a held button, a server's Retry-After. */
gboolean wait_ms(gint64 ms, GCancellable *cancel, GError **error);
