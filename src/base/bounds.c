#include "base/bounds.h"

#include "base/error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

static gboolean
is_deeper(json_t *value, guint levels)
{
    const char *key;
    json_t *child;
    gsize i;

    if (levels == 0)
        return json_is_object(value) || json_is_array(value);
    json_array_foreach(value, i, child) {
        if (is_deeper(child, levels - 1))
            return TRUE;
    }
    json_object_foreach(value, key, child) {
        if (is_deeper(child, levels - 1))
            return TRUE;
    }
    return FALSE;
}

gboolean
bounds_is_too_deep(const json_t *value)
{
    return is_deeper((json_t *)value, BOUNDS_MAX_LEVELS);
}

/* Closes the file, which is NULL if it could not be opened. */
static char *
read_whole(FILE *file, const char *path, guint megabytes, gsize *length, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    gsize most = (gsize)megabytes << 20;
    char block[BUFSIZ];

    while (file && !feof(file) && !ferror(file) && text->len <= most)
        g_string_append_len(text, block, (gssize)fread(block, 1, sizeof block, file));

    int fault = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);
    if (fault)
        return error_null(error, HOB_ERROR_FAILED, _("Cannot read %s: %s."), path,
                          g_strerror(fault));
    if (text->len > most)
        return error_null(error, HOB_ERROR_FAILED, _("%s must be a file of at most %d MB."), path,
                          (int)megabytes);
    if (length)
        *length = text->len;
    return g_string_free(g_steal_pointer(&text), FALSE);
}

char *
bounds_read_file(const char *path, guint megabytes, gsize *length, GError **error)
{
    return read_whole(fopen(path, "re"), path, megabytes, length, error);
}

char *
bounds_read_input(const char *operand, guint megabytes, gsize *length, GError **error)
{
    return g_str_equal(operand, "-") ? read_whole(stdin, "stdin", megabytes, length, error)
                                     : bounds_read_file(operand, megabytes, length, error);
}
