/* The window system: X11, a wlroots compositor, or a desktop behind the portals. Each back end
 * embeds Seat first. Everything blocks, and a seat belongs to one thread.
 *
 * Places are in screen pixels. The screen is the smallest rectangle around all the monitors, with
 * 0,0 at its top left wherever the compositor has its own origin. On Wayland it has as many pixels
 * to the compositor's unit as the densest monitor has. */
#pragma once

#include "base/aside.h"
#include "base/wait.h"
#include "body/body.h"

typedef struct Seat Seat;

typedef guint WindowId;
enum { NO_WINDOW = 0 };

typedef struct {
    WindowId id;
    guint pid; /* 0 if it does not say. */
    char *title;
    char *instance, *class; /* WM_CLASS, or the app id twice. None of the three is NULL. */
    Rect bounds;            /* Without the window manager's frame. */
    Rect content;           /* Without the shadow that an app may draw around itself, too. */
    gboolean unplaced;      /* Where it is is not to be had, and both rectangles are empty. */
    gboolean local;         /* On Wayland: what its app calls the screen is not the screen. */
    double scale;           /* Then: screen pixels to the compositor's unit. */
    gboolean xwayland;      /* An X11 app's, on Wayland. */
    gboolean off_limits;    /* The mouse's clicks would not reach it where it is. */
    gboolean elsewhere;     /* Known to be on a workspace or in a tab that does not show. */
    gboolean minimized, dialog;
} Window;

typedef enum {
    STRIKE_DONE,
    STRIKE_NO_KEY, /* Nothing was pressed: the layout lacks it, and no key is free to be lent. */
    STRIKE_ASTRAY, /* Nothing was pressed: another window than the addressee would have got it. */
    STRIKE_FAILED, /* With the error set. */
} Strike;

/* A row of `hob doctor`, translated. `fix` is NULL if all is well. */
typedef void (*SeatFinding)(const char *id, gboolean essential, const char *detail, const char *fix,
                            gpointer user_data);

typedef struct {
    gboolean (*is_broken)(Seat *self);
    gboolean (*measure)(Seat *self, Size *size, GError **error);
    /* A region of the screen, scaled to `size`. */
    Image *(*capture)(Seat *self, Rect region, Size size, GCancellable *cancel, GError **error);
    /* The rows "display", "windows", "input" and "capture", and any of its own. */
    void (*check)(Seat *self, SeatFinding add, gpointer user_data);
    /* Optional. The accessibility bus's address, if the window system knows it. */
    char *(*bus_address)(Seat *self);
    void (*free)(Seat *self);

    /* Events are asked for only during an action: an idle Hob must not have them queued. Either
     * way, `watch` leaves `changed_at` at 0. `pump` never blocks. */
    void (*watch)(Seat *self, gboolean watching);
    void (*pump)(Seat *self);
    GPollFD (*poll_fd)(Seat *self);
    /* Optional. Asks the window's app to answer once it has read all the input sent before, and
     * adds one to `pings_sent`. FALSE if it is of a kind that never answers. Needs `watch`. */
    gboolean (*ping)(Seat *self, WindowId id);
    /* Optional. The parts (Rect) of the window that may have been repainted since this was last
     * asked about it: all of it the first time, and after asking about another. NULL if there is no
     * telling. Needs no `watch`. */
    GArray *(*take_damage)(Seat *self, const Window *window);
    /* Optional. When the person, not Hob, last typed or moved the mouse; monotonic, 0 if unknown.
     */
    gint64 (*person_active_at)(Seat *self);

    /* Whether anything tells which windows there are. If not, the next four find none. */
    gboolean (*knows_windows)(Seat *self);
    WindowId (*active)(Seat *self);
    /* The apps' windows (WindowId), topmost first. Panels and the desktop are left out. */
    GArray *(*list)(Seat *self);
    /* NULL if it has gone, or for NO_WINDOW. */
    Window *(*describe)(Seat *self, WindowId id);
    /* What a click there would reach, be it a panel. With `popups`, a pop-up of the app of `front`
     * counts as `front`, which may be NO_WINDOW. NULL if the windows are unplaced. */
    WindowId (*window_at)(Seat *self, WindowId front, Point point);
    /* Optional. The bounds (Rect) of the menus and the like that the window's app has open. */
    GArray *(*popups)(Seat *self, WindowId id);
    /* Only asks. */
    void (*activate)(Seat *self, WindowId id);
    /* Optional. */
    void (*show_desktop)(Seat *self);

    /* Called before each action. Fails if nothing can be pressed; may ask the person for leave. */
    gboolean (*prepare_input)(Seat *self, GCancellable *cancel, GError **error);
    gboolean (*move)(Seat *self, Point to, GError **error);
    /* The left button is the one that selects, also for a left-handed person. */
    gboolean (*button)(Seat *self, Button button, gboolean down, GError **error);
    /* Notches to the right and down. */
    gboolean (*scroll)(Seat *self, Point notches, GError **error);

    /* Optional, around a run of strikes: each `chord` then points into `coming`. */
    gboolean (*begin_keys)(Seat *self, const Chord *coming, gsize count, GError **error);
    void (*end_keys)(Seat *self);
    /* Presses and releases, whatever the person's layout. */
    Strike (*strike)(Seat *self, const Chord *chord, GError **error);
    /* Optional, for a back end that drops some characters: whether keys would bring all of the
     * text. */
    gboolean (*can_key)(Seat *self, const char *text);
    /* Optional. Puts the text on the clipboard, serving it from `pump`, and keeps what was there.
     * Fails, with nothing changed, if that could not be put back. */
    gboolean (*lend_clipboard)(Seat *self, const char *text, GCancellable *cancel, GError **error);
    void (*restore_clipboard)(Seat *self);
} SeatOps;

struct Seat {
    const SeatOps *ops;

    /* Kept by `pump`. */
    gint64 changed_at; /* When a window last came, went, moved or took the focus; monotonic. */
    guint32 pings_sent, pings_answered;

    /* The window that the next strike is for, if only one will do. X11 alone can see to that. */
    WindowId addressee;
    /* Set by a strike whose key will change its meaning; cleared once the app has read it. */
    gboolean keys_lent;
};

void seat_free(Seat *seat);

/* These stand in for the optional operations too. */
GArray *seat_popups(Seat *seat, WindowId id);
GArray *seat_take_damage(Seat *seat, const Window *window);

/* The row "capture", by trying one. */
void seat_check_capture(Seat *seat, const char *fix, SeatFinding add, gpointer user_data);

/* 0 if the window has gone, or does not say. */
guint seat_pid_of(Seat *seat, WindowId id);
gboolean seat_is_dialog(Seat *seat, WindowId id);

/* Hob's own windows are nobody's to read or to touch. An impostor only hides itself. */
gboolean name_is_own(const char *name);
gboolean window_is_own(const Window *window);
gboolean seat_is_own(Seat *seat, WindowId id);

/* The topmost window that shows and is not Hob's own; or NO_WINDOW. */
WindowId seat_topmost(Seat *seat);

/* The window with the focus, or the topmost if that is Hob's own. NULL if there is none. */
Window *seat_describe_front(Seat *seat, WindowId active);

gboolean windows_contain(const GArray *ids, WindowId id);
/* Going by its names, which can be chosen. */
gboolean window_is_terminal(const Window *window);
gboolean name_is_terminal(const char *name);
void window_free(Window *window);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Seat, seat_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Window, window_free)
