/* Local models sometimes write a tool call as the text of their reply. */
#pragma once

#include "model/message.h"

typedef gboolean (*ToolIsKnown)(const char *name, gpointer user_data);

/* If the whole text is calls of known tools, makes them the reply's calls in place of the text.
 * JSON that is quoted within prose stays prose. */
void written_call_adopt(Message *reply, ToolIsKnown is_known, gpointer user_data);

/* Whether text that starts like this may yet turn out to be a call, and so must not be shown. */
gboolean written_call_may_start(const char *text);
