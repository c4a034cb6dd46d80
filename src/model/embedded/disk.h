/* Care of the downloads folder, which all of a person's Hobs share. */
#pragma once

#include "base/bus.h"
#include "base/file-lock.h"

#include <gio/gio.h>

/* Makes the folder, and waits for as long as another process is filling it. */
FileLock *disk_lock(const char *folder, Bus *bus, GCancellable *cancel, GError **error);

gboolean disk_check_space(const char *folder, gint64 bytes, GError **error);

/* Removes what it can, following no links. */
void disk_remove_tree(const char *path);

/* Explains errno after a failed write, and returns FALSE. */
gboolean disk_write_failed(const char *path, GError **error);
