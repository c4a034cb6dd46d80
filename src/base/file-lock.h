/* Turns that Hob's processes and threads take at some files. A lock ends with its process. */
#pragma once

#include <glib.h>

typedef struct FileLock FileLock;

/* Waits for it. `path` is a folder, or else a file, which is made if need be. */
FileLock *file_lock_take(const char *path, GError **error);

/* The same, but it fails with G_IO_ERROR_BUSY instead of waiting. */
FileLock *file_lock_try(const char *path, GError **error);

void file_lock_release(FileLock *lock);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileLock, file_lock_release)
