/* Reads as much of TOML as it takes to look a setting up. Debian has no such library for C. */
#pragma once

#include "base/json.h"

/* Tables become objects, whichever way they are written, and booleans stay. Every other value
 * becomes null. It takes some texts that are not TOML, and refuses none that is, up to
 * BOUNDS_MAX_LEVELS. */
json_t *toml_read(const char *text, GError **error);
