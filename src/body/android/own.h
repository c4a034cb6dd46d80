/* What is Hob's own on a phone is only for the person: its windows, its notifications in the shade,
 * and the pages of Android's settings that are about it. Hob does not read, picture or touch them.
 * Pure. */
#pragma once

#include "body/screen.h"

#define OWN_PAGE                                                                                   \
    "This screen is Hob's own, or about Hob, so it is only for the person. Leave it with "         \
    "system_action back or home."
#define OWN_PART "Hob's own, only for the person"

typedef struct {
    const char *package, *label;
    const json_t *notifications; /* Their titles. */
} Own;

/* Whether that app's screens are searched for Hob's name. */
gboolean own_may_show_in(const char *package);

/* Empties the parts of the tree that are Hob's, and adds their places to `kept`, an array of Rect.
 * If the whole screen is, that loses its tree and this returns TRUE. */
gboolean own_hide(const Own *own, Screen *screen, GArray *kept);

gboolean own_is_kept(const GArray *kept, Point point);
