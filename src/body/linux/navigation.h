/* Keys that may lead to another window. Call between desktop_watch() and desktop_settle(). */
#pragma once

#include "body/linux/desktop.h"

/* The body's press. After Enter in a dialog, it gives that time to close. */
gboolean navigation_press(Desktop *desktop, const Chord *chords, gsize count, GCancellable *cancel,
                          GError **error);

/* The body's system_action: what a desktop has in place of a phone's buttons. */
gboolean navigation_perform(Desktop *desktop, const char *action, GCancellable *cancel,
                            GError **error);
