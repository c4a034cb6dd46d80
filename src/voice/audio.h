/* The device's sound, in and out. All of it is for the main thread, and no callback comes from
 * inside the call that set it up. A callback may close its own stream, or any other. */
#pragma once

#include "base/bus.h"

/* Whatever Hob hears is 16-bit mono at this rate. A frame is 20 ms. */
enum { AUDIO_RATE = 16000, AUDIO_FRAME = 320 };

typedef struct Audio Audio;
typedef struct Capture Capture;
typedef struct Playback Playback;

typedef enum { AUDIO_MICROPHONE, AUDIO_SPEAKERS } AudioSource;

/* What a microphone is open for: to wait for the wake phrase, for a conversation, or to record. */
typedef enum { CAPTURE_TO_WAKE, CAPTURE_TO_TALK, CAPTURE_TO_RECORD } CaptureIntent;

typedef struct {
    /* AUDIO_FRAME samples. */
    void (*frame)(const gint16 *samples, gpointer user_data);
    /* The device or the sound server is gone, or was never there; or with NULL, it is back. The
     * capture stays open meanwhile. May itself be NULL. */
    void (*trouble)(const GError *error, gpointer user_data);
} CaptureListener;

/* Once: after playback_drain() when the last sample has been heard, or at any time with an error.
 * The playback must still be closed. */
typedef void (*PlaybackEnded)(const GError *error, gpointer user_data);

typedef void (*CallChanged)(gboolean in_call, gpointer user_data);

/* What a platform provides. Each member serves the function of the same name below. */
typedef struct {
    gpointer (*open)(CallChanged changed, gpointer user_data);
    void (*free)(gpointer self);
    gpointer (*capture_open)(gpointer self, AudioSource source, const CaptureListener *listener,
                             gpointer user_data);
    void (*capture_close)(gpointer capture);
    gpointer (*playback_open)(gpointer self, guint rate, PlaybackEnded ended, gpointer user_data);
    void (*playback_write)(gpointer playback, const gint16 *samples, gsize count);
    guint64 (*playback_position)(gpointer playback);
    void (*playback_drain)(gpointer playback);
    void (*playback_close)(gpointer playback);

    /* These may be NULL. They are for a system whose apps take turns at the sound. `lost` gets the
     * `user_data` of `open` when another takes Hob's turn, which is a "voice.ousted" on the bus. */
    void (*capture_intend)(gpointer capture, CaptureIntent intent);
    void (*watch_focus)(gpointer self, GHookFunc lost);
} AudioDriver;

typedef const AudioDriver *(*AudioDriverLoad)(GError **error);

/* PulseAudio's, and so PipeWire's. It never starts a sound server. */
const AudioDriver *audio_load_pulse(GError **error);

/* The driver is loaded for the first stream. Close every stream before freeing. */
Audio *audio_new(Bus *bus, AudioDriverLoad load);
void audio_free(Audio *audio);

/* Whether another app is in a call. It is known before a stream's first sound, while any is open,
 * and until that call ends. Each change is a "voice.call" {active} on the bus. */
gboolean audio_in_call(const Audio *audio);

/* From the default device, following it when it changes. For the microphone, use microphone.h.
 * The listener must outlive the capture. Fails only if the driver cannot be loaded. */
Capture *capture_open(Audio *audio, AudioSource source, const CaptureListener *listener,
                      gpointer user_data, GError **error);
void capture_close(Capture *capture);

/* A microphone need not start before it is told. It may be told again at any time. */
void capture_intend(Capture *capture, CaptureIntent intent);

/* 16-bit mono. Opening it ahead of the first sound saves the time that connecting takes. */
Playback *playback_open(Audio *audio, guint rate, PlaybackEnded ended, gpointer user_data,
                        GError **error);

/* Queues any amount. If the queue runs dry, there is silence until the next write. */
void playback_write(Playback *playback, const gint16 *samples, gsize count);

/* How many of the written samples have left the speakers. It never goes back. */
guint64 playback_position(Playback *playback);

/* Nothing more will be written. */
void playback_drain(Playback *playback);

/* Silences it at once. */
void playback_close(Playback *playback);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Audio, audio_free)
