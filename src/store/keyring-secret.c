/* The Secret Service. */
#include "store/keyring.h"

#include <libsecret/secret.h>

static const SecretSchema schema = {
    .name = "hob.Key",
    .attributes = { { "id", SECRET_SCHEMA_ATTRIBUTE_STRING } },
};

static gboolean
is_present(GCancellable *cancel)
{
    g_autoptr(SecretService) service = secret_service_get_sync(SECRET_SERVICE_NONE, cancel, NULL);

    if (!service)
        return FALSE;

    g_autoptr(SecretCollection) collection = secret_collection_for_alias_sync(
        service, SECRET_COLLECTION_DEFAULT, SECRET_COLLECTION_NONE, cancel, NULL);
    return collection != NULL;
}

static gboolean
store(const char *id, const char *label, const char *secret, GCancellable *cancel, GError **error)
{
    return secret_password_store_sync(&schema, SECRET_COLLECTION_DEFAULT, label, secret, cancel,
                                      error, "id", id, NULL);
}

static char *
lookup(const char *id, GCancellable *cancel, GError **error)
{
    char *found = secret_password_lookup_sync(&schema, cancel, error, "id", id, NULL);
    char *secret = g_strdup(found);

    secret_password_free(found);
    return secret;
}

static gboolean
forget(const char *id, GCancellable *cancel, GError **error)
{
    GError *failure = NULL;

    secret_password_clear_sync(&schema, cancel, &failure, "id", id, NULL);
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

const Keyring secret_keyring = { is_present, store, lookup, forget };
