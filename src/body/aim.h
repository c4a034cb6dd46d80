/* Turns a cell of the aim grid, or a pair of coordinates, into a point on the screen. Pure.
 * Everything here is in units. */
#pragma once

#include "base/json.h"
#include "body/geometry.h"

enum { GRID_COLUMNS = 8, GRID_ROWS = 12, ZOOM_LIFETIME_MS = 180000 };

/* The last zoom, which later aims may refer to. */
typedef struct {
    Rect region;
    gint64 taken_ms; /* 0 if there has been none. */
} Zoom;

typedef struct {
    Point point;
    char words[48]; /* What was aimed at: "C4 top-left". */
} Aim;

/* Reads `cell`, `part`, `x`, `y` and `on`. */
gboolean aim_resolve(const json_t *args, const Zoom *zoom, gint64 now_ms, Aim *aim, GError **error);
