/* Android's numbers for keys. Pure. */
#pragma once

#include "body/chord.h"

enum {
    KEYCODE_HOME = 3,
    KEYCODE_BACK = 4,
    KEYCODE_A = 29,
    KEYCODE_ENTER = 66,
    KEYCODE_DEL = 67,
    KEYCODE_FORWARD_DEL = 112,
    KEYCODE_MOVE_END = 123,
    KEYCODE_APP_SWITCH = 187,
};

enum { META_CTRL = 0x3000 };

typedef struct {
    int code;
    int meta;    /* KeyEvent's META_ bits. */
    int held[5]; /* The same as the codes of keys, ending with 0. */
} Keypress;

/* FALSE for a character that Android's built-in keyboard lacks. */
gboolean keypress_from_chord(Keypress *key, const Chord *chord);

/* Fails if there is any such. */
gboolean keypress_check_chords(const Chord *chords, gsize count, GError **error);
