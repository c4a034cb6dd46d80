/* Hearing of a cancellation on the main loop, whichever thread it came from. */
#pragma once

#include <gio/gio.h>

/* `cancel` may be NULL. `cancelled` is never called from inside this. */
GSource *cancellation_watch(GCancellable *cancel, GCancellableSourceFunc cancelled,
                            gpointer user_data);

/* Destroys and releases it, whether or not it has fired. It may be NULL. */
void cancellation_unwatch(GSource *watch);
