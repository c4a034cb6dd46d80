/* How a question among the approvals reads as a notification, and in the lock's prompt. Pure. */
#pragma once

#include "base/json.h"

/* The data of "notice.show". Each action has the "reply" to the approvals that it stands for. */
json_t *placard_make(const json_t *question);

/* The parameters of "lock.confirm" for that reply. */
json_t *placard_for_lock(const json_t *question, const json_t *reply);

gboolean placard_is_yes(const json_t *reply);

/* Whether a yes takes the screen lock. Hob can reach a notification, but not its own card. */
gboolean placard_needs_lock(const json_t *question, gboolean in_notification);
