/* What of a window has been repainted, as the X server tells it. */
#pragma once

#include "body/linux/x11/connection.h"

/* The seat's operation of the same name. */
GArray *x11_take_damage(Seat *seat, const Window *window);
