/* The person's answer on the phone, by way of the screen lock where it takes that. */
#pragma once

#include "app/pocket/pocket.h"

/* The question with that id, or NULL if it no longer waits. */
json_t *consent_find(const Pocket *self, const char *id);

/* `given` is a reply to the approvals, and came `by` "card", "prompt" or "notification". `task`
 * gets the question that was answered, or {} if the person backed out of the lock. */
void consent_give(Pocket *self, const json_t *given, const char *by, GTask *task);
