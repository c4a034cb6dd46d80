/* The one queue of all that waits for the person. Surfaces follow "approval.open" and
 * "approval.close" on the bus, and the first to answer wins. Main thread only.
 *
 * A question is {kind, text}, where the kind is "approval", "question" or "notice". It may have
 * "buttons", "timeout_ms", and "offer": what answering "always" would mean. It is given "id" and
 * "expires_ms". An answer is {how}, and from a person also {by} and one of "always", "button" and
 * "heard". "how" is "allowed", "denied", "button", "heard", "timeout" or "unattended".
 *
 * A coding agent's has "agent". Its question has "questions" in place of buttons, and is answered
 * with "how": "picked" and "picks". docs/link-board.md has those forms. */
#pragma once

#include "base/bus.h"

#include <gio/gio.h>

enum { APPROVAL_LIFETIME_MS = 115000 };

typedef struct Approvals Approvals;

/* `lifetime_ms` is for questions that name no time of their own. */
Approvals *approvals_new(Bus *bus, guint lifetime_ms);

/* Cancel what is pending first. */
void approvals_free(Approvals *approvals);

/* Counts those through whom an answer could come. With none, nothing waits. */
void approvals_attend(Approvals *approvals);
void approvals_leave(Approvals *approvals);

/* Steals the question. */
void approvals_ask(Approvals *approvals, json_t *question, GCancellable *cancel,
                   GAsyncReadyCallback done, gpointer user_data);
json_t *approvals_ask_finish(GAsyncResult *result, GError **error);

/* Ends each pending question that `is_moot`, with `how` as its answer. */
void approvals_withdraw(Approvals *approvals, gboolean (*is_moot)(const json_t *question),
                        const char *how);

/* The pending questions, oldest first. */
json_t *approvals_list(const Approvals *approvals);

/* `reply` is {id, by}, with "text" or "picks", or else "allow" and perhaps "always". Returns the
 * question, with the "button" that was chosen. */
json_t *approvals_answer(Approvals *approvals, const json_t *reply, GError **error);
