/* The spoken conversation's place in Hob: its settings, its wake phrase, and `hob listen`. */
#include "mind/talk/service.h"

#include "base/cancellation.h"
#include "base/error.h"
#include "mind/talk/parley.h"
#include "mind/todos/popup.h"

typedef struct {
    Talk talk;
    Parley *parley; /* NULL until Hob first has to hear or speak, as are the mouth and the ears. */
    gulong listener;
    gboolean lives;
    guint loads; /* Of the phrase, that are under way. */

    GTask *reply; /* To the `hob listen` that began the conversation. */
    GSource *cancellation;
    json_t *overrides; /* Its variables. */
} Porter;

static void
reconsider(Porter *porter)
{
    Talk *talk = &porter->talk;

    g_clear_pointer(&talk->settings, settings_unref);
    talk->settings = settings_load_with(porter->overrides);
    mouth_use(talk->mouth, talk->settings);
    ears_use(talk->ears, talk->settings);
}

static void
rouse(Porter *porter)
{
    Talk *talk = &porter->talk;
    Voice *voice = talk->household->with.voice;

    if (porter->parley)
        return;
    porter->parley = parley_new(talk);
    talk->lane = lane_new("talk");
    talk->mouth = mouth_new(voice, talk->bus, parley_mind_mouth, porter->parley);
    talk->ears = ears_new(voice, talk->bus, talk->mouth, &parley_ears_listener, porter->parley);
    reconsider(porter);
}

static void
on_phrase(GObject *source, GAsyncResult *pending, gpointer data)
{
    Porter *porter = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) phrase = store_run_finish(pending, NULL);
    gboolean is_taught = phrase && !json_is_null(phrase);

    porter->loads--;
    if (porter->talk.closed || (!is_taught && !porter->parley))
        return;
    rouse(porter);
    ears_teach(porter->talk.ears, is_taught ? wake_listener_new(phrase, &error) : NULL);
    if (error)
        bus_notice(porter->talk.bus, "%s", error->message);
    parley_settle(porter->parley);
}

static void
load_phrase(Porter *porter)
{
    if (!porter->lives || !database_exists())
        return;
    porter->loads++;
    store_run(porter->talk.household->with.store, wake_phrase_read, NULL, on_phrase, porter);
}

/* Not before what it has to show is on its way, since the command's own Hob ends with it. */
static void
reply_if_over(Porter *porter)
{
    if (!porter->reply || parley_is_on(porter->parley) ||
        (porter->talk.letters_due > 0 && !porter->talk.closed))
        return;

    g_autoptr(GTask) reply = g_steal_pointer(&porter->reply);
    const GError *failure = parley_failure(porter->parley);
    cancellation_unwatch(porter->cancellation);
    json_decref(g_steal_pointer(&porter->overrides));
    porter->talk.has_terminal = FALSE;
    reconsider(porter);
    if (failure)
        g_task_return_new_error(reply, HOB_ERROR, HOB_ERROR_FAILED, "%s", failure->message);
    else
        g_task_return_pointer(reply, json_object(), json_release);
}

/* Whether it is news of the room that Hob is in. */
static gboolean
mind_the_room(Talk *talk, const char *kind, const json_t *data)
{
    if (g_str_equal(kind, "voice.call"))
        talk->in_call = json_get_bool(data, "active");
    else if (g_str_equal(kind, "meeting"))
        talk->in_meeting = json_get_bool(data, "recording");
    else
        return FALSE;
    return TRUE;
}

