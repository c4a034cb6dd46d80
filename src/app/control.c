#include "app/control.h"

#include "app/android/system.h"
#include "app/card/card.h"
#include "app/face/ball.h"
#include "app/face/window.h"
#include "app/health/android.h"
#include "app/health/nudge.h"
#include "app/home.h"
#include "app/peer.h"
#include "base/language.h"
#include "voice/voice.h"

#include <glib/gi18n.h>

enum { IDLE_POLL_MS = 200, RESPITE_MS = 100 };

struct Control {
    Home *home;
    App *app;
    Settings *opened_with;
    guint acceptor; /* A source. While there is none, commands wait in the backlog. */
    GPtrArray *peers;
    gboolean resting, lives;
    Ball *ball; /* May be NULL, as may the next two. */
    Nudge *nudge;
    json_t *calling;
    Renewal *renewal;
    guint renewing; /* The source that will do it. */
};

static gboolean on_connection(GSocket *listener, GIOCondition condition, gpointer data);

static void
start_accepting(gpointer data)
{
    Control *control = data;
    g_autoptr(GSource) source = g_socket_create_source(home_listener(control->home), G_IO_IN, NULL);

    g_source_set_callback(source, G_SOURCE_FUNC(on_connection), control, NULL);
    control->acceptor = g_source_attach(source, NULL);
}

static void
open_app(Control *control, Settings *settings)
{
    g_clear_pointer(&control->opened_with, settings_unref);
    control->opened_with = settings_ref(settings);
    control->app = app_new(settings);
    control->app->renewal = control->renewal;
    start_accepting(control);
}

static gboolean
some_peer_waits(const Control *control)
{
    for (guint i = 0; i < control->peers->len; i++) {
        if (peer_waits(control->peers->pdata[i]))
            return TRUE;
    }
    return FALSE;
}

/* If Hob lives on, the peers that watch are left. */
static void
close_app(Control *control)
{
    services_stop(control->app->services);
    g_clear_handle_id(&control->acceptor, g_source_remove);
    g_clear_handle_id(&control->renewing, g_source_remove);
    g_clear_pointer(&control->nudge, nudge_free);
    g_clear_pointer(&control->ball, ball_free);
    /* First, or the end of a stopped turn would fire a todo that can no longer be run. */
    mind_close(control->app->mind);
    card_window_leave();
    android_checks_attend(NULL);
    android_system_attend(NULL);
    card_close(control->app->card);
    services_close(control->app->services);
    /* Each time round, since a peer that was already connected may yet send its request. */
    while (some_peer_waits(control)) {
        app_stop(control->app, _("Stopped: Hob is shutting down."));
        if (some_peer_waits(control))
            g_main_context_iteration(NULL, TRUE);
    }
    for (guint i = control->peers->len; i-- > 0;) {
        if (!control->lives || !peer_watches(control->peers->pdata[i]))
            g_ptr_array_remove_index(control->peers, i);
    }
    app_free(control->app);
}

static void
on_called(GObject *source, GAsyncResult *result, gpointer unused)
{
    g_autoptr(GError) error = NULL;

    json_decref(g_task_propagate_pointer(G_TASK(result), &error));
    if (error)
        g_message("%s", error->message);
}

static void
renew(Control *control)
{
    gboolean shows_ball = control->ball != NULL;

    close_app(control);
    renewal_do_work(control->renewal);

    g_autoptr(Settings) now = settings_load();
    g_autoptr(Settings) settings =
        settings_ref(settings_check(now, NULL) ? now : control->opened_with);
    language_apply(settings_get(settings, "lang"));
    open_app(control, settings);
    for (guint i = 0; i < control->peers->len; i++)
        peer_move(control->peers->pdata[i], control->app);
    if (control->calling)
        services_serve(control->app->services, control->calling, NULL, on_called, NULL);
    control_attend(control);
    if (shows_ball)
        control->ball = ball_new(control->app);
}

static gboolean
is_outdated(const Control *control)
{
    g_autoptr(Settings) now = settings_load();

    for (const Setting *setting = setting_table; setting->key; setting++) {
        if (setting->renews &&
            !settings_is(now, setting->key, settings_get(control->opened_with, setting->key)))
            return settings_check(now, NULL);
    }
    return FALSE;
}

