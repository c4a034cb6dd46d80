#include "mind/meetings/sitting.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/json-members.h"
#include "mind/meetings/transcripts.h"
#include "voice/meeting/tape.h"

#include <glib/gi18n.h>

enum { CONNECTING_S = 10, FAILURES_WORTH_TELLING = 3 };

/* It is held until `over`, and by each call on the store. */
struct Sitting {
    const Faculties *with;
    const SittingListener *listener; /* NULL once it is over. */
    gpointer user_data;
    Recorder *recorder;
    Tape *tape;

    json_t *meeting;
    json_t *unsaved; /* Rows by index, each until it is known to be on disk. */
    const char *stopped_by;
    guint connecting; /* Until it is being added to the store. */
    gboolean has_told_of_engine, has_told_of_store;
};

typedef struct {
    Sitting *sitting;
    json_t *rows;
    gboolean is_last;
} Saving;

static gboolean
has_begun(const Sitting *sitting)
{
    return json_object_get(sitting->meeting, "id") != NULL;
}

static void
sitting_clear(gpointer data)
{
    Sitting *sitting = data;

    json_decref(sitting->meeting);
    json_decref(sitting->unsaved);
}

static void
sitting_release(Sitting *sitting)
{
    g_rc_box_release_full(sitting, sitting_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sitting, sitting_release)

static void
end(Sitting *sitting, json_t *meeting, const GError *error)
{
    const SittingListener *listener = g_steal_pointer(&sitting->listener);

    if (!listener)
        return;
    g_clear_handle_id(&sitting->connecting, g_source_remove);
    g_clear_pointer(&sitting->tape, tape_close);
    g_clear_pointer(&sitting->recorder, recorder_free);
    listener->over(sitting, meeting, error, sitting->user_data);
    sitting_release(sitting);
}

/* Nobody is at a terminal during a meeting, and Hob may not speak. */
static void
tell(const Sitting *sitting, const char *sentence, const GError *error)
{
    g_autofree char *text = g_strdup_printf("%s %s", sentence, error->message);

    bus_emit(sitting->with->bus, "tell", json_pack("{so}", "text", json_text(text)));
}

static void
forget_saved(Sitting *sitting, json_t *rows)
{
    const char *index;
    json_t *row;

    json_object_foreach(rows, index, row) {
        if (json_object_get(sitting->unsaved, index) == row)
            json_object_del(sitting->unsaved, index);
    }
}

static void
on_saved(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree Saving *saving = data;
    g_autoptr(Sitting) sitting = saving->sitting;
    g_autoptr(json_t) rows = saving->rows;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) meeting = store_run_finish(result, &error);

    if (saving->is_last)
        end(sitting, meeting, error);
    else if (meeting)
        forget_saved(sitting, rows);
    else if (!sitting->has_told_of_store)
        tell(sitting, _("The transcript cannot be saved just now, and Hob keeps trying."), error);
    sitting->has_told_of_store = error != NULL;
}

static void
save(Sitting *sitting)
{
    Saving saving = { g_rc_box_acquire(sitting), json_copy(sitting->unsaved),
                      json_get_string(sitting->meeting, "stopped_by") != NULL };

    if (!sitting->stopped_by)
        json_set_int(sitting->meeting, "ended_at", clock_now_ms());
    store_run(sitting->with->store, transcripts_write,
              json_pack("{so so}", "meeting", json_deep_copy(sitting->meeting), "stretches",
                        json_deep_copy(sitting->unsaved)),
              on_saved, g_memdup2(&saving, sizeof saving));
}

static void
on_stretch(const Stretch *stretch, gpointer data)
{
    Sitting *sitting = data;
    g_autofree char *index = g_strdup_printf("%u", stretch->index);
    g_autoptr(json_t) row = transcripts_row(stretch);

    json_object_set_new(sitting->unsaved, index, scrubber_clean_json(sitting->with->scrubber, row));
    if (stretch->kind != STRETCH_DRAFT && *stretch->text) {
        json_add_int(sitting->meeting, "segments", 1);
        json_add_int(sitting->meeting, "chars", g_utf8_strlen(stretch->text, -1));
    }
    if (stretch->kind == STRETCH_SETTLED && *stretch->text)
        sitting->has_told_of_engine = FALSE;
    if (!has_begun(sitting))
        return;
    bus_emit(sitting->with->bus, "meeting.text",
             json_pack("{sO so}", "id", json_object_get(sitting->meeting, "id"), "stretch",
                       json_deep_copy(json_object_get(sitting->unsaved, index))));
    save(sitting);
}

