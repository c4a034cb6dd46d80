/* A room in which time is counted in samples: a sound driver whose speakers may reach its
 * microphone, and an engine that recognises what it is told to. */
#pragma once

#include "base/error.h"
#include "sounds.h"
#include "voice/voice.h"

enum { ECHO_DELAY = 200 * PER_MS, MS_PER_LETTER = 60 };

static struct {
    CallChanged call_changed;
    const CaptureListener *microphone;
    PlaybackEnded ended;
    gpointer call_data, microphone_data, playback_data;
    GArray *air; /* What the microphone is yet to hear. */
    GArray *queued;
    guint position;
    gboolean is_draining, echoes, voice_fails;

    const char *transcript;
    guint recognitions;
    GString *synthesised;
    const char *prepared; /* The look whose voice was last got ready. */
} room;

static gpointer
driver_open(CallChanged changed, gpointer user_data)
{
    room.call_changed = changed;
    room.call_data = user_data;
    return &room;
}

static void
do_nothing(gpointer unused)
{
}

static gpointer
microphone_open(gpointer self, AudioSource source, const CaptureListener *listener, gpointer data)
{
    room.microphone = listener;
    room.microphone_data = data;
    return &room;
}

static void
microphone_close(gpointer capture)
{
    room.microphone = NULL;
}

static gpointer
speakers_open(gpointer self, guint rate, PlaybackEnded ended, gpointer user_data)
{
    g_assert_null(room.queued);
    room.ended = ended;
    room.playback_data = user_data;
    return room.queued = track_new(0);
}

static void
speakers_write(gpointer playback, const gint16 *samples, gsize count)
{
    g_assert_false(room.is_draining);
    g_array_append_vals(playback, samples, (guint)count);
}

static guint64
speakers_position(gpointer playback)
{
    return room.position;
}

static void
speakers_drain(gpointer playback)
{
    room.is_draining = TRUE;
}

static void
speakers_close(gpointer playback)
{
    g_clear_pointer(&room.queued, g_array_unref);
    room.position = room.is_draining = 0;
}

static const AudioDriver *
load_room(GError **error)
{
    static const AudioDriver driver = { driver_open,       do_nothing,     microphone_open,
                                        microphone_close,  speakers_open,  speakers_write,
                                        speakers_position, speakers_drain, speakers_close };
    return &driver;
}

static gpointer
engine_open(Bus *bus, Scrubber *scrubber)
{
    return &room;
}

static gpointer
recogniser_start(gpointer engine, const VoiceRequest *request, Recognition *to)
{
    room.recognitions++;
    return to;
}

static void
recogniser_feed(gpointer stream, const gint16 *samples, gsize count)
{
}

static void
recogniser_finish(gpointer stream)
{
    recognition_report_text(stream, room.transcript, TRUE);
    recognition_report_end(stream, NULL);
}

static gpointer
synthesiser_start(gpointer engine, const VoiceRequest *request, const char *text, Speech *to)
{
    guint ms = MS_PER_LETTER * (guint)strlen(text);
    g_autoptr(GArray) sound = track_new(ms);
    g_autoptr(GError) error = NULL;

    add_speech(sound, 0, ms, 110, 5000);
    if (room.voice_fails) {
        error_set(&error, HOB_ERROR_FAILED, "The voice broke.");
    } else {
        g_string_append_printf(room.synthesised, "%s|", text);
        speech_report_sound(to, (const gint16 *)sound->data, sound->len);
    }
    speech_report_end(to, error);
    return to;
}

static guint
synthesiser_rate(const Settings *settings)
{
    return AUDIO_RATE;
}

static void
synthesiser_prepare(gpointer engine, const VoiceRequest *request)
{
    room.prepared = g_intern_string(request->look);
}

static Voice *
room_open(Bus *bus)
{
    static const Recogniser recogniser = { recogniser_start, recogniser_feed, recogniser_finish,
                                           .free = do_nothing };
    static const Synthesiser synthesiser = { synthesiser_start, do_nothing, synthesiser_rate,
                                             synthesiser_prepare };
    static const VoiceEngine engine = { "local", engine_open, do_nothing, &recogniser,
                                        &synthesiser };

    memset(&room, 0, sizeof room);
    room.air = track_new(10000);
    room.synthesised = g_string_new(NULL);
    room.transcript = "Thank you.";
    return voice_new(bus, NULL, load_room, (const VoiceEngine *[]){ &engine, NULL });
}

static void
room_close(Voice *voice)
{
    voice_free(voice);
    g_array_unref(room.air);
    g_string_free(room.synthesised, TRUE);
}

static void
room_pass(guint ms)
{
    for (guint frames = ms * PER_MS / AUDIO_FRAME; frames > 0; frames--) {
        while (g_main_context_iteration(NULL, FALSE))
            continue;
        for (guint i = 0; room.queued && room.position < room.queued->len && i < AUDIO_FRAME; i++)
            track_add(room.air, ECHO_DELAY + i,
                      room.echoes * g_array_index(room.queued, gint16, room.position++));
        if (room.is_draining && room.queued && room.position == room.queued->len)
            room.ended(NULL, room.playback_data);
        if (room.microphone)
            room.microphone->frame((const gint16 *)room.air->data, room.microphone_data);
        g_array_remove_range(room.air, 0, AUDIO_FRAME);
        g_array_set_size(room.air, room.air->len + AUDIO_FRAME);
    }
    while (g_main_context_iteration(NULL, FALSE))
        continue;
}

/* Returns once the pause after it has been long enough. */
static void
room_say(const char *words)
{
    room.transcript = words;
    add_speech(room.air, 0, 600, 230, 5000);
    room_pass(1400);
}
