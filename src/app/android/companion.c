/* On the phone the modules are part of the core, and there is no other program. */
#include "base/companion.h"

#include "base/barcode.h"
#include "base/error.h"
#include "body/files/photo.h"
#include "link/host/qr.h"
#include "link/relay/gcm.h"

#include <glib/gi18n.h>

extern const ExifOps exif_ops;

static const struct {
    const char *name;
    gconstpointer address;
} symbols[] = {
    { "barcode_find", barcode_find },
    { "exif_ops", &exif_ops },
    { "gcm_run", gcm_run },
    { "qr_encode", qr_encode },
};

char *
companion_program(GError **error)
{
    return g_file_read_link("/proc/self/exe", error);
}

char *
companion_path(const char *file, GError **error)
{
    return error_null(error, HOB_ERROR_UNAVAILABLE, _("Hob on a phone lacks the part “%s”."), file);
}

gpointer
companion_load(const char *name, const char *symbol, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(symbols); i++) {
        if (g_str_equal(symbols[i].name, symbol))
            return (gpointer)symbols[i].address;
    }
    return companion_path(name, error);
}
