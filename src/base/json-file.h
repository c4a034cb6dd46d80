/* A private file of named entries, which tells its format: {"version": N, NAME: {...}}. */
#pragma once

#include "base/json.h"

typedef struct {
    const char *name;
    int version; /* Raise it with any change that an older Hob would misread. */
} JsonFormat;

/* The entries, of which a missing file has none. One from a newer Hob is refused. */
json_t *json_file_read(const JsonFormat *format, const char *path, GError **error);
gboolean json_file_write(const JsonFormat *format, const char *path, const json_t *entries,
                         GError **error);
