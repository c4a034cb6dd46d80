/* The modules and programs that come with Hob. They keep large libraries out of the core. */
#pragma once

#include <glib.h>

/* The path of Hob's own program, which holds its successor once an update has replaced it. */
char *companion_program(GError **error);

/* Whether the program that this process runs has been replaced or removed since it started. */
gboolean companion_is_outdated(GPid process);

/* Beside the program in a build folder, otherwise in lib/hob under its prefix. */
char *companion_path(const char *file, GError **error);

/* A symbol of the module hob-NAME.so, which then stays loaded. */
gpointer companion_load(const char *name, const char *symbol, GError **error);
