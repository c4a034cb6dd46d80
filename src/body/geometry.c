#include "body/geometry.h"

/* Apps report any numbers at all, so the arithmetic is wide. */
static int
scale(gint64 value, gint64 numerator, gint64 denominator)
{
    return (int)(value * numerator / denominator);
}

Rect
rect_of_size(Size size)
{
    return (Rect){ 0, 0, size.width, size.height };
}

gboolean
rect_is_empty(Rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

gboolean
rect_contains(Rect rect, Point point)
{
    return !rect_is_empty(rect_intersect(rect, (Rect){ point.x, point.y, 1, 1 }));
}

Point
rect_centre(Rect rect)
{
    return (Point){ rect.x + rect.width / 2, rect.y + rect.height / 2 };
}

Rect
rect_intersect(Rect a, Rect b)
{
    int x = MAX(a.x, b.x);
    int y = MAX(a.y, b.y);
    gint64 right = MIN((gint64)a.x + a.width, (gint64)b.x + b.width);
    gint64 bottom = MIN((gint64)a.y + a.height, (gint64)b.y + b.height);

    if (right <= x || bottom <= y)
        return (Rect){ 0 };
    return (Rect){ x, y, (int)(right - x), (int)(bottom - y) };
}

Rect
rect_around(Point centre, Size size, Size bounds)
{
    int width = MIN(size.width, bounds.width);
    int height = MIN(size.height, bounds.height);

    return (Rect){ CLAMP(centre.x - width / 2, 0, bounds.width - width),
                   CLAMP(centre.y - height / 2, 0, bounds.height - height), width, height };
}

Point
point_to_pixels(Point units, Size screen)
{
    /* 1000 is the far edge, whose last pixel is one short of the size. */
    return (Point){ MIN(scale(units.x, screen.width, UNITS), screen.width - 1),
                    MIN(scale(units.y, screen.height, UNITS), screen.height - 1) };
}

Point
point_to_units(Point pixels, Size screen)
{
    return (Point){ scale(pixels.x, UNITS, screen.width), scale(pixels.y, UNITS, screen.height) };
}

Rect
rect_to_pixels(Rect units, Size screen)
{
    int x = scale(units.x, screen.width, UNITS);
    int y = scale(units.y, screen.height, UNITS);

    return (Rect){ x, y, scale(units.x + units.width, screen.width, UNITS) - x,
                   scale(units.y + units.height, screen.height, UNITS) - y };
}

Size
size_fit(Size size, int long_side)
{
    int longer = MAX(size.width, size.height);

    return (Size){ MAX(1, scale(size.width, long_side, longer)),
                   MAX(1, scale(size.height, long_side, longer)) };
}
