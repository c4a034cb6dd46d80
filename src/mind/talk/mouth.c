#include "mind/talk/mouth.h"

#include "mind/talk/aloud.h"
#include "voice/ear/echo.h"
#include "voice/ear/words.h"
#include "voice/level.h"

#include <math.h>

enum { TICK_MS = 40, AHEAD_SECONDS = 10, RECENT_BYTES = 1000, CHIME_MS = 140 };

typedef struct {
    char *shown, *spoken;
    const char *mood;
    json_t *ask;
    guint64 start; /* In the playback. */
} Line;

struct Mouth {
    Voice *voice;
    Bus *bus;
    MouthChanged changed;
    gpointer user_data;
    Settings *settings;
    gboolean expects, is_paused, has_finished;
    GQueue waiting;  /* Lines that have not gone to the engine, */
    GQueue queued;   /* those that have, */
    Line *current;   /* and the one that is being heard. */
    GString *recent; /* The last words that were heard. */
    Echo *echo;

    struct {
        Playback *playback; /* Without one, all of this is zero. */
        Settings *settings;
        guint rate;
        Speech *speech;
        GArray *unplayed; /* Its samples from `played` on, for the level. */
        guint64 played;
        gboolean is_draining;
        guint ticker;
    } out;
};

Mouth *
mouth_new(Voice *voice, Bus *bus, MouthChanged changed, gpointer user_data)
{
    Mouth mouth = {
        voice, bus, changed, user_data, .recent = g_string_new(NULL), .echo = echo_new()
    };

    return g_memdup2(&mouth, sizeof mouth);
}

void
mouth_use(Mouth *mouth, Settings *settings)
{
    g_clear_pointer(&mouth->settings, settings_unref);
    mouth->settings = settings_ref(settings);
}

static void
line_free(Line *line)
{
    g_free(line->shown);
    g_free(line->spoken);
    json_decref(line->ask);
    g_free(line);
}

static guint64
written(const Mouth *mouth)
{
    return mouth->out.playback ? mouth->out.played + mouth->out.unplayed->len : 0;
}

/* What had not been heard to its end waits again. */
static void
close_playback(Mouth *mouth)
{
    if (!mouth->out.playback)
        return;
    g_clear_pointer(&mouth->out.speech, speech_free);
    g_clear_handle_id(&mouth->out.ticker, g_source_remove);
    playback_close(mouth->out.playback);
    settings_unref(mouth->out.settings);
    g_array_unref(mouth->out.unplayed);
    memset(&mouth->out, 0, sizeof mouth->out);
    echo_follow(mouth->echo, 0);
    while (mouth->queued.tail)
        g_queue_push_head(&mouth->waiting, g_queue_pop_tail(&mouth->queued));
    if (mouth->current)
        g_queue_push_head(&mouth->waiting, g_steal_pointer(&mouth->current));
}

static void
drop_all(Mouth *mouth, const char *why)
{
    GQueue dropped = mouth->waiting;

    g_queue_init(&mouth->waiting);
    for (Line *line; (line = g_queue_pop_head(&dropped)); line_free(line)) {
        if (line->ask)
            aloud_answer(mouth->bus, line->ask, why);
    }
}

static void
fail(Mouth *mouth, const GError *error)
{
    g_autoptr(GError) kept = g_error_copy(error);

    close_playback(mouth);
    mouth->expects = FALSE;
    drop_all(mouth, kept->message);
    mouth->changed(kept, mouth->user_data);
}

static void
announce_next(Mouth *mouth)
{
    Line *line = g_queue_pop_head(&mouth->queued);
    g_autoptr(json_t) ask = g_steal_pointer(&line->ask);

    g_clear_pointer(&mouth->current, line_free);
    mouth->current = line;
    mouth->has_finished = FALSE;
    g_string_append_printf(mouth->recent, " %s", line->spoken);
    while (mouth->recent->len > RECENT_BYTES)
        g_string_erase(mouth->recent, 0, g_utf8_next_char(mouth->recent->str) - mouth->recent->str);
    if (line->mood)
        bus_emit(mouth->bus, "mood", json_pack("{ss}", "name", g_steal_pointer(&line->mood)));
    if (*line->shown)
        bus_emit(mouth->bus, "subtitle",
                 json_pack("{ss sb ss}", "text", line->shown, "is_final", TRUE, "speaker", "hob"));
    if (ask)
        aloud_answer(mouth->bus, ask, NULL);
}

static void advance(Mouth *mouth);

static gboolean
on_tick(gpointer data)
{
    Mouth *mouth = data;
    guint64 position = MIN(playback_position(mouth->out.playback), written(mouth));
    guint passed = (guint)(position - mouth->out.played);
    gboolean was_speaking = mouth_is_speaking(mouth);

    if (was_speaking)
        level_announce(mouth->bus, "hob", (const gint16 *)mouth->out.unplayed->data, passed);
    if (passed)
        g_array_remove_range(mouth->out.unplayed, 0, passed);
    mouth->out.played = position;
    while (mouth->queued.head && position > ((const Line *)mouth->queued.head->data)->start)
        announce_next(mouth);
    advance(mouth);
    if (was_speaking != mouth_is_speaking(mouth))
        mouth->changed(NULL, mouth->user_data);
    return G_SOURCE_CONTINUE;
}

static void
on_played(const GError *error, gpointer data)
{
    Mouth *mouth = data;

    if (error) {
        fail(mouth, error);
        return;
    }
    while (mouth->queued.head)
        announce_next(mouth);
    mouth->has_finished = mouth->current != NULL;
    g_clear_pointer(&mouth->current, line_free);
    close_playback(mouth);
    advance(mouth);
    mouth->changed(NULL, mouth->user_data);
}

