/* Care of the downloads folder, which all of a person's Hobs share. */
#pragma once

#include "base/bus.h"

#include <gio/gio.h>

typedef struct DiskLock DiskLock;

/* Makes the folder, and waits for as long as another process is filling it. */
DiskLock *disk_lock(const char *folder, Bus *bus, GCancellable *cancel, GError **error);
void disk_unlock(DiskLock *lock);

gboolean disk_check_space(const char *folder, gint64 bytes, GError **error);

/* Removes what it can, following no links. */
void disk_remove_tree(const char *path);

/* Explains errno after a failed write, and returns FALSE. */
gboolean disk_write_failed(const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiskLock, disk_unlock)
