/* hob say */
#include "app/commands/command.h"
#include "app/home.h"
#include "app/moving/outfile.h"
#include "app/remote.h"
#include "app/studio.h"
#include "app/terminal.h"
#include "base/error.h"
#include "base/text.h"
#include "voice/moods/script.h"
#include "voice/wav.h"

#include <glib/gi18n.h>

enum { MAX_TEXT_BYTES = 32 * 1024 };

static char *out_option, *look_option;

typedef struct {
    Ending ending; /* Of each sentence in turn, and then of the playback. */
    Studio *studio;
    VoiceRequest request;
    GPtrArray *sentences;
    guint rate;
    Playback *playback;
    GArray *recording;            /* In place of the playback. */
    gboolean may_begin, has_left; /* The request for the floor is answered; and is over. */
} Reading;

static void
on_line(const ScriptLine *line, gpointer sentences)
{
    if (!text_is_blank(line->spoken))
        g_ptr_array_add(sentences, g_strdup(line->spoken));
}

static GPtrArray *
read_sentences(char **operands, Studio *studio, GError **error)
{
    gboolean piped = g_strcmp0(operands[0], "-") == 0 && !operands[1];
    g_autofree char *text =
        piped ? terminal_read_all(MAX_TEXT_BYTES, error) : g_strjoinv(" ", operands);
    g_autoptr(GPtrArray) sentences = g_ptr_array_new_with_free_func(g_free);

    if (!text)
        return NULL;
    if (strlen(text) > MAX_TEXT_BYTES)
        return error_null(error, HOB_ERROR_INVALID, _("The text may have at most %d bytes."),
                          MAX_TEXT_BYTES);
    /* While it is whole: cut up and without its marks, a secret would not be known. */
    scrubber_refresh(studio->scrubber, NULL);
    scrubber_clean(studio->scrubber, &text);
    script_read(text, on_line, sentences);
    if (sentences->len == 0)
        return error_null(error, HOB_ERROR_INVALID, "%s",
                          _("There are no words to say. See: hob say --help"));
    return g_steal_pointer(&sentences);
}

static void
on_sound(const gint16 *samples, gsize count, gpointer data)
{
    Reading *reading = data;

    status_rest(reading->studio->status);
    if (reading->recording)
        g_array_append_vals(reading->recording, samples, (guint)count);
    else
        playback_write(reading->playback, samples, count);
}

static gboolean
speak_all(Reading *reading, GError **error)
{
    static const SpeechListener listener = { on_sound, ending_reach };
    gboolean spoken = TRUE;

    for (guint i = 0; spoken && i < reading->sentences->len; i++) {
        Speech *speech = voice_speak(reading->studio->voice, &reading->request,
                                     reading->sentences->pdata[i], &listener, reading);

        spoken = ending_await(&reading->ending, error);
        speech_free(speech);
    }
    return spoken;
}

static gboolean
record(Reading *reading, GError **error)
{
    g_autoptr(Outfile) file = outfile_open(out_option, TRUE, error);
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(gint16));

    reading->recording = samples;
    if (!file || !speak_all(reading, error))
        return FALSE;

    g_autoptr(GBytes) wav = wav_encode((gpointer)samples->data, samples->len, reading->rate);
    fwrite(g_bytes_get_data(wav, NULL), 1, g_bytes_get_size(wav), outfile_stream(file));
    return outfile_keep(file, error);
}

static gboolean
refuse_for_call(GError **error)
{
    return error_set(error, HOB_ERROR_REFUSED, "%s",
                     _("Hob keeps silent while another app is in a call or uses the microphone."));
}

/* An error ends whatever is being awaited, even if that has just ended well. */
static void
on_played(const GError *error, gpointer data)
{
    Reading *reading = data;

    reading->ending.reached = reading->ending.error != NULL;
    ending_reach(error, &reading->ending);
}

static void
on_event(const char *kind, json_t *data, gpointer reading)
{
    g_autoptr(GError) error = NULL;

    if (g_str_equal(kind, "voice.call") && json_get_bool(data, "active")) {
        refuse_for_call(&error);
        on_played(error, reading);
    }
}

static void
on_floor(const char *kind, json_t *data, gpointer reading)
{
    ((Reading *)reading)->may_begin |=
        g_str_equal(kind, "voice.floor") && json_get_bool(data, "taken");
}

