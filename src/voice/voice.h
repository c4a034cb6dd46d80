/* Hob's ears and voice: the audio, the microphone, and the engines that the settings choose. All of
 * it is for the main thread. Listeners are called from the main loop, may free their stream, and
 * must outlive it. */
#pragma once

#include "voice/engine.h"
#include "voice/microphone.h"

typedef struct Voice Voice;

/* Quick: it loads nothing and connects to nothing. `engines` is as voice_engines. The
 * scrubber, which may be NULL, must outlive it. */
Voice *voice_new(Bus *bus, Scrubber *scrubber, AudioDriverLoad load,
                 const VoiceEngine *const *engines);

/* With this device's own driver and engines. */
Voice *voice_new_here(Bus *bus, Scrubber *scrubber);

/* Ends the engines. Free every stream and claim first. */
void voice_free(Voice *voice);

Audio *voice_audio(Voice *voice);
Microphone *voice_microphone(Voice *voice);

/* The name of the engine that speaks: speak_provider, or else voice_provider. */
const char *voice_speak_provider(const Settings *settings);

/* "en" or "zh": voice_lang, or else the language of Hob's own messages. */
const char *voice_usual_language(const Settings *settings);

typedef struct {
    /* As in recognition_report_text(). Never blank. */
    void (*text)(const char *text, gboolean final, gpointer user_data);
    /* Once, and last. If the engine overstays its own wait, the error is HOB_ERROR_TIMED_OUT. */
    void (*ended)(const GError *error, gpointer user_data);
    /* May be NULL. As recognition_report_ready(). */
    void (*ready)(gpointer user_data);
} RecognitionListener;

/* Whether the chosen recogniser should be started before the person speaks, with `listens_alone`.
 */
gboolean voice_listens_alone(Voice *voice, const Settings *settings);

/* Of any length. The engine is fetched if need be, so start one only when there is sound for it. */
Recognition *voice_recognise(Voice *voice, const VoiceRequest *request,
                             const RecognitionListener *listener, gpointer user_data);
void recognition_feed(Recognition *recognition, const gint16 *samples, gsize count);
void recognition_finish(Recognition *recognition);
void recognition_free(Recognition *recognition);

typedef struct {
    void (*sound)(const gint16 *samples, gsize count, gpointer user_data);
    void (*ended)(const GError *error, gpointer user_data); /* Once, and last. */
} SpeechListener;

/* The rate of every speech under these settings. */
guint voice_speech_rate(Voice *voice, const Settings *settings);

/* Gets the voice ready in the background, fetching it if need be. */
void voice_prepare_speech(Voice *voice, const VoiceRequest *request);

/* Turns plain text, usually one sentence, into sound. It plays nothing and ignores `mute`. Unless
 * the request is patient, or speech has been prepared, it fetches nothing. */
Speech *voice_speak(Voice *voice, const VoiceRequest *request, const char *text,
                    const SpeechListener *listener, gpointer user_data);

/* Cancels it, if it has not ended. */
void speech_free(Speech *speech);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Voice, voice_free)
