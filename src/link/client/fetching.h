/* What a client asks of the computer: a file's change, and a chat's answer. Nothing of either is
 * kept once it has been given. Main thread only. */
#pragma once

#include "base/bus.h"
#include "link/client/dialer.h"
#include "link/client/quest.h"
#include "link/protocol/limits.h"

/* Starts as zeroes. */
typedef struct {
    gint64 asked_ms[LINK_DIFF_RATE];
} DiffPace;

/* The dialer is connected, and outlives the quest. `models` are those that the computer allows. */
void fetching_diff(Quest *quest, Dialer *dialer, DiffPace *pace);
void fetching_chat(Quest *quest, Dialer *dialer, const json_t *models);

/* A LiaisonEvents' reply, for the quests in `open`. */
void fetching_take(const GQueue *open, const json_t *message, Bus *bus);
