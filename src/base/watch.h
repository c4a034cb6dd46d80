/* Follows a file that other processes may change. Main thread only. */
#pragma once

#include <gio/gio.h>

typedef void (*WatchHandler)(gpointer user_data);

/* Calls `changed` when the file has been wholly written, replaced or removed. It makes the file's
 * folder. NULL if the system cannot follow it. */
GFileMonitor *watch_file(const char *path, WatchHandler changed, gpointer user_data);
void watch_end(GFileMonitor *monitor);
