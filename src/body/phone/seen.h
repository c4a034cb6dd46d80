/* What a phone's actions need to know of the screen that they were aimed at. Pure. */
#pragma once

#include "body/screen.h"

typedef struct {
    Size size;    /* As it is turned now. */
    int rotation; /* In quarter turns. */
    gboolean awake;
    guint64 panel; /* On a phone with several, the one that is in use. */
    gboolean has_several_panels;
} Display;

gboolean display_is_alike(const Display *one, const Display *other);

typedef struct {
    Display display;
    guint window_id;
    guint field;   /* The flags of the field with the focus; 0 for none. */
    GArray *panes; /* Of Rect: what scrolls, outermost first. */
    GArray *fixed; /* Of Rect: the controls outside them, which may lie over one. */
} Seen;

void seen_init(Seen *seen);
void seen_clear(Seen *seen);

/* All of an app's windows count as one. 0 for no app. */
guint seen_window_of(const char *package);

/* Gives the screen what follows from its app, and remembers it. */
void seen_note(Seen *seen, Screen *screen, const Display *display);

/* Fails if the display is no longer as it was seen. */
gboolean seen_check_display(const Seen *seen, const Display *display, GError **error);

/* For BodyOps.observe_window: an app that is not in front has not closed, but shows nothing. */
Screen *seen_as_window(Screen *screen, guint window_id);

/* For BodyOps.read_whole: takes the node with that key out of the screen; the root, for NULL. */
Node *seen_take_whole(Screen *screen, const char *key, GError **error);
