/* Keeps the link to a joined computer alive on a phone that sleeps and moves, and says how it
 * stands. */
#pragma once

#include "app/pocket/pocket.h"

typedef struct Pulse Pulse;

Pulse *pulse_new(Pocket *pocket);
void pulse_free(Pulse *self);

/* The board or the language may have changed. */
void pulse_review(Pulse *self);

/* Any of the shell's events. */
void pulse_hear(Pulse *self, const char *kind, const json_t *data);
