#include "base/error.h"

G_DEFINE_QUARK(hob_error, hob_error)

gboolean
error_set(GError **error, HobError code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(HOB_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return FALSE;
}

gboolean
error_is_cancelled(const GError *error)
{
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}
