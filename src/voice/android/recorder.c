#include "base/error.h"
#include "base/framework.h"
#include "voice/android/driver.h"
#include "voice/android/pcm.h"

#include <glib/gi18n.h>

enum { FRAME_BYTES = AUDIO_FRAME * sizeof(gint16), PERMISSION_PATIENCE_MS = 60000 };

/* Android ends a child process that works much in the background, so sound that nobody waits for
 * comes in batches. A phrase is taught with the sound in which it will be looked for. */
static const struct {
    Focus focus;
    int frames;
    gboolean cancels_echo;
} intents[] = {
    [CAPTURE_TO_WAKE] = { FOCUS_NONE, 5 },
    [CAPTURE_TO_TALK] = { FOCUS_DUCK, 1, TRUE },
    [CAPTURE_TO_RECORD] = { FOCUS_EXCLUSIVE, 5 },
};

/* Counted, since a listener may close it between two frames of a batch. */
typedef struct {
    Stream stream;
    const CaptureListener *listener; /* NULL once it is closed. */
    gpointer user_data;
    CaptureIntent intent;
    gboolean has_begun, is_asking, is_troubled;
} Recorder;

static void
report(Recorder *recorder, const char *trouble)
{
    g_autoptr(GError) error =
        trouble ? g_error_new_literal(HOB_ERROR, HOB_ERROR_UNAVAILABLE, trouble) : NULL;
    gboolean is_news = trouble || recorder->is_troubled;

    recorder->is_troubled = trouble != NULL;
    if (is_news && recorder->listener && recorder->listener->trouble)
        recorder->listener->trouble(error, recorder->user_data);
}

static void
record(const Recorder *recorder)
{
    framework_tell("audio.record",
                   json_pack("{sI si sb}", "id", (json_int_t)recorder->stream.id, "frames",
                             intents[recorder->intent].frames, "cancels_echo",
                             intents[recorder->intent].cancels_echo));
}

static const char *
word_denial(void)
{
    return _("Hob may not use the microphone. Allow it in Android's settings for the app.");
}

static void
on_asked(GObject *source, GAsyncResult *pending, gpointer data)
{
    Recorder *recorder = data;
    g_autoptr(json_t) granted = framework_call_finish(pending, NULL);

    recorder->is_asking = FALSE;
    if (granted && recorder->listener)
        record(recorder);
    else
        report(recorder, word_denial());
    g_rc_box_release(recorder);
}

/* Only for somebody who has just asked to be heard, and never out of the blue. */
static void
ask_permission(Recorder *recorder)
{
    if (recorder->is_asking)
        return;
    recorder->is_asking = TRUE;
    framework_call_async("audio.permit", NULL, PERMISSION_PATIENCE_MS, NULL, on_asked,
                         g_rc_box_acquire(recorder));
}

static void
take_trouble(Recorder *recorder, const char *why)
{
    gboolean is_denied = g_str_equal(why, "denied");

    if (is_denied && recorder->intent != CAPTURE_TO_WAKE)
        ask_permission(recorder);
    else if (is_denied)
        report(recorder, word_denial());
    else if (g_str_equal(why, "silenced"))
        report(recorder, _("Android keeps the microphone from Hob. A call or another app may have "
                           "it, or it is switched off. If not, open Hob's app once."));
    else
        report(recorder, _("Android cannot open the microphone. Hob keeps trying."));
}

static void
take_frames(Recorder *recorder, const json_t *event)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();

    pcm_take(bytes, event);
    g_rc_box_acquire(recorder);
    report(recorder, NULL);
    for (guint at = 0; recorder->listener && at + FRAME_BYTES <= bytes->len; at += FRAME_BYTES)
        recorder->listener->frame((const gint16 *)(bytes->data + at), recorder->user_data);
    g_rc_box_release(recorder);
}

static void
hear(Stream *stream, const char *kind, const json_t *data)
{
    if (g_str_equal(kind, "audio.frames"))
        take_frames((Recorder *)stream, data);
    else if (g_str_equal(kind, "audio.trouble"))
        take_trouble((Recorder *)stream, json_get_text(data, "why"));
}

static void
refuse_speakers(gpointer recorder)
{
    report(recorder, _("Android does not let Hob record what other apps play."));
    g_rc_box_release(recorder);
}

gpointer
recorder_android_open(gpointer driver, AudioSource source, const CaptureListener *listener,
                      gpointer user_data)
{
    Recorder *recorder = g_rc_box_new(Recorder);

    *recorder = (Recorder){ { hear }, listener, user_data };
    stream_join(&recorder->stream, driver);
    if (source == AUDIO_SPEAKERS)
        g_timeout_add_once(0, refuse_speakers, g_rc_box_acquire(recorder));
    return recorder;
}

void
recorder_android_intend(gpointer capture, CaptureIntent intent)
{
    Recorder *recorder = capture;

    if (recorder->has_begun && recorder->intent == intent)
        return;
    recorder->has_begun = TRUE;
    recorder->intent = intent;
    stream_want(&recorder->stream, intents[intent].focus);
    record(recorder);
}

void
recorder_android_close(gpointer capture)
{
    Recorder *recorder = capture;

    if (recorder->has_begun)
        stream_tell(&recorder->stream, "audio.release");
    recorder->listener = NULL;
    stream_leave(&recorder->stream);
    g_rc_box_release(recorder);
}
