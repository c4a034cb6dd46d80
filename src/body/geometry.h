/* Pixels, and the units that callers use instead: 0 to 1000 across the screen, and down it. */
#pragma once

#include <glib.h>

enum { UNITS = 1000 };

typedef struct {
    int x, y;
} Point;

typedef struct {
    int width, height;
} Size;

typedef struct {
    int x, y, width, height;
} Rect;

Rect rect_of_size(Size size);
gboolean rect_is_empty(Rect rect);
gboolean rect_contains(Rect rect, Point point);
Point rect_centre(Rect rect);
Rect rect_intersect(Rect a, Rect b);

/* A rectangle of that size around the point, slid to lie within the bounds. */
Rect rect_around(Point centre, Size size, Size bounds);

Point point_to_pixels(Point units, Size screen);
Point point_to_units(Point pixels, Size screen);
Rect rect_to_pixels(Rect units, Size screen);

/* The same shape, with its longer side as given. */
Size size_fit(Size size, int long_side);
