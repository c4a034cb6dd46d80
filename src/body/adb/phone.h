/* What the parts of the adb body share: the phone, and which of the two paths leads to it. */
#pragma once

#include "body/adb/dumpsys.h"
#include "body/adb/helper/helper.h"

enum { MAX_HELPER_DEATHS = 3 };

typedef struct {
    Adb *adb;
    Bus *bus; /* May be NULL. */
    HelperProgram *program;
    Helper *helper;        /* NULL on the plain path. */
    char *helper_trouble;  /* Why it is not tried again until the phone has been away. */
    Deadline helper_retry; /* Or until then, if another program was in its way; else 0. */
    int helper_deaths;

    /* As phone_reach() found them. */
    Display display;
    gboolean locked;

    Seen seen;
    gboolean settling; /* After the last action. */
} Phone;

/* `helper` is the setting “adb_helper”. */
void phone_init(Phone *phone, const char *serial, const char *helper, Bus *bus);
void phone_clear(Phone *phone);

/* Starts the helper if it can. Fails only if the phone cannot be reached. */
gboolean phone_connect(Phone *phone, GCancellable *cancel, GError **error);

/* Begins every use of the screen: connects, wakes the screen and measures it.
 * Nothing of an earlier operation is relied on, so the phone may have been turned or replugged. */
gboolean phone_reach(Phone *phone, GCancellable *cancel, GError **error);

/* The same, but a locked phone is an error. */
gboolean phone_reach_unlocked(Phone *phone, GCancellable *cancel, GError **error);

/* After a failure: whether it was the helper's end. Only a read may then be made again. */
gboolean phone_lost_helper(Phone *phone);

/* Ends a helper that has failed at its work. After a few, no other is started. */
void phone_dismiss_helper(Phone *phone);

/* After an action. The plain path's next dump does its own waiting. */
gboolean phone_settle(Phone *phone, GCancellable *cancel, GError **error);

/* These only read, and any thread may call them. */
gboolean phone_ask_display(Adb *adb, Display *display, GCancellable *cancel, GError **error);
gboolean phone_ask_front(Adb *adb, Front *front, GCancellable *cancel, GError **error);

/* Runs `input`, `am` or `cmd`, which may report a failure only in words. `takes_ms` is how long it
 * is meant to take. */
gboolean phone_command(Phone *phone, const char *const *argv, int takes_ms, GCancellable *cancel,
                       GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Phone, phone_clear)
