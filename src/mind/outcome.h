/* A tool's result or error, as the model reads it. Pure. */
#pragma once

#include "base/json.h"

enum { OUTCOME_MAX_CHARS = 24000 };

/* Always whole JSON. The result's images move to `images`; if that is NULL the model has no
 * vision, and they are dropped. */
char *outcome_of_result(json_t *result, json_t *images);
char *outcome_of_error(const char *message);
