/* The agents' requests that wait among the approvals. Main thread only. */
#pragma once

#include "link/agents/sessions.h"
#include "store/store.h"
#include "tools/approvals.h"

typedef struct {
    Approvals *approvals;
    Store *store;
    Sessions *sessions; /* NULL while Hob does not live. */
    GQueue pending;
} Asks;

/* Puts the request to the person, and answers `reply` with what the hook is to print. FALSE, with
 * `reply` untouched, if it cannot be asked. `ticket` is how the hook knows its own question. */
gboolean asks_put(Asks *asks, const News *news, const char *pill, const char *ticket, GTask *reply);

/* Hands back the oldest of that call; with no call, all of the pill; with no pill, all. */
void asks_withdraw(Asks *asks, const char *pill, const char *call);

/* Leaves them all to the agents' own prompts, where they go on waiting. */
void asks_hand_back(Asks *asks);
