/* The system's keyring: the Secret Service. Each call blocks, and may raise an unlock prompt. */
#pragma once

#include <gio/gio.h>

/* Whether a service answers and has a collection that can take keys. */
gboolean keyring_is_present(GCancellable *cancel);

gboolean keyring_store(const char *id, const char *label, const char *secret, GCancellable *cancel,
                       GError **error);

/* NULL without an error when the keyring has no such item, or stayed locked. */
char *keyring_lookup(const char *id, GCancellable *cancel, GError **error);
gboolean keyring_remove(const char *id, GCancellable *cancel, GError **error);