/* A Hob that is too old or that fails is no reason to keep silent. */
static void
on_floor_lost(GObject *source, GAsyncResult *pending, gpointer data)
{
    Reading *reading = data;
    g_autoptr(GError) error = NULL;

    json_decref(g_task_propagate_pointer(G_TASK(pending), &error));
    reading->may_begin = reading->has_left = TRUE;
    if (g_error_matches(error, HOB_ERROR, HOB_ERROR_REFUSED))
        on_played(error, reading);
}

/* The speakers are tried first, so that no voice is fetched for nothing. */
static gboolean
play(Reading *reading, GError **error)
{
    Studio *studio = reading->studio;
    gboolean in_call;

    if (settings_is(studio->settings, "mute", "on"))
        return error_set(error, HOB_ERROR_REFUSED, "%s",
                         _("Hob is muted. Use --out, or run: hob config set mute off"));
    if (!studio_try_speakers(studio, &in_call, error))
        return FALSE;
    if (in_call)
        return refuse_for_call(error);
    reading->playback =
        playback_open(voice_audio(studio->voice), reading->rate, on_played, reading, error);
    if (!reading->playback)
        return FALSE;

    gulong listener = bus_listen(studio->bus, on_event, reading);
    gboolean heard = speak_all(reading, error);
    if (heard) {
        playback_drain(reading->playback);
        heard = ending_await(&reading->ending, error);
    }
    bus_leave(studio->bus, listener);
    playback_close(reading->playback);
    return heard;
}

/* See mind/talk/floor.h. */
static gboolean
play_with_the_floor(Reading *reading, GError **error)
{
    g_autoptr(GCancellable) cancel = g_cancellable_new();
    g_auto(Remote) remote = { 0 };

    if (!home_is_occupied())
        return play(reading, error);
    remote_start(&remote, json_pack("{ss}", "op", "floor"), on_floor, cancel, on_floor_lost,
                 reading);
    while (!reading->may_begin)
        g_main_context_iteration(NULL, TRUE);

    gboolean heard =
        reading->ending.reached ? ending_await(&reading->ending, error) : play(reading, error);
    g_cancellable_cancel(cancel);
    while (!reading->has_left)
        g_main_context_iteration(NULL, TRUE);
    g_clear_error(&reading->ending.error);
    return heard;
}

/* Another program would take the file for what its name says. */
static gboolean
check_format(GError **error)
{
    if (!out_option || !g_regex_match_simple("\\.(mp3|m4a|aac|ogg|oga|opus|flac|aiff?)$",
                                             out_option, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return TRUE;
    return error_set(error, HOB_ERROR_INVALID, "%s",
                     _("Hob writes only WAV. Name a .wav file, and convert that."));
}

static int
say(char **operands, GError **error)
{
    g_autoptr(Studio) studio = studio_new();
    g_autoptr(GPtrArray) sentences = read_sentences(operands, studio, error);

    if (!sentences || !check_format(error))
        return EXIT_USAGE;

    g_autofree char *look =
        look_option ? setting_parse(setting_find("ball", NULL), look_option, error) : NULL;
    if (look_option && !look)
        return EXIT_USAGE;

    if (!settings_check(studio->settings, error))
        return EXIT_FAILED;

    Reading reading = {
        .studio = studio,
        .request = { studio->settings, look, .patient = TRUE },
        .sentences = sentences,
        .rate = voice_speech_rate(studio->voice, studio->settings),
    };
    return (out_option ? record : play_with_the_floor)(&reading, error) ? EXIT_DONE : EXIT_FAILED;
}

const Command say_command = {
    .name = "say",
    .operands = N_("TEXT"),
    .summary = N_("Speak a text aloud, or into a file"),
    .details =
        N_("TEXT is in English or Chinese, or - for standard input. Markdown and mood tags "
           "are not\nspoken. The setting speak_provider chooses the engine; a local voice is "
           "fetched on first use.\n"),
    .options =
        (const GOptionEntry[]){
            { "out", 'o', 0, G_OPTION_ARG_FILENAME, &out_option,
              N_("Write a WAV file instead, or - for standard output"), "FILE.wav" },
            { "look", 0, 0, G_OPTION_ARG_STRING, &look_option, N_("Use the voice of another look"),
              "LOOK" },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = -1,
    .run = say,
};
