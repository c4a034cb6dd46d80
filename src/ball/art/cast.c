#include "ball/art/cast.h"

#include "base/season.h"

const char *const look_names[] = { "hob", "ember", "moss", "pebble", "wisp", "magpie", NULL };

const char *const mood_names[] = {
    "calm",     "happy",     "curious",   "tense",  "anxious",   "concerned", "wink",
    "wave",     "protect",   "celebrate", "rest",   "listening", "holding",   "thinking",
    "speaking", "searching", "success",   "failed", "sleeping",  NULL,
};

/* Spelled as the link spells them. */
const char *const outfit_names[] = {
    "none",  "partyHat", "beanie",  "crown",    "sunglasses", "roundGlasses", "bow",
    "scarf", "witchHat", "pumpkin", "santaHat", "bunnyEars",  NULL,
};

const char *const antic_names[] = {
    "hop", "nod", "shake", "pop", "recoil", "stretch", "look-around", "wiggle", "bounce", NULL,
};

G_STATIC_ASSERT(G_N_ELEMENTS(look_names) == N_LOOKS + 1);
G_STATIC_ASSERT(G_N_ELEMENTS(mood_names) == N_MOODS + 1);
G_STATIC_ASSERT(G_N_ELEMENTS(outfit_names) == N_OUTFITS + 1);
G_STATIC_ASSERT(G_N_ELEMENTS(antic_names) == N_ANTICS + 1);

int
cast_find(const char *const *names, const char *name, int fallback)
{
    for (int i = 0; name && names[i]; i++) {
        if (g_str_equal(names[i], name))
            return i;
    }
    return fallback;
}

Outfit
outfit_for(const char *choice, GDateTime *today)
{
    if (g_strcmp0(choice, "auto") == 0)
        choice = season_outfit(today);
    return cast_find(outfit_names, choice, OUTFIT_NONE);
}

guint32
mood_colour(Mood mood)
{
    static const guint32 colours[N_MOODS] = {
        [MOOD_CALM] = 0x9db4ff,      [MOOD_HAPPY] = 0x5eead4,    [MOOD_CURIOUS] = 0xf0abfc,
        [MOOD_TENSE] = 0xfb923c,     [MOOD_ANXIOUS] = 0xfb7185,  [MOOD_CONCERNED] = 0xfbbf24,
        [MOOD_WINK] = 0xf9a8d4,      [MOOD_WAVE] = 0x5eead4,     [MOOD_PROTECT] = 0x7dd3fc,
        [MOOD_CELEBRATE] = 0xfacc15, [MOOD_REST] = 0x9db4ff,     [MOOD_LISTENING] = 0x7dd3fc,
        [MOOD_HOLDING] = 0xfacc15,   [MOOD_THINKING] = 0xc084fc, [MOOD_SPEAKING] = 0x9db4ff,
        [MOOD_SEARCHING] = 0x7dd3fc, [MOOD_SUCCESS] = 0x5eead4,  [MOOD_FAILED] = 0xfb7185,
        [MOOD_SLEEPING] = 0x9db4ff,
    };

    return colours[mood];
}
