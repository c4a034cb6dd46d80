/* Pictures of the screen, through screencopy. */
#pragma once

#include "body/linux/wlroots/compositor.h"

Image *wlroots_capture(Seat *seat, Rect region, Size size, GCancellable *cancel, GError **error);
