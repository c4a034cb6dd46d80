/* Keeps two gestures apart that an app would take for one double click: those that press one button
 * at one place, soon after each other. No other gesture waits. */
#pragma once

#include "body/sight.h"

/* Whether the gesture comes too soon. Then rest, look and aim again, since the screen may move on
 * meanwhile. */
gboolean cadence_is_hasty(ToolCall *call, const Gesture *gesture);
gboolean cadence_rest(ToolCall *call, GError **error);

/* Has the body make a gesture that has been judged, and remembers it. */
gboolean cadence_perform(ToolCall *call, const Gesture *gesture, GError **error);