static void
on_added(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(Sitting) sitting = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) added = store_run_finish(result, &error);

    if (!added) {
        end(sitting, NULL, error);
    } else if (sitting->listener) {
        json_object_update(sitting->meeting, added);
        sitting->listener->begun(sitting, sitting->user_data);
        if (sitting->stopped_by)
            recorder_finish(sitting->recorder);
    }
}

static void
on_connected(gpointer data)
{
    Sitting *sitting = data;

    if (!sitting->connecting)
        return;
    g_clear_handle_id(&sitting->connecting, g_source_remove);
    store_run(sitting->with->store, transcripts_add, json_deep_copy(sitting->meeting), on_added,
              g_rc_box_acquire(sitting));
}

/* An engine may take minutes to fetch, and the sound is kept for it meanwhile. */
static gboolean
on_slow_connection(gpointer data)
{
    Sitting *sitting = data;
    g_autoptr(GError) error = NULL;

    if (recorder_backlog_ms(sitting->recorder) > 0) {
        on_connected(sitting);
    } else {
        error_set(&error, HOB_ERROR_UNAVAILABLE, "%s",
                  _("No sound comes from the microphone. Run “hob doctor”."));
        end(sitting, NULL, error);
    }
    return G_SOURCE_REMOVE;
}

static void
on_failed(const GError *error, guint times, gpointer data)
{
    Sitting *sitting = data;

    if (sitting->connecting) {
        end(sitting, NULL, error);
    } else if (times >= FAILURES_WORTH_TELLING && !sitting->has_told_of_engine) {
        sitting->has_told_of_engine = TRUE;
        tell(sitting,
             _("The meeting is not being transcribed. Hob keeps its sound, and tries again."),
             error);
    }
}

static void
on_trouble(const GError *error, gpointer data)
{
    Sitting *sitting = data;

    if (sitting->connecting)
        end(sitting, NULL, error);
    else
        tell(sitting, _("The meeting's recording has a gap."), error);
}

static void
on_recognised(gpointer data)
{
    Sitting *sitting = data;

    json_set_string(sitting->meeting, "stopped_by", sitting->stopped_by);
    save(sitting);
}

Sitting *
sitting_open(const Faculties *with, const json_t *wanted, const SittingListener *listener,
             gpointer user_data, GError **error)
{
    static const RecorderListener recording = { on_stretch, on_connected, on_failed,
                                                on_recognised };
    g_autoptr(Settings) settings = settings_load();
    g_autoptr(Sitting) sitting = g_rc_box_new0(Sitting);
    json_int_t now = clock_now_ms();

    if (!settings_check(settings, error))
        return NULL;
    *sitting = (Sitting){ with, listener, user_data, .unsaved = json_object() };
    sitting->meeting = json_pack("{ss sI sI sb si si}", "title", json_get_text(wanted, "title"),
                                 "started_at", now, "ended_at", now, "speakers",
                                 json_get_bool(wanted, "speakers"), "segments", 0, "chars", 0);
    sitting->recorder = recorder_new(with->voice, settings, &recording, sitting);
    sitting->tape = tape_open(with->voice, sitting->recorder, json_get_bool(wanted, "speakers"),
                              on_trouble, sitting, error);
    if (!sitting->tape) {
        recorder_free(sitting->recorder);
        return NULL;
    }
    sitting->connecting = g_timeout_add_seconds(CONNECTING_S, on_slow_connection, sitting);
    return g_steal_pointer(&sitting);
}

json_t *
sitting_describe(const Sitting *sitting)
{
    json_t *meeting = json_deep_copy(sitting->meeting);

    json_set_int(meeting, "behind_ms",
                 sitting->recorder ? recorder_backlog_ms(sitting->recorder) : 0);
    return meeting;
}

static void
stop_recording(Sitting *sitting, const char *stopped_by)
{
    g_clear_pointer(&sitting->tape, tape_close);
    json_set_int(sitting->meeting, "ended_at", clock_now_ms());
    sitting->stopped_by = stopped_by;
}

static void
call_off(Sitting *sitting)
{
    g_autoptr(GError) error = g_error_new_literal(HOB_ERROR, HOB_ERROR_STOPPED, _("Stopped."));

    end(sitting, NULL, error);
}

void
sitting_stop(Sitting *sitting, const char *stopped_by)
{
    if (sitting->connecting) {
        call_off(sitting);
        return;
    }
    stop_recording(sitting, stopped_by);
    if (has_begun(sitting))
        recorder_finish(sitting->recorder);
}

void
sitting_abandon(Sitting *sitting)
{
    if (has_begun(sitting) && !json_get_string(sitting->meeting, "stopped_by")) {
        if (!sitting->stopped_by)
            stop_recording(sitting, "shutdown");
        recorder_abandon(sitting->recorder);
        on_recognised(sitting);
    }
    call_off(sitting);
}
