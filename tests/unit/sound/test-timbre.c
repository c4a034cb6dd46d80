#include "table.h"
#include "voice/local/timbre.h"
#include "voice/voice.h"

static void
test_no_two_looks_sound_alike(void)
{
    g_autoptr(Settings) settings = settings_load();
    const char *const *looks = setting_find("ball", NULL)->choices;

    for (gsize a = 0; looks[a]; a++) {
        for (gsize b = 0; b < a; b++) {
            Timbre one = timbre_choose(settings, looks[a], "en");
            Timbre other = timbre_choose(settings, looks[b], "en");

            g_assert_cmpstr(one.piper, !=, other.piper);
            g_assert_cmpstr(one.variant, !=, other.variant);
            g_assert_cmpfloat(timbre_choose(settings, looks[a], "zh").pitch, !=,
                              timbre_choose(settings, looks[b], "zh").pitch);
        }
    }
}

static void
test_a_chosen_voice_reads_only_its_own_language(void)
{
    g_autoptr(json_t) chosen = parse("{'piper_voice': 'en_GB-cori-high'}");
    g_autoptr(Settings) settings = settings_load_with(chosen);

    g_assert_cmpstr(timbre_choose(settings, "moss", "en").piper, ==, "en_GB-cori-high");
    assert_holds(timbre_choose(settings, "moss", "zh").piper, "zh_CN");
}

static void
keep_notice(const char *kind, json_t *data, gpointer notices)
{
    g_string_append(notices, json_get_text(data, "text"));
}

static void
drop_sound(const gint16 *samples, gsize count, gpointer unused)
{
}

static void
drop_end(const GError *error, gpointer unused)
{
}

static Settings *
with_voice(const char *path)
{
    g_autoptr(json_t) chosen = json_pack("{ss}", "piper_voice", path);

    return settings_load_with(chosen);
}

/* A voice that is a missing file tells, without the network, that it was sent for. */
static void
test_a_conversation_sends_for_each_voice(void)
{
    static const SpeechListener listener = { drop_sound, drop_end };
    g_autoptr(GString) notices = g_string_new(NULL);
    g_autoptr(Bus) bus = bus_new();
    g_autoptr(Settings) unasked = with_voice("/nonexistent/unasked.onnx");
    g_autoptr(Settings) english = with_voice("/nonexistent/en.onnx");
    g_autoptr(Settings) chinese = with_voice("/nonexistent/zh.onnx");
    g_autoptr(Voice) voice = voice_new(bus, NULL, NULL, voice_engines);

    bus_listen(bus, keep_notice, notices);
    speech_free(voice_speak(voice, &(VoiceRequest){ unasked }, "Hello", &listener, NULL));
    voice_prepare_speech(voice, &(VoiceRequest){ english, .language = "en" });
    speech_free(voice_speak(voice, &(VoiceRequest){ chinese }, "你好", &listener, NULL));
    while (!strstr(notices->str, "zh.onnx"))
        g_main_context_iteration(NULL, TRUE);
    assert_holds(notices->str, "en.onnx");
    assert_lacks(notices->str, "unasked.onnx");
    g_clear_pointer(&voice, voice_free);
    while (g_main_context_iteration(NULL, FALSE))
        continue;
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_setenv("HOB_HOME", "/nonexistent", TRUE);
    g_test_add_func("/looks", test_no_two_looks_sound_alike);
    g_test_add_func("/chosen", test_a_chosen_voice_reads_only_its_own_language);
    g_test_add_func("/sent-for", test_a_conversation_sends_for_each_voice);
    return g_test_run();
}
