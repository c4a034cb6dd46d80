/* The package manager with which Hob installs its engine. */
#pragma once

#include "base/bus.h"

#include <gio/gio.h>

/* Its path: from PATH, else Hob's own copy, which is downloaded if need be from its makers'
 * releases or from the folder of them at $HOB_MICROMAMBA_MIRROR. */
char *micromamba_get(Bus *bus, GCancellable *cancel, GError **error);

/* The checksum of the release pinned for this processor, or NULL if there is none. */
const char *micromamba_sha256(void);
