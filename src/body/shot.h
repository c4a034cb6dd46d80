/* Screenshots and zooms, as the results that carry them. */
#pragma once

#include "body/body.h"

enum { SHOT_LONG_SIDE = 1280 };

/* The whole screen. */
json_t *shot_take(Body *body, gboolean with_grid, GError **error);

/* Puts a shot in the result under `field`, or else says in "shot_error" why there is none. */
void shot_attach(Body *body, json_t *result, const char *field);

/* A region, in units, captured anew at the screen's own resolution. `mark` may be NULL. */
json_t *shot_zoom(Body *body, Rect region, const Point *mark, gboolean with_grid, GError **error);
