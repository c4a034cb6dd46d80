/* What a finger does to make a gesture. Pure. */
#pragma once

#include "body/body.h"
#include "body/phone/seen.h"

/* One finger. A tap or a hold has `to` equal to `from`. */
typedef struct {
    Point from, to;
    int duration_ms; /* From touching to arriving; 0 for a tap. */
    int rest_ms;     /* At the end, before lifting, so that a list does not fling. */
    int count;       /* 2 for a double tap. */
} Touch;

gboolean strokes_check_button(const Gesture *gesture, GError **error);

/* Returns how many times to make the touch, or -1. It never starts on the `keyboard`, which is in
 * no tree, so that its Send key would get past the gate. */
int strokes_plan(const Seen *seen, const Gesture *gesture, Rect keyboard, Touch *touch,
                 GError **error);