static void
play(const gint16 *samples, gsize count, gpointer data)
{
    Mouth *mouth = data;

    playback_write(mouth->out.playback, samples, count);
    echo_play(mouth->echo, samples, count);
    g_array_append_vals(mouth->out.unplayed, samples, (guint)count);
    if (!mouth->out.ticker)
        mouth->out.ticker = g_timeout_add(TICK_MS, on_tick, mouth);
}

static void
on_synthesised(const GError *error, gpointer data)
{
    Mouth *mouth = data;

    if (error) {
        fail(mouth, error);
        return;
    }
    g_clear_pointer(&mouth->out.speech, speech_free);
    advance(mouth);
}

static gboolean
open_playback(Mouth *mouth)
{
    guint rate = voice_speech_rate(mouth->voice, mouth->settings);
    g_autoptr(GError) error = NULL;

    mouth->out.playback = playback_open(voice_audio(mouth->voice), rate, on_played, mouth, &error);
    if (error) {
        fail(mouth, error);
        return FALSE;
    }
    mouth->out.settings = settings_ref(mouth->settings);
    mouth->out.rate = rate;
    mouth->out.unplayed = g_array_new(FALSE, FALSE, sizeof(gint16));
    echo_follow(mouth->echo, rate);
    return TRUE;
}

static void
synthesise_next(Mouth *mouth)
{
    static const SpeechListener listener = { play, on_synthesised };
    Line *line = g_queue_pop_head(&mouth->waiting);

    line->start = written(mouth);
    g_queue_push_tail(&mouth->queued, line);
    if (*line->spoken)
        mouth->out.speech = voice_speak(mouth->voice, &(VoiceRequest){ mouth->out.settings },
                                        line->spoken, &listener, mouth);
}

static void
advance(Mouth *mouth)
{
    gboolean has_work = mouth->waiting.head && !mouth->is_paused;

    if (!mouth->out.playback && (!(has_work || mouth->expects) || !open_playback(mouth)))
        return;
    if (mouth->out.is_draining)
        return;
    while (has_work && mouth->waiting.head && !mouth->out.speech &&
           mouth->out.unplayed->len < AHEAD_SECONDS * mouth->out.rate)
        synthesise_next(mouth);
    if (mouth->expects || mouth->out.speech || (has_work && mouth->waiting.head))
        return;
    mouth->out.is_draining = written(mouth) > 0 || mouth->queued.head;
    if (mouth->out.is_draining)
        playback_drain(mouth->out.playback);
    else
        close_playback(mouth);
}

void
mouth_say(Mouth *mouth, const ScriptLine *line, json_t *ask)
{
    Line copy = { g_strdup(line->shown), g_strdup(line->spoken), line->mood, json_incref(ask) };

    g_queue_push_tail(&mouth->waiting, g_memdup2(&copy, sizeof copy));
    advance(mouth);
}

/* Two rising notes. */
void
mouth_chime(Mouth *mouth)
{
    if (mouth->out.is_draining || (!mouth->out.playback && !open_playback(mouth)))
        return;

    guint count = mouth->out.rate * CHIME_MS / 1000;
    g_autofree gint16 *samples = g_new(gint16, count);
    for (guint i = 0; i < count; i++) {
        double hertz = 2 * i < count ? 1175 : 1568, swell = sin(2 * G_PI * i / count);

        samples[i] = (gint16)(4000 * swell * swell * sin(2 * G_PI * hertz * i / mouth->out.rate));
    }
    play(samples, count, mouth);
    advance(mouth);
}

void
mouth_expect(Mouth *mouth, gboolean expects)
{
    mouth->expects = expects;
    advance(mouth);
}

static void
fall_silent(Mouth *mouth)
{
    if (mouth->current || mouth->queued.head)
        close_playback(mouth);
}

void
mouth_pause(Mouth *mouth, gboolean is_paused)
{
    mouth->is_paused = is_paused;
    if (is_paused)
        fall_silent(mouth);
    advance(mouth);
}

void
mouth_hush(Mouth *mouth, const char *why)
{
    fall_silent(mouth);
    drop_all(mouth, why);
}

void
mouth_free(Mouth *mouth)
{
    close_playback(mouth);
    drop_all(mouth, "Hob is shutting down.");
    g_clear_pointer(&mouth->settings, settings_unref);
    g_string_free(mouth->recent, TRUE);
    echo_free(mouth->echo);
    g_free(mouth);
}

guint
mouth_backlog(const Mouth *mouth)
{
    return mouth->waiting.length + mouth->queued.length + (mouth->current != NULL);
}

gboolean
mouth_is_speaking(const Mouth *mouth)
{
    return mouth->current != NULL;
}

gboolean
mouth_explains(Mouth *mouth, const gint16 *frame)
{
    return echo_explains(mouth->echo, frame,
                         mouth->out.playback ? playback_position(mouth->out.playback) : 0);
}

/* The echo's time is the microphone's, so an answer from before would still mask the person. */
void
mouth_mind_gap(Mouth *mouth)
{
    if (!mouth->out.playback)
        echo_forget(mouth->echo);
}

gboolean
mouth_has_finished(const Mouth *mouth)
{
    return mouth->has_finished;
}

const char *
mouth_disown(Mouth *mouth, const char *heard, gboolean is_late)
{
    if (is_late && words_quote_earlier(heard, mouth->recent->str))
        return heard;

    const char *rest = words_after_echo(heard, mouth->recent->str);

    if (words_are_none(rest) && !words_are_none(heard))
        echo_raise(mouth->echo);
    return rest;
}
