/* Reading a window of the desktop into a Screen. */
#pragma once

#include "body/linux/desktop.h"
#include "body/screen.h"

/* Reads the window in front. */
Screen *observe_desktop(Desktop *desktop, GCancellable *cancel, GError **error);

/* Any window, as it is at this moment. Input stays meant for the one that was last in front. */
Screen *observe_window(Desktop *desktop, WindowId id, GCancellable *cancel, GError **error);
