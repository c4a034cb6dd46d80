/* Pictures of the screen, without what is Hob's own. */
#pragma once

#include "body/android/handset.h"
#include "body/image.h"

Image *handset_capture(Handset *handset, Rect region, Size size, GCancellable *cancel,
                       GError **error);

/* Whether the window in front is all black in a picture, as one that forbids them is. */
gboolean handset_is_black(Handset *handset, GCancellable *cancel);
