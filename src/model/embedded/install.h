/* Where llama-server comes from: PATH, else Hob's own install from conda-forge. */
#pragma once

#include "base/bus.h"
#include "model/embedded/gpu.h"

#include <gio/gio.h>

/* The server to run on `gpu`, or on the CPU if that is NULL. NULL if it has yet to be installed. */
char *install_find_server(const Gpu *gpu);

/* Whether the model would run on conda-forge's x86-64 CPU kernels, which stop at SSE3. */
gboolean install_has_basic_kernels(const Gpu *gpu);

/* The server of install_find_server(), installing it if need be. The CPU build stands in for one
 * that cannot be had. */
char *install_get_server(const Gpu *gpu, Bus *bus, GCancellable *cancel, GError **error);
