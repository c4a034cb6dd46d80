/* Stops a model from tapping blindly at one place for ever. It counts by place and not by
 * sequence, because a real loop goes through other screens in between. Pure. */
#pragma once

#include "base/json.h"
#include "body/geometry.h"

enum { SPOT_PIXELS = 120, SPOT_ATTEMPTS = 3, SPOT_PERIOD_MS = 300000 };

/* Counts an attempt at this pixel, and refuses the fourth in its square. `state` is an object that
 * the guard keeps its counts in, empty at first. */
gboolean spot_guard_admit(json_t *state, Point pixel, gint64 now_ms, GError **error);
