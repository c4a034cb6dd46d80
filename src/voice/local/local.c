#include "voice/local/local.h"

#include "voice/local/parts.h"

static gpointer
local_open(Bus *bus, Scrubber *scrubber)
{
    Local *local = g_new0(Local, 1);

    local->bus = bus;
    local->closing = g_cancellable_new();
    local->whisper = whisper_server_new(bus);
    local->box = voice_box_new();
    local->ears = workshop_new("ears", (GDestroyNotify)whisper_server_stop, local->whisper);
    local->mouth = workshop_new("mouth", (GDestroyNotify)voice_box_stop, local->box);
    local->errands = lane_new("voices");
    local->asked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return local;
}

static void
local_free(gpointer engine)
{
    Local *local = engine;

    g_cancellable_cancel(local->closing);
    lane_free(local->errands);
    workshop_free(local->ears);
    workshop_free(local->mouth);
    whisper_server_free(local->whisper);
    voice_box_free(local->box);
    g_hash_table_unref(local->asked);
    g_object_unref(local->closing);
    g_free(local);
}

const VoiceEngine local_engine = { "local", local_open, local_free, &whisper_recogniser,
                                   &piper_synthesiser };
const VoiceEngine system_engine = { "system", local_open, local_free, NULL, &espeak_synthesiser };
