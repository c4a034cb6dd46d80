#include "body/snap.h"

#include "body/lineage.h"
#include "body/sight.h"

enum {
    REACHES_ACROSS = 40, /* The screen's shorter side, which stands in for its density. */
    LARGEST_REACHES = 5, /* A finger's width on a phone, and a button's on a desktop. */
    GAPS_PER_REACH = 3,  /* What lies no further apart is one shape, as a word's letters are. */
    LEAST_CONTRAST = 24,
};

static Rect
widened(Rect rect, int by)
{
    return (Rect){ rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by };
}

static Rect
within_reach(Point point, int reach)
{
    return widened((Rect){ point.x, point.y, 1, 1 }, reach);
}

static gboolean
encloses(Rect outer, Rect inner)
{
    Rect both = rect_intersect(outer, inner);

    return both.width == inner.width && both.height == inner.height;
}

static gboolean
stands_out(guint32 colour, guint32 background)
{
    for (int shift = 0; shift < 24; shift += 8) {
        if (ABS((int)(colour >> shift & 0xff) - (int)(background >> shift & 0xff)) > LEAST_CONTRAST)
            return TRUE;
    }
    return FALSE;
}

/* The box around all that stands out in the area; empty if nothing does. */
static Rect
ink_in(const Image *image, Rect area, guint32 background)
{
    Point first = { G_MAXINT, G_MAXINT }, last = { -1, -1 };

    area = rect_intersect(area, rect_of_size(image_size(image)));
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            if (!stands_out(image_pixel(image, (Point){ x, y }), background))
                continue;
            first = (Point){ MIN(first.x, x), MIN(first.y, y) };
            last = (Point){ MAX(last.x, x), y };
        }
    }
    return last.y < 0 ? (Rect){ 0 }
                      : (Rect){ first.x, first.y, last.x - first.x + 1, last.y - first.y + 1 };
}

/* The whole of the shape that is topmost in `ink`; empty if there is none, or it is not small. */
static Rect
first_shape(const Image *image, Rect ink, int reach, guint32 background)
{
    Rect shape = ink_in(image, (Rect){ ink.x, ink.y, ink.width, 1 }, background);

    shape.width = MIN(shape.width, 1);
    while (!rect_is_empty(shape) && MAX(shape.width, shape.height) <= LARGEST_REACHES * reach) {
        Rect grown = ink_in(image, widened(shape, reach / GAPS_PER_REACH), background);

        if (encloses(shape, grown))
            return shape;
        shape = grown;
    }
    return (Rect){ 0 };
}

gboolean
snap_in_image(const Image *image, int reach, Point *point)
{
    guint32 background = image_pixel(image, *point);
    Rect near = ink_in(image, within_reach(*point, reach), background);
    Rect shape = first_shape(image, near, reach, background);

    /* A speck or a caret is no control, and what runs off the edge may be a window's frame. */
    if (MIN(shape.width, shape.height) < reach / GAPS_PER_REACH || rect_contains(shape, *point) ||
        !encloses(rect_of_size(image_size(image)), widened(shape, 1)) || !encloses(shape, near))
        return FALSE;
    *point = rect_centre(shape);
    return TRUE;
}

static gboolean
is_control(const Node *node)
{
    return node->flags & (NODE_CLICKABLE | NODE_EDITABLE) && !(node->flags & NODE_OPAQUE);
}

/* A canvas with controls around it is left alone: it is drawn on, and blank places are meant. */
static gboolean
lists_no_controls(const Screen *screen)
{
    g_autoptr(GPtrArray) controls = nodes_where(screen->root, is_control);

    return sight_needs_picture(screen) && controls->len == 0;
}

gboolean
snap_on_screen(Body *body, const Screen *screen, Point *point, GCancellable *cancel)
{
    int reach = MAX(MIN(screen->size.width, screen->size.height) / REACHES_ACROSS, GAPS_PER_REACH);
    Rect window = rect_intersect(screen->window, rect_of_size(screen->size));
    Rect patch = rect_intersect(window, within_reach(*point, (LARGEST_REACHES + 2) * reach));

    if (!lists_no_controls(screen) || !rect_contains(patch, *point))
        return FALSE;

    g_autoptr(Image) image =
        body->ops->capture(body, patch, (Size){ patch.width, patch.height }, cancel, NULL);
    Point found = { point->x - patch.x, point->y - patch.y };
    if (!image || !snap_in_image(image, reach, &found))
        return FALSE;

    found = (Point){ patch.x + found.x, patch.y + found.y };
    if (body->ops->window_at(body, *point) != screen->window_id ||
        body->ops->window_at(body, found) != screen->window_id)
        return FALSE;
    *point = found;
    return TRUE;
}
