/* Children that cannot outlive the thread that started them. Each function is a
 * GSpawnChildSetupFunc, whose data is OFFSPRING_PARENT. */
#pragma once

#include <glib.h>
#include <unistd.h>

#define OFFSPRING_PARENT GINT_TO_POINTER(getpid())

/* In a process group of its own, so that a Ctrl-C meant for Hob does not hit it. */
void offspring_in_group(gpointer parent);

/* In a session of its own, so that it also has no terminal to prompt on. */
void offspring_in_session(gpointer parent);
