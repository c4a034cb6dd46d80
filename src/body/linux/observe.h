#pragma once

#include "body/linux/desktop.h"
#include "body/screen.h"

/* Reads the window in front. */
Screen *observe_desktop(Desktop *desktop, GCancellable *cancel, GError **error);
