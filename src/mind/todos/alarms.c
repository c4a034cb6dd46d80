#include "mind/todos/alarms.h"

#include "base/clock.h"
#include "base/rouse.h"
#include "mind/todos/agenda.h"
#include "mind/todos/bell.h"
#include "mind/todos/tools.h"
#include "mind/todos/wall.h"
#include "mind/todos/wording.h"
#include "mind/todos/zone-watch.h"

/* One that was missed by more is only notified. */
#define RINGS_LATE_MS (60 * MINUTE_MS)

typedef struct {
    TodoTools tools;
    Bell *bell;
    gulong listener;
    guint timer, zone_watch;
    gboolean is_looking, look_again, closed;
} Alarms;

static void look(Alarms *alarms);

static gboolean
on_timer(gpointer data)
{
    Alarms *alarms = data;

    alarms->timer = 0;
    look(alarms);
    return G_SOURCE_REMOVE;
}

static void
go_off(Alarms *alarms, json_t *letter)
{
    g_autofree char *title = wording_title(letter);

    if (json_get_int(letter, "ts", 0) - json_get_int(letter, "due", 0) <= RINGS_LATE_MS) {
        bell_ring(alarms->bell, title, json_get_text(letter, "text"));
        json_set_bool(letter, "rang", TRUE);
    }
    bus_emit(alarms->tools.with->bus, "alarm", json_incref(letter));
}

static void
on_looked(GObject *source, GAsyncResult *pending, gpointer data)
{
    Alarms *alarms = data;
    g_autoptr(json_t) found = store_run_finish(pending, NULL);
    json_t *letter = json_object_get(found, "letter");
    /* At login the keyring may still be locked. The todos say so. */
    gint64 next = found ? json_get_int(found, "next_run_at", 0) : clock_now_ms() + MINUTE_MS;

    alarms->is_looking = FALSE;
    if (alarms->closed)
        return;
    if (letter)
        go_off(alarms, letter);
    else
        rouse_at("bell", next);
    if (letter || alarms->look_again)
        look(alarms);
    else if (next)
        alarms->timer = clock_alarm(next, on_timer, alarms);
}

/* Fires what is due, or else sets the timer. */
static void
look(Alarms *alarms)
{
    g_clear_handle_id(&alarms->timer, g_source_remove);
    alarms->look_again = alarms->is_looking;
    if (alarms->closed || alarms->is_looking || !database_exists())
        return;
    alarms->is_looking = TRUE;
    store_run(alarms->tools.with->store, agenda_fire, json_pack("{sb}", "alarms", TRUE), on_looked,
              alarms);
}

/* Someone who turns to Hob has heard it. */
static void
on_event(const char *kind, json_t *event, gpointer data)
{
    Alarms *alarms = data;
    gboolean is_summoned =
        g_str_equal(kind, "voice.state") && g_str_equal(json_get_text(event, "state"), "listening");
    gboolean is_asked = g_str_equal(kind, "turn.start") &&
                        g_str_equal(json_get_text(event, "caller"), trust_name(TRUST_USER_TURN));

    if (g_str_equal(kind, "todo.change"))
        look(alarms);
    else if (is_summoned || is_asked)
        bell_stop(alarms->bell);
}

static gboolean
on_zone_changed(gpointer alarms)
{
    look(alarms);
    return G_SOURCE_CONTINUE;
}

static gpointer
alarms_open(const Household *household)
{
    Alarms *alarms = g_new0(Alarms, 1);

    alarms->tools.with = &household->with;
    alarms->bell = bell_new(household->with.voice, household->with.bus);
    alarm_tools_register(&alarms->tools);
    return alarms;
}

/* Not at once, since the inbox must first let go of what an earlier Hob left held. */
static void
alarms_live(gpointer self, Settings *settings)
{
    Alarms *alarms = self;

    if (alarms->tools.lives || alarms->closed)
        return;
    alarms->tools.lives = TRUE;
    alarms->listener = bus_listen(alarms->tools.with->bus, on_event, alarms);
    alarms->zone_watch = zone_watch_add(on_zone_changed, alarms);
    alarms->timer = g_idle_add(on_timer, alarms);
}

static void
alarms_stop(gpointer self)
{
    bell_stop(((Alarms *)self)->bell);
}

static void
alarms_close(gpointer self)
{
    Alarms *alarms = self;

    alarms->closed = TRUE;
    if (alarms->listener)
        bus_leave(alarms->tools.with->bus, alarms->listener);
    alarms->listener = 0;
    g_clear_handle_id(&alarms->timer, g_source_remove);
    g_clear_handle_id(&alarms->zone_watch, g_source_remove);
    bell_stop(alarms->bell);
}

static gboolean
alarms_are_busy(gpointer self)
{
    return ((Alarms *)self)->is_looking;
}

static gboolean
alarms_are_at_work(gpointer self)
{
    return bell_is_ringing(((Alarms *)self)->bell);
}

static void
alarms_free(gpointer self)
{
    Alarms *alarms = self;

    bell_free(alarms->bell);
    g_free(alarms);
}

const Service alarms_service = {
    .name = "alarms",
    .open = alarms_open,
    .live = alarms_live,
    .close = alarms_close,
    .is_busy = alarms_are_busy,
    .free = alarms_free,
    .is_at_work = alarms_are_at_work,
    .stop = alarms_stop,
};
