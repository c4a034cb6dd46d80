/* The “Can't connect?” checks, in order: the network, the saved address, the announcement, the
 * certificate, the pairing, and the relay. They send no secret, and their words hold no secret,
 * name or full address. Main thread only. */
#pragma once

#include "link/client/quest.h"

/* `state` is the topic `joined`, just after an attempt to connect. */
void diagnosis_start(Quest *quest, json_t *pairing, json_t *state, gboolean cgnat);
