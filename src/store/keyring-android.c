/* Android's Keystore holds keys and no secrets, so each item is a file sealed by a key of its own.
 * An id is never used twice: a Keystore that wrongly denies having a key cannot get it replaced. */
#include "base/framework.h"
#include "base/paths.h"
#include "store/keyring.h"

#include <glib/gstdio.h>

/* The secure hardware serves all apps in turn, and is slow after a boot. */
enum { PATIENCE_MS = 20 * 1000 };

static char *
item_path(const char *id)
{
    g_autofree char *escaped = g_uri_escape_string(id, NULL, FALSE);
    g_autofree char *name = g_strconcat("keyring/", escaped, ".sealed", NULL);

    return paths_get(FOLDER_DATA, name);
}

/* One that is only failing counts, or a bad moment would put keys in a file for good. */
static gboolean
is_present(GCancellable *cancel)
{
    g_autoptr(GError) error = NULL;

    json_decref(framework_call("keys.probe", NULL, PATIENCE_MS, cancel, &error));
    return !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED);
}

static gboolean
store(const char *id, const char *label, const char *secret, GCancellable *cancel, GError **error)
{
    g_autofree char *path = item_path(id);
    g_autofree char *clear = g_base64_encode((const guchar *)secret, strlen(secret));
    g_autoptr(json_t) result = framework_call(
        "keys.seal", json_pack("{ss ss}", "id", id, "clear", clear), PATIENCE_MS, cancel, error);

    return result && paths_write_private(path, json_get_text(result, "sealed"), error);
}

static char *
lookup(const char *id, GCancellable *cancel, GError **error)
{
    g_autofree char *path = item_path(id);
    g_autofree char *sealed = NULL;
    gsize length;

    if (!g_file_get_contents(path, &sealed, NULL, NULL))
        return NULL;

    g_autoptr(json_t) result =
        framework_call("keys.open", json_pack("{ss so}", "id", id, "sealed", json_text(sealed)),
                       PATIENCE_MS, cancel, error);
    if (!result)
        return NULL;

    g_autofree char *clear = (char *)g_base64_decode(json_get_text(result, "clear"), &length);
    return g_strndup(clear, length);
}

static gboolean
forget(const char *id, GCancellable *cancel, GError **error)
{
    g_autofree char *path = item_path(id);

    g_unlink(path);

    g_autoptr(json_t) result =
        framework_call("keys.forget", json_pack("{ss}", "id", id), PATIENCE_MS, cancel, error);
    return result != NULL;
}

const Keyring android_keyring = { is_present, store, lookup, forget };
