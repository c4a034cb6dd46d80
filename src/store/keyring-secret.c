/* The Secret Service. */
#include "store/keyring.h"

#include <libsecret/secret.h>

static const SecretSchema schema = {
    .name = "hob.Key",
    .attributes = { { "id", SECRET_SCHEMA_ATTRIBUTE_STRING } },
};

/* Which run of the keyring answers, on which run of the bus. NULL if none does. */
static char *
identify(GDBusConnection *bus, GCancellable *cancel)
{
    g_autoptr(GVariant) reply = g_dbus_connection_call_sync(
        bus, "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus",
        "GetNameOwner", g_variant_new("(s)", "org.freedesktop.secrets"), G_VARIANT_TYPE("(s)"),
        G_DBUS_CALL_FLAGS_NONE, -1, cancel, NULL);
    const char *owner = NULL;

    if (!reply)
        return NULL;
    g_variant_get(reply, "(&s)", &owner);
    return g_strconcat(g_dbus_connection_get_guid(bus), owner, NULL);
}

/* Hold the result, which may be NULL, during a call. Left alone, libsecret keeps a session that a
 * restarted keyring does not know, and GIO ends the process when the bus goes. */
static GDBusConnection *
renew(GCancellable *cancel)
{
    static GMutex lock;
    static char *known;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    GDBusConnection *bus = g_bus_get_sync(G_BUS_TYPE_SESSION, cancel, NULL);
    char *identity = bus ? identify(bus, cancel) : NULL;

    if (!identity || g_strcmp0(identity, known) != 0)
        secret_service_disconnect();
    g_free(known);
    known = identity;
    if (bus && g_dbus_connection_is_closed(bus)) {
        /* Or GIO would hand it out for ever, since libsecret's old callbacks hold on to it. */
        g_object_run_dispose(G_OBJECT(bus));
        g_object_unref(bus);
        bus = g_bus_get_sync(G_BUS_TYPE_SESSION, cancel, NULL);
    }
    if (bus)
        g_dbus_connection_set_exit_on_close(bus, FALSE);
    return bus;
}

static gboolean
is_present(GCancellable *cancel)
{
    G_GNUC_UNUSED g_autoptr(GDBusConnection) bus = renew(cancel);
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
    G_GNUC_UNUSED g_autoptr(GDBusConnection) bus = renew(cancel);

    return secret_password_store_sync(&schema, SECRET_COLLECTION_DEFAULT, label, secret, cancel,
                                      error, "id", id, NULL);
}

static char *
lookup(const char *id, GCancellable *cancel, GError **error)
{
    G_GNUC_UNUSED g_autoptr(GDBusConnection) bus = renew(cancel);
    char *found = secret_password_lookup_sync(&schema, cancel, error, "id", id, NULL);
    char *secret = g_strdup(found);

    secret_password_free(found);
    return secret;
}

static gboolean
forget(const char *id, GCancellable *cancel, GError **error)
{
    G_GNUC_UNUSED g_autoptr(GDBusConnection) bus = renew(cancel);
    GError *failure = NULL;

    secret_password_clear_sync(&schema, cancel, &failure, "id", id, NULL);
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

const Keyring secret_keyring = { is_present, store, lookup, forget };
