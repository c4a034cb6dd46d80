#include "base/json-file.h"

#include "base/error.h"

#include <glib/gi18n.h>

json_t *
json_file_read(const JsonFormat *format, const char *path, GError **error)
{
    g_autoptr(json_t) file = json_read_object(path, error);
    json_t *entries = json_object_get(file, format->name);
    gint64 version = json_get_int(file, "version", 0);

    if (json_object_size(file) == 0)
        return g_steal_pointer(&file);
    if (version > format->version)
        return error_null(error, HOB_ERROR_FAILED,
                          _("%s is from a newer Hob, and was left as it is. Update Hob."), path);
    if (version < 1 || !json_is_object(entries))
        return error_null(error, HOB_ERROR_FAILED,
                          _("%s is damaged. It was left as it is; mend it or move it away."), path);
    return json_incref(entries);
}

gboolean
json_file_write(const JsonFormat *format, const char *path, const json_t *entries, GError **error)
{
    g_autoptr(json_t) file =
        json_pack("{si sO}", "version", format->version, format->name, entries);

    return json_write_private(path, file, error);
}
