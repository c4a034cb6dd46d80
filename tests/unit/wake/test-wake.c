#include "base/error.h"
#include "voice/audio.h"
#include "voice/wake/listener.h"
#include "voice/wake/take.h"

#include <math.h>

enum { SOUND_MS = 150, LOUD = 1500, HISS = 30 };

/* Each digit is a vowel-like sound with resonances of its own, and a space is silence. */
static GArray *
utter(const char *sounds, double pace, double pitch, int noise)
{
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(gint16));
    g_autoptr(GRand) chance = g_rand_new_with_seed((guint32)pitch);
    int length = (int)(SOUND_MS * AUDIO_RATE / 1000.0 / pace);

    for (const char *sound = sounds; *sound; sound++) {
        double low = 300 + 60 * ((*sound - '0') * 7 % 10);
        double high = 1100 + 250 * (*sound - '0');

        for (int i = 0; i < length; i++) {
            double since_pulse = fmod((double)samples->len / AUDIO_RATE, 1 / pitch);
            double ring = sin(2 * G_PI * low * since_pulse) + sin(2 * G_PI * high * since_pulse);
            gint16 sample =
                (gint16)((*sound == ' ' ? 0 : 3 * LOUD * ring * exp(-500 * since_pulse)) +
                         g_rand_double_range(chance, -noise, noise + 1));

            g_array_append_val(samples, sample);
        }
    }
    return samples;
}

static json_t *
take_of(const char *sounds, double pace, GError **error)
{
    g_autoptr(GArray) samples = utter(sounds, pace, 130 * pace, HISS);

    return take_from_samples((gint16 *)samples->data, samples->len, error);
}

static json_t *
learn(const char *third, GError **error)
{
    g_autoptr(json_t) takes =
        json_pack("[ooo]", take_of("  172938  ", 1, NULL), take_of("  172938  ", 1.1, NULL),
                  take_of(third, 0.9, NULL));

    return phrase_learn(takes, error);
}

typedef struct {
    const char *path, *sounds;
    double pace, pitch;
    int noise, wakes;
    int sounds_to_end; /* Of the last phrase. */
} Saying;

static const Saying sayings[] = {
    { "/wake/alone", "    172938    ", 1, 130, HISS, 1, 10 },
    { "/wake/quick-and-high", "    172938    ", 1.25, 160, HISS, 1, 10 },
    { "/wake/slow-and-low", "    172938    ", 0.8, 105, HISS, 1, 10 },
    { "/wake/in-noise", "    172938    ", 1, 130, 400, 1, 10 },
    { "/wake/words-follow", "    17293850461520    ", 1, 130, HISS, 1, 10 },
    { "/wake/twice", "    172938     172938    ", 1, 130, HISS, 2, 21 },
    { "/wake/other-words", "    504615  839271  172    ", 1, 130, HISS, 0 },
    { "/wake/within-a-sentence", "    50461520172938    ", 1, 130, HISS, 0 },
    { "/wake/silence", "                    ", 1, 130, 0, 0 },
};

static void
test_saying(gconstpointer data)
{
    const Saying *saying = data;
    g_autoptr(json_t) phrase = learn("  172938  ", NULL);
    g_autoptr(GArray) samples = utter(saying->sounds, saying->pace, saying->pitch, saying->noise);

    for (gsize piece = 7; piece < 4000; piece *= 20) {
        g_autoptr(WakeListener) listener = wake_listener_new(phrase, NULL);
        gsize after, end = 0;
        int wakes = 0;

        for (gsize at = 0; at + piece <= samples->len; at += piece) {
            if (wake_listener_feed(listener, (gint16 *)samples->data + at, piece, &after)) {
                wakes++;
                end = at + piece - after;
            }
        }
        g_assert_cmpint(wakes, ==, saying->wakes);
        g_assert_cmpfloat_with_epsilon((double)end * 1000 / AUDIO_RATE,
                                       saying->sounds_to_end * SOUND_MS / saying->pace, 80);
    }
}

/* Each of its notes is new, and so looks like the start of something said. */
static void
test_ringtone(void)
{
    enum { NOTE = 4 * FRAME_SAMPLES, NOTES = 60 };
    g_autoptr(json_t) take = take_of("  17293817293817  ", 1, NULL);
    g_autoptr(json_t) takes = json_pack("[OOO]", take, take, take);
    g_autoptr(json_t) phrase = phrase_learn(takes, NULL);
    g_autoptr(WakeListener) listener = wake_listener_new(phrase, NULL);
    g_autoptr(GArray) said = utter("                  17293817293817    ", 1, 130, HISS);
    gsize after;

    for (int note = 0; note < NOTES; note++) {
        gint16 samples[NOTE] = { 0 };

        for (int i = 0; i < NOTE / 4; i++)
            samples[i] = (gint16)(LOUD * sin(2 * G_PI * (400 + 700 * (note % 7)) * i / AUDIO_RATE));
        g_assert_false(wake_listener_feed(listener, samples, NOTE, &after));
    }
    g_assert_true(wake_listener_feed(listener, (gint16 *)said->data, said->len, &after));
}

static void
test_bad_takes(void)
{
    static const char *const refusals[][2] = {
        { "", "No phrase" },
        { "        ", "No phrase" },
        { "  17  ", "too short" },
        { "  17293817293817293817  ", "too long" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autoptr(GError) error = NULL;

        g_assert_null(take_of(refusals[i][0], 1, &error));
        g_assert_nonnull(strstr(error->message, refusals[i][1]));
    }
}

static void
test_unlike_takes(void)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(learn("  504615  ", &error));
    g_assert_error(error, HOB_ERROR, HOB_ERROR_REFUSED);
}

static void
test_damaged_phrase(void)
{
    g_autoptr(json_t) phrase = learn("  172938  ", NULL);
    g_autoptr(GError) error = NULL;

    json_array_remove(json_array_get(json_array_get(json_object_get(phrase, "takes"), 2), 5), 0);
    g_assert_null(wake_listener_new(phrase, &error));
    g_assert_error(error, HOB_ERROR, HOB_ERROR_FAILED);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(sayings); i++)
        g_test_add_data_func(sayings[i].path, &sayings[i], test_saying);
    g_test_add_func("/wake/ringtone", test_ringtone);
    g_test_add_func("/wake/bad-takes", test_bad_takes);
    g_test_add_func("/wake/unlike-takes", test_unlike_takes);
    g_test_add_func("/wake/damaged-phrase", test_damaged_phrase);
    return g_test_run();
}
