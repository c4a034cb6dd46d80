#include "app/requests.h"

#include "app/bodies.h"
#include "app/card/card.h"
#include "app/face/window.h"
#include "app/legs.h"
#include "base/error.h"
#include "dog/kennel.h"
#include "model/spending.h"
#include "tools/grants.h"
#include "tools/record.h"

#include <glib/gi18n.h>

static const Caller owner = { TRUST_OWNER, PICTURES_ALWAYS };

/* Read for each request, so that a change needs no restart. If they are bad, that is the reply. */
static Settings *
settings_for(Peer *peer, const json_t *request)
{
    g_autoptr(Settings) settings = settings_load_with(json_object_get(request, "overrides"));
    GError *error = NULL;

    if (settings_check(settings, &error))
        return g_steal_pointer(&settings);
    peer_reply(peer, NULL, error);
    return NULL;
}

/* The brain, the dispatcher, the store and the services all give a task's pointer to JSON. */
static void
on_served(GObject *source, GAsyncResult *pending, gpointer peer)
{
    GError *error = NULL;
    json_t *result = g_task_propagate_pointer(G_TASK(pending), &error);

    peer_reply(peer, result, error);
}

static void
serve_ask(App *app, Peer *peer, json_t *request)
{
    g_autoptr(Settings) settings = settings_for(peer, request);

    if (!settings)
        return;
    peer_follow(peer, request, TRUE);
    if (app->caveat)
        bus_emit(app->bus, "caveat", json_pack("{ss}", "text", _(app->caveat)));
    brain_show(app->brain, settings, request, peer_cancellable(peer), on_served, peer);
}

static void
serve_call(App *app, Peer *peer, json_t *request)
{
    const char *name = json_get_string(request, "name");

    peer_follow(peer, request, FALSE);
    dispatcher_call(app->dispatcher, &owner, name ? name : "",
                    json_object_get(request, "arguments"), peer_cancellable(peer), on_served, peer);
}

static void
serve_tools(App *app, Peer *peer, json_t *request)
{
    g_autoptr(GPtrArray) offered = registry_offered(app->registry, &owner);
    const char *caveat = app->caveat ? _(app->caveat) : NULL;
    json_t *tools = json_array();

    for (guint i = 0; i < offered->len; i++)
        json_array_append_new(tools, entry_describe(offered->pdata[i]));
    peer_reply(peer, json_pack("{so ss*}", "tools", tools, "caveat", caveat), NULL);
}

static void
serve_stop(App *app, Peer *peer, json_t *request)
{
    gboolean stopped = app_stop(app, _("Stopped by “hob stop”."));
    Kennel *kennel = services_find(app->services, &legs_service);

    /* Only the dog can say that it has stopped. */
    if (kennel_may_be_moving(kennel)) {
        g_autoptr(GTask) reply = g_task_new(NULL, NULL, on_served, peer);

        kennel_stop(kennel, reply);
        return;
    }
    peer_reply(peer, json_pack("{sb}", "stopped", stopped), NULL);
}

static void
serve_approvals(App *app, Peer *peer, json_t *request)
{
    peer_reply(peer, approvals_list(app->approvals), NULL);
}

static void
serve_watch(App *app, Peer *peer, json_t *request)
{
    peer_watch(peer, request);
}

static void
serve_answer(App *app, Peer *peer, json_t *request)
{
    GError *error = NULL;

    json_set_string(request, "by", "command");

    json_t *question = approvals_answer(app->approvals, request, &error);
    peer_reply(peer, question, error);
}

static void
serve_card(App *app, Peer *peer, json_t *request)
{
    GError *error = NULL;
    g_autofree char *address = card_address(app->card, json_get_string(request, "view"), &error);

    peer_reply(peer, address ? json_pack("{ss}", "address", address) : NULL, error);
}

static void
serve_usage(App *app, Peer *peer, json_t *request)
{
    g_autoptr(Settings) settings = settings_for(peer, request);

    if (settings)
        store_run(app->store, spending_report, spending_today(settings), on_served, peer);
}

static void
serve_log(App *app, Peer *peer, json_t *request)
{
    json_t *args = json_deep_copy(request);

    if (json_get_bool(request, "worded"))
        json_object_set_new(args, "doings", record_doings(app->registry));
    store_run(app->store, record_list, args, on_served, peer);
}

static void
serve_window(App *app, Peer *peer, json_t *request)
{
    g_autoptr(GTask) reply = g_task_new(NULL, NULL, on_served, peer);

    card_window_open(json_get_string(request, "view"), reply);
}

static void
serve_service(App *app, Peer *peer, json_t *request)
{
    GError *error = NULL;

    if (json_get_bool(request, "needs_body") &&
        !app_check_body(app, json_object_get(request, "overrides"), &error)) {
        peer_reply(peer, NULL, error);
        return;
    }
    peer_follow(peer, request, json_get_bool(request, "follow"));
    services_serve(app->services, request, peer_cancellable(peer), on_served, peer);
}

void
requests_serve(App *app, Peer *peer, json_t *request)
{
    static const struct {
        const char *op;
        void (*serve)(App *app, Peer *peer, json_t *request);
        gboolean needs_body;
        StoreWork work; /* Instead of `serve`. */
    } operations[] = {
        { "ask", serve_ask, TRUE },
        { "call", serve_call, TRUE },
        { "tools", serve_tools, TRUE },
        { "stop", serve_stop },
        { "approvals", serve_approvals },
        { "watch", serve_watch },
        { "answer", serve_answer },
        { "usage", serve_usage },
        { "grants", .work = grants_list },
        { "revoke", .work = grants_revoke },
        { "log", serve_log },
        { "card", serve_card },
        { "card.open", serve_window },
    };
    GError *error = NULL;
    gsize i = 0;

    /* A command that follows `hob config set` must not overtake the file's monitor. */
    services_reconsider(app->services);
    if (services_take(json_get_string(request, "op"))) {
        serve_service(app, peer, request);
        return;
    }
    while (i < G_N_ELEMENTS(operations) &&
           g_strcmp0(json_get_string(request, "op"), operations[i].op) != 0)
        i++;
    if (i == G_N_ELEMENTS(operations))
        error_set(&error, HOB_ERROR_FAILED, "%s",
                  _("The running Hob is too old for this command. Restart it."));
    if (error || (operations[i].needs_body &&
                  !app_check_body(app, json_object_get(request, "overrides"), &error)))
        peer_reply(peer, NULL, error);
    else if (operations[i].work)
        store_run(app->store, operations[i].work, json_deep_copy(request), on_served, peer);
    else
        operations[i].serve(app, peer, request);
}
