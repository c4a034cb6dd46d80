#include "body/image.h"

#include <pixman.h>
#include <png.h>
#include <stdlib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(pixman_image_t, pixman_image_unref)

/* Red, green and blue bytes in that order, as PNG has them. */
#define RGB_BYTES (G_BYTE_ORDER == G_LITTLE_ENDIAN ? PIXMAN_b8g8r8 : PIXMAN_r8g8b8)

struct Image {
    pixman_image_t *pixels;
    Size size;
};

Image *
image_new(Size size)
{
    Image *image = g_new(Image, 1);

    *image = (Image){ pixman_image_create_bits(RGB_BYTES, size.width, size.height, NULL, 0), size };
    return image;
}

void
image_free(Image *image)
{
    pixman_image_unref(image->pixels);
    g_free(image);
}

Size
image_size(const Image *image)
{
    return image->size;
}

guint32
image_pixel(const Image *image, Point point)
{
    const guint8 *rgb = (const guint8 *)pixman_image_get_data(image->pixels) +
                        (gsize)pixman_image_get_stride(image->pixels) * (gsize)point.y +
                        3 * (gsize)point.x;

    return (guint32)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

int
image_rows_in_band(const Image *image, Rect region)
{
    enum { BAND_PIXELS = 128 * 1024 };

    return MAX(1, (int)((gint64)BAND_PIXELS / region.width * image->size.height / region.height));
}

Rect
image_band_for(const Image *image, Rect region, int first_row, int rows)
{
    int reach = region.height / image->size.height + 2; /* Of the filter, beyond the rows. */
    int top = first_row * region.height / image->size.height - reach;
    int bottom = (first_row + rows) * region.height / image->size.height + reach;

    return rect_intersect(region, (Rect){ region.x, region.y + top, region.width, bottom - top });
}

/* Shrinking averages every pixel, so that thin strokes of text survive it. */
static void
choose_filter(pixman_image_t *source, pixman_fixed_t step_x, pixman_fixed_t step_y)
{
    int count;

    if (step_x <= pixman_fixed_1 * 2) {
        pixman_image_set_filter(source, PIXMAN_FILTER_BILINEAR, NULL, 0);
        return;
    }

    pixman_fixed_t *kernel = pixman_filter_create_separable_convolution(
        &count, step_x, step_y, PIXMAN_KERNEL_IMPULSE, PIXMAN_KERNEL_IMPULSE, PIXMAN_KERNEL_BOX,
        PIXMAN_KERNEL_BOX, 2, 2);
    pixman_image_set_filter(source, PIXMAN_FILTER_SEPARABLE_CONVOLUTION, kernel, count);
    free(kernel);
}

void
image_paint(Image *image, Rect region, int first_row, int rows, const Band *band)
{
    g_autoptr(pixman_image_t) source =
        pixman_image_create_bits(PIXMAN_x8r8g8b8, band->place.width, band->place.height,
                                 band->pixels, band->place.width * 4);
    pixman_fixed_t step_x = pixman_double_to_fixed((double)region.width / image->size.width);
    pixman_fixed_t step_y = pixman_double_to_fixed((double)region.height / image->size.height);
    pixman_transform_t transform;

    pixman_transform_init_scale(&transform, step_x, step_y);
    pixman_transform_translate(&transform, NULL, 0, pixman_int_to_fixed(region.y - band->place.y));
    pixman_image_set_transform(source, &transform);
    pixman_image_set_repeat(source, PIXMAN_REPEAT_PAD);
    choose_filter(source, step_x, step_y);

    /* pixman's fast scalers write only 32-bit pixels. */
    g_autoptr(pixman_image_t) scaled =
        pixman_image_create_bits_no_clear(PIXMAN_x8r8g8b8, image->size.width, rows, NULL, 0);
    pixman_image_composite32(PIXMAN_OP_SRC, source, NULL, scaled, 0, first_row, 0, 0, 0, 0,
                             image->size.width, rows);
    pixman_image_composite32(PIXMAN_OP_SRC, scaled, NULL, image->pixels, 0, 0, 0, 0, 0, first_row,
                             image->size.width, rows);
}

static guint16
premultiplied(guint32 colour, int shift)
{
    return (guint16)((colour >> shift & 0xff) * (colour >> 24) * 257 / 255);
}

void
image_fill(Image *image, Rect rect, guint32 colour)
{
    pixman_color_t paint = { premultiplied(colour, 16), premultiplied(colour, 8),
                             premultiplied(colour, 0), (guint16)((colour >> 24) * 257) };
    Rect within = rect_intersect(rect, rect_of_size(image->size));
    pixman_box32_t box = { within.x, within.y, within.x + within.width, within.y + within.height };

    pixman_image_fill_boxes(PIXMAN_OP_OVER, image->pixels, &paint, 1, &box);
}

void
image_blank(Image *image, Rect region, Rect place)
{
    const guint32 grey = 0xff606060;
    Rect shown = rect_intersect(place, region);
    Size size = image_size(image);

    /* Rounded outwards. */
    if (!rect_is_empty(shown))
        image_fill(image,
                   (Rect){ (shown.x - region.x) * size.width / region.width,
                           (shown.y - region.y) * size.height / region.height,
                           shown.width * size.width / region.width + 2,
                           shown.height * size.height / region.height + 2 },
                   grey);
}

guint
image_digest(const Image *image)
{
    gsize length = (gsize)pixman_image_get_stride(image->pixels) * (gsize)image->size.height;
    g_autoptr(GBytes) bytes = g_bytes_new_static(pixman_image_get_data(image->pixels), length);

    return g_bytes_hash(bytes);
}

GBytes *
image_to_png(const Image *image)
{
    png_image png = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)image->size.width,
        .height = (png_uint_32)image->size.height,
        .format = PNG_FORMAT_RGB,
        .flags = PNG_IMAGE_FLAG_FAST,
    };
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(png);
    gpointer bytes = g_malloc(length);

    if (!png_image_write_to_memory(&png, bytes, &length, 0, pixman_image_get_data(image->pixels),
                                   pixman_image_get_stride(image->pixels), NULL))
        g_error("encoding a PNG: %s", png.message);
    return g_bytes_new_take(g_realloc(bytes, length), length);
}
