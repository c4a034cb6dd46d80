/* Gestures, which go where a finger's would: to whichever window is on top. */
#pragma once

#include "body/android/handset.h"
#include "body/body.h"

gboolean handset_gesture(Handset *handset, const Gesture *gesture, GCancellable *cancel,
                         GError **error);
