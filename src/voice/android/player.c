#include "base/error.h"
#include "base/framework.h"
#include "voice/android/driver.h"
#include "voice/android/pcm.h"

#include <glib/gi18n.h>

/* The shell reports every 20 ms while the sound goes on. */
enum { LONGEST_GUESS_US = 40000 };

typedef struct {
    Stream stream;
    guint rate;
    PlaybackEnded ended;
    gpointer user_data;
    guint64 written, reported, played;
    gint64 reported_at;
    gboolean is_over;
} Player;

static GError *
describe(const char *why)
{
    if (g_str_equal(why, "muted"))
        return g_error_new_literal(HOB_ERROR, HOB_ERROR_UNAVAILABLE,
                                   _("The media volume is at zero. Turn it up."));
    if (g_str_equal(why, "ousted"))
        return g_error_new_literal(HOB_ERROR, HOB_ERROR_UNAVAILABLE,
                                   _("A call or another app has taken over the sound."));
    return g_error_new(HOB_ERROR, HOB_ERROR_UNAVAILABLE,
                       _("Hob cannot play sound (%s). Choose the speakers in the sound settings."),
                       why);
}

static void
silence(Player *player)
{
    if (!player->is_over)
        stream_tell(&player->stream, "audio.close");
    player->is_over = TRUE;
    stream_want(&player->stream, FOCUS_NONE);
}

/* With NULL, all has been heard. */
static void
end(Player *player, const char *why)
{
    g_autoptr(GError) error = why ? describe(why) : NULL;

    if (player->is_over)
        return;
    if (!why)
        player->played = player->written;
    silence(player);
    player->ended(error, player->user_data);
}

static void
hear(Stream *stream, const char *kind, const json_t *data)
{
    Player *player = (Player *)stream;

    if (g_str_equal(kind, "audio.position")) {
        player->reported = (guint64)MAX(json_get_int(data, "samples", 0), 0);
        player->reported_at = g_get_monotonic_time();
        /* While a task is silent for minutes, other apps have their sound back. */
        if (player->reported >= player->written)
            stream_want(stream, FOCUS_NONE);
    } else if (g_str_equal(kind, "audio.ended")) {
        end(player, json_get_string(data, "why"));
    } else if (g_str_equal(kind, "audio.ousted")) {
        end(player, "ousted");
    }
}

gpointer
player_android_open(gpointer driver, guint rate, PlaybackEnded ended, gpointer user_data)
{
    Player *player = g_memdup2(&(Player){ { hear }, rate, ended, user_data }, sizeof *player);

    stream_join(&player->stream, driver);
    framework_tell("audio.open",
                   json_pack("{sI si}", "id", (json_int_t)player->stream.id, "rate", (int)rate));
    return player;
}

void
player_android_write(gpointer playback, const gint16 *samples, gsize count)
{
    Player *player = playback;

    if (player->is_over || !count)
        return;
    if (player->reported >= player->written)
        player->reported_at = 0;
    player->written += count;
    stream_want(&player->stream, FOCUS_DUCK);
    pcm_tell("audio.write", player->stream.id, samples, count);
}

guint64
player_android_position(gpointer playback)
{
    Player *player = playback;
    gint64 since = player->reported_at ? g_get_monotonic_time() - player->reported_at : 0;
    guint64 guess = player->reported + MIN(since, LONGEST_GUESS_US) * player->rate / G_USEC_PER_SEC;

    player->played = CLAMP(guess, player->played, player->written);
    return player->played;
}

void
player_android_drain(gpointer playback)
{
    stream_tell(playback, "audio.drain");
}

void
player_android_close(gpointer playback)
{
    silence(playback);
    stream_leave(playback);
    g_free(playback);
}
