/* Says lines in order, each synthesised while the one before it plays. As a line begins to be
 * heard, its "mood" and "subtitle" go on the bus. Main thread only. */
#pragma once

#include "voice/moods/script.h"
#include "voice/voice.h"

typedef struct Mouth Mouth;

/* It has begun or ceased to speak. With an error, it has dropped all that it had to say. */
typedef void (*MouthChanged)(const GError *error, gpointer user_data);

Mouth *mouth_new(Voice *voice, Bus *bus, MouthChanged changed, gpointer user_data);
void mouth_free(Mouth *mouth);

/* Before anything else. Another voice takes over with the next playback. */
void mouth_use(Mouth *mouth, Settings *settings);

/* `ask` is a "speak.ask" to be answered when the line is heard or dropped, or NULL. */
void mouth_say(Mouth *mouth, const ScriptLine *line, json_t *ask);

/* The short sound that says that Hob is listening. */
void mouth_chime(Mouth *mouth);

/* While lines are expected, the speakers are kept ready. */
void mouth_expect(Mouth *mouth, gboolean expects);

/* Falls silent at once, and later goes on from the start of the same line. */
void mouth_pause(Mouth *mouth, gboolean is_paused);

/* Falls silent at once, and drops every line. `why` is for the asks among them. */
void mouth_hush(Mouth *mouth, const char *why);

/* The lines that have not been heard to their end. */
guint mouth_backlog(const Mouth *mouth);

gboolean mouth_is_speaking(const Mouth *mouth);

/* Takes each frame of the microphone. Whether it may hold nothing but the mouth's own sound. */
gboolean mouth_explains(Mouth *mouth, const gint16 *frame);

/* The microphone's frames begin again, after a time without any. */
void mouth_mind_gap(Mouth *mouth);

/* Whether the last line that it began was heard to its end. */
gboolean mouth_has_finished(const Mouth *mouth);

/* For a transcript of sound that overlapped the mouth's own, or with `is_late` only the echo of its
 * finish. See words_after_echo(). */
const char *mouth_disown(Mouth *mouth, const char *heard, gboolean is_late);
