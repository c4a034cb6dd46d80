/* The desktop: its two connections, and knowing when it has finished reacting. */
#pragma once

#include "body/aside.h"
#include "body/linux/mirror.h"

typedef struct {
    Aside *aside;
    Seat *seat;
    Atspi *atspi;      /* NULL if there is no accessibility bus. */
    char *atspi_error; /* Then: why. */
    gboolean lost_bus; /* Ever. The apps that were on it then do not come to a new one. */
    Mirror *mirror;

    /* The window that was last read. Input is meant for it, and for no other. */
    WindowId seen_window;
    guint seen_pid;
    WindowId seen_focus; /* The same window, unless one of Hob's own had the focus. */
    gboolean seen_card;  /* It shows the card: see desk/curtain.h. */
    gboolean misjudged;  /* See way_window_at(). */

    guint seen_page;     /* A hash of the key of Firefox's page. */
    Deadline page_wakes; /* It drops all input until then. */

    WindowId deaf_window; /* Has let a ping go unanswered in this action. */
    gboolean typed;       /* In this action. */
    gint64 acted_at;
    gboolean restless; /* The last wait for quiet ran out, and no look has said so yet. */
} Desktop;

/* Connects, or connects again to whatever has gone away. Only the display is essential. */
gboolean desktop_connect(Desktop *desktop, GError **error);
void desktop_disconnect(Desktop *desktop);

/* An action goes between these two. Settling waits until the app has read its input and has been
 * quiet for a moment, or for a second and a half at most. It fails only if cancelled. */
void desktop_watch(Desktop *desktop);
gboolean desktop_settle(Desktop *desktop, GCancellable *cancel, GError **error);
void desktop_unwatch(Desktop *desktop);

/* A shorter settling, between two inputs of one action. */
gboolean desktop_pause(Desktop *desktop, GCancellable *cancel, GError **error);

/* Returns at the next event, or at the deadline. FALSE if cancelled. */
gboolean desktop_await_event(Desktop *desktop, Deadline deadline, GCancellable *cancel,
                             GError **error);

/* Whether the app in front confirmed that it has read all the input sent so far. */
gboolean desktop_await_app(Desktop *desktop, GCancellable *cancel);

/* The app that owns a node, by its key. */
const AtspiApp *desktop_app_of(const Desktop *desktop, const char *key, GError **error);

/* Asks the window manager, and waits until the window, or a dialog of its app, has the focus. */
gboolean desktop_bring_to_front(Desktop *desktop, WindowId window, GCancellable *cancel,
                                GError **error);
