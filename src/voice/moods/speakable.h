/* What of a text can be said. Pure. */
#pragma once

/* Plain text as a voice should read it: an address is only its host, and bullets, emoji and
 * leftover signs are gone. Empty if nothing in it can be said. */
char *speakable_text(const char *plain);
