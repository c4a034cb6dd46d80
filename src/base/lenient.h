/* Reads JSON as other programs write it. Pure.
 *
 * JSON allows values that jansson refuses. Refusing a whole message for one of them would lose its
 * id, and leave one end waiting. */
#pragma once

#include "base/json.h"

/* NULL if it is no JSON. A NUL, broken UTF-8 and half a surrogate pair become U+FFFD, and an
 * integer beyond 64 bits a real. */
json_t *lenient_parse(const char *bytes, gsize length);
