/* One turn: ask the model, make its calls one at a time, append the results, and ask again.
 * The conversation is saved before each call and after it, but not at the end. */
#pragma once

#include "mind/stage.h"
typedef struct Turn Turn;

/* Called once, never before turn_start() has returned; then the turn is gone. Steals either
 * `result`, which is {"answer", "ended", "steps"}, or `error`. "ended" is "answered", "step_cap" or
 * "repeating". */
typedef void (*TurnDone)(json_t *result, GError *error, gpointer user_data);

Turn *turn_start(const Stage *stage, TurnDone done, gpointer user_data);

/* The turn ends soon after, with `reason` as its error. */
void turn_stop(Turn *turn, const char *reason);
