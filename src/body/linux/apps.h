/* Installed apps, from their desktop entries. */
#pragma once

#include "body/linux/desktop.h"

#include <gio/gdesktopappinfo.h>

/* Of InstalledApp, sorted by label. */
GPtrArray *apps_list(void);

GDesktopAppInfo *apps_find(const char *id, GError **error);
GDesktopAppInfo *apps_find_for_url(const char *url, GError **error);

/* Starts the app, with `url` if that is not NULL, and waits until a window of it is in front.
 * With a NULL `desktop` there are no windows to see, and it does not wait. */
gboolean apps_launch(GDesktopAppInfo *app, const char *url, Desktop *desktop, GCancellable *cancel,
                     GError **error);
