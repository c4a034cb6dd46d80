#include "voice/voice.h"

#include "base/language.h"
#include "voice/streams.h"

typedef struct {
    const VoiceEngine *engine;
    gpointer self; /* NULL until it is used. */
} Slot;

struct Voice {
    Bus *bus;
    Scrubber *scrubber;
    Audio *audio;
    Microphone *microphone;
    GArray *slots;
};

Voice *
voice_new(Bus *bus, Scrubber *scrubber, AudioDriverLoad load, const VoiceEngine *const *engines)
{
    Voice *voice = g_new0(Voice, 1);

    voice->bus = bus;
    voice->scrubber = scrubber;
    voice->audio = audio_new(bus, load);
    voice->microphone = microphone_new(voice->audio);
    voice->slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    for (; *engines; engines++)
        g_array_append_vals(voice->slots, &(Slot){ *engines }, 1);
    return voice;
}

void
voice_free(Voice *voice)
{
    for (guint i = 0; i < voice->slots->len; i++) {
        const Slot *slot = &g_array_index(voice->slots, Slot, i);

        if (slot->self)
            slot->engine->free(slot->self);
    }
    g_array_unref(voice->slots);
    microphone_free(voice->microphone);
    audio_free(voice->audio);
    g_free(voice);
}

Audio *
voice_audio(Voice *voice)
{
    return voice->audio;
}

Microphone *
voice_microphone(Voice *voice)
{
    return voice->microphone;
}

const char *
voice_speak_provider(const Settings *settings)
{
    const char *own = settings_get(settings, "speak_provider");

    return own ? own : settings_get(settings, "voice_provider");
}

static Slot *
find_slot(Voice *voice, const char *name)
{
    for (guint i = 0; i < voice->slots->len; i++) {
        Slot *slot = &g_array_index(voice->slots, Slot, i);

        if (g_str_equal(slot->engine->name, name))
            return slot;
    }
    g_assert_not_reached();
}

static const Slot *
open_slot(Voice *voice, const char *name)
{
    Slot *slot = find_slot(voice, name);

    if (!slot->self)
        slot->self = slot->engine->open(voice->bus, voice->scrubber);
    return slot;
}

static VoiceRequest
complete(const VoiceRequest *request, const char *language)
{
    VoiceRequest whole = *request;

    if (!whole.look)
        whole.look = settings_get(request->settings, "ball");
    if (!whole.language)
        whole.language = language;
    return whole;
}

static const char *
chosen_language(const Settings *settings)
{
    return settings_is(settings, "voice_lang", "auto") ? NULL
                                                       : settings_get(settings, "voice_lang");
}

const char *
voice_usual_language(const Settings *settings)
{
    return chosen_language(settings) ?: language_or_systems(settings_get(settings, "lang"));
}

/* A Chinese voice can get through English words, but an English one cannot read Chinese. */
static const char *
language_of(const char *text, const Settings *settings)
{
    gboolean has_latin = FALSE;

    for (const char *p = text; *p; p = g_utf8_next_char(p)) {
        GUnicodeScript script = g_unichar_get_script(g_utf8_get_char(p));

        if (script == G_UNICODE_SCRIPT_HAN)
            return "zh";
        has_latin |= script == G_UNICODE_SCRIPT_LATIN;
    }
    return has_latin ? "en" : voice_usual_language(settings);
}

gboolean
voice_listens_alone(Voice *voice, const Settings *settings)
{
    const char *name = settings_get(settings, "voice_provider");
    const Recogniser *recogniser = find_slot(voice, name)->engine->recogniser;

    return recogniser->listens_alone &&
           recogniser->listens_alone(open_slot(voice, name)->self, settings);
}

Recognition *
voice_recognise(Voice *voice, const VoiceRequest *request, const RecognitionListener *listener,
                gpointer user_data)
{
    const Slot *slot = open_slot(voice, settings_get(request->settings, "voice_provider"));
    const VoiceRequest whole = complete(request, chosen_language(request->settings));

    return recognition_new(slot->engine->recogniser, slot->self, &whole, listener, user_data);
}

guint
voice_speech_rate(Voice *voice, const Settings *settings)
{
    return find_slot(voice, voice_speak_provider(settings))->engine->synthesiser->rate(settings);
}

void
voice_prepare_speech(Voice *voice, const VoiceRequest *request)
{
    const Slot *slot = open_slot(voice, voice_speak_provider(request->settings));
    const VoiceRequest whole = complete(request, voice_usual_language(request->settings));

    if (slot->engine->synthesiser->prepare)
        slot->engine->synthesiser->prepare(slot->self, &whole);
}

Speech *
voice_speak(Voice *voice, const VoiceRequest *request, const char *text,
            const SpeechListener *listener, gpointer user_data)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    const Slot *slot = open_slot(voice, voice_speak_provider(request->settings));
    const VoiceRequest whole = complete(request, language_of(valid, request->settings));

    return speech_new(slot->engine->synthesiser, slot->self, &whole, valid, listener, user_data);
}
