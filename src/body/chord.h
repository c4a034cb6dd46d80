/* Keys as people and models write them: "ctrl+shift+s", "Tab Tab Enter". Pure. */
#pragma once

#include <glib.h>

enum { MAX_CHORDS = 100 };

typedef enum {
    MODIFIER_CTRL = 1 << 0,
    MODIFIER_SHIFT = 1 << 1,
    MODIFIER_ALT = 1 << 2,
    MODIFIER_SUPER = 1 << 3,
} Modifier;

typedef struct {
    guint modifiers;
    const char *name; /* A named key, as XKB calls it; NULL for a character. */
    gunichar character;
} Chord;

/* An array of at least one Chord. */
GArray *chords_parse(const char *text, GError **error);
