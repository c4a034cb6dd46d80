/* A resumable download that reaches its path only when whole and verified. */
#pragma once

#include "base/bus.h"

#include <gio/gio.h>

typedef struct {
    const char *url;
    const char *token; /* Or NULL. */
    const char *sha256;
    gint64 bytes; /* 0 if unknown. */
    const char *path;
    gboolean executable;
} Download;

/* Does nothing if the file is there. What has arrived stays in PATH.part for the next call, unless
 * it fails the checksum. */
gboolean download_fetch(const Download *download, Bus *bus, GCancellable *cancel, GError **error);

/* Adds a sentence to any error but a cancellation, and returns FALSE. */
gboolean download_advise(GError **error, const char *advice);
