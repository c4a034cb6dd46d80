#pragma once

#include "body/image.h"
#include "body/linux/x11.h"

/* A region of the screen, scaled to `size`. */
Image *capture_region(X11 *x11, Rect region, Size size, GError **error);
