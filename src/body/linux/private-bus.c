#include "body/linux/private-bus.h"

gboolean
private_bus_open(PrivateBus *bus, GBusType type, const char *sender, GDBusSignalCallback heard,
                 gpointer user_data, GCancellable *cancel, GError **error)
{
    const GDBusConnectionFlags flags = G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                       G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION;
    g_autofree char *address = g_dbus_address_get_for_bus_sync(type, cancel, error);

    *bus = (PrivateBus){ g_main_context_new() };
    g_main_context_push_thread_default(bus->context);
    if (address)
        bus->connection =
            g_dbus_connection_new_for_address_sync(address, flags, NULL, cancel, error);
    if (bus->connection)
        bus->subscription =
            g_dbus_connection_signal_subscribe(bus->connection, sender, NULL, NULL, NULL, NULL,
                                               G_DBUS_SIGNAL_FLAGS_NONE, heard, user_data, NULL);
    g_main_context_pop_thread_default(bus->context);
    return bus->connection != NULL;
}

void
private_bus_close(PrivateBus *bus)
{
    if (bus->connection) {
        g_dbus_connection_signal_unsubscribe(bus->connection, bus->subscription);
        g_dbus_connection_close_sync(bus->connection, NULL, NULL);
    }
    private_bus_drain(bus);
    g_clear_object(&bus->connection);
    g_main_context_unref(bus->context);
}

void
private_bus_drain(PrivateBus *bus)
{
    while (g_main_context_iteration(bus->context, FALSE))
        continue;
}

/* Not with a GCancellableSource: GLib leaks one that is released while another thread is still
 * cancelling it. */
void
private_bus_await(PrivateBus *bus, const gboolean *done, Deadline deadline, GCancellable *cancel)
{
    g_autoptr(GSource) alarm = g_timeout_source_new(0);
    GPollFD cancelled;
    gboolean cancellable = g_cancellable_make_pollfd(cancel, &cancelled);

    if (cancellable)
        g_source_add_poll(alarm, &cancelled);
    g_source_set_ready_time(alarm, deadline);
    g_source_set_dummy_callback(alarm);
    g_source_attach(alarm, bus->context);
    while (!*done && !deadline_passed(deadline) && !g_cancellable_is_cancelled(cancel))
        g_main_context_iteration(bus->context, TRUE);
    g_source_destroy(alarm);
    if (cancellable)
        g_cancellable_release_fd(cancel);
}
