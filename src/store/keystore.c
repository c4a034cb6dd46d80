#include "store/keystore.h"

#include "base/error.h"
#include "base/framework.h"
#include "base/json-file.h"
#include "base/paths.h"
#include "base/watch.h"
#include "store/keyring.h"
#include "store/setting-forms.h"

#include <glib/gi18n.h>

/* An entry is {"value": SECRET} or {"keyring": ITEM_ID}. */
static const JsonFormat format = { "keys", .version = 1 };

char *
keystore_path(void)
{
    return paths_get(FOLDER_DATA, "keys.json");
}

static json_t *
read_keys(GError **error)
{
    g_autofree char *path = keystore_path();

    return json_file_read(&format, path, error);
}

static gboolean
write_keys(json_t *keys, GError **error)
{
    g_autofree char *path = keystore_path();

    return json_file_write(&format, path, keys, error);
}

GFileMonitor *
keystore_watch(void (*changed)(gpointer user_data), gpointer user_data)
{
    g_autofree char *path = keystore_path();

    return watch_file(path, changed, user_data);
}

gboolean
keystore_locate(const char *name, KeyPlace *place, GError **error)
{
    g_autoptr(json_t) keys = read_keys(error);
    const json_t *entry = json_object_get(keys, name);

    *place = !entry                              ? KEY_NOWHERE
             : json_get_string(entry, "keyring") ? KEY_IN_KEYRING
                                                 : KEY_IN_FILE;
    return keys != NULL;
}

gboolean
keystore_get(const char *name, char **secret, GCancellable *cancel, GError **error)
{
    g_autoptr(json_t) keys = read_keys(error);
    const json_t *entry = json_object_get(keys, name);
    const char *id = json_get_string(entry, "keyring");

    *secret = id ? keyring_lookup(id, cancel, NULL) : g_strdup(json_get_string(entry, "value"));
    if (!keys || g_cancellable_set_error_if_cancelled(cancel, error))
        return FALSE;
    if (!id || *secret)
        return TRUE;
    if (framework_is_attached())
        return error_set(error, HOB_ERROR_UNAVAILABLE,
                         _("Android's Keystore does not open the key “%s”. Restart the phone, and "
                           "do not clear Hob's data."),
                         name);
    /* Only a setting can be typed in again. */
    if (setting_find(name, NULL))
        return error_set(error, HOB_ERROR_UNAVAILABLE,
                         _("%s was put in the system's keyring, which is now locked, absent or "
                           "without it. Unlock the keyring, or run: hob config set %s"),
                         name, name);
    return error_set(error, HOB_ERROR_UNAVAILABLE,
                     _("The key “%s” was put in the system's keyring, which is now locked, absent "
                       "or without it. Start or unlock the keyring, or restore it from a backup."),
                     name);
}

gboolean
keystore_get_setting(const Settings *settings, const char *name, char **secret,
                     GCancellable *cancel, GError **error)
{
    *secret = g_strdup(settings_get(settings, name));
    return *secret || keystore_get(name, secret, cancel, error);
}

static json_t *
new_entry(const Settings *settings, const char *name, const char *secret, GError **error)
{
    gboolean keyring = !settings_is(settings, "keystore", "file") && keyring_is_present(NULL);

    if (!keyring && settings_is(settings, "keystore", "system"))
        return error_null(error, HOB_ERROR_UNAVAILABLE,
                          _("No keyring is running. Start one, or keep keys in a file with: hob "
                            "config set keystore file"));
    if (!keyring)
        return json_pack("{ss}", "value", secret);

    g_autofree char *id = g_uuid_string_random();
    g_autofree char *label = g_strconcat("Hob: ", name, NULL);
    if (!keyring_store(id, label, secret, NULL, error)) {
        g_prefix_error_literal(error, _("The keyring did not take the key: "));
        return NULL;
    }
    return json_pack("{ss}", "keyring", id);
}

/* The old item goes only once the file no longer points to it, so a failure loses nothing. */
static gboolean
replace_entry(json_t *keys, const char *name, json_t *entry, GError **error)
{
    g_autofree char *old_id = g_strdup(json_get_string(json_object_get(keys, name), "keyring"));

    if (entry)
        json_object_set(keys, name, entry);
    else if (json_object_del(keys, name) != 0)
        return TRUE;
    if (!write_keys(keys, error))
        return FALSE;
    if (old_id && !keyring_remove(old_id, NULL, NULL))
        g_message(_("The old %s is still in the keyring, which did not answer."), name);
    return TRUE;
}

KeyPlace
keystore_set(const Settings *settings, const char *name, const char *secret, GError **error)
{
    g_autoptr(FileLock) lock = paths_lock(FOLDER_DATA, error);
    g_autoptr(json_t) keys = lock ? read_keys(error) : NULL;
    g_autoptr(json_t) entry = keys ? new_entry(settings, name, secret, error) : NULL;

    if (!entry || !replace_entry(keys, name, entry, error))
        return KEY_NOWHERE;
    return json_get_string(entry, "keyring") ? KEY_IN_KEYRING : KEY_IN_FILE;
}

gboolean
keystore_remove(const char *name, GError **error)
{
    g_autoptr(FileLock) lock = paths_lock(FOLDER_DATA, error);
    g_autoptr(json_t) keys = lock ? read_keys(error) : NULL;

    return keys && replace_entry(keys, name, NULL, error);
}

gboolean
keystore_put_setting(const Settings *settings, const Setting *setting, const char *value,
                     GError **error)
{
    gboolean is_secret = setting->kind == SETTING_SECRET;

    if (is_secret && value)
        return keystore_set(settings, setting->key, value, error) != KEY_NOWHERE;
    return (!is_secret || keystore_remove(setting->key, error)) &&
           settings_change(&(SettingChange){ setting->key, value }, 1, error);
}

const char *
keystore_passed_on(const Settings *before, const Setting *setting, const char *value)
{
    const char *key = setting_key_sent_to(setting->key);
    KeyPlace place;

    if (!key || !value || !settings_get(before, setting->key) ||
        settings_is(before, setting->key, value))
        return NULL;
    return keystore_locate(key, &place, NULL) && place != KEY_NOWHERE ? key : NULL;
}
