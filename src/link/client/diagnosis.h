/* Gathers the evidence for the “Can't connect?” checks: it probes the saved address, searches, and
 * probes the relay. It sends no secret. Main thread only. */
#pragma once

#include "link/client/quest.h"

/* `state` is the topic `joined`, just after an attempt to connect. */
void diagnosis_start(Quest *quest, json_t *pairing, json_t *state, gboolean cgnat);
