/* Where Hob's files live: the XDG directories, or all under $HOB_HOME. */
#pragma once

#include "base/file-lock.h"

typedef enum {
    FOLDER_CONFIG,    /* What the person chose. */
    FOLDER_DATA,      /* What must not be lost. */
    FOLDER_STATE,     /* The lock, the socket, logs, and what Hob can learn again. */
    FOLDER_DOWNLOADS, /* Models and engines: always the XDG cache, so that homes share them. */
} Folder;

/* An absolute path inside the folder, or the folder itself when `name` is NULL. Makes nothing. */
char *paths_get(Folder folder, const char *name);

/* Makes the folder and its parents, readable by the user alone. */
gboolean paths_make_folder(const char *path, GError **error);

/* Replaces the file atomically and durably, with mode 0600, making its folder if need be. */
gboolean paths_write_private(const char *path, const char *text, GError **error);

/* Makes a read, a change and a write of a folder's files one step among Hob's processes. */
FileLock *paths_lock(Folder folder, GError **error);