static gboolean
is_idle(const Control *control)
{
    const App *app = control->app;
    Microphone *microphone = voice_microphone(app->voice);

    return !control_is_busy(control) && !brain_is_busy(app->brain) &&
           !dispatcher_is_busy(app->dispatcher) && !card_is_at_work(app->card) &&
           !microphone_is_claimed(microphone, CLAIM_MEETING) &&
           !microphone_is_claimed(microphone, CLAIM_CONVERSATION);
}

/* A setting waits until Hob has nothing to do, but the person's own order does not. */
static gboolean
on_renewal_due(gpointer data)
{
    Control *control = data;
    gboolean is_ordered = renewal_has_work(control->renewal);

    if (!is_ordered && !is_idle(control))
        return G_SOURCE_CONTINUE;
    control->renewing = 0;
    if (is_ordered || is_outdated(control))
        renew(control);
    return G_SOURCE_REMOVE;
}

static void
renew_soon(gpointer data)
{
    Control *control = data;

    if (!control->renewing && control->acceptor)
        control->renewing = g_timeout_add(IDLE_POLL_MS, on_renewal_due, control);
}

static void
on_event(const char *kind, json_t *data, gpointer control)
{
    if (g_str_equal(kind, "settings") && is_outdated(control))
        renew_soon(control);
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

    /* A command that follows `hob config set body` must find the new one. */
    if (control->lives && is_idle(control) && is_outdated(control)) {
        renew(control);
        return G_SOURCE_REMOVE;
    }
    if (control->resting)
        return G_SOURCE_CONTINUE;

    g_autoptr(GError) error = NULL;
    g_autoptr(GSocket) socket = g_socket_accept(listener, NULL, &error);
    if (socket && is_own_user(socket))
        peer_open(control->app, socket, control->peers);
    if (socket || g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK))
        return G_SOURCE_CONTINUE;
    /* Out of descriptors, most likely. The socket stays readable, and would spin the loop. */
    control->acceptor = g_timeout_add_once(RESPITE_MS, start_accepting, control);
    return G_SOURCE_REMOVE;
}

Control *
control_open(GError **error)
{
    g_autoptr(Settings) settings = settings_load();
    Home *home = settings_check(settings, error) ? home_try(error) : NULL;

    if (!home)
        return NULL;

    Control *control = g_new(Control, 1);
    *control = (Control){ .home = home,
                          .peers = g_ptr_array_new_with_free_func(peer_free),
                          .renewal = renewal_new(renew_soon, control) };
    open_app(control, settings);
    return control;
}

void
control_set_calling(Control *control, json_t *request)
{
    control->calling = request;
}

void
control_attend(Control *control)
{
    control->lives = TRUE;
    bus_listen(control->app->bus, on_event, control);
    android_system_attend(control->app);
    approvals_attend(control->app->approvals);
    mind_live(control->app->mind);
    card_live(control->app->card);
    card_window_attend(control->app);
    android_checks_attend(control->app);
    services_live(control->app->services);
}

void
control_show_ball(Control *control)
{
    control->ball = ball_new(control->app);
    if (ball_has_display())
        control->nudge = nudge_new(control->app->bus);
}

gboolean
control_is_busy(const Control *control)
{
    for (guint i = 0; i < control->peers->len; i++) {
        if (!peer_watches(control->peers->pdata[i]))
            return TRUE;
    }
    /* After its answer it may be compacting, or the dog may be walking. */
    return mind_is_busy(control->app->mind) || services_are_at_work(control->app->services);
}

void
control_set_resting(Control *control, gboolean resting)
{
    if (control->resting != resting)
        home_set_resting(control->home, resting);
    control->resting = resting;
}

gboolean
control_is_in_the_way(const Control *control)
{
    return control->resting && g_socket_condition_check(home_listener(control->home), G_IO_IN);
}

void
control_close(Control *control)
{
    control->lives = FALSE;
    close_app(control);
    /* It was promised. */
    renewal_do_work(control->renewal);
    home_leave(control->home);
    g_ptr_array_unref(control->peers);
    renewal_free(control->renewal);
    settings_unref(control->opened_with);
    json_decref(control->calling);
    g_free(control);
}
