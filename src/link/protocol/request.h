/* The messages that wait for the person: `approval` and `question`. Pure. */
#pragma once

#include "base/json.h"

typedef struct {
    const char *pill, *session;
    const char *id; /* It goes into the fingerprint, and is not sent. */
    gint64 created_ms;
} RequestOrigin;

/* It is marked truncated if it `is_partial`, or if a phone would not show all of it as it is. */
json_t *request_approval(const RequestOrigin *origin, const char *tool, const char *command,
                         gboolean is_partial);

/* `questions` is [{question, multiSelect, options: [{label, description}]}]. An answer must repeat
 * them exactly, so nothing is cut: NULL if they do not fit. */
json_t *request_question(const RequestOrigin *origin, const json_t *questions);
gboolean request_questions_fit(const json_t *questions);
