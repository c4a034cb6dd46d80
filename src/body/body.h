/* A device that Hob operates. Each back end embeds Body first.
 *
 * Every operation blocks, and all run on the one body lane. An operation that acts returns once
 * the screen has settled, and leaves no key or button held, even when it is cancelled. Its errors
 * are written for a model to read. */
#pragma once

#include "body/chord.h"
#include "body/image.h"
#include "body/installed-app.h"
#include "body/screen.h"

#include <gio/gio.h>

typedef struct Body Body;
typedef struct Device Device;

typedef enum {
    CAP_SCREEN = 1 << 0,  /* From measure to find_shortcut, and follow_front. */
    CAP_INPUT = 1 << 1,   /* gesture, type, press, system_action */
    CAP_WINDOWS = 1 << 2, /* list_windows, focus_window */
    CAP_APPS = 1 << 3,    /* list_apps, launch, open_url */
    CAP_TOUCH = 1 << 4,   /* A finger makes its gestures: there is no wheel, and one button. */
} Capability;

typedef enum { GESTURE_CLICK, GESTURE_HOLD, GESTURE_STROKE, GESTURE_SCROLL } GestureKind;
typedef enum { BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT } Button;

typedef struct {
    GestureKind kind;
    Point at;            /* In pixels. */
    gboolean on_element; /* Refuse if another window lies over `at`. */
    Button button;
    int clicks;
    int duration_ms;     /* Of a hold or a stroke. */
    Point to;            /* Where a stroke ends; for a scroll, notches to the right and down. */
    gboolean to_element; /* The same refusal, for the end of a stroke. */
    gboolean carries;    /* The stroke picks something up, which a finger does by resting first. */
    const Node *element; /* What a click is for, if known: a body may press it without aiming. */
} Gesture;

typedef struct {
    const Node *field; /* Has the focus. NULL: type at the caret, where nothing can be read back. */
    const char *text;
    gboolean append; /* Otherwise the text replaces what the field holds. */
    gboolean secret; /* It may only take a route on which nothing else can read it. */
} Typing;

typedef struct {
    const char *via;
    gboolean read_back;
    gboolean exact;
    char *content; /* What the field now holds, if that may be shown. */
} Typed;

/* What the app in front may be called; nothing, if no window has the focus. */
typedef void (*FrontChanged)(const char *const *names, gpointer user_data);

typedef struct {
    gboolean (*measure)(Body *self, Size *size, GCancellable *cancel, GError **error);
    Screen *(*observe)(Body *self, GCancellable *cancel, GError **error);
    /* The window that a click there would reach; 0 if it is none that can be read. */
    guint (*window_at)(Body *self, Point point);
    /* Optional. The key of what the app has on top at a point of that node; NULL if unknown. */
    char *(*key_at)(Body *self, const Node *root, const Node *node, Point point,
                    GCancellable *cancel);
    /* Any window, without turning to it. For 0, or one that has closed, the screen has no app. */
    Screen *(*observe_window)(Body *self, guint window_id, GCancellable *cancel, GError **error);
    Image *(*capture)(Body *self, Rect region, Size size, GCancellable *cancel, GError **error);
    /* The node again, with its whole text and all that it holds, shown or scrolled away. */
    Node *(*read_whole)(Body *self, const Node *node, GCancellable *cancel, GError **error);
    /* A node whose children are the controls that say the key is theirs, also in closed menus. */
    Node *(*find_shortcut)(Body *self, const Node *root, const Chord *chord, GCancellable *cancel,
                           GError **error);

    gboolean (*gesture)(Body *self, const Gesture *gesture, GCancellable *cancel, GError **error);
    /* Optional. Fails if `type` would refuse this outright, before anyone is asked to approve it.
     */
    gboolean (*can_type)(Body *self, const Typing *typing, GCancellable *cancel, GError **error);
    /* Never enters the text twice: once any of it has landed, no other route is tried. */
    gboolean (*type)(Body *self, const Typing *typing, Typed *typed, GCancellable *cancel,
                     GError **error);
    gboolean (*press)(Body *self, const Chord *chords, gsize count, GCancellable *cancel,
                      GError **error);
    gboolean (*system_action)(Body *self, const char *action, GCancellable *cancel, GError **error);

    /* [{id, title, pkg, active, minimized}], topmost first. */
    json_t *(*list_windows)(Body *self, GError **error);
    gboolean (*focus_window)(Body *self, const char *id, GCancellable *cancel, GError **error);
    /* Reports the app in front, now and at each change of window, until it is cancelled, which is
     * no failure. It alone runs on a thread of the caller's, and shares nothing with the rest. */
    gboolean (*follow_front)(Body *self, FrontChanged changed, gpointer user_data,
                             GCancellable *cancel, GError **error);

    /* Of InstalledApp. */
    GPtrArray *(*list_apps)(Body *self, GCancellable *cancel, GError **error);
    gboolean (*launch)(Body *self, const char *id, GCancellable *cancel, GError **error);
    gboolean (*open_url)(Body *self, const char *url, GCancellable *cancel, GError **error);

    /* Optional. Like follow_front, it runs on any thread. */
    gboolean (*is_locked)(Body *self);
    void (*free)(Body *self);
} BodyOps;

struct Body {
    const BodyOps *ops;
    guint caps;
    const char *kind;    /* For the model: "a Linux computer". */
    const char *lacking; /* For the person: why a capability is missing. NULL if none is. */
    const char *name;    /* As the setting “body” has it. */
    Device *device;      /* Its battery, contacts and so on: see device/device.h. May be NULL. */
};