static void
on_event(const char *kind, json_t *data, gpointer user_data)
{
    Porter *porter = user_data;
    gboolean is_news = mind_the_room(&porter->talk, kind, data);

    if (g_str_equal(kind, "wake.change"))
        load_phrase(porter);
    if (g_str_equal(kind, "speak.ask") || g_str_equal(kind, "speak.offer"))
        rouse(porter);
    if (!porter->parley)
        return;

    if (is_news)
        parley_settle(porter->parley);
    else if (g_str_equal(kind, "speak.ask"))
        talk_take_ask(&porter->talk, data);
    else if (g_str_equal(kind, "speak.offer"))
        talk_take_offer(&porter->talk, data);
    else if (g_str_equal(kind, "inbox.new"))
        talk_take_letter(&porter->talk, data);
    else
        parley_take_event(kind, data, porter->parley);
    if (g_str_equal(kind, "talk.end") || g_str_equal(kind, "inbox.new"))
        reply_if_over(porter);
}

static gpointer
talk_open(const Household *household)
{
    Porter *porter = g_new0(Porter, 1);

    porter->talk = (Talk){ household, household->with.bus };
    porter->listener = bus_listen(household->with.bus, on_event, porter);
    return porter;
}

static void
talk_live(gpointer self, Settings *settings)
{
    Porter *porter = self;

    if (!porter->lives) {
        porter->lives = TRUE;
        load_phrase(porter);
    }
    if (porter->parley) {
        reconsider(porter);
        parley_settle(porter->parley);
    }
}

static gboolean
on_cancelled(GCancellable *cancel, gpointer data)
{
    parley_cancel(((Porter *)data)->parley);
    return G_SOURCE_REMOVE;
}

static void
follow(Porter *porter, const json_t *request, GTask *reply)
{
    porter->reply = g_object_ref(reply);
    porter->cancellation = cancellation_watch(g_task_get_cancellable(reply), on_cancelled, porter);
    porter->overrides = json_deep_copy(json_object_get(request, "overrides"));
    porter->talk.has_terminal = json_get_bool(request, "attend");
    reconsider(porter);
}

/* One key does it all: it ends a meeting, ends the listening, interrupts, or begins. */
static void
talk_serve(gpointer self, const json_t *request, GTask *reply)
{
    Porter *porter = self;
    g_autoptr(Settings) settings = settings_load_with(json_object_get(request, "overrides"));
    GError *error = NULL;
    const char *did = "interrupted";

    if (!settings_check(settings, &error)) {
        g_task_return_error(reply, error);
        return;
    }
    rouse(porter);
    if (porter->talk.in_meeting) {
        did = "ended_meeting";
        bus_emit(porter->talk.bus, "meeting.end", json_object());
    } else if (parley_is_listening(porter->parley)) {
        did = "dismissed";
        parley_dismiss(porter->parley);
    } else if (porter->reply || parley_is_on(porter->parley)) {
        parley_summon(porter->parley);
    } else {
        follow(porter, request, reply);
        parley_summon(porter->parley);
        return;
    }
    g_task_return_pointer(reply, json_pack("{ss}", "did", did), json_release);
}

static void
talk_close(gpointer self)
{
    Porter *porter = self;

    porter->talk.closed = TRUE;
    if (!porter->parley)
        return;
    ears_teach(porter->talk.ears, NULL);
    parley_cancel(porter->parley);
    reply_if_over(porter);
}

static gboolean
talk_is_busy(gpointer self)
{
    const Porter *porter = self;

    return porter->loads + porter->talk.lock_checks + porter->talk.asks > 0 ||
           (porter->parley && (parley_is_busy(porter->parley) || popup_is_on_its_way()));
}

static void
talk_free(gpointer self)
{
    Porter *porter = self;

    bus_leave(porter->talk.bus, porter->listener);
    g_clear_pointer(&porter->talk.lane, lane_free);
    g_clear_pointer(&porter->talk.ears, ears_free);
    g_clear_pointer(&porter->talk.mouth, mouth_free);
    g_clear_pointer(&porter->parley, parley_free);
    g_clear_pointer(&porter->talk.settings, settings_unref);
    g_free(porter);
}

const Service talk_service = {
    "listen", talk_open, talk_live, talk_serve, talk_close, talk_is_busy, talk_free,
};
