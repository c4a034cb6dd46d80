/* What has been learned about each model's quirks, kept so that none is met twice. */
#pragma once

#include <glib.h>

guint quirks_load(const char *origin);
void quirks_save(const char *origin, guint quirks);
