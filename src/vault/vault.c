#include "vault/vault.h"

#include "base/error.h"
#include "base/framework.h"
#include "base/paths.h"
#include "base/wait.h"
#include "store/keyring.h"
#include "store/keystore.h"
#include "store/seal.h"
#include "vault/credential.h"
#include "vault/envelope.h"

#include <glib/gi18n.h>

/* A keyring that takes longer than this to answer is showing a prompt. */
enum { PROMPT_AFTER_MS = 2000 };

struct Vault {
    Settings *settings;
    Scrubber *scrubber;

    GMutex mutex; /* Guards the rest. */
    char *key;    /* Kept, so that a keyring which locks later is not asked again. */
    char *sealed; /* The text that `entries` came from; NULL for no file. */
    json_t *entries;
    char *denied; /* The text for which the keyring last withheld the key. */
};

char *
vault_path(void)
{
    return paths_get(FOLDER_DATA, "vault.sealed");
}

/* Sets `sealed` to NULL if there is no vault. A link to a disk that is away is still one. */
static gboolean
read_file(char **sealed, GError **error)
{
    g_autofree char *path = vault_path();
    g_autoptr(GError) failure = NULL;

    if (g_file_get_contents(path, sealed, NULL, &failure) ||
        (g_error_matches(failure, G_FILE_ERROR, G_FILE_ERROR_NOENT) &&
         !g_file_test(path, G_FILE_TEST_IS_SYMLINK)))
        return TRUE;
    return error_set(error, HOB_ERROR_FAILED,
                     _("The vault cannot be read: %s. Mend that, and try again."),
                     failure->message);
}

static gboolean
check_state(EnvelopeState state, GError **error)
{
    static const char *const complaints[] = {
        [ENVELOPE_DAMAGED] = N_("The vault %s is damaged. It was left as it is. Restore it from a "
                                "backup, or move it away to start an empty one."),
        [ENVELOPE_NEWER] =
            N_("The vault %s is from a newer Hob. It was left as it is. Upgrade Hob."),
        [ENVELOPE_OTHER_KEY] = N_("The vault %s was sealed with another key. It was left as it is. "
                                  "Restore its keys.json, or move it away to start an empty one."),
    };
    g_autofree char *path = vault_path();

    return state == ENVELOPE_INTACT ||
           error_set(error, HOB_ERROR_FAILED, _(complaints[state]), path);
}

static void
keep_key(Vault *vault, const char *key)
{
    g_free(vault->key);
    vault->key = g_strdup(key);
    scrubber_learn(vault->scrubber, key);
}

static gboolean
fetch_key(Vault *vault, const char *sealed, GCancellable *cancel, GError **error)
{
    g_autofree char *path = vault_path();
    g_autofree char *key = NULL;
    Deadline prompting = deadline_after_ms(PROMPT_AFTER_MS);
    KeyPlace place;

    if (!keystore_locate(VAULT_KEY_NAME, &place, error))
        return FALSE;
    if (keystore_get(VAULT_KEY_NAME, &key, cancel, NULL) && key) {
        keep_key(vault, key);
        return TRUE;
    }
    if (place == KEY_IN_KEYRING &&
        (!g_cancellable_is_cancelled(cancel) || deadline_passed(prompting))) {
        g_free(vault->denied);
        vault->denied = g_strdup(sealed);
    }
    if (g_cancellable_set_error_if_cancelled(cancel, error))
        return FALSE;
    if (place == KEY_IN_KEYRING && framework_is_attached())
        return error_set(error, HOB_ERROR_UNAVAILABLE, "%s",
                         _("Android's Keystore does not open the vault's key. Restart the phone, "
                           "and do not clear Hob's data."));
    return error_set(error, HOB_ERROR_UNAVAILABLE,
                     place == KEY_IN_KEYRING
                         ? _("The key to the vault %s is in the system's keyring, which is now "
                             "locked, absent or without it. Unlock the keyring, and try again.")
                         : _("The key to the vault %s is missing. The vault was left as it is. "
                             "Restore its keys.json, or move it away to start an empty one."),
                     path);
}

