/* Hob speaks for 6 s in a room, and the person may break in after 4 s. */
#include "sounds.h"
#include "table.h"
#include "voice/audio.h"
#include "voice/ear/echo.h"
#include "voice/ear/endpointer.h"

enum { BREAK_IN_MS = 4000 };

typedef struct {
    const char *path;
    guint delay_ms;
    double coupling, person, fan;
    guint held_ms, lost_ms; /* Of the frames before then: so many come at once, or never. */
} Row;

static const Row rows[] = {
    { "/echo/loopback", 200, 1 },
    { "/echo/near", 10, 2 },
    { "/echo/bluetooth", 450, 0.5, 0, 300 },
    { "/echo/loopback-interrupted", 200, 1, 5000 },
    { "/echo/speakers-interrupted", 60, 0.3, 3000, 200 },
    { "/echo/headphones-interrupted", 0, 0, 800 },
    { "/echo/held-up", 200, 1, .held_ms = 1500 },
    { "/echo/held-up-bluetooth", 450, 0.5, 0, 300, .held_ms = 700 },
    { "/echo/held-up-interrupted", 60, 0.3, 3000, 200, .held_ms = 1500 },
    { "/echo/frames-lost", 200, 1, .lost_ms = 1500 },
};

static void
test_row(gconstpointer data)
{
    const Row *row = data;
    g_autoptr(GArray) own = track_new(6000), heard = track_new(7000);
    g_autoptr(Echo) echo = echo_new();
    g_autoptr(Endpointer) endpointer = endpointer_new(ENDPOINTER_PAUSE_MS);
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    guint found_ms = 0;

    for (guint ms = 0; ms < 6000; ms += 250)
        add_speech(own, ms + g_rand_int_range(rand, 0, 50), 200,
                   g_rand_double_range(rand, 100, 140), g_rand_double_range(rand, 2000, 6000));
    for (guint i = 0; i < own->len; i++) {
        double sample = row->coupling * g_array_index(own, gint16, i);

        track_add(heard, i + row->delay_ms * PER_MS, sample);
        track_add(heard, i + (row->delay_ms + 45) * PER_MS, 0.3 * sample);
    }
    add_speech(heard, BREAK_IN_MS, 1000, 220, row->person);
    add_fan(heard, 0, 7000, row->fan, 0);

    echo_follow(echo, AUDIO_RATE);
    echo_play(echo, (const gint16 *)own->data, own->len);
    for (guint at = 0; at < heard->len && !found_ms; at += AUDIO_FRAME) {
        const gint16 *frame = &g_array_index(heard, gint16, at);
        gboolean is_held = at / PER_MS < BREAK_IN_MS && at / PER_MS >= BREAK_IN_MS - row->held_ms;
        guint position = is_held ? BREAK_IN_MS * PER_MS
                                 : MIN(at + g_rand_int_range(rand, 0, 2 * AUDIO_FRAME), own->len);

        if (at / PER_MS < BREAK_IN_MS && at / PER_MS >= BREAK_IN_MS - row->lost_ms)
            continue;
        endpointer_mask(endpointer, echo_explains(echo, frame, position));
        if (endpointer_feed(endpointer, frame, AUDIO_FRAME) != VOICING_NONE)
            found_ms = at / PER_MS;
    }
    if (row->person > 0)
        g_assert_cmpfloat_with_epsilon(found_ms, BREAK_IN_MS + 250, 250);
    else
        g_assert_cmpuint(found_ms, ==, 0);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(rows, test_row);
    return g_test_run();
}
