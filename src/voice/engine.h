/* What a speech engine provides. All of it is called on the main thread, and must not block.
 *
 * An engine reports through the functions below, on the main thread and at any time from `start`
 * until `free`. Reports are queued, so no listener runs inside an engine's code. Those after an
 * end are dropped. */
#pragma once

#include "base/bus.h"
#include "base/scrubber.h"
#include "store/settings.h"

typedef struct Recognition Recognition;
typedef struct Speech Speech;

typedef struct {
    Settings *settings;
    const char *look;     /* As the setting `ball`. NULL: that setting's. Engines never get NULL. */
    const char *language; /* "en" or "zh". NULL: for speech that of the text, which engines are
                             given; for recognition the setting voice_lang, and NULL for auto. */
    gboolean patient; /* Speech waits for its voice to be fetched, instead of using a plainer. */
    gboolean listens_alone; /* The recogniser will be fed nothing: see its member of this name. */
} VoiceRequest;

typedef struct {
    /* Returns its stream, even if it has already reported an end. The request is borrowed. */
    gpointer (*start)(gpointer engine, const VoiceRequest *request, Recognition *to);
    /* At AUDIO_RATE. It may come before the engine is ready, and faster than it was spoken. */
    void (*feed)(gpointer stream, const gint16 *samples, gsize count);
    void (*finish)(gpointer stream);
    /* The longest that the end may take, once it is both ready and finished. */
    guint (*final_wait_ms)(gpointer stream);
    /* At any moment: this is also how it is cancelled. */
    void (*free)(gpointer stream);
    /* May be NULL. Whether it would rather open the microphone, and find the end of speech, itself.
     * The microphone's claims hear nothing meanwhile. */
    gboolean (*listens_alone)(gpointer engine, const Settings *settings);
} Recogniser;

/* It is fetched and loaded, or connected. */
void recognition_report_ready(Recognition *to);
/* A final is given once and never repeated. A partial is all that follows the last final. */
void recognition_report_text(Recognition *to, const char *text, gboolean final);
/* After the last final, or with an error. */
void recognition_report_end(Recognition *to, const GError *error);

typedef struct {
    /* The text is plain and whole. The rest is as for a Recogniser. */
    gpointer (*start)(gpointer engine, const VoiceRequest *request, const char *text, Speech *to);
    void (*free)(gpointer stream);
    /* Of all its sound, which is 16-bit mono. */
    guint (*rate)(const Settings *settings);
    /* May be NULL. Speech is expected soon: fetch, load or connect. */
    void (*prepare)(gpointer engine, const VoiceRequest *request);
} Synthesiser;

void speech_report_sound(Speech *to, const gint16 *samples, gsize count);
void speech_report_end(Speech *to, const GError *error);

/* Reports sound from a lane, and steals it. `cancel` must be cancelled when the stream is freed. */
void speech_post_sound(Speech *to, GBytes *samples, GCancellable *cancel);

typedef struct {
    const char *name; /* Its value of voice_provider and speak_provider. */
    /* On first use. It is freed after all its streams. */
    gpointer (*open)(Bus *bus, Scrubber *scrubber);
    void (*free)(gpointer engine);
    const Recogniser *recogniser; /* NULL if it only speaks. */
    const Synthesiser *synthesiser;
} VoiceEngine;

/* A computer's. It ends with NULL. */
extern const VoiceEngine *const voice_engines[];
