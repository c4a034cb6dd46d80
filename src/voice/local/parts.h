/* What the two halves of the local engines share. */
#pragma once

#include "voice/engine.h"
#include "voice/local/voice-box.h"
#include "voice/local/whisper-server.h"
#include "voice/local/workshop.h"

typedef struct {
    Bus *bus;
    GCancellable *closing;
    Workshop *ears, *mouth;
    Lane *errands;     /* Fetches a voice while espeak-ng speaks. */
    GHashTable *asked; /* From a voice to when it was last sent for. */
    gsize backlog;     /* Samples that all recognitions together have waiting. */

    /* Each of these belongs to its workshop's lane. */
    WhisperServer *whisper;
    VoiceBox *box;
} Local;

extern const Recogniser whisper_recogniser;
extern const Synthesiser piper_synthesiser, espeak_synthesiser;
