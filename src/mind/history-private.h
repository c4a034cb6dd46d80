/* What history.c shares with history-shrink.c. */
#pragma once

#include "mind/history.h"

static inline Message *
at(const History *history, guint index)
{
    return history_line(history, index)->message;
}

/* A message is never changed, since a request on another thread may be reading it. So this puts
 * a copy in its place, without pictures or reasoning, and returns that. */
Message *history_reword(History *history, guint index, const char *text);

/* Whether it holds pictures, or the person's documents. */
gboolean history_is_attachment(const Message *message);
