/* Keeps the agenda's time: fires what is due, or else sleeps until the next moment, a change to the
 * agenda, or another time zone. Main thread only. */
#pragma once

#include "mind/aspect.h"

typedef struct Lookout Lookout;

typedef struct {
    const char *name; /* Of its waking of a phone. */
    /* The arguments of agenda_fire(). NULL puts the look off until lookout_look(). */
    json_t *(*ask)(gpointer user_data);
    /* Its result, or its error. Returns whether something was fired. */
    gboolean (*take)(json_t *found, const GError *error, gpointer user_data);
} LookoutOps;

/* It does nothing until it is started. Close it, and let the store answer, before freeing it. */
Lookout *lookout_new(const Faculties *with, const LookoutOps *ops, gpointer user_data);
void lookout_start(Lookout *lookout);
void lookout_close(Lookout *lookout);
void lookout_free(Lookout *lookout);

void lookout_look(Lookout *lookout);

/* Whether it waits for the store. */
gboolean lookout_is_busy(const Lookout *lookout);
