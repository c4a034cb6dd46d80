/* What `dumpsys` tells of a phone's display and windows. Pure. */
#pragma once

#include "body/phone/seen.h"

/* From `dumpsys display`. FALSE if it names no size. */
gboolean dumpsys_read_display(const char *text, Display *display);

typedef struct {
    gboolean locked;
    guint token;       /* Of the window with the focus; 0 for none. */
    char package[256]; /* Its app; "" if it names none. */
    gboolean secure;   /* It forbids screenshots. */
    Rect keyboard;     /* Empty unless that is showing. */
} Front;

/* From `dumpsys window`. */
Front dumpsys_read_front(const char *text);
