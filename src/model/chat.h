/* The two halves of the chat completions adapter. */
#pragma once

#include "model/adapter.h"

gboolean chat_absorb(Draft *draft, const json_t *event);
