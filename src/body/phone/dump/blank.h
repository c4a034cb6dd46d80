/* Why a phone's screen gives nothing to read, and what to do about it. Pure. */
#pragma once

#include "body/screen.h"

typedef enum {
    BLANK_LOCKED,   /* Or switched off. */
    BLANK_SECURE,   /* No tree, and no picture either. */
    BLANK_WITHHELD, /* Not even the app's containers. */
    BLANK_DRAWN,    /* Containers, with nothing in them. */
    BLANK_COVERED,  /* By a window of Hob's own. */
    BLANK_STALE,    /* Hob's accessibility service has stopped hearing from apps. */
} Blank;

/* What the phone says of itself, apart from the tree. */
typedef struct {
    gboolean asleep, locked;
    gboolean secure; /* The window in front forbids screenshots. */
    gboolean covered, stale;
} BlankSigns;

/* Whether nothing in sight has words or takes text. Only then are the signs worth asking for. */
gboolean blank_is_wordless(const Screen *screen);

/* Sets the screen's hint, and marks whether a picture would show more. */
Blank blank_explain(Screen *screen, BlankSigns signs);
