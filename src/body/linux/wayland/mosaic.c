#include "body/linux/wayland/mosaic.h"

/* For each transform, where in the pixels a point u,v of the monitor is: x, then y, as the factors
 * of u, v and 1. All four run from 0 to 1. */
static const gint8 turns[8][2][3] = {
    [WL_OUTPUT_TRANSFORM_NORMAL] = { { 1, 0, 0 }, { 0, 1, 0 } },
    [WL_OUTPUT_TRANSFORM_90] = { { 0, 1, 0 }, { -1, 0, 1 } },
    [WL_OUTPUT_TRANSFORM_180] = { { -1, 0, 1 }, { 0, -1, 1 } },
    [WL_OUTPUT_TRANSFORM_270] = { { 0, -1, 1 }, { 1, 0, 0 } },
    [WL_OUTPUT_TRANSFORM_FLIPPED] = { { -1, 0, 1 }, { 0, 1, 0 } },
    [WL_OUTPUT_TRANSFORM_FLIPPED_90] = { { 0, 1, 0 }, { 1, 0, 0 } },
    [WL_OUTPUT_TRANSFORM_FLIPPED_180] = { { 1, 0, 0 }, { 0, -1, 1 } },
    [WL_OUTPUT_TRANSFORM_FLIPPED_270] = { { 0, -1, 1 }, { -1, 0, 1 } },
};

static void
fit_to_place(const Tile *tile)
{
    double extents[] = { pixman_image_get_width(tile->pixels),
                         pixman_image_get_height(tile->pixels) };
    pixman_transform_t transform;

    pixman_transform_init_identity(&transform);
    for (int axis = 0; axis < 2; axis++) {
        const gint8 *factors = turns[tile->transform][axis];

        transform.matrix[axis][0] =
            pixman_double_to_fixed(factors[0] * extents[axis] / tile->place.width);
        transform.matrix[axis][1] =
            pixman_double_to_fixed(factors[1] * extents[axis] / tile->place.height);
        transform.matrix[axis][2] = pixman_double_to_fixed(factors[2] * extents[axis]);
    }
    pixman_image_set_transform(tile->pixels, &transform);
    pixman_image_set_filter(tile->pixels, PIXMAN_FILTER_BILINEAR, NULL, 0);
    pixman_image_set_repeat(tile->pixels, PIXMAN_REPEAT_PAD);
}

static pixman_image_t *
compose_band(const Tile *tiles, gsize count, Rect place)
{
    pixman_image_t *band =
        pixman_image_create_bits(PIXMAN_x8r8g8b8, place.width, place.height, NULL, 0);

    for (const Tile *tile = tiles; tile < tiles + count; tile++) {
        Rect part = rect_intersect(tile->place, place);

        if (!rect_is_empty(part))
            pixman_image_composite32(PIXMAN_OP_SRC, tile->pixels, NULL, band,
                                     part.x - tile->place.x, part.y - tile->place.y, 0, 0,
                                     part.x - place.x, part.y - place.y, part.width, part.height);
    }
    return band;
}

Image *
mosaic_compose(const Tile *tiles, gsize count, Rect region, Size size)
{
    Image *image = image_new(size);
    int step = image_rows_in_band(image, region);

    for (gsize i = 0; i < count; i++)
        fit_to_place(&tiles[i]);
    for (int row = 0; row < size.height; row += step) {
        int rows = MIN(step, size.height - row);
        Rect place = image_band_for(image, region, row, rows);
        pixman_image_t *band = compose_band(tiles, count, place);

        image_paint(image, region, row, rows, &(Band){ pixman_image_get_data(band), place });
        pixman_image_unref(band);
    }
    return image;
}
