/* The words that Hob's model is given. They stay in English: the model follows the person's own. */
#pragma once

#include <glib.h>

/* The same for every request on one body, so that servers can cache it. `home` names that body, and
 * `caps` are its capabilities. */
GString *prompt_system(const char *home, guint caps, gboolean blind);

/* What a turn's words are put after. `language` is for a turn with no words of the person's from
 * which to tell it; otherwise NULL. */
char *prompt_clock(gint64 now_ms, const char *language, gboolean is_spoken);
