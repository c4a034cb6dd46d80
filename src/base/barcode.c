#include "base/barcode.h"

#include <zbar.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(zbar_image_t, zbar_image_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(zbar_image_scanner_t, zbar_image_scanner_destroy)

/* The image holds the result. */
static const zbar_symbol_t *
scan(zbar_image_t *grey, gboolean as_bytes)
{
    g_autoptr(zbar_image_scanner_t) scanner = zbar_image_scanner_create();

    zbar_image_scanner_set_config(scanner, ZBAR_QRCODE, ZBAR_CFG_BINARY, as_bytes);
    return zbar_scan_image(scanner, grey) > 0 ? zbar_image_first_symbol(grey) : NULL;
}

json_t *
barcode_find(const guint8 *greys, guint width, guint height)
{
    g_autoptr(zbar_image_t) grey = zbar_image_create();

    zbar_image_set_format(grey, zbar_fourcc('Y', '8', '0', '0'));
    zbar_image_set_size(grey, width, height);
    zbar_image_set_data(grey, greys, (gsize)width * height, NULL);

    const zbar_symbol_t *symbol = scan(grey, TRUE);

    /* zbar's guess at the encoding takes some UTF-8 for Shift JIS, so it comes second. */
    if (symbol && !g_utf8_validate(zbar_symbol_get_data(symbol), -1, NULL))
        symbol = scan(grey, FALSE);
    if (!symbol)
        return NULL;

    g_autofree char *value =
        g_utf8_make_valid(zbar_symbol_get_data(symbol), zbar_symbol_get_data_length(symbol));
    g_autofree char *format = g_ascii_strup(zbar_get_symbol_name(zbar_symbol_get_type(symbol)), -1);
    return json_pack("{ss ss}", "value", value, "format", g_strdelimit(format, "-", '_'));
}
