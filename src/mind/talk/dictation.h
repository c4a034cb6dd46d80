/* Turns stretches of speech into one text. If the person goes on before the text of a stretch has
 * come, the next is joined to it. The words so far go on the bus as a "subtitle". Main thread only.
 */
#pragma once

#include "voice/voice.h"

typedef struct Dictation Dictation;

/* With the text, or else an error. The dictation is empty again by then. */
typedef void (*DictationDone)(const char *text, const GError *error, gpointer user_data);

Dictation *dictation_new(Voice *voice, Bus *bus, DictationDone done, gpointer user_data);
void dictation_free(Dictation *dictation);

gboolean dictation_is_empty(const Dictation *dictation);

/* Whether a stretch is still being said. */
gboolean dictation_is_live(const Dictation *dictation);

/* Begins one, while none is. One whose recogniser listens alone ends by itself. */
void dictation_begin(Dictation *dictation, Settings *settings, gboolean listens_alone);

/* These three are for the live stretch. It is retracted if it was only a noise. */
void dictation_feed(Dictation *dictation, const gint16 *frame);
void dictation_finish(Dictation *dictation);
void dictation_retract(Dictation *dictation);

/* Drops every stretch, without a call. */
void dictation_clear(Dictation *dictation);
