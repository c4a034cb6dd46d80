/* Apps, and the ways from one to another. */
#pragma once

#include "body/android/handset.h"
#include "body/body.h"

/* As in BodyOps. */
gboolean handset_launch(const char *package, GCancellable *cancel, GError **error);
gboolean handset_open_url(const char *url, GCancellable *cancel, GError **error);
gboolean handset_system_action(const char *action, GCancellable *cancel, GError **error);
void handset_follow_front(FrontChanged changed, gpointer user_data, GCancellable *cancel);
