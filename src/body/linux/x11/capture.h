/* Pictures of the X screen. */
#pragma once

#include "body/linux/x11/connection.h"

Image *x11_capture(Seat *seat, Rect region, Size size, GCancellable *cancel, GError **error);
