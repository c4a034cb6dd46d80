/* A coding agent's approval or question among Hob's own, whichever computer the agent is on.
 * `agent` is {pillId, name, session, project, tool, command}. */
#pragma once

#include "store/store.h"

/* For approvals_ask(), once it has its timeout. `questions` is NULL for an approval. */
json_t *agent_request_new(json_t *agent, json_t *questions);

/* Puts the answer to an approval on the record. `computer` is NULL for this one. */
void agent_request_record(Store *store, const json_t *agent, const char *computer,
                          const json_t *answer);
