/* The windows that a finger could touch, at one moment. */
#pragma once

#include "base/json.h"
#include "body/geometry.h"

#include <gio/gio.h>

typedef struct {
    int id;              /* Android's. */
    const char *package; /* "" if it does not say. */
    Rect bounds;
    gboolean application; /* Not a bar, an overlay or the keyboard. */
    gboolean own;
    gboolean visible; /* Known only of the one in front, and if asked. */
} Pane;

typedef struct {
    json_t *reply;
    const char *own_package, *own_label;
    GArray *panes; /* Topmost first, without the keyboard. */
    Pane front;    /* Its bounds are empty if there is none. */
    Rect keyboard;
} Windows;

/* From any thread. `if_visible` waits for the app in front. */
Windows *windows_ask(gboolean if_visible, GCancellable *cancel, GError **error);
void windows_free(Windows *windows);

/* The one that a touch there reaches once Hob's overlays let it through; NULL if none. */
const Pane *windows_at(const Windows *windows, Point point);

/* Whether any window of Hob's own would take a touch there. */
gboolean windows_own_at(const Windows *windows, Point point);

json_t *rect_to_edges(Rect rect);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Windows, windows_free)
