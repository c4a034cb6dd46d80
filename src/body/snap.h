/* Where a window lists no controls, the aim is a guess from a picture, and often just misses. */
#pragma once

#include "body/body.h"

/* If `point` is on plain background, and exactly one small shape lies within `reach` pixels, moves
 * it to the middle of that shape. Pure. */
gboolean snap_in_image(const Image *image, int reach, Point *point);

/* The same on the screen, if the point is in the window in front and that lists no controls. */
gboolean snap_on_screen(Body *body, const Screen *screen, Point *point, GCancellable *cancel);
