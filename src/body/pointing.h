/* Where a gesture goes, by a tool's arguments and the screen as it is now. Nothing is pressed. */
#pragma once

#include "body/sight.h"

/* The arguments that name one end of a stroke. */
typedef struct {
    const char *eid, *x, *y;
} End;

/* An action under way: the screen that it started from, and its result so far. */
typedef struct {
    Glance before;
    Gesture gesture;
    json_t *result;
    End from, to; /* Of a stroke. */
} Pointing;

typedef enum { POINT_AT_ELEMENT, POINT_BY_COORDINATES, POINT_FROM_END_TO_END } PointingWay;

/* Looks at the screen. Clear it even if this fails. */
gboolean pointing_begin(ToolCall *call, Pointing *pointing, GestureKind kind, GError **error);
void pointing_clear(Pointing *pointing);

/* Sets the gesture's points, and says in the result how they were found. It may wait and look
 * again, so the gesture is to be judged only afterwards. */
gboolean pointing_aim(ToolCall *call, Pointing *pointing, PointingWay way, GError **error);

/* Adds "x,y" to the result. */
void pointing_note(Pointing *pointing, const char *field, Point point);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pointing, pointing_clear)
