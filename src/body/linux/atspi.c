#include "body/linux/atspi.h"

#include "base/environment.h"
#include "base/error.h"

#include <glib/gi18n.h>

#define CALL_TIMEOUT_US (3 * G_TIME_SPAN_SECOND)

static char *
ask_session_bus(void)
{
    g_autoptr(sd_bus) session = NULL;
    g_autoptr(sd_bus_message) reply = NULL;
    const char *address = NULL;

    if (sd_bus_open_user(&session) < 0)
        return NULL;
    sd_bus_set_method_call_timeout(session, CALL_TIMEOUT_US);
    if (sd_bus_call_method(session, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress",
                           NULL, &reply, "") < 0 ||
        sd_bus_message_read(reply, "s", &address) < 0)
        return NULL;

    /* Never ScreenReaderEnabled, which would start Orca talking. */
    sd_bus_set_property(session, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Status", "IsEnabled",
                        NULL, "b", 1);
    return g_strdup(address);
}

static sd_bus *
open_address(const char *address, gboolean is_bus)
{
    g_autoptr(sd_bus) connection = NULL;

    /* sd-bus would also take an address that runs a program. */
    if (!address || !g_str_has_prefix(address, "unix:") || strchr(address, ';') ||
        sd_bus_new(&connection) < 0 || sd_bus_set_address(connection, address) < 0 ||
        sd_bus_set_bus_client(connection, is_bus) < 0 ||
        sd_bus_set_method_call_timeout(connection, CALL_TIMEOUT_US) < 0 ||
        sd_bus_start(connection) < 0)
        return NULL;
    return g_steal_pointer(&connection);
}

/* Apps send only the events that somebody has registered for. */
static void
register_events(Atspi *atspi)
{
    static const char *const events[] = {
        "object:children-changed",
        "object:state-changed",
        "object:property-change",
        "object:text-changed",
        "object:selection-changed",
        "object:visible-data-changed",
        "document:",
        "window:",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(events); i++)
        sd_bus_call_method_async(atspi->bus, NULL, "org.a11y.atspi.Registry",
                                 "/org/a11y/atspi/registry", "org.a11y.atspi.Registry",
                                 "RegisterEvent", NULL, NULL, "s", events[i]);
}

void
atspi_meet_registry(Atspi *atspi, const char *bus_name)
{
    if (g_strcmp0(atspi->registry, bus_name) == 0)
        return;
    if (atspi->registry)
        register_events(atspi);
    g_free(atspi->registry);
    atspi->registry = g_strdup(bus_name);
}

static void
app_free(gpointer data)
{
    AtspiApp *app = data;

    sd_bus_close_unref(app->peer);
    g_free(app->root);
    g_free(app->name);
    g_free(app);
}

/* Takes the connection over. */
static Atspi *
atspi_new(sd_bus *bus, const char *id)
{
    Atspi *atspi = g_new0(Atspi, 1);

    atspi->bus = bus;
    atspi->id = g_strdup(id);
    atspi->apps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, app_free);
    return atspi;
}

Atspi *
atspi_connect(const char *x11_address, GError **error)
{
    const char *chosen = environment_get("AT_SPI_BUS_ADDRESS");
    g_autofree char *address = chosen ? g_strdup(chosen) : ask_session_bus();
    g_autoptr(sd_bus) bus = open_address(address ? address : x11_address, TRUE);
    g_autoptr(sd_bus_message) reply = NULL;
    const char *id = NULL;

    if (!bus ||
        sd_bus_call_method(bus, "org.freedesktop.DBus", "/org/freedesktop/DBus",
                           "org.freedesktop.DBus", "GetId", NULL, &reply, "") < 0 ||
        sd_bus_message_read(reply, "s", &id) < 0)
        return error_null(error, HOB_ERROR_UNAVAILABLE,
                          _("The accessibility bus is not running, so Hob cannot read windows. "
                            "Install at-spi2-core, and log in again."));

    Atspi *atspi = atspi_new(g_steal_pointer(&bus), id);
    register_events(atspi);
    return atspi;
}

Atspi *
atspi_connect_again(const Atspi *atspi)
{
    const char *address = NULL;

    sd_bus_get_address(atspi->bus, &address);

    sd_bus *bus = open_address(address, TRUE);
    return bus ? atspi_new(bus, atspi->id) : NULL;
}

void
atspi_free(Atspi *atspi)
{
    sd_bus_slot_unref(atspi->watch);
    g_hash_table_unref(atspi->apps);
    sd_bus_close_unref(atspi->bus);
    g_free(atspi->registry);
    g_free(atspi->id);
    g_free(atspi);
}

gboolean
atspi_is_broken(Atspi *atspi)
{
    atspi_pump(atspi);
    return sd_bus_is_open(atspi->bus) <= 0;
}

AtspiApp *
atspi_app_new(const char *root)
{
    AtspiApp *app = g_new0(AtspiApp, 1);

    app->root = g_strdup(root);
    return app;
}

void
atspi_app_connect(AtspiApp *app, const char *address)
{
    sd_bus_close_unref(app->peer);
    app->peer = open_address(address, FALSE);
}

char *
atspi_bus_name(const char *key)
{
    return g_strndup(key, strcspn(key, "/"));
}

AtspiApp *
atspi_app_of(const Atspi *atspi, const char *key)
{
    g_autofree char *bus_name = atspi_bus_name(key);

    return g_hash_table_lookup(atspi->apps, bus_name);
}

static int
on_event(sd_bus_message *event, void *data, sd_bus_error *unused)
{
    static const char *const interfaces[] = {
        "org.a11y.atspi.Event.Object",
        "org.a11y.atspi.Event.Window",
        "org.a11y.atspi.Event.Document",
        NULL,
    };
    Atspi *atspi = data;
    const char *state = "";
    const char *sender = sd_bus_message_get_sender(event);
    const AtspiApp *app = sender ? atspi_app_of(atspi, sender) : NULL;

    if (app && app->window_pid != atspi->watched_pid)
        return 0;
    if (!g_strv_contains(interfaces, sd_bus_message_get_interface(event)))
        return 0;
    if (sd_bus_message_is_signal(event, NULL, "StateChanged") > 0)
        sd_bus_message_read_basic(event, 's', &state);
    atspi->changed_at = g_get_monotonic_time();
    /* A click moves the focus at once, however long the app then takes over it. */
    if (!g_str_equal(state, "focused") && !g_str_equal(state, "armed"))
        atspi->reacted = TRUE;
    return 0;
}

void
atspi_watch(Atspi *atspi, gboolean watching)
{
    atspi->watch = sd_bus_slot_unref(atspi->watch);
    atspi_pump(atspi);
    atspi->changed_at = 0;
    atspi->reacted = FALSE;
    if (watching)
        sd_bus_add_match(atspi->bus, &atspi->watch, "type='signal'", on_event, atspi);
}

void
atspi_pump(Atspi *atspi)
{
    /* Bounded, so that an app which never stops talking cannot hold the lane. */
    for (int i = 0; i < 4096 && sd_bus_process(atspi->bus, NULL) > 0; i++)
        continue;
}

GPollFD
atspi_poll_fd(sd_bus *connection)
{
    int events = connection ? sd_bus_get_events(connection) : -1;

    return events < 0 ? (GPollFD){ -1 } : (GPollFD){ sd_bus_get_fd(connection), (gushort)events };
}
