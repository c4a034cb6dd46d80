/* A phone's processor sleeps whenever its screen is dark, and every timer with it. These ask
 * Android to wake it, or to wait. On a computer they do nothing. Main thread only, but for the
 * last. */
#pragma once

#include <glib.h>

/* Beside a clock_alarm() that must not be late. It replaces the time under that name, which is a
 * literal, and 0 withdraws it. If the core has ended by then, it is started. */
void rouse_at(const char *name, gint64 at_ms);

/* For work that is under way. */
void rouse_stay(int ms);

/* Starts to follow what Android allows. */
void rouse_attend(void);

/* FALSE if Android may put a waking off, by up to an hour. */
gboolean rouse_is_exact(void);
