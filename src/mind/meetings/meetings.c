/* Which meeting is being recorded, who waits for it, and what follows its end. */
#include "mind/meetings/meetings.h"

#include "base/framework.h"
#include "mind/brain.h"
#include "mind/meetings/plea.h"
#include "mind/meetings/sitting.h"
#include "mind/meetings/transcripts.h"
#include "mind/meetings/wording.h"

#include <glib/gi18n.h>

/* A little under what the brain takes, which would cut off the end, where things are decided. */
enum { MINUTES_CHARS = 44000 };

typedef struct Attendance Attendance;

struct Meetings {
    const Faculties *with;
    Lane *lane;
    gulong listener; /* Only while Hob is here to stay. */
    gboolean is_closed;
    GQueue open;      /* Of Attendance: all that are not wholly written. */
    Attendance *live; /* The one of them that has the microphone; may be NULL. */
};

struct Attendance {
    Meetings *meetings;
    Sitting *sitting;
    gint64 id; /* 0 until it has begun. */
    guint marks;
    Plea *starter, *stopper; /* Whoever waits; may be NULL. */
    gboolean wants_minutes;
};

static void
tell(const Attendance *attendance, const char *format, const char *detail)
{
    g_autofree char *text = g_strdup_printf(format, detail);

    bus_emit(attendance->meetings->with->bus, "tell",
             json_pack("{so si}", "text", json_text(text), "marks", (int)attendance->marks));
}

static void
on_begun(Sitting *sitting, gpointer data)
{
    Attendance *attendance = data;
    g_autoptr(json_t) meeting = sitting_describe(sitting);
    const char *title = json_get_text(meeting, "title");

    attendance->id = json_get_int(meeting, "id", 0);
    if (attendance == attendance->meetings->live)
        bus_emit(attendance->meetings->with->bus, "meeting",
                 json_pack("{sb sI ss sO}", "recording", TRUE, "id", (json_int_t)attendance->id,
                           "title", title, "started_at", json_object_get(meeting, "started_at")));
    if (attendance->starter && json_get_bool(attendance->starter->args, "announce"))
        tell(attendance,
             framework_is_attached() ? _("Hob is recording “%s”. Tap the ball to end it.")
                                     : _("Hob is recording “%s”. End it with: hob meetings stop"),
             title);
    plea_answer(g_steal_pointer(&attendance->starter), meeting, NULL);
}

/* FALSE if it has no words. */
static gboolean
ask_for_minutes(const Meetings *meetings, const json_t *meeting)
{
    g_autofree char *transcript = meeting_word_transcript(meeting, FALSE);

    if (!meeting_has_words(meeting))
        return FALSE;
    scrubber_clean(meetings->with->scrubber, &transcript);

    g_autofree char *abridged = meeting_abridge(meeting, transcript, MINUTES_CHARS);
    brain_meeting_ended(meetings->with->brain, json_get_text(meeting, "title"),
                        abridged ?: transcript);
    return TRUE;
}

static void
on_over(Sitting *sitting, json_t *meeting, const GError *error, gpointer data)
{
    g_autofree Attendance *attendance = data;
    Meetings *meetings = attendance->meetings;

    g_queue_remove(&meetings->open, attendance);
    if (meetings->live == attendance)
        meetings->live = NULL;
    if (attendance->id)
        bus_emit(meetings->with->bus, "meeting.change", json_object());
    if (meeting && attendance->wants_minutes && !ask_for_minutes(meetings, meeting) &&
        !attendance->stopper)
        tell(attendance, _("“%s” has ended. No words were recognised, so there are no minutes."),
             json_get_text(meeting, "title"));
    if (error && attendance->id && !attendance->stopper && !meetings->is_closed)
        tell(attendance, _("The end of the meeting could not be saved. %s"), error->message);
    plea_answer(attendance->starter, NULL, error);
    plea_answer(attendance->stopper, meeting, error);
}

static void
stop(Meetings *meetings, const char *stopped_by, Plea *stopper)
{
    Attendance *attendance = g_steal_pointer(&meetings->live);
    json_int_t id = attendance->id;

    attendance->stopper = stopper;
    attendance->wants_minutes = !g_str_equal(stopped_by, "brain");
    if (stopper && json_get_bool(stopper->args, "announce"))
        tell(attendance, "%s", _("Another program has ended the meeting, and has its transcript."));
    sitting_stop(attendance->sitting, stopped_by);
    if (id)
        bus_emit(meetings->with->bus, "meeting",
                 json_pack("{sb sI ss}", "recording", FALSE, "id", id, "stopped_by", stopped_by));
}

/* A recording must not begin after its start has been reported as stopped. */
static gboolean
on_start_withdrawn(GCancellable *cancel, gpointer data)
{
    const Attendance *attendance = data;

    if (attendance->meetings->live == attendance)
        stop(attendance->meetings, "brain", NULL);
    return G_SOURCE_REMOVE;
}

