#include "app/services.h"

#include "app/face/face.h"
#include "app/legs.h"
#include "app/pocket/service.h"
#include "base/language.h"
#include "base/watch.h"
#include "link/services.h"
#include "mind/talk/floor.h"
#include "mind/talk/service.h"
#include "mind/teaching/teaching.h"
#include "mind/todos/alarms.h"
#include "wire/services.h"

/* The dog is first, so that its stop leads every ending. */
static const Service *const table[] = {
    &legs_service,    &server_service,   &uplink_service, &hub_service,   &guest_service,
    &toolbox_service, &teaching_service, &talk_service,   &floor_service, &face_service,
    &agents_service,  &plans_service,    &feeds_service,  &host_service,  &client_service,
    &alarms_service,  &pocket_service,
};

enum { COUNT = G_N_ELEMENTS(table) };

struct Services {
    Household household;
    gpointer selves[COUNT];
    gboolean live;
    Settings *announced;
    const char *announced_language;
    GFileMonitor *monitor; /* Of the settings file. */
};

Services *
services_open(const Household *household)
{
    Services *services = g_new0(Services, 1);

    services->household = *household;
    for (gsize i = 0; i < COUNT; i++)
        services->selves[i] = table[i]->open ? table[i]->open(&services->household) : NULL;
    return services;
}

Services *
services_of(const Household *household)
{
    return (Services *)((char *)household - offsetof(Services, household));
}

json_t *
services_describe_manner(const Settings *settings)
{
    return json_pack("{ss ss ss ss sb}", "lang", language_current(), "theme",
                     settings_get(settings, "theme"), "ball", settings_get(settings, "ball"),
                     "outfit", settings_get(settings, "outfit"), "mute",
                     settings_is(settings, "mute", "on"));
}

static void
announce(Services *services, Settings *settings)
{
    if (services->announced && settings_are_equal(services->announced, settings) &&
        g_str_equal(services->announced_language, language_current()))
        return;
    services->announced_language = language_current();
    g_clear_pointer(&services->announced, settings_unref);
    services->announced = settings_ref(settings);
    bus_emit(services->household.with.bus, "settings", services_describe_manner(settings));
}

void
services_reconsider(Services *services)
{
    g_autoptr(Settings) settings = services->live ? settings_load() : NULL;

    /* A file that is being mended changes nothing. */
    if (!settings || !settings_check(settings, NULL))
        return;
    language_apply(settings_get(settings, "lang"));
    for (gsize i = 0; i < COUNT; i++) {
        if (table[i]->live)
            table[i]->live(services->selves[i], settings);
    }
    announce(services, settings);
}

static void
on_settings_changed(gpointer services)
{
    services_reconsider(services);
}

void
services_live(Services *services)
{
    g_autofree char *path = settings_path();

    services->live = TRUE;
    services->monitor = watch_file(path, on_settings_changed, services);
    services_reconsider(services);
}

gpointer
services_find(const Services *services, const Service *service)
{
    gsize i = 0;

    while (table[i] != service)
        i++;
    return services->selves[i];
}

static gsize
find(const char *op)
{
    gsize i = 0;

    while (i < COUNT && (!table[i]->serve || g_strcmp0(table[i]->name, op) != 0))
        i++;
    return i;
}

gboolean
services_take(const char *op)
{
    return find(op) < COUNT;
}

void
services_serve(Services *services, const json_t *request, GCancellable *cancel,
               GAsyncReadyCallback done, gpointer user_data)
{
    gsize i = find(json_get_string(request, "op"));
    g_autoptr(GTask) reply = g_task_new(NULL, cancel, done, user_data);

    g_task_set_check_cancellable(reply, FALSE);
    table[i]->serve(services->selves[i], request, reply);
}

gboolean
services_are_at_work(const Services *services)
{
    for (gsize i = 0; i < COUNT; i++) {
        if (table[i]->is_at_work && table[i]->is_at_work(services->selves[i]))
            return TRUE;
    }
    return FALSE;
}

void
services_stop(Services *services)
{
    for (gsize i = 0; i < COUNT; i++) {
        if (table[i]->stop)
            table[i]->stop(services->selves[i]);
    }
}

void
services_close(Services *services)
{
    services->live = FALSE;
    g_clear_pointer(&services->monitor, watch_end);
    for (gsize i = 0; i < COUNT; i++) {
        if (table[i]->close)
            table[i]->close(services->selves[i]);
    }
}

gboolean
services_are_busy(const Services *services)
{
    for (gsize i = 0; i < COUNT; i++) {
        if (table[i]->is_busy && table[i]->is_busy(services->selves[i]))
            return TRUE;
    }
    return FALSE;
}

void
services_free(Services *services)
{
    for (gsize i = COUNT; i-- > 0;) {
        if (table[i]->free)
            table[i]->free(services->selves[i]);
    }
    g_clear_pointer(&services->announced, settings_unref);
    g_free(services);
}
