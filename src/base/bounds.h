/* For inputs that would otherwise have no limit. docs/limits.md lists them all. */
#pragma once

#include "base/json.h"

/* Of a call's arguments. jansson writes any depth but reads only 2,048 levels, so a value near that
 * could not be read back from its envelope. */
enum { BOUNDS_MAX_LEVELS = 64 };

gboolean bounds_is_too_deep(const json_t *value);

/* As g_file_get_contents(), but it gives up past that many MiB, even on a pipe or a device. */
char *bounds_read_file(const char *path, guint megabytes, gsize *length, GError **error);

/* The same for a command's operand, where "-" is standard input. */
char *bounds_read_input(const char *operand, guint megabytes, gsize *length, GError **error);
