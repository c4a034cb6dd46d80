/* What Hob wears when it dresses for the season. */
#pragma once

#include <glib.h>

/* A value of the setting "outfit", for a local date. */
const char *season_outfit(GDateTime *today);
