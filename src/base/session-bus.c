#include "base/session-bus.h"

#include "base/environment.h"

#include <gio/gio.h>

char *
session_bus_address(void)
{
    const char *given = environment_get("DBUS_SESSION_BUS_ADDRESS");
    g_autofree char *path = g_build_filename(g_get_user_runtime_dir(), "bus", NULL);
    g_autofree char *escaped = g_dbus_address_escape_value(path);

    return given ? g_strdup(given) : g_strconcat("unix:path=", escaped, NULL);
}
