#include "body/linux/device/service.h"

#include "body/linux/private-bus.h"

#define PROPERTIES "org.freedesktop.DBus.Properties"

struct SystemService {
    const char *name;
    GCancellable *cancel;
    PrivateBus bus;
    gboolean has_signalled;
};

static void
on_signal(GDBusConnection *bus, const char *sender, const char *path, const char *interface,
          const char *member, GVariant *arguments, gpointer service)
{
    ((SystemService *)service)->has_signalled = TRUE;
}

SystemService *
service_open(const char *name, GCancellable *cancel)
{
    SystemService *service = g_new(SystemService, 1);

    *service = (SystemService){ name, cancel };
    private_bus_open(&service->bus, G_BUS_TYPE_SYSTEM, name, on_signal, service, cancel, NULL);
    return service;
}

void
service_close(SystemService *service)
{
    private_bus_close(&service->bus);
    g_free(service);
}

gboolean
service_call(SystemService *service, const char *path, const char *method, GVariant *arguments,
             int timeout_ms, GVariant **reply, GError **error)
{
    g_autoptr(GVariant) held = arguments ? g_variant_ref_sink(arguments) : NULL;
    const char *dot = strrchr(method, '.');
    g_autofree char *interface = g_strndup(method, (gsize)(dot - method));

    if (!service->bus.connection) {
        g_set_error_literal(error, G_DBUS_ERROR, G_DBUS_ERROR_SERVICE_UNKNOWN, "no system bus");
        return FALSE;
    }

    g_autoptr(GVariant) result = g_dbus_connection_call_sync(
        service->bus.connection, service->name, path, interface, dot + 1, held, NULL,
        G_DBUS_CALL_FLAGS_NONE, timeout_ms, service->cancel, error);
    if (result && reply)
        *reply = g_variant_ref(result);
    return result != NULL;
}

GVariant *
service_properties(SystemService *service, const char *path, const char *interface)
{
    g_autoptr(GVariant) reply = NULL;

    if (service_call(service, path, PROPERTIES ".GetAll", g_variant_new("(s)", interface),
                     SERVICE_PATIENCE_MS, &reply, NULL) &&
        g_variant_is_of_type(reply, G_VARIANT_TYPE("(a{sv})")))
        return g_variant_get_child_value(reply, 0);
    return g_variant_ref_sink(g_variant_new("a{sv}", NULL));
}

gboolean
service_set(SystemService *service, const char *path, const char *interface, const char *property,
            GVariant *value, GError **error)
{
    return service_call(service, path, PROPERTIES ".Set",
                        g_variant_new("(ssv)", interface, property, value), SERVICE_PATIENCE_MS,
                        NULL, error);
}

gboolean
service_await(SystemService *service, Deadline deadline)
{
    private_bus_await(&service->bus, &service->has_signalled, deadline, service->cancel);

    gboolean has_signalled = service->has_signalled;
    service->has_signalled = FALSE;
    return has_signalled && !deadline_passed(deadline);
}
