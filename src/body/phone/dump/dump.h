/* Reads the XML in which Android describes its screen: uiautomator's, Appium's, or the helper's,
 * which docs/phone-outline.md lists. Pure. */
#pragma once

#include "body/screen.h"

enum { DUMP_MAX_BYTES = 16 << 20, DUMP_MAX_NODES = 20000, DUMP_MAX_DEPTH = 250 };

/* `bytes` may hold other output around the XML. `size` is the display's, as it is turned now; if it
 * is empty, the dump's own extent stands in. Elements of different windows, or from before and
 * after a rotation, never share a key. `window_id` may be 0.
 *
 * What uiautomator prints in place of a dump has its own code: HOB_ERROR_TIMED_OUT for a screen
 * that keeps moving, HOB_ERROR_NOT_FOUND for no window, HOB_ERROR_UNAVAILABLE if it was killed. All
 * else is HOB_ERROR_INVALID. */
Screen *dump_read(const char *bytes, gsize length, Size size, guint window_id, GError **error);
