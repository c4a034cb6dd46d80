/* What a turn is taken with, and all that its model is shown: the person's words and attachments,
 * the system prompt and the tools. turn.h is the loop that runs on it. */
#pragma once

#include "mind/aspects.h"
#include "mind/conversation.h"
#include "mind/pager.h"
#include "mind/reach.h"

/* All of it must outlive the turn. */
typedef struct {
    const Faculties *with;
    Aspects *aspects;
    Pager *pager;
    Conversation *conversation;
    Settings *settings;
    const Trigger *trigger;
    gboolean has_store;
    const Seat *seat; /* It may change from one call to the next. */
    const char *news; /* Outside text that rides on the words like a brief. May be NULL. */
    gint64 began;     /* The time of its words, in the record and in the history alike. */
} Stage;

/* Puts the trigger's words in the history, with the clock and the aspects' brief. */
void stage_open_turn(const Stage *stage, const json_t *brief);

/* Adds the trigger's photos and documents. The model must be prepared, to know whether it sees. */
gboolean stage_attach(const Stage *stage, GError **error);

/* Who makes the turn's calls. `replied_at` is when the model asked for them, or 0. */
Caller stage_caller(const Stage *stage, gint64 replied_at);

/* NULL if the turn is offered none of that name. */
const Tool *stage_find_tool(const Stage *stage, const char *name);

/* Whether there is such a tool at all, offered or not. */
gboolean stage_knows_tool(const Stage *stage, const char *name);

GString *stage_system_prompt(const Stage *stage);
