/* One session of a coding agent, or Hob's own: its state, its steps and its changes to files. Times
 * are Unix milliseconds. */
#pragma once

#include "link/agents/news.h"
#include "link/agents/stint.h"

typedef struct {
    const Agent *agent;
    char *id, *pill, *project, *final_line;
    const char *state;
    json_t *steps;
    GPtrArray *diffs;
    Stint stint;
    gint64 heard_at, stated_at, edited_at;
    json_t *shown; /* As it is on the board. */
} AgentSession;

/* Steals `pill`, its name on the board. */
AgentSession *agent_session_new(const Agent *agent, const char *id, char *pill);
void agent_session_free(gpointer data);

/* Takes the news's diffs, and numbers them from `*next_diff` on. */
void agent_session_hear(AgentSession *session, News *news, gint64 now, gint64 *next_diff);

/* Brings `shown` up to date. `waits_for` may be NULL, and is otherwise shown as its state. */
void agent_session_redraw(AgentSession *session, const char *waits_for);

json_t *agent_session_find_diff(const AgentSession *session, gint64 id);

/* Lets go of what has had its time. Returns whether there was any. */
gboolean agent_session_age(AgentSession *session, gint64 now);

/* When it should be dismissed, and when it next ages or should be. G_MAXINT64 is never. */
gint64 agent_session_stale_at(const AgentSession *session);
gint64 agent_session_due_at(const AgentSession *session);
