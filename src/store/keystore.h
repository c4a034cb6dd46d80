/* Keys by name, in the system's keyring or in a file that only the user can read.
 *
 * That file also records which keys are in the keyring. So a start with no key never touches
 * D-Bus, and a keyring that has gone missing is an error instead of an absent key.
 * Every call blocks. */
#pragma once

#include "store/settings.h"

#include <gio/gio.h>

typedef enum { KEY_NOWHERE, KEY_IN_KEYRING, KEY_IN_FILE } KeyPlace;

char *keystore_path(void);

/* Calls `changed` from the main loop when any key may have, until watch_end(). */
GFileMonitor *keystore_watch(void (*changed)(gpointer user_data), gpointer user_data);

/* Asks the file alone, so it never raises a prompt. */
gboolean keystore_locate(const char *name, KeyPlace *place, GError **error);

/* Sets `secret` to NULL if there is no such key. */
gboolean keystore_get(const char *name, char **secret, GCancellable *cancel, GError **error);

/* A secret setting's value: its variable, else the keystore's key of that name. */
gboolean keystore_get_setting(const Settings *settings, const char *name, char **secret,
                              GCancellable *cancel, GError **error);

/* Stores it where the `keystore` setting says. Returns where it went; KEY_NOWHERE on failure. */
KeyPlace keystore_set(const Settings *settings, const char *name, const char *secret,
                      GError **error);

gboolean keystore_remove(const char *name, GError **error);

/* Stores a parsed value where its setting belongs: a secret here, any other in the settings file.
 * NULL clears it. */
gboolean keystore_put_setting(const Settings *settings, const Setting *setting, const char *value,
                              GError **error);

/* If that value is another address than `before` had: the stored secret that now goes there. */
const char *keystore_passed_on(const Settings *before, const Setting *setting, const char *value);
