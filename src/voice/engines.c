#include "voice/cloud/engines.h"
#include "base/framework.h"
#include "voice/android/android.h"
#include "voice/local/local.h"
#include "voice/voice.h"

#define CLOUD_ENGINES &volcengine_engine, &google_engine, &openai_engine

#ifndef HOB_ANDROID
const VoiceEngine *const voice_engines[] = { &local_engine, &system_engine, CLOUD_ENGINES, NULL };
#endif

Voice *
voice_new_here(Bus *bus, Scrubber *scrubber)
{
#ifndef HOB_ANDROID
    if (!framework_is_attached())
        return voice_new(bus, scrubber, audio_load_pulse, voice_engines);
#endif
    return voice_new(bus, scrubber, audio_load_android,
                     (const VoiceEngine *const[]){ &android_engine, CLOUD_ENGINES, NULL });
}
