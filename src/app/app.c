#include "app/app.h"

#include "body/linux/linux.h"
#include "body/tools.h"
#include "tools/groups.h"

#include <glib/gi18n.h>

static void
add_body(App *app, const Settings *settings)
{
    const char *reason = _("Hob has no screen to use, because the setting “body” is none.");

    if (!settings_is(settings, "body", "none")) {
        app->sight = sight_new(linux_body_new());
        reason = app->caveat = app->sight->body->lacking;
    }
    app->body_lane = lane_new("body");
    body_tools_register(app->registry, app->sight, app->body_lane, reason);
}

App *
app_new(const Settings *settings)
{
    App *app = g_new0(App, 1);

    app->bus = bus_new();
    app->registry = registry_new();
    app->dispatcher = dispatcher_new(app->registry, app->bus);
    add_body(app, settings);
    groups_register(app->registry);
    app->model = model_new(app->bus);
    app->mind = mind_new(&(Faculties){ app->bus, app->model, app->registry, app->dispatcher,
                                       app->sight ? app->sight->body : NULL });
    return app;
}

gboolean
app_stop(App *app, const char *reason)
{
    gboolean turn = mind_stop(app->mind, reason);

    return dispatcher_stop(app->dispatcher, reason) > 0 || turn;
}

void
app_free(App *app)
{
    app_stop(app, _("Stopped: Hob is shutting down."));
    while (mind_is_busy(app->mind))
        g_main_context_iteration(NULL, TRUE);

    mind_free(app->mind);
    model_free(app->model);
    lane_free(app->body_lane);
    /* What the lanes handed back last. */
    while (g_main_context_iteration(NULL, FALSE))
        continue;

    dispatcher_free(app->dispatcher);
    registry_free(app->registry);
    g_clear_pointer(&app->sight, sight_free);
    bus_free(app->bus);
    g_free(app);
}