static void
keep_entries(Vault *vault, const char *sealed, json_t *entries)
{
    json_t *entry;
    gsize i;

    json_array_foreach(entries, i, entry)
        credential_teach(entry, vault->scrubber);
    json_decref(vault->entries);
    vault->entries = json_incref(entries);
    g_free(vault->sealed);
    vault->sealed = g_strdup(sealed);
    g_clear_pointer(&vault->denied, g_free);
}

static json_t *
unseal(Vault *vault, const char *sealed, GCancellable *cancel, GError **error)
{
    gboolean has_key = vault->key && envelope_inspect(sealed, vault->key) == ENVELOPE_INTACT;
    json_t *entries = NULL;

    if (check_state(envelope_inspect(sealed, NULL), error) &&
        (has_key || fetch_key(vault, sealed, cancel, error)))
        check_state(envelope_open(sealed, vault->key, &entries), error);
    return entries;
}

/* Makes `entries` those of `sealed`. The texts are compared, because two writes within one tick of
 * the clock can leave the same size, time and inode. */
static gboolean
adopt(Vault *vault, const char *sealed, GCancellable *cancel, GError **error)
{
    if (g_strcmp0(sealed, vault->sealed) == 0)
        return TRUE;

    g_autoptr(json_t) entries = sealed ? unseal(vault, sealed, cancel, error) : json_array();
    if (entries)
        keep_entries(vault, sealed, entries);
    return entries != NULL;
}

static gboolean
load(Vault *vault, GCancellable *cancel, GError **error)
{
    g_autofree char *sealed = NULL;

    return read_file(&sealed, error) && adopt(vault, sealed, cancel, error);
}

/* This runs for all text, so a keyring that said no is left alone until the vault is really used,
 * or another process shows by a change that the keyring is open. */
static void
teach_scrubber(GCancellable *cancel, gpointer user_data)
{
    Vault *vault = user_data;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&vault->mutex);
    g_autofree char *sealed = NULL;

    if (read_file(&sealed, NULL) && sealed && g_strcmp0(sealed, vault->denied) != 0)
        adopt(vault, sealed, cancel, NULL);
}

Vault *
vault_new(Settings *settings, Scrubber *scrubber)
{
    Vault *vault = g_new0(Vault, 1);

    vault->settings = settings_ref(settings);
    vault->scrubber = scrubber;
    vault->entries = json_array();
    g_mutex_init(&vault->mutex);
    scrubber_set_source(scrubber, teach_scrubber, vault);
    return vault;
}

void
vault_free(Vault *vault)
{
    scrubber_set_source(vault->scrubber, NULL, NULL);
    settings_unref(vault->settings);
    g_mutex_clear(&vault->mutex);
    json_decref(vault->entries);
    g_free(vault->key);
    g_free(vault->sealed);
    g_free(vault->denied);
    g_free(vault);
}

json_t *
vault_entries(Vault *vault, GCancellable *cancel, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&vault->mutex);

    return load(vault, cancel, error) ? json_incref(vault->entries) : NULL;
}

/* Other keys fall back to a file unasked. One that opens every password does not. */
static gboolean
check_keystore(const Vault *vault, GError **error)
{
    if (settings_is(vault->settings, "keystore", "file") || keyring_is_present(NULL))
        return TRUE;
    return error_set(error, HOB_ERROR_UNAVAILABLE, "%s",
                     _("No keyring is running to hold the vault's key. Start one, or choose "
                       "keystore=file, which keeps the key in a file beside the vault: hob config "
                       "set keystore file"));
}

gboolean
vault_check(Vault *vault, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&vault->mutex);

    return load(vault, NULL, error) && (vault->sealed || check_keystore(vault, error));
}

/* For a first file. An earlier key is used again, so that a vault which was moved away still opens
 * when it comes back. */
