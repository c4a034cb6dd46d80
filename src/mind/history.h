/* The conversation: an array of Message (see message_array_new()). Pure.
 *
 * It only grows, which keeps a server's cache warm, except where a function here says otherwise.
 * Every call in it is followed by its result, whatever happens. */
#pragma once

#include "model/message.h"

void history_open_turn(GPtrArray *history, const char *text);
void history_add_result(GPtrArray *history, const ModelCall *call, const char *text);

/* The first call of the last reply that has no result yet, or NULL. */
const ModelCall *history_next_call(const GPtrArray *history);

/* Adds a step's last two images as a user message, since a tool's result may hold only text.
 * Only the two newest such messages keep theirs. */
void history_add_images(GPtrArray *history, const json_t *images);

/* Ends a turn that has no answer. One in which nothing happened is taken back. */
void history_abandon_turn(GPtrArray *history, const char *reason);

/* Roughly how many characters it comes to. */
gsize history_size(const GPtrArray *history);

/* Forgets, oldest first, long results and then whole earlier turns, until the size is at most
 * `target`. The last step's results go too only if `desperate` and nothing else could.
 * Returns whether anything went. */
gboolean history_shrink(GPtrArray *history, gsize target, gboolean desperate);
