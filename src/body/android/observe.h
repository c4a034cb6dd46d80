/* Reading the screen, and finding out why it gives nothing. */
#pragma once

#include "body/android/handset.h"

/* As in BodyOps. */
Screen *handset_observe(Handset *handset, GCancellable *cancel, GError **error);
guint handset_window_at(Handset *handset, Point point);
Screen *handset_observe_window(Handset *handset, guint window_id, GCancellable *cancel,
                               GError **error);
Node *handset_read_whole(Handset *handset, const Node *node, GCancellable *cancel, GError **error);

/* From any thread: whether the last reading by that connection of the service found it stale. */
gboolean handset_was_stale(int connection);
