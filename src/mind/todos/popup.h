/* Notifications: on a desktop through org.freedesktop.Notifications, or else Android's. */
#pragma once

#include <gio/gio.h>

/* Returns at once, and never fails: with no bus or no server, nothing shows. Both texts are plain.
 * One that `stays` is not taken away after a few seconds. */
void popup_show(const char *title, const char *text, gboolean stays);

/* One with a button. The result is a GTask's boolean: whether it was taken up. It fails if nothing
 * could be shown. */
void popup_offer(const char *title, const char *text, const char *button, GCancellable *cancel,
                 GAsyncReadyCallback done, gpointer user_data);

/* The same, but it stays. */
void popup_insist(const char *title, const char *text, const char *button, GCancellable *cancel,
                  GAsyncReadyCallback done, gpointer user_data);

/* Whether one would be lost if the process ended now. */
gboolean popup_is_on_its_way(void);

/* Whether a server runs, or would be started. Blocks. */
gboolean popup_is_possible(void);
