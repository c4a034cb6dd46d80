/* Hob's messages name commands as the next step, and a phone has nowhere to type one. The card
 * rewords them itself, in web/advice.js. This is for what is spoken, or shown outside it. */
#pragma once

#include <glib.h>

/* Without the sentences that name a command, and with the card's place for it, if it has one. */
char *advice_without_commands(const char *message);

/* That in the Android app, and elsewhere a copy. */
char *advice_fit(const char *message);
