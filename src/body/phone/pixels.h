/* Pictures as our Java sends them: red, green and blue bytes, in zlib's format. Pure. */
#pragma once

#include "body/image.h"

Image *pixels_unpack(GBytes *packed, Size size, GError **error);
