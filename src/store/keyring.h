/* The system's keyring: the Secret Service, or Android's Keystore. Each call blocks, and may raise
 * an unlock prompt. */
#pragma once

#include <gio/gio.h>

/* Whether a service answers and has a collection that can take keys. */
gboolean keyring_is_present(GCancellable *cancel);

gboolean keyring_store(const char *id, const char *label, const char *secret, GCancellable *cancel,
                       GError **error);

/* NULL without an error when the keyring has no such item, or stayed locked. */
char *keyring_lookup(const char *id, GCancellable *cancel, GError **error);
gboolean keyring_remove(const char *id, GCancellable *cancel, GError **error);

/* A back end. */
typedef struct {
    __typeof__(keyring_is_present) *is_present;
    __typeof__(keyring_store) *store;
    __typeof__(keyring_lookup) *lookup;
    __typeof__(keyring_remove) *remove;
} Keyring;

extern const Keyring secret_keyring, android_keyring;
