/* The connection to the X server. */
#pragma once

#include "base/wait.h"
#include "body/geometry.h"

#include <xcb/xcb.h>

typedef enum {
    ATOM_AT_SPI_BUS,
    ATOM_GTK_FRAME_EXTENTS,
    ATOM_NET_ACTIVE_WINDOW,
    ATOM_NET_CLIENT_LIST_STACKING,
    ATOM_NET_CURRENT_DESKTOP,
    ATOM_NET_SHOWING_DESKTOP,
    ATOM_NET_SUPPORTING_WM_CHECK,
    ATOM_NET_WM_DESKTOP,
    ATOM_NET_WM_NAME,
    ATOM_NET_WM_PID,
    ATOM_NET_WM_PING,
    ATOM_NET_WM_STATE,
    ATOM_NET_WM_STATE_HIDDEN,
    ATOM_NET_WM_WINDOW_TYPE,
    ATOM_NET_WM_WINDOW_TYPE_DESKTOP,
    ATOM_NET_WM_WINDOW_TYPE_DOCK,
    ATOM_WM_PROTOCOLS,
    ATOM_COUNT,
} X11Atom;

typedef struct {
    xcb_connection_t *connection;
    const xcb_screen_t *screen;
    xcb_window_t root;
    xcb_atom_t atoms[ATOM_COUNT];

    /* Kept by x11_pump(). */
    gint64 changed_at; /* When a window last came, went, moved or took the focus; monotonic. */
    guint32 pings_sent, pings_answered;
} X11;

X11 *x11_connect(GError **error);
void x11_free(X11 *x11);
gboolean x11_is_broken(const X11 *x11);
gboolean x11_measure(X11 *x11, Size *size, GError **error);
gboolean x11_has_xtest(X11 *x11);

/* Events are asked for only during an action: an idle Hob must not make the server queue them. */
void x11_watch(X11 *x11, gboolean watching);
void x11_pump(X11 *x11);
GPollFD x11_poll_fd(const X11 *x11);

/* Returns once the server has carried out all that was sent. */
void x11_sync(X11 *x11);

/* A property as an array of guint32; empty if the window or the property is missing. */
GArray *x11_get_numbers(X11 *x11, xcb_window_t window, xcb_atom_t property);
guint32 x11_get_number(X11 *x11, xcb_window_t window, X11Atom property, guint32 fallback);
gboolean x11_lists(X11 *x11, xcb_window_t window, X11Atom property, X11Atom item);

/* The strings of a text property, as UTF-8; an empty vector if it is missing. */
GStrv x11_get_strings(X11 *x11, xcb_window_t window, xcb_atom_t property);

/* A request to the window manager about `window`. */
void x11_request(X11 *x11, xcb_window_t window, X11Atom type, guint32 value);

/* Asks the window's app to answer once it has read all the input sent before. FALSE if it is of a
 * kind that never answers. Needs x11_watch(). */
gboolean x11_ping(X11 *x11, xcb_window_t window);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(X11, x11_free)
