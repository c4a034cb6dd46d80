#include "wire/uplink/tether.h"

#include "base/socket/frame.h"
#include "wire/uplink/backoff.h"
#include "wire/uplink/papers.h"

#include <glib/gi18n.h>

/* A hub that closes sooner has turned this body away, so the waits go on growing. */
enum { SETTLED_S = 10 };

typedef struct {
    Tether *tether;
    Settings *settings;
    GCancellable *cancel;
} Attempt;

struct Tether {
    Lane *lane;
    const TetherHandlers *handlers;
    gpointer user_data;
    Settings *settings;
    gboolean persists;

    Attempt *attempt;
    guint unfinished; /* Attempts, those that were given up included. */
    guint waits, timer;
    char *problem;

    Connection *connection;
    gint64 opened_at;
    char *device_id;
    json_t *registered;
};

Tether *
tether_new(Lane *lane, const TetherHandlers *handlers, gpointer user_data)
{
    return g_memdup2(&(Tether){ lane, handlers, user_data }, sizeof(Tether));
}

void
tether_free(Tether *tether)
{
    g_assert(!tether->settings && !tether_is_busy(tether));
    g_free(tether->device_id);
    g_free(tether);
}

gboolean
tether_is_busy(const Tether *tether)
{
    return tether->unfinished > 0;
}

static gboolean
on_waited(gpointer data)
{
    Tether *tether = data;

    tether->timer = 0;
    tether_reach(tether);
    return G_SOURCE_REMOVE;
}

static void
lose(Tether *tether, const char *cause, const char *remedy)
{
    g_autofree char *why =
        g_strdup_printf(_("Hob has no connection to the hub. %s %s"), cause, remedy);

    tether->connection = NULL;
    g_clear_pointer(&tether->registered, json_decref);
    g_free(tether->problem);
    tether->problem = g_strdup(why);
    if (tether->persists)
        tether->timer =
            g_timeout_add(backoff_ms(tether->waits++, g_random_double()), on_waited, tether);
    tether->handlers->lost(why, tether->user_data);
}

static void
on_received(Connection *connection, json_t *frame, gpointer data)
{
    const Tether *tether = data;

    tether->handlers->received(frame, tether->user_data);
}

static void
on_ended(Connection *connection, guint code, const char *why, gpointer data)
{
    Tether *tether = data;

    if (g_get_monotonic_time() - tether->opened_at > SETTLED_S * G_TIME_SPAN_SECOND)
        tether->waits = 0;
    lose(tether, why, _("What it was doing may be half done."));
}

/* Steals `connection`, or else is given `error`. */
static void
conclude(Attempt *attempt, Connection *connection, const GError *error)
{
    static const ConnectionHandlers handlers = { on_received, on_ended };
    Tether *tether = attempt->tether;
    gboolean is_wanted = attempt == tether->attempt;

    tether->unfinished--;
    if (is_wanted)
        tether->attempt = NULL;
    settings_unref(attempt->settings);
    g_object_unref(attempt->cancel);
    g_free(attempt);

    if (is_wanted && connection) {
        tether->connection = connection;
        tether->opened_at = g_get_monotonic_time();
        g_clear_pointer(&tether->problem, g_free);
        connection_attend(connection, &handlers, tether);
        tether->handlers->opened(tether->user_data);
    } else if (is_wanted) {
        lose(tether, error->message, papers_remedy(error));
    } else if (connection) {
        connection_close(connection, SOUP_WEBSOCKET_CLOSE_GOING_AWAY, "No longer wanted");
    }
}

static void
on_dialled(GObject *source, GAsyncResult *result, gpointer attempt)
{
    g_autoptr(GError) error = NULL;
    Connection *connection = dial_finish(result, &error);

    conclude(attempt, connection, error);
}

static void
on_papers(GObject *source, GAsyncResult *result, gpointer data)
{
    Attempt *attempt = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) papers = g_task_propagate_pointer(G_TASK(result), &error);

    if (!papers) {
        conclude(attempt, NULL, error);
        return;
    }

    Dial dial = papers_dial(papers, attempt->settings);
    g_free(attempt->tether->device_id);
    attempt->tether->device_id = g_strdup(json_get_string(papers, "device_id"));
    dial_start(&dial, attempt->cancel, on_dialled, attempt);
}

static void
fetch_papers(GTask *task, gpointer source, gpointer settings, GCancellable *cancel)
{
    GError *error = NULL;
    json_t *papers = papers_fetch(settings, cancel, &error);

    if (papers)
        g_task_return_pointer(task, papers, json_release);
    else
        g_task_return_error(task, error);
}

void
tether_reach(Tether *tether)
{
    if (!tether->settings || tether->connection || tether->attempt)
        return;

    Attempt attempt = { tether, settings_ref(tether->settings), g_cancellable_new() };
    g_clear_handle_id(&tether->timer, g_source_remove);
    tether->attempt = g_memdup2(&attempt, sizeof attempt);
    tether->unfinished++;

    g_autoptr(GTask) task = g_task_new(NULL, attempt.cancel, on_papers, tether->attempt);
    g_task_set_task_data(task, attempt.settings, NULL);
    lane_run(tether->lane, task, fetch_papers);
}

static void
hang_up(Tether *tether)
{
    Attempt *attempt = g_steal_pointer(&tether->attempt);

    if (attempt)
        g_cancellable_cancel(attempt->cancel);
    if (tether->connection)
        connection_close(g_steal_pointer(&tether->connection), SOUP_WEBSOCKET_CLOSE_GOING_AWAY,
                         "The body is leaving");
    g_clear_handle_id(&tether->timer, g_source_remove);
    g_clear_pointer(&tether->registered, json_decref);
    g_clear_pointer(&tether->problem, g_free);
    tether->waits = 0;
}

gboolean
tether_aims_at(const Tether *tether, const Settings *settings)
{
    static const char *const keys[] = { "hub_url", "hub_certificate", "hub_token" };
    const Settings *other = tether->settings;

    for (gsize i = 0; settings && other && i < G_N_ELEMENTS(keys); i++) {
        if (!settings_is(settings, keys[i], settings_get(other, keys[i])))
            return FALSE;
    }
    return !settings == !other;
}

void
tether_aim(Tether *tether, Settings *settings, gboolean persists)
{
    if (!tether_aims_at(tether, settings))
        hang_up(tether);
    g_clear_pointer(&tether->settings, settings_unref);
    tether->settings = settings ? settings_ref(settings) : NULL;
    tether->persists = persists;
    if (persists && !tether->timer)
        tether_reach(tether);
}

gboolean
tether_is_open(const Tether *tether)
{
    return tether->connection != NULL;
}

const char *
tether_problem(const Tether *tether)
{
    return tether->problem;
}

void
tether_send(Tether *tether, json_t *frame)
{
    if (tether->connection)
        connection_send(tether->connection, frame);
    else
        json_decref(frame);
}

void
tether_tell(Tether *tether, const char *kind, json_t *data)
{
    tether_send(tether, frame_event(kind, tether->device_id, data));
}

/* Every phone's host name is localhost. */
static const char *
default_name(void)
{
    return g_getenv("ANDROID_MODEL") ?: g_get_host_name();
}

void
tether_register(Tether *tether, json_t *data)
{
    g_autoptr(json_t) former = tether->registered;

    json_set_string(data, "device_id", tether->device_id);
    json_set_string(data, "device_name",
                    settings_get(tether->settings, "device_name") ?: default_name());
    tether->registered = data;
    if (!json_equal(data, former))
        tether_send(tether, json_pack("{ss sO}", "type", "register", "data", data));
}
