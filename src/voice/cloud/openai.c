/* /audio/transcriptions and /audio/speech, as OpenAI and many local servers have them. */
#include "base/text.h"
#include "model/http.h"
#include "voice/audio.h"
#include "voice/clips.h"
#include "voice/cloud/engines.h"
#include "voice/cloud/recital.h"
#include "voice/wav.h"

#include <glib/gi18n.h>

enum { MAX_ANSWER_BYTES = 256 << 10, WAIT_FOR_A_CLIP_MS = 30000 };

const Provider openai_provider = { N_("The speech server"), "openai_speech_url",
                                   "openai_speech_key", .key_is_optional = TRUE };

typedef struct {
    Visit *visit;
    Recognition *to;
    char *language;
    Clips *clips;
    guint pending; /* Clips that the lane has, which takes them in order. */
    gboolean is_finished;
} Transcription;

typedef struct {
    GBytes *samples;
    char *language;
} Clip;

static SoupMessage *
authorise(SoupMessage *message, const Visit *visit)
{
    http_set_bearer(soup_message_get_request_headers(message), visit->key);
    return message;
}

static SoupMessage *
compose_form(const Visit *visit, const Clip *clip)
{
    const char *model = settings_get(visit->settings, "openai_asr_model");
    g_autofree char *url = visit_address(visit, "/audio/transcriptions");
    g_autoptr(SoupMultipart) form = soup_multipart_new(SOUP_FORM_MIME_TYPE_MULTIPART);
    g_autoptr(GBytes) file =
        wav_encode(g_bytes_get_data(clip->samples, NULL),
                   g_bytes_get_size(clip->samples) / sizeof(gint16), AUDIO_RATE);

    soup_multipart_append_form_string(form, "model", model);
    if (clip->language)
        soup_multipart_append_form_string(
            form, g_str_has_prefix(model, "gpt-transcribe") ? "languages[]" : "language",
            clip->language);
    soup_multipart_append_form_file(form, "file", "speech.wav", "audio/wav", file);
    return authorise(soup_message_new_from_multipart(url, form), visit);
}

static gpointer
transcribe(Visit *visit, gpointer clip, GError **error)
{
    g_autoptr(SoupMessage) message = compose_form(visit, clip);
    g_autoptr(GInputStream) body = visit_send(visit, message, error);

    if (!body)
        return NULL;

    g_autofree char *json = http_read_text(body, MAX_ANSWER_BYTES, visit->cancel, error);
    if (!json) {
        http_explain_failure(message, error);
        return NULL;
    }

    g_autoptr(json_t) answer = json_loads(json, 0, NULL);
    if (json_get_string(answer, "text"))
        return clips_clean_text(json_get_string(answer, "text"));
    visit_misunderstood(visit, error);
    return NULL;
}

static void
on_transcribed(gpointer text, const GError *error, gpointer data)
{
    Transcription *transcription = data;

    transcription->pending--;
    if (text)
        recognition_report_text(transcription->to, text, TRUE);
    else
        g_cancellable_cancel(transcription->visit->cancel);
    if (error || (transcription->is_finished && transcription->pending == 0))
        recognition_report_end(transcription->to, error);
}

static void
clip_free(gpointer data)
{
    g_autofree Clip *clip = data;

    g_bytes_unref(clip->samples);
    g_free(clip->language);
}

static void
send_clips(Transcription *transcription)
{
    static const VisitStep transcribing = { transcribe, on_transcribed, clip_free, g_free };

    for (GBytes *samples; (samples = clips_take(transcription->clips)); transcription->pending++) {
        Clip clip = { samples, g_strdup(transcription->language) };

        visit_run(transcription->visit, &transcribing, g_memdup2(&clip, sizeof clip),
                  transcription);
    }
}

static gpointer
start_transcription(gpointer cloud, const VoiceRequest *request, Recognition *to)
{
    Transcription transcription = { visit_new(cloud, &openai_provider, request->settings, NULL), to,
                                    g_strdup(request->language), clips_new() };

    recognition_report_ready(to);
    return g_memdup2(&transcription, sizeof transcription);
}

static void
feed(gpointer stream, const gint16 *samples, gsize count)
{
    Transcription *transcription = stream;

    clips_feed(transcription->clips, samples, count);
    send_clips(transcription);
}

static void
finish(gpointer stream)
{
    Transcription *transcription = stream;

    transcription->is_finished = TRUE;
    clips_finish(transcription->clips);
    send_clips(transcription);
    if (transcription->pending == 0)
        recognition_report_end(transcription->to, NULL);
}

static guint
final_wait_ms(gpointer stream)
{
    const Transcription *transcription = stream;

    return transcription->pending * WAIT_FOR_A_CLIP_MS;
}

static void
free_transcription(gpointer stream)
{
    g_autofree Transcription *transcription = stream;

    visit_end(transcription->visit);
    g_free(transcription->language);
    clips_free(transcription->clips);
}

static json_t *
compose_speech(const Visit *visit, const char *text, const char *speaker, SoupMessage **message)
{
    g_autofree char *url = visit_address(visit, "/audio/speech");

    *message = authorise(soup_message_new("POST", url), visit);
    return json_pack("{ss ss ss ss}", "model", settings_get(visit->settings, "openai_tts_model"),
                     "voice", speaker, "input", text, "response_format", "pcm");
}

/* Bare samples have no agreed type, but a page or an MP3 would play as a loud noise. */
static gboolean
may_be_samples(SoupMessage *message)
{
    const char *type =
        soup_message_headers_get_content_type(soup_message_get_response_headers(message), NULL);

    return !TEXT_MENTIONS(type ?: "", "text/", "json", "mpeg", "mp3", "ogg", "opus", "flac", "aac");
}

static gboolean
read_speech(Recital *recital, const Visit *visit, SoupMessage *message, GInputStream *body,
            GError **error)
{
    guint8 bytes[16384];
    gssize length;

    if (!may_be_samples(message))
        return visit_misunderstood(visit, error);
    while ((length = g_input_stream_read(body, bytes, sizeof bytes, visit->cancel, error)) > 0) {
        if (!recital_add(recital, bytes, (gsize)length, error))
            return FALSE;
    }
    if (length < 0)
        http_explain_failure(message, error);
    return length == 0;
}

static gpointer
start_speech(gpointer cloud, const VoiceRequest *request, const char *text, Speech *to)
{
    static const RecitalApi api = { &openai_provider, CAST_OPENAI, compose_speech, read_speech };

    return recital_start(cloud, &api, request, text, to);
}

const VoiceEngine openai_engine = {
    "openai",
    cloud_open,
    cloud_free,
    &(const Recogniser){ start_transcription, feed, finish, final_wait_ms, free_transcription },
    &(const Synthesiser){ start_speech, recital_free, voicing_rate },
};