static void
serve_start(Plea *plea)
{
    static const SittingListener listener = { on_begun, on_over };
    Meetings *meetings = plea->user_data;
    g_autoptr(GError) error = NULL;

    if (!meetings->listener || meetings->is_closed) {
        plea_refuse(plea, HOB_ERROR_UNAVAILABLE,
                    _("A meeting needs a Hob that stays running. Start one with: hob run"));
        return;
    }
    if (meetings->live) {
        plea_refuse(plea, HOB_ERROR_REFUSED,
                    _("A meeting is already being recorded. End that first."));
        return;
    }

    Attendance *attendance = g_new(Attendance, 1);
    *attendance = (Attendance){ meetings, .marks = (guint)json_get_int(plea->args, "marks", 0),
                                .starter = plea };
    attendance->sitting = sitting_open(meetings->with, plea->args, &listener, attendance, &error);
    if (!attendance->sitting) {
        g_free(attendance);
        plea_answer(plea, NULL, error);
        return;
    }
    meetings->live = attendance;
    g_queue_push_tail(&meetings->open, attendance);
    plea_watch(plea, on_start_withdrawn, attendance);
}

static void
serve_stop(Plea *plea)
{
    Meetings *meetings = plea->user_data;

    if (meetings->live)
        stop(meetings, json_get_bool(plea->args, "by_user") ? "user" : "brain", plea);
    else
        plea_refuse(plea, HOB_ERROR_NOT_FOUND, _("No meeting is being recorded."));
}

static void
serve_minutes(Plea *plea)
{
    const Meetings *meetings = plea->user_data;

    if (!meetings->listener || meetings->is_closed)
        plea_refuse(plea, HOB_ERROR_UNAVAILABLE,
                    _("Minutes need a Hob that stays running. Start one with: hob run"));
    else if (json_get_bool(plea->args, "recording"))
        plea_refuse(plea, HOB_ERROR_REFUSED,
                    _("That meeting is still being recorded. End it with: hob meetings stop"));
    else if (ask_for_minutes(meetings, plea->args))
        plea_answer(plea, plea->args, NULL);
    else
        plea_refuse(plea, HOB_ERROR_REFUSED,
                    _("No words were recognised, so there are no minutes."));
}

static void
on_consulted(GObject *source, GAsyncResult *pending, gpointer data)
{
    Plea *plea = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) result = store_run_finish(pending, &error);

    if (result && plea->work == transcripts_remove)
        bus_emit(((const Meetings *)plea->user_data)->with->bus, "meeting.change", json_object());
    plea_answer(plea, result, error);
}

static void
serve_consultation(Plea *plea)
{
    const Meetings *meetings = plea->user_data;
    json_t *args = json_deep_copy(plea->args), *open = json_array();

    for (const GList *link = meetings->open.head; link; link = link->next)
        json_array_append_new(open, json_integer(((Attendance *)link->data)->id));
    json_object_set_new(args, "open", open);
    store_run(meetings->with->store, plea->work, args, on_consulted, plea);
}

json_t *
meetings_start(Meetings *meetings, json_t *wanted, GCancellable *cancel, GError **error)
{
    return plea_make((Plea){ serve_start, meetings, wanted }, cancel, error);
}

json_t *
meetings_stop(Meetings *meetings, json_t *how, GCancellable *cancel, GError **error)
{
    return plea_make((Plea){ serve_stop, meetings, how }, cancel, error);
}

json_t *
meetings_ask_for_minutes(Meetings *meetings, json_t *meeting, GCancellable *cancel, GError **error)
{
    return plea_make((Plea){ serve_minutes, meetings, meeting }, cancel, error);
}

json_t *
meetings_consult(Meetings *meetings, StoreWork work, json_t *args, GCancellable *cancel,
                 GError **error)
{
    return plea_make((Plea){ serve_consultation, meetings, args, work }, cancel, error);
}

json_t *
meetings_current(const Meetings *meetings)
{
    const Attendance *live = meetings->live;
    json_t *meeting = live && live->id ? sitting_describe(live->sitting) : NULL;

    if (meeting)
        json_set_int(meeting, "marks", live->marks);
    return meeting;
}

static void
give_way(Meetings *meetings)
{
    Attendance *attendance = meetings->live;

    if (attendance->starter)
        plea_refuse(g_steal_pointer(&attendance->starter), HOB_ERROR_UNAVAILABLE,
                    _("A call or another app has taken over the sound."));
    else
        tell(attendance, "%s", _("The meeting has ended: a call or another app took the sound."));
    stop(meetings, "focus", NULL);
}

static void
on_event(const char *kind, json_t *data, gpointer self)
{
    Meetings *meetings = self;

    if (meetings->live && g_str_equal(kind, "meeting.end"))
        stop(meetings, "user", NULL);
    else if (meetings->live && g_str_equal(kind, "voice.ousted"))
        give_way(meetings);
}

static gpointer
open_meetings(const Faculties *with, Mind *mind)
{
    Meetings *meetings = g_new(Meetings, 1);

    *meetings = (Meetings){ with, lane_new("meeting") };
    meeting_tools_register(with, meetings->lane, meetings);
    return meetings;
}

static void
live(gpointer self)
{
    Meetings *meetings = self;

    meetings->listener = bus_listen(meetings->with->bus, on_event, meetings);
}

static void
close_meetings(gpointer self)
{
    Meetings *meetings = self;

    meetings->is_closed = TRUE;
    if (meetings->listener)
        bus_leave(meetings->with->bus, meetings->listener);
    while (meetings->open.head)
        sitting_abandon(((Attendance *)meetings->open.head->data)->sitting);
}

static void
free_meetings(gpointer self)
{
    g_autofree Meetings *meetings = self;

    lane_free(meetings->lane);
}

const Aspect meetings_aspect = {
    .open = open_meetings,
    .live = live,
    .close = close_meetings,
    .free = free_meetings,
};
