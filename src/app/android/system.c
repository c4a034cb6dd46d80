#include "app/android/system.h"

#include "app/android/network.h"
#include "base/framework.h"
#include "base/language.h"

#include <glib/gi18n.h>
#include <stdlib.h>

/* Saving and compacting follow a turn, and announce no end. */
enum { BUSY_POLL_MS = 1000 };

static struct {
    App *app;
    gulong listener;
    guint busy; /* The source that waits for the end. */
} living;

static void
tell_busy(gboolean active)
{
    framework_tell("system.busy", json_pack("{sb}", "active", active));
}

static gboolean
await_rest(gpointer unused)
{
    const App *app = living.app;

    if (app && (brain_is_busy(app->brain) || mind_is_busy(app->mind) ||
                dispatcher_is_busy(app->dispatcher)))
        return G_SOURCE_CONTINUE;
    living.busy = 0;
    tell_busy(FALSE);
    return G_SOURCE_REMOVE;
}

/* Each step renews the wake lock, which lapses by itself. */
static void
on_app_event(const char *kind, json_t *data, gpointer unused)
{
    if (!g_str_equal(kind, "turn.start") && !g_str_equal(kind, "tool.start"))
        return;
    tell_busy(TRUE);
    if (!living.busy)
        living.busy = g_timeout_add(BUSY_POLL_MS, await_rest, NULL);
}

/* Other threads may be reading the variable, and musl's setenv() would free it under them. */
static void
move_to_zone(const char *name)
{
    g_autofree char *entry = g_strconcat("TZ=", name, NULL);

    if (g_strcmp0(name, g_getenv("TZ")) == 0)
        return;
    putenv(GSIZE_TO_POINTER(g_intern_string(entry)));
    if (living.app)
        bus_emit(living.app->bus, "zone", json_object());
}

static void
follow_language(const char *name)
{
    language_note_system(name);
    if (living.app)
        services_reconsider(living.app->services);
}

static void
on_shell_event(const char *kind, json_t *data, gpointer unused)
{
    if (g_str_equal(kind, "system.zone"))
        move_to_zone(json_get_text(data, "name"));
    else if (g_str_equal(kind, "system.language"))
        follow_language(json_get_text(data, "name"));
    else if (living.app && g_str_equal(kind, "system.network"))
        bus_emit(living.app->bus, "network", json_object());
    else if (living.app && g_str_equal(kind, "system.shared"))
        bus_emit(living.app->bus, "shared", json_object());
    else if (living.app && g_str_equal(kind, "system.stop"))
        app_stop(living.app, _("Stopped from Hob's notification."));
}

void
android_system_start(void)
{
    android_resolver_install();
    android_proxy_install();
    bus_listen(framework_bus(), on_shell_event, NULL);
}

void
android_system_attend(App *app)
{
    if (!framework_is_attached())
        return;
    if (living.app)
        bus_leave(living.app->bus, living.listener);
    living.app = app;
    if (app)
        living.listener = bus_listen(app->bus, on_app_event, NULL);
}
