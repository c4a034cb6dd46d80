#include "mind/todos/alarms.h"

#include "mind/todos/bell.h"
#include "mind/todos/lookout.h"
#include "mind/todos/tools.h"
#include "mind/todos/wall.h"
#include "mind/todos/wording.h"

/* One that was missed by more is only notified. */
#define RINGS_LATE_MS (60 * MINUTE_MS)

typedef struct {
    TodoTools tools;
    Bell *bell;
    Lookout *lookout;
    gulong listener;
    gboolean closed;
} Alarms;

static json_t *
ask_for_alarms(gpointer unused)
{
    return json_pack("{sb}", "alarms", TRUE);
}

/* If the store fails, the todos say so. */
static gboolean
go_off(json_t *found, const GError *error, gpointer data)
{
    const Alarms *alarms = data;
    json_t *letter = json_object_get(found, "letter");

    if (!letter)
        return FALSE;

    g_autofree char *title = wording_title(letter);
    if (json_get_int(letter, "ts", 0) - json_get_int(letter, "due", 0) <= RINGS_LATE_MS) {
        bell_ring(alarms->bell, title, json_get_text(letter, "text"));
        json_set_bool(letter, "rang", TRUE);
    }
    bus_emit(alarms->tools.with->bus, "alarm", json_incref(letter));
    return TRUE;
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

    if (is_summoned || is_asked)
        bell_stop(alarms->bell);
}

static gpointer
alarms_open(const Household *household)
{
    static const LookoutOps ops = { "bell", ask_for_alarms, go_off };
    Alarms *alarms = g_new0(Alarms, 1);

    alarms->tools.with = &household->with;
    alarms->bell = bell_new(household->with.voice, household->with.bus);
    alarms->lookout = lookout_new(&household->with, &ops, alarms);
    alarm_tools_register(&alarms->tools);
    return alarms;
}

static void
alarms_live(gpointer self, Settings *settings)
{
    Alarms *alarms = self;

    if (alarms->tools.lives || alarms->closed)
        return;
    alarms->tools.lives = TRUE;
    alarms->listener = bus_listen(alarms->tools.with->bus, on_event, alarms);
    lookout_start(alarms->lookout);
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
    lookout_close(alarms->lookout);
    bell_stop(alarms->bell);
}

static gboolean
alarms_are_busy(gpointer self)
{
    return lookout_is_busy(((Alarms *)self)->lookout);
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

    lookout_free(alarms->lookout);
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
