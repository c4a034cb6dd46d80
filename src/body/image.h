/* Pictures of the screen. */
#pragma once

#include "body/geometry.h"

typedef struct Image Image;

/* Some rows of the screen, as a body delivers them: 0x00RRGGBB in the machine's byte order. */
typedef struct {
    guint32 *pixels;
    Rect place;
} Band;

Image *image_new(Size size);
void image_free(Image *image);
Size image_size(const Image *image);
guint32 image_pixel(const Image *image, Point point); /* 0x00RRGGBB */

/* The image shows the screen's `region`. It is painted a few rows at a time, so that the whole
 * screen is never in memory: these give how many, and the part of the screen that they are made
 * from. */
int image_rows_in_band(const Image *image, Rect region);
Rect image_band_for(const Image *image, Rect region, int first_row, int rows);
void image_paint(Image *image, Rect region, int first_row, int rows, const Band *band);

/* Blends 0xAARRGGBB over the rectangle. */
void image_fill(Image *image, Rect rect, guint32 colour);

/* Paints over a place on the screen, in an image of its `region`. */
void image_blank(Image *image, Rect region, Rect place);

guint image_digest(const Image *image);
GBytes *image_to_png(const Image *image);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_free)
