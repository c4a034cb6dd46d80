/* So many in any window of time. Pure. */
#pragma once

#include <glib.h>

/* `times_ms` has a place for each that the window may hold, and starts as zeroes. Returns whether
 * there is room now, and then takes it. A clock that was set back makes room, and locks nobody out.
 */
gboolean rate_admits(gint64 *times_ms, gsize count, gint64 window_ms, gint64 now_ms);
