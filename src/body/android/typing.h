/* Text and keys. Text goes by the service's own input method, from Android 13 on; else by
 * ACTION_SET_TEXT; else by ADBKeyboard. A route is left only when it has typed nothing. */
#pragma once

#include "body/android/handset.h"
#include "body/body.h"

gboolean handset_type(Handset *handset, const Typing *typing, Typed *typed, GCancellable *cancel,
                      GError **error);
gboolean handset_press(Handset *handset, const Chord *chords, gsize count, GCancellable *cancel,
                       GError **error);
