#include "app/control.h"

#include "app/app.h"
#include "app/channel.h"
#include "app/home.h"
#include "base/error.h"

#include <glib/gi18n.h>

struct Control {
    Home *home;
    App *app;
    GSource *acceptor;
    GPtrArray *peers;
};

/* One connection, which carries one request. It lives until it is both answered and closed. */
typedef struct {
    Control *control;
    Channel *channel; /* NULL once closed. */
    GCancellable *cancel;
    gulong listener;
    enum { PEER_NEW, PEER_WAITING, PEER_ANSWERED } state;
} Peer;

static void
peer_free(gpointer data)
{
    Peer *peer = data;

    g_clear_pointer(&peer->channel, channel_free);
    g_object_unref(peer->cancel);
    g_free(peer);
}

/* Steals the result or the error. */
static void
reply(Peer *peer, json_t *result, GError *error)
{
    g_autoptr(json_t) message =
        error ? json_pack("{so si}", "error", json_text(error->message), "code",
                          error->domain == HOB_ERROR ? error->code : HOB_ERROR_FAILED)
              : json_pack("{so}", "result", result);

    g_clear_error(&error);
    if (peer->listener)
        bus_leave(peer->control->app->bus, peer->listener);
    peer->state = PEER_ANSWERED;
    if (peer->channel)
        channel_send(peer->channel, g_steal_pointer(&message));
    else
        g_ptr_array_remove(peer->control->peers, peer);
}

static void
forward(const char *kind, json_t *data, gpointer user_data)
{
    Peer *peer = user_data;

    if (peer->channel)
        channel_send(peer->channel, json_pack("{ss sO}", "event", kind, "data", data));
}

static void
on_answered(GObject *source, GAsyncResult *pending, gpointer peer)
{
    GError *error = NULL;
    json_t *result = mind_ask_finish(pending, &error);

    reply(peer, result, error);
}

static void
serve_ask(Peer *peer, const json_t *request)
{
    App *app = peer->control->app;
    /* Read for each turn, so that a change needs no restart. */
    g_autoptr(Settings) settings = settings_load_with(json_object_get(request, "overrides"));
    GError *error = NULL;

    if (!settings_check(settings, &error)) {
        reply(peer, NULL, error);
        return;
    }
    peer->listener = bus_listen(app->bus, forward, peer);
    if (app->caveat)
        bus_emit(app->bus, "caveat", json_pack("{ss}", "text", app->caveat));
    mind_ask(app->mind, settings, json_get_string(request, "text"), peer->cancel, on_answered,
             peer);
}

static const Caller owner = { TRUST_OWNER, PICTURES_ALWAYS };

static void
on_called(GObject *source, GAsyncResult *pending, gpointer peer)
{
    GError *error = NULL;
    json_t *result = dispatcher_call_finish(pending, &error);

    reply(peer, result, error);
}

static void
serve_call(Peer *peer, const json_t *request)
{
    const char *name = json_get_string(request, "name");

    dispatcher_call(peer->control->app->dispatcher, &owner, name ? name : "",
                    json_object_get(request, "arguments"), peer->cancel, on_called, peer);
}

static void
serve_tools(Peer *peer, const json_t *request)
{
    App *app = peer->control->app;
    g_autoptr(GPtrArray) offered = registry_offered(app->registry, &owner);
    json_t *tools = json_array();

    for (guint i = 0; i < offered->len; i++)
        json_array_append_new(tools, entry_describe(offered->pdata[i]));
    reply(peer, json_pack("{so ss*}", "tools", tools, "caveat", app->caveat), NULL);
}

static void
serve_stop(Peer *peer, const json_t *request)
{
    gboolean stopped = app_stop(peer->control->app, _("Stopped by “hob stop”."));

    reply(peer, json_pack("{sb}", "stopped", stopped), NULL);
}

/* The body is chosen at the start. One that the command ruled out must not be used in silence. */
static gboolean
wants_another_body(const App *app, const json_t *request)
{
    const char *body = json_get_string(json_object_get(request, "overrides"), "body");

    return app->sight && body && g_ascii_strcasecmp(body, "none") == 0 &&
           g_strcmp0(json_get_string(request, "op"), "stop") != 0;
}

