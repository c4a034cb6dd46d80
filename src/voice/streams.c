#include "voice/streams.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

typedef enum { REPORT_READY, REPORT_PARTIAL, REPORT_FINAL, REPORT_SOUND, REPORT_END } ReportKind;

typedef struct {
    ReportKind kind;
    gpointer content; /* Text or samples. */
    gsize count;
    GError *error;
} Report;

/* Reports on their way from an engine to a listener. It stands first in both kinds of stream. */
typedef struct {
    void (*deliver)(gpointer stream, const Report *report);
    GQueue reports;
    guint delivery;
    gboolean ended;
} Outbox;

struct Recognition {
    Outbox outbox;
    const Recogniser *recogniser;
    gpointer stream;
    const RecognitionListener *listener;
    gpointer user_data;
    gboolean ready, finished;
    guint deadline;
};

struct Speech {
    Outbox outbox;
    const Synthesiser *synthesiser;
    gpointer stream;
    const SpeechListener *listener;
    gpointer user_data;
};

static void
report_free(gpointer data)
{
    Report *report = data;

    g_free(report->content);
    g_clear_error(&report->error);
    g_free(report);
}

/* One at a time, and without touching the outbox afterwards, since the listener may free it. */
static gboolean
on_delivery(gpointer data)
{
    Outbox *outbox = data;
    Report *report = g_queue_pop_head(&outbox->reports);
    gboolean more = outbox->reports.length > 0;

    if (!more)
        outbox->delivery = 0;
    outbox->deliver(outbox, report);
    report_free(report);
    return more;
}

static void
outbox_post(Outbox *outbox, Report report)
{
    Report *copy = g_memdup2(&report, sizeof report);

    if (outbox->ended) {
        report_free(copy);
        return;
    }
    outbox->ended = report.kind == REPORT_END;
    g_queue_push_tail(&outbox->reports, copy);
    if (!outbox->delivery)
        outbox->delivery = g_idle_add_full(G_PRIORITY_DEFAULT, on_delivery, outbox, NULL);
}

static void
outbox_end(Outbox *outbox, const GError *error)
{
    outbox_post(outbox, (Report){ REPORT_END, .error = error ? g_error_copy(error) : NULL });
}

static void
outbox_clear(Outbox *outbox)
{
    g_clear_handle_id(&outbox->delivery, g_source_remove);
    g_queue_clear_full(&outbox->reports, report_free);
}

static void
deliver_recognition(gpointer stream, const Report *report)
{
    const Recognition *recognition = stream;
    const RecognitionListener *listener = recognition->listener;

    if (report->kind == REPORT_END)
        listener->ended(report->error, recognition->user_data);
    else if (report->kind != REPORT_READY)
        listener->text(report->content, report->kind == REPORT_FINAL, recognition->user_data);
    else if (listener->ready)
        listener->ready(recognition->user_data);
}

Recognition *
recognition_new(const Recogniser *recogniser, gpointer engine, const VoiceRequest *request,
                const RecognitionListener *listener, gpointer user_data)
{
    Recognition *recognition = g_new(Recognition, 1);

    *recognition = (Recognition){ { deliver_recognition }, recogniser, NULL, listener, user_data };
    recognition->stream = recogniser->start(engine, request, recognition);
    return recognition;
}

static gboolean
on_deadline(gpointer data)
{
    Recognition *recognition = data;
    g_autoptr(GError) error = NULL;

    recognition->deadline = 0;
    error_set(&error, HOB_ERROR_TIMED_OUT, "%s",
              _("The speech recogniser did not answer in time. Try again, or run `hob doctor`."));
    recognition_report_end(recognition, error);
    return G_SOURCE_REMOVE;
}

static void
await_final(Recognition *recognition)
{
    if (recognition->ready && recognition->finished && !recognition->outbox.ended &&
        !recognition->deadline)
        recognition->deadline = g_timeout_add(
            recognition->recogniser->final_wait_ms(recognition->stream), on_deadline, recognition);
}

void
recognition_report_ready(Recognition *to)
{
    if (to->ready)
        return;
    to->ready = TRUE;
    outbox_post(&to->outbox, (Report){ REPORT_READY });
    await_final(to);
}

void
recognition_report_text(Recognition *to, const char *text, gboolean final)
{
    if (!text_is_blank(text))
        outbox_post(&to->outbox, (Report){ final ? REPORT_FINAL : REPORT_PARTIAL,
                                           g_strstrip(g_utf8_make_valid(text, -1)) });
}

void
recognition_report_end(Recognition *to, const GError *error)
{
    g_clear_handle_id(&to->deadline, g_source_remove);
    outbox_end(&to->outbox, error);
}

void
recognition_feed(Recognition *recognition, const gint16 *samples, gsize count)
{
    if (count && !recognition->finished && !recognition->outbox.ended)
        recognition->recogniser->feed(recognition->stream, samples, count);
}

void
recognition_finish(Recognition *recognition)
{
    if (recognition->finished || recognition->outbox.ended)
        return;
    recognition->finished = TRUE;
    recognition->recogniser->finish(recognition->stream);
    await_final(recognition);
}

void
recognition_free(Recognition *recognition)
{
    recognition->recogniser->free(recognition->stream);
    g_clear_handle_id(&recognition->deadline, g_source_remove);
    outbox_clear(&recognition->outbox);
    g_free(recognition);
}

static void
deliver_speech(gpointer stream, const Report *report)
{
    const Speech *speech = stream;

    if (report->kind == REPORT_END)
        speech->listener->ended(report->error, speech->user_data);
    else
        speech->listener->sound(report->content, report->count, speech->user_data);
}

Speech *
speech_new(const Synthesiser *synthesiser, gpointer engine, const VoiceRequest *request,
           const char *text, const SpeechListener *listener, gpointer user_data)
{
    Speech *speech = g_new(Speech, 1);

    *speech = (Speech){ { deliver_speech }, synthesiser, NULL, listener, user_data };
    speech->stream = synthesiser->start(engine, request, text, speech);
    return speech;
}

void
speech_report_sound(Speech *to, const gint16 *samples, gsize count)
{
    if (count)
        outbox_post(&to->outbox,
                    (Report){ REPORT_SOUND, g_memdup2(samples, count * sizeof *samples), count });
}

typedef struct {
    Speech *to;
    GBytes *samples;
    GCancellable *cancel;
} Posted;

static gboolean
on_posted(gpointer data)
{
    g_autofree Posted *posted = data;
    g_autoptr(GBytes) samples = posted->samples;
    g_autoptr(GCancellable) cancel = posted->cancel;

    if (!g_cancellable_is_cancelled(cancel))
        speech_report_sound(posted->to, g_bytes_get_data(samples, NULL),
                            g_bytes_get_size(samples) / sizeof(gint16));
    return G_SOURCE_REMOVE;
}

/* At a task's priority, so that the end which the task returns cannot overtake it. */
void
speech_post_sound(Speech *to, GBytes *samples, GCancellable *cancel)
{
    Posted posted = { to, samples, g_object_ref(cancel) };

    g_idle_add_full(G_PRIORITY_DEFAULT, on_posted, g_memdup2(&posted, sizeof posted), NULL);
}

void
speech_report_end(Speech *to, const GError *error)
{
    outbox_end(&to->outbox, error);
}

void
speech_free(Speech *speech)
{
    speech->synthesiser->free(speech->stream);
    outbox_clear(&speech->outbox);
    g_free(speech);
}
