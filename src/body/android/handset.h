/* What the parts of the android body share: the phone, as the accessibility service gives it. */
#pragma once

#include "base/bus.h"
#include "base/wait.h"
#include "body/aside.h"
#include "body/phone/seen.h"

typedef struct {
    Bus *bus;
    Aside *aside;

    /* As handset_reach() found them. */
    Display display;
    gboolean locked;
    int long_press_ms;
    int connection; /* Counts the times that Android has bound the service. */

    Seen seen;
    gboolean curtained; /* That screen was Hob's own, or about Hob. */
    GArray *kept;       /* Of Rect: the parts of it that were. */
    int aimed_window;   /* Android's number for the window that window_at last found. */

    gboolean settling;          /* After the last action. */
    gint64 acted;               /* When that ended, on the monotonic clock. */
    GHashTable *legible;        /* The packages that have given a tree with words. */
    Deadline tree_helper_rests; /* It is not turned on again before this. */
} Handset;

void handset_init(Handset *handset, Bus *bus, Aside *aside);
void handset_clear(Handset *handset);

/* A request to the shell's part `screen`, from any thread. Steals `params`. `busy_ms` is how long
 * it is meant to take. */
json_t *handset_ask(const char *method, json_t *params, int busy_ms, GCancellable *cancel,
                    GError **error);

/* The same for one that answers only whether it was done. */
gboolean handset_try(const char *method, json_t *params, int busy_ms, gboolean *done,
                     GCancellable *cancel, GError **error);

/* From any thread, and without the service. In doubt it is locked. */
gboolean handset_is_locked(void);

/* Whether the phone is unlocked and the service switched off. Apps can then still be opened. */
gboolean handset_is_blind(GCancellable *cancel);

/* Begins every use of the screen: finds the service, and measures the screen. */
gboolean handset_reach(Handset *handset, GCancellable *cancel, GError **error);

/* The same, but a locked phone is an error. */
gboolean handset_reach_unlocked(Handset *handset, GCancellable *cancel, GError **error);

/* Has Hob's own windows make way, and waits until the app beneath can be seen. On success the
 * caller releases `flags`, which are AsideFlag. */
gboolean handset_make_way(Handset *handset, guint flags, GCancellable *cancel, GError **error);

/* Whether anything has changed since the last action began, or since this was last asked. */
gboolean handset_ask_if_stirred(gboolean *stirred, GCancellable *cancel, GError **error);

/* After an action. */
gboolean handset_settle(Handset *handset, GCancellable *cancel, GError **error);

/* Fails unless the app in front, by its package, is the one whose screen was last read. */
gboolean handset_check_front(const Handset *handset, const char *package, GError **error);
