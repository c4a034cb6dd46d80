#include "body/phone/pixels.h"

#include "base/error.h"

enum { BAND_ROWS = 64 };

static gboolean
unpack_band(GInputStream *rgb, Band *band)
{
    gsize count = (gsize)band->place.width * (gsize)band->place.height, got;
    g_autofree guint8 *bytes = g_malloc(count * 3);

    if (!g_input_stream_read_all(rgb, bytes, count * 3, &got, NULL, NULL) || got < count * 3)
        return FALSE;
    for (gsize i = 0; i < count; i++)
        band->pixels[i] = (guint32)(bytes[3 * i] << 16 | bytes[3 * i + 1] << 8 | bytes[3 * i + 2]);
    return TRUE;
}

Image *
pixels_unpack(GBytes *packed, Size size, GError **error)
{
    g_autoptr(GInputStream) source = g_memory_input_stream_new_from_bytes(packed);
    g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
    g_autoptr(GInputStream) rgb = g_converter_input_stream_new(source, G_CONVERTER(zlib));
    g_autofree guint32 *pixels = g_new(guint32, (gsize)size.width * BAND_ROWS);
    g_autoptr(Image) image = image_new(size);

    for (int row = 0; row < size.height; row += BAND_ROWS) {
        Band band = { pixels, { 0, row, size.width, MIN(BAND_ROWS, size.height - row) } };

        if (!unpack_band(rgb, &band))
            return error_null(error, HOB_ERROR_FAILED,
                              "The phone sent a damaged screenshot. Take it again.");
        image_paint(image, rect_of_size(size), row, band.place.height, &band);
    }
    return g_steal_pointer(&image);
}
