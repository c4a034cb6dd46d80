/* Android's voices make the sound and Hob plays it, as any engine's, so it knows its own echo. */
#include "voice/android/speaking.h"

#include "base/error.h"
#include "base/framework.h"
#include "voice/android/pcm.h"

#include <glib/gi18n.h>

enum { RATE = 24000, PATIENCE_MS = 60000 };

/* The voice is the one chosen in Android's settings, so the looks differ only in these. */
static const struct {
    const char *look;
    double pace, pitch;
} looks[] = {
    { "hob", 1.0, 1.0 },     { "ember", 1.1, 1.1 },  { "moss", 0.92, 0.9 },
    { "pebble", 1.0, 0.78 }, { "wisp", 0.97, 1.24 }, { "magpie", 1.15, 1.16 },
};

/* Counted: the call holds it too. */
typedef struct {
    Speech *to; /* NULL once it is freed. */
    gint64 id;
    gulong listener;
    GCancellable *cancel;
    GByteArray *bytes;
    Resampler resampler;
} Utterance;

static void
fail(const Utterance *utterance, const GError *cause)
{
    g_autoptr(GError) error = NULL;

    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
        error_set(&error, HOB_ERROR_UNAVAILABLE, "%s",
                  _("Android has no voice for this language. Install one under “Text-to-speech” in "
                    "its settings, or choose a cloud engine."));
    else
        error_set(&error, HOB_ERROR_FAILED, _("Android's voice has failed. %s"),
                  cause ? cause->message : _("Its sound is in an unknown format."));
    speech_report_end(utterance->to, error);
}

static void
on_event(const char *kind, json_t *data, gpointer self)
{
    Utterance *utterance = self;

    if (!g_str_equal(kind, "speech.sound") || json_get_int(data, "id", 0) != utterance->id)
        return;
    pcm_take(utterance->bytes, data);

    g_autoptr(GArray) sound = resampler_run(&utterance->resampler, data, utterance->bytes);
    if (sound)
        speech_report_sound(utterance->to, (const gint16 *)sound->data, sound->len);
    else
        fail(utterance, NULL);
}

static void
on_spoken(GObject *source, GAsyncResult *pending, gpointer data)
{
    Utterance *utterance = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) result = framework_call_finish(pending, &error);

    if (utterance->to && result)
        speech_report_end(utterance->to, NULL);
    else if (utterance->to)
        fail(utterance, error);
    g_rc_box_release(utterance);
}

static gpointer
start(gpointer engine, const VoiceRequest *request, const char *text, Speech *to)
{
    static gint64 last_id;
    Utterance *utterance = g_rc_box_new(Utterance);
    gsize look = G_N_ELEMENTS(looks) - 1;

    while (look > 0 && !g_str_equal(looks[look].look, request->look))
        look--;
    *utterance = (Utterance){ to,
                              ++last_id,
                              bus_listen(framework_bus(), on_event, utterance),
                              g_cancellable_new(),
                              g_byte_array_new(),
                              { RATE } };
    framework_call_async("speech.speak",
                         json_pack("{sI ss ss sf sf}", "id", (json_int_t)utterance->id, "text",
                                   text, "language", request->language, "pace", looks[look].pace,
                                   "pitch", looks[look].pitch),
                         PATIENCE_MS, utterance->cancel, on_spoken, g_rc_box_acquire(utterance));
    return utterance;
}

static void
utterance_free(gpointer data)
{
    Utterance *utterance = data;

    utterance->to = NULL;
    bus_leave(framework_bus(), utterance->listener);
    g_cancellable_cancel(utterance->cancel);
    g_object_unref(utterance->cancel);
    g_byte_array_unref(utterance->bytes);
    g_rc_box_release(utterance);
}

static guint
rate(const Settings *settings)
{
    return RATE;
}

static void
prepare(gpointer engine, const VoiceRequest *request)
{
    framework_call_async("speech.voice", json_pack("{ss}", "language", request->language),
                         PATIENCE_MS, NULL, NULL, NULL);
}

const Synthesiser android_synthesiser = { start, utterance_free, rate, prepare };
