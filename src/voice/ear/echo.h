/* Tells the person's voice from the echo of Hob's own. It learns how late and how loud each band of
 * what is played comes back, and looks for sound that this does not explain. It cancels nothing. */
#pragma once

#include <glib.h>

typedef struct Echo Echo;

Echo *echo_new(void);
void echo_free(Echo *echo);

/* A playback begins at this rate, or with 0 ends. What was learned of the room is kept. */
void echo_follow(Echo *echo, guint rate);

/* What is written to it. */
void echo_play(Echo *echo, const gint16 *samples, gsize count);

/* Takes the microphone's next frame, and how many samples the playback has played by now. Returns
 * whether the frame may hold nothing but echo. */
gboolean echo_explains(Echo *echo, const gint16 *frame, guint64 position);

/* The microphone has been away, and all that was played has died down meanwhile. */
void echo_forget(Echo *echo);

/* Echo has been taken for the person, so it is louder than was thought. */
void echo_raise(Echo *echo);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Echo, echo_free)