static gboolean
provide_key(Vault *vault, GError **error)
{
    if (!check_keystore(vault, error))
        return FALSE;

    KeyPlace place;
    if (!keystore_locate(VAULT_KEY_NAME, &place, error) ||
        (place != KEY_NOWHERE && !fetch_key(vault, NULL, NULL, error)))
        return FALSE;

    g_autoptr(Seal) earlier = place != KEY_NOWHERE ? seal_new(vault->key) : NULL;
    if (earlier)
        return TRUE;

    g_autofree char *key = seal_make_key();
    keep_key(vault, key);
    return keystore_set(vault->settings, VAULT_KEY_NAME, key, error) != KEY_NOWHERE;
}

static char *
id_at(guint64 ms)
{
    GString *id = g_string_new("v");

    for (; ms > 0; ms /= 36)
        g_string_insert_c(id, 1, (G_CSET_DIGITS G_CSET_a_2_z)[ms % 36]);
    return g_string_free(id, FALSE);
}

/* An id is the time in base 36, moved on where that would repeat one. New entries come last. */
static void
give_ids(json_t *entries)
{
    guint64 next_ms = g_get_real_time() / 1000;
    json_t *entry;
    gsize i;

    json_array_foreach(entries, i, entry) {
        const char *old = json_get_string(entry, "id");
        guint64 ms = old ? g_ascii_strtoull(old + 1, NULL, 36) : next_ms;
        g_autofree char *id = old ? NULL : id_at(ms);

        json_set_string(entry, "id", id);
        next_ms = MAX(next_ms, ms + 1);
    }
}

static gboolean
save(Vault *vault, json_t *entries, GError **error)
{
    if (!vault->sealed && !provide_key(vault, error))
        return FALSE;
    give_ids(entries);

    g_autofree char *path = vault_path();
    g_autofree char *sealed = envelope_close(entries, vault->key);
    g_autoptr(GError) failure = NULL;
    if (!paths_write_private(path, sealed, &failure))
        return error_set(error, HOB_ERROR_FAILED,
                         _("The vault was not changed: %s. Mend that, and try again."),
                         failure->message);
    keep_entries(vault, sealed, entries);
    return TRUE;
}

static gboolean
edit_and_save(Vault *vault, VaultEdit edit, gpointer user_data, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&vault->mutex);
    g_autoptr(json_t) entries = load(vault, NULL, error) ? json_deep_copy(vault->entries) : NULL;

    return entries && edit(entries, user_data, error) &&
           (json_equal(entries, vault->entries) || save(vault, entries, error));
}

/* A lock of its own, since the keystore takes the folder's while this one is held. */
gboolean
vault_change(Vault *vault, VaultEdit edit, gpointer user_data, GError **error)
{
    g_autofree char *folder = paths_get(FOLDER_DATA, NULL);
    g_autofree char *path = paths_get(FOLDER_DATA, "vault.lock");
    g_autoptr(FileLock) lock =
        paths_make_folder(folder, error) ? file_lock_take(path, error) : NULL;

    return lock && edit_and_save(vault, edit, user_data, error);
}

typedef struct {
    const char *id, *list, *place;
} Binding;

static gboolean
add_binding(json_t *entries, gpointer user_data, GError **error)
{
    const Binding *binding = user_data;
    json_t *entry;
    gsize i;

    json_array_foreach(entries, i, entry) {
        if (g_str_equal(json_get_string(entry, "id"), binding->id))
            return credential_bind(entry, binding->list, binding->place, error);
    }
    return error_set(error, HOB_ERROR_NOT_FOUND,
                     _("The vault has no entry “%s”. List the vault to see its labels."),
                     binding->id);
}

gboolean
vault_bind(Vault *vault, const char *id, const char *list, const char *place, GError **error)
{
    return vault_change(vault, add_binding, &(Binding){ id, list, place }, error);
}

typedef struct {
    const json_t *incoming;
    MergeCounts counts;
} Arrival;

static gboolean
merge_arrival(json_t *entries, gpointer user_data, GError **error)
{
    Arrival *arrival = user_data;

    arrival->counts = merge_entries(entries, arrival->incoming);
    return TRUE;
}

gboolean
vault_merge(Vault *vault, const json_t *incoming, MergeCounts *counts, GError **error)
{
    Arrival arrival = { incoming };
    gboolean is_stored = vault_change(vault, merge_arrival, &arrival, error);

    *counts = arrival.counts;
    return is_stored;
}