static void
serve(Peer *peer, const json_t *request)
{
    static const struct {
        const char *op;
        void (*serve)(Peer *peer, const json_t *request);
    } operations[] = {
        { "ask", serve_ask },
        { "call", serve_call },
        { "stop", serve_stop },
        { "tools", serve_tools },
    };

    peer->state = PEER_WAITING;
    if (wants_another_body(peer->control->app, request)) {
        reply(
            peer, NULL,
            g_error_new_literal(
                HOB_ERROR, HOB_ERROR_FAILED,
                _("HOB_BODY is none, but the running Hob has a body. Restart it, or set HOB_HOME.")));
        return;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(operations); i++) {
        if (g_strcmp0(json_get_string(request, "op"), operations[i].op) == 0) {
            operations[i].serve(peer, request);
            return;
        }
    }
    reply(peer, NULL,
          g_error_new_literal(HOB_ERROR, HOB_ERROR_FAILED,
                              _("The running Hob is too old for this command. Restart it.")));
}

static void
on_message(json_t *message, gpointer data)
{
    Peer *peer = data;

    if (message && peer->state == PEER_NEW) {
        serve(peer, message);
        return;
    }

    /* Anything after the request, and going away, both cancel it. */
    g_cancellable_cancel(peer->cancel);
    if (message)
        return;
    g_clear_pointer(&peer->channel, channel_free);
    if (peer->state != PEER_WAITING)
        g_ptr_array_remove(peer->control->peers, peer);
}

static gboolean
is_own_user(GSocket *socket)
{
    g_autoptr(GCredentials) credentials = g_socket_get_credentials(socket, NULL);

    return credentials && g_credentials_get_unix_user(credentials, NULL) == getuid();
}

static gboolean
on_connection(GSocket *listener, GIOCondition condition, gpointer data)
{
    Control *control = data;
    g_autoptr(GSocket) socket = g_socket_accept(listener, NULL, NULL);

    if (!socket || !is_own_user(socket))
        return G_SOURCE_CONTINUE;

    Peer *peer = g_new(Peer, 1);
    *peer = (Peer){ control, channel_new(socket, on_message, peer), g_cancellable_new() };
    g_ptr_array_add(control->peers, peer);
    channel_send(peer->channel, json_pack("{ss}", "hello", HOB_VERSION));
    return G_SOURCE_CONTINUE;
}

Control *
control_open(GError **error)
{
    g_autoptr(Settings) settings = settings_load();
    Home *home = settings_check(settings, error) ? home_take(error) : NULL;

    if (!home)
        return NULL;

    Control *control = g_new(Control, 1);
    *control = (Control){ home, app_new(settings),
                          g_socket_create_source(home_listener(home), G_IO_IN, NULL),
                          g_ptr_array_new_with_free_func(peer_free) };
    g_source_set_callback(control->acceptor, G_SOURCE_FUNC(on_connection), control, NULL);
    g_source_attach(control->acceptor, NULL);
    return control;
}

gboolean
control_is_busy(const Control *control)
{
    return control->peers->len > 0;
}

static gboolean
some_peer_waits(const Control *control)
{
    for (guint i = 0; i < control->peers->len; i++) {
        if (((const Peer *)control->peers->pdata[i])->state == PEER_WAITING)
            return TRUE;
    }
    return FALSE;
}

void
control_close(Control *control)
{
    g_source_destroy(control->acceptor);
    g_source_unref(control->acceptor);
    /* Each time round, since a peer that was already connected may yet send its request. */
    while (some_peer_waits(control)) {
        app_stop(control->app, _("Stopped: Hob is shutting down."));
        if (some_peer_waits(control))
            g_main_context_iteration(NULL, TRUE);
    }
    g_ptr_array_unref(control->peers);
    app_free(control->app);
    home_leave(control->home);
    g_free(control);
}
