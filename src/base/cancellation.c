#include "base/cancellation.h"

GSource *
cancellation_watch(GCancellable *cancel, GCancellableSourceFunc cancelled, gpointer user_data)
{
    GSource *watch = g_cancellable_source_new(cancel);

    g_source_set_callback(watch, G_SOURCE_FUNC(cancelled), user_data, NULL);
    g_source_attach(watch, NULL);
    return watch;
}

void
cancellation_unwatch(GSource *watch)
{
    if (!watch)
        return;
    g_source_destroy(watch);
    g_source_unref(watch);
}
