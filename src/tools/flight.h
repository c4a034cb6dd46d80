/* The dispatcher's second half: a call that has been admitted, from its start to its answer. */
#pragma once

#include "tools/dispatcher.h"

struct Dispatcher {
    Registry *registry;
    Bus *bus;
    Clearance *clearance;
    Scrubber *scrubber;
    Lane *lane;     /* Where a lent tool's call passes the gate, since the scrubber may block. */
    GQueue flights; /* The calls whose callers still wait. */
    guint awaiting_clearance;
    guint on_lane; /* Lent calls that are at the gate. */
};

/* `answer` takes the result or the error. */
void flight_start(Dispatcher *dispatcher, const Entry *entry, const Caller *caller, json_t *args,
                  GTask *answer);

/* Ends them all with `reason` as their error. Returns how many there were. */
guint flights_stop(Dispatcher *dispatcher, const char *reason);
