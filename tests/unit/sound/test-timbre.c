#include "base/clock.h"
#include "embedded/fake-hub.h"
#include "table.h"
#include "voice/local/timbre.h"
#include "voice/voice.h"

static gint64 now_ms = 1000000;

gint64
clock_now_ms(void)
{
    return now_ms;
}

guint
clock_alarm(gint64 at_ms, GSourceFunc ring, gpointer user_data)
{
    g_assert_not_reached();
}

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

/* Voices are fetched in turn, so the notice of a missing file says that those before it are done.
 */
static void
await_fetches(Voice *voice, GString *notices)
{
    g_autofree char *path = g_strdup_printf("/nonexistent/%zu.onnx", notices->len);
    g_autoptr(Settings) missing = with_voice(path);

    voice_prepare_speech(voice, &(VoiceRequest){ missing, .language = "en" });
    while (!strstr(notices->str, path))
        g_main_context_iteration(NULL, TRUE);
}

static void
test_a_failed_download_is_tried_again_in_5_minutes(void)
{
    static const SpeechListener listener = { drop_sound, drop_end };
    static const struct {
        gint64 later_ms;
        int tries;
    } occasions[] = { { 0, 1 }, { 299999, 1 }, { 1, 2 }, { 1, 2 }, { 300000, 3 } };
    FakeHub hub = { .manner.status = SOUP_STATUS_NOT_FOUND };

    IGNORE_LEAKS(fake_hub_listen(&hub));
    g_setenv("HF_ENDPOINT", hub.url, TRUE);
    g_setenv("HF_TOKEN", "secret", TRUE); /* By which the hub counts requests. */
    hub.thread = g_thread_new("hub", fake_hub_serve, &hub);

    g_autoptr(GString) notices = g_string_new(NULL);
    g_autoptr(Bus) bus = bus_new();
    g_autoptr(Settings) settings = with_voice("en_US-absent-low");
    g_autoptr(Voice) voice = voice_new(bus, NULL, NULL, voice_engines);

    bus_listen(bus, keep_notice, notices);
    await_fetches(voice, notices);
    for (gsize i = 0; i < G_N_ELEMENTS(occasions); i++) {
        now_ms += occasions[i].later_ms;
        speech_free(voice_speak(voice, &(VoiceRequest){ settings }, "Hello", &listener, NULL));
        await_fetches(voice, notices);
        g_assert_cmpint(g_atomic_int_get(&hub.tokens_at_hub), ==, occasions[i].tries);
    }

    /* One for each missing file, and the first failure. */
    g_auto(GStrv) told = g_strsplit(notices->str, "espeak-ng for now", -1);
    g_assert_cmpuint(g_strv_length(told) - 1, ==, 1 + G_N_ELEMENTS(occasions) + 1);
    g_clear_pointer(&voice, voice_free);
    while (g_main_context_iteration(NULL, FALSE))
        continue;
    fake_hub_clear(&hub);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_setenv("HOB_HOME", "/nonexistent", TRUE);
    g_test_add_func("/looks", test_no_two_looks_sound_alike);
    g_test_add_func("/chosen", test_a_chosen_voice_reads_only_its_own_language);
    g_test_add_func("/tried-again", test_a_failed_download_is_tried_again_in_5_minutes);
    g_test_add_func("/sent-for", test_a_conversation_sends_for_each_voice);
    return g_test_run();
}
