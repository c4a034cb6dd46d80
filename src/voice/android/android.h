/* Sound and speech through the Android app's shell. docs/android-inside.md has the messages. */
#pragma once

#include "voice/audio.h"
#include "voice/engine.h"

const AudioDriver *audio_load_android(GError **error);

/* "system": the phone's own recogniser and voices. */
extern const VoiceEngine android_engine;
