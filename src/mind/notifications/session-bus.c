/* Linux's source: a monitor on the session bus. It gets copies of the calls that post
 * notifications, so the desktop's own server neither waits for Hob nor knows of it. */
#include "base/session-bus.h"
#include "mind/notifications/posting.h"
#include "mind/notifications/source.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

enum { CALL_TIMEOUT_MS = 5000, FIRST_RETRY_S = 1, LAST_RETRY_S = 300 };

/* Counted, since GDBus's thread may hold it for a moment after it is closed. */
struct Source {
    SourceListener listener;
    gpointer user_data;
    GCancellable *cancel;
    GDBusConnection *connection;
    guint filter, retry_timer, retry_s;
    gboolean is_listening;
    char *problem;
    json_t *echoes;
};

typedef struct {
    Source *source;
    GDBusMessage *message;
} Sighting;

static void
source_clear(gpointer data)
{
    Source *source = data;

    g_object_unref(source->cancel);
    g_free(source->problem);
    json_decref(source->echoes);
}

static void
source_unref(gpointer source)
{
    g_atomic_rc_box_release_full(source, source_clear);
}

static gboolean
deliver(gpointer data)
{
    g_autofree Sighting *sighting = data;
    g_autoptr(GDBusMessage) message = sighting->message;
    Source *source = sighting->source;
    g_autoptr(json_t) posting =
        posting_read(g_dbus_message_get_interface(message), g_dbus_message_get_body(message));

    if (posting && !g_cancellable_is_cancelled(source->cancel) &&
        !posting_is_echo(source->echoes, posting, g_get_monotonic_time() / 1000))
        source->listener(posting, source->user_data);
    source_unref(source);
    return G_SOURCE_REMOVE;
}

/* On GDBus's thread. It keeps every call from GDBus, which would answer it: the bus throws out a
 * monitor that speaks. */
static GDBusMessage *
intercept(GDBusConnection *connection, GDBusMessage *message, gboolean incoming, gpointer source)
{
    if (!incoming || g_dbus_message_get_message_type(message) != G_DBUS_MESSAGE_TYPE_METHOD_CALL)
        return message;

    Sighting sighting = { g_atomic_rc_box_acquire(source), message };
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver, g_memdup2(&sighting, sizeof sighting), NULL);
    return NULL;
}

static void
hang_up(Source *source)
{
    g_autoptr(GDBusConnection) connection = g_steal_pointer(&source->connection);

    source->is_listening = FALSE;
    if (!connection)
        return;
    g_signal_handlers_disconnect_by_data(connection, source);
    g_dbus_connection_remove_filter(connection, source->filter);
    g_dbus_connection_close(connection, NULL, NULL, NULL);
}

static gboolean dial(gpointer data);

static void
fail(Source *source, const char *problem)
{
    if (g_cancellable_is_cancelled(source->cancel))
        return;
    hang_up(source);
    g_free(source->problem);
    source->problem = g_strdup(problem);
    source->retry_timer = g_timeout_add_seconds(source->retry_s, dial, source);
    source->retry_s = MIN(source->retry_s * 2, LAST_RETRY_S);
}

static void
on_closed(GDBusConnection *connection, gboolean vanished, GError *error, gpointer source)
{
    fail(source, _("The session bus has closed the connection."));
}

static void
on_monitoring(GObject *connection, GAsyncResult *result, gpointer data)
{
    Source *source = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) reply =
        g_dbus_connection_call_finish(G_DBUS_CONNECTION(connection), result, &error);

    if (reply) {
        source->is_listening = TRUE;
        source->retry_s = FIRST_RETRY_S;
        g_clear_pointer(&source->problem, g_free);
        g_signal_connect(connection, "closed", G_CALLBACK(on_closed), source);
    } else {
        g_dbus_error_strip_remote_error(error);
        fail(source, error->message);
    }
    source_unref(source);
}

static void
on_connected(GObject *object, GAsyncResult *result, gpointer data)
{
    Source *source = data;
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) rules = posting_match_rules();

    source->connection = g_dbus_connection_new_for_address_finish(result, &error);
    if (!source->connection) {
        fail(source, error->message);
        source_unref(source);
        return;
    }
    source->filter = g_dbus_connection_add_filter(source->connection, intercept,
                                                  g_atomic_rc_box_acquire(source), source_unref);
    g_dbus_connection_call(source->connection, "org.freedesktop.DBus", "/org/freedesktop/DBus",
                           "org.freedesktop.DBus.Monitoring", "BecomeMonitor",
                           g_variant_new("(^asu)", rules, 0), NULL, G_DBUS_CALL_FLAGS_NONE,
                           CALL_TIMEOUT_MS, source->cancel, on_monitoring, source);
}

static gboolean
dial(gpointer data)
{
    Source *source = data;
    g_autofree char *address = session_bus_address();

    source->retry_timer = 0;
    g_dbus_connection_new_for_address(address,
                                      G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                          G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
                                      NULL, source->cancel, on_connected,
                                      g_atomic_rc_box_acquire(source));
    return G_SOURCE_REMOVE;
}

Source *
source_open(SourceListener listener, gpointer user_data)
{
    Source *source = g_atomic_rc_box_new(Source);

    *source = (Source){ listener, user_data, g_cancellable_new(), .retry_s = FIRST_RETRY_S,
                        .echoes = json_array() };
    dial(source);
    return source;
}

void
source_close(Source *source)
{
    g_cancellable_cancel(source->cancel);
    g_clear_handle_id(&source->retry_timer, g_source_remove);
    hang_up(source);
    source_unref(source);
}

gboolean
source_is_listening(const Source *source)
{
    return source->is_listening;
}

const char *
source_problem(const Source *source)
{
    return source->problem;
}
