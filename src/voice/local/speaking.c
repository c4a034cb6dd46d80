/* Speech by Piper, and by espeak-ng for as long as Piper's voice cannot be had. */
#include "base/clock.h"
#include "base/error.h"
#include "voice/local/parts.h"
#include "voice/local/speaker/protocol.h"

#include <glib/gi18n.h>

enum { RETRY_MS = 5 * 60 * 1000 };

typedef enum { FETCH_NOT, FETCH_FIRST, FETCH_AGAIN } Fetch;

typedef struct {
    Local *local;
    GCancellable *cancel;
    guint idle_seconds;
} Speaking;

typedef struct {
    Local *local;
    Speech *to; /* NULL to only get ready. It is gone once the task is cancelled. */
    Timbre timbre;
    char *text;
    Fetch fetch;
} Job;

static void
job_free(gpointer data)
{
    g_free(((Job *)data)->text);
    g_free(data);
}

static void
hand_over(GBytes *samples, gpointer task)
{
    const Job *job = g_task_get_task_data(task);

    speech_post_sound(job->to, samples, g_task_get_cancellable(task));
}

/* Only the first failure is told, lest someone who is offline hear of it all day. */
static void
fetch_or_explain(const Job *job, GCancellable *cancel)
{
    g_autoptr(GError) error = NULL;

    if (!timbre_fetch(job->timbre.piper, job->local->bus, cancel, &error) &&
        !error_is_cancelled(error) && job->fetch == FETCH_FIRST)
        bus_notice(job->local->bus, _("Hob speaks with espeak-ng for now. %s"), error->message);
}

static void
fetch(GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
    fetch_or_explain(data, cancel);
    g_task_return_boolean(task, TRUE);
}

static void
speak(GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
    Job *job = data;
    GError *error = NULL;

    if (job->fetch)
        fetch_or_explain(job, cancel);
    if (job->timbre.piper && !timbre_is_fetched(job->timbre.piper))
        job->timbre.piper = NULL;
    if (voice_box_say(job->local->box, &job->timbre, job->text ? job->text : "",
                      job->to ? hand_over : NULL, task, cancel, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void
on_spoken(GObject *source, GAsyncResult *result, gpointer unused)
{
    const Job *job = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;

    g_task_propagate_boolean(G_TASK(result), &error);
    if (job->to && !error_is_cancelled(error))
        speech_report_end(job->to, error);
}

static void
run(Lane *lane, GTaskThreadFunc work, Job job, GCancellable *cancel)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancel, on_spoken, NULL);

    g_task_set_task_data(task, g_memdup2(&job, sizeof job), job_free);
    lane_run(lane, task, work);
}

static Timbre
choose_piper(const VoiceRequest *request)
{
    return timbre_choose(request->settings, request->look, request->language);
}

static Timbre
choose_espeak(const VoiceRequest *request)
{
    Timbre timbre = choose_piper(request);

    timbre.piper = NULL;
    return timbre;
}

/* A voice that cannot be had is not tried for every sentence. To fetch one that has come costs
 * nothing. */
static Fetch
ask_for(Local *local, const Timbre *timbre)
{
    if (!timbre->piper)
        return FETCH_NOT;

    const gint64 now = clock_now_ms(), *last = g_hash_table_lookup(local->asked, timbre->piper);
    Fetch how = !last ? FETCH_FIRST : ABS(now - *last) >= RETRY_MS ? FETCH_AGAIN : FETCH_NOT;

    if (how)
        g_hash_table_insert(local->asked, g_strdup(timbre->piper), g_memdup2(&now, sizeof now));
    return how;
}

static void
send_for(Local *local, Timbre timbre)
{
    const Job job = { local, NULL, timbre, .fetch = ask_for(local, &timbre) };

    if (job.fetch)
        run(local->errands, fetch, job, local->closing);
}

static gpointer
start(Local *local, const VoiceRequest *request, Timbre timbre, const char *text, Speech *to)
{
    const Speaking speaking = { local, g_cancellable_new(),
                                settings_get_number(request->settings, "voice_idle_seconds") };
    const Job job = { local, to, timbre, g_strdup(text),
                      request->patient ? ask_for(local, &timbre) : FETCH_NOT };

    /* A conversation is prepared in one language, and may turn to the other. */
    if (g_hash_table_size(local->asked) > 0)
        send_for(local, timbre);
    workshop_enter(local->mouth);
    run(workshop_lane(local->mouth), speak, job, speaking.cancel);
    return g_memdup2(&speaking, sizeof speaking);
}

static gpointer
start_piper(gpointer engine, const VoiceRequest *request, const char *text, Speech *to)
{
    return start(engine, request, choose_piper(request), text, to);
}

static gpointer
start_espeak(gpointer engine, const VoiceRequest *request, const char *text, Speech *to)
{
    return start(engine, request, choose_espeak(request), text, to);
}

static void
speaking_free(gpointer stream)
{
    Speaking *speaking = stream;

    g_cancellable_cancel(speaking->cancel);
    workshop_leave(speaking->local->mouth, speaking->idle_seconds);
    g_object_unref(speaking->cancel);
    g_free(speaking);
}

static void
prepare(Local *local, const VoiceRequest *request, Timbre timbre)
{
    const Job job = { local, NULL, timbre };

    send_for(local, timbre);
    workshop_enter(local->mouth);
    run(workshop_lane(local->mouth), speak, job, local->closing);
    workshop_leave(local->mouth, settings_get_number(request->settings, "voice_idle_seconds"));
}

static void
prepare_piper(gpointer engine, const VoiceRequest *request)
{
    prepare(engine, request, choose_piper(request));
}

static void
prepare_espeak(gpointer engine, const VoiceRequest *request)
{
    prepare(engine, request, choose_espeak(request));
}

static guint
rate(const Settings *settings)
{
    return SPEAKER_RATE;
}

const Synthesiser piper_synthesiser = { start_piper, speaking_free, rate, prepare_piper };
const Synthesiser espeak_synthesiser = { start_espeak, speaking_free, rate, prepare_espeak };
