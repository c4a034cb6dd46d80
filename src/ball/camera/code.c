#include "ball/camera/code.h"

#include "base/barcode.h"

json_t *
code_find(cairo_surface_t *image)
{
    guint width = (guint)cairo_image_surface_get_width(image);
    guint height = (guint)cairo_image_surface_get_height(image);
    gsize count = (gsize)width * height;
    const guint32 *pixels = (gconstpointer)cairo_image_surface_get_data(image);
    g_autofree guint8 *greys = g_malloc(count);

    for (gsize i = 0; i < count; i++)
        greys[i] = (guint8)(pixels[i] >> 8); /* Green is most of the light. */
    return barcode_find(greys, width, height);
}
