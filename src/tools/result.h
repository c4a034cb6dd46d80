/* Telling a tool's soft failure from its success. */
#pragma once

#include "base/json.h"

/* A soft failure has "error". But a status may have that member always, with null for none. */
static inline gboolean
tool_result_has_failed(const json_t *result)
{
    const json_t *error = json_object_get(result, "error");

    return error && !json_is_null(error);
}
