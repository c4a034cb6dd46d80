/* The mouse, through XTEST. */
#pragma once

#include "body/body.h"
#include "body/linux/x11.h"

gboolean pointer_perform(X11 *x11, const Gesture *gesture, GCancellable *cancel, GError **error);
