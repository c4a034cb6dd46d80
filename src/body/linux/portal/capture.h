/* Pictures of the screen, through the portals. */
#pragma once

#include "body/linux/seat.h"

/* Without `error`, the person is never asked. */
Image *portal_capture(Seat *seat, Rect region, Size size, GCancellable *cancel, GError **error);
