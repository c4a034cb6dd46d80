/* What the ball's windows on the phone are to show, worded and decided, since the shell only draws.
 * docs/android-inside.md has the forms. */
#pragma once

#include "base/json.h"

/* The data of an event that ball.c passes on, as the shell takes it. */
json_t *overlay_describe(const char *kind, const json_t *data);

/* Names with commas between them, with "auto" replaced by today's outfit. */
char *overlay_outfits(const char *names);
