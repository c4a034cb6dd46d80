/* The private line to Hob. docs/ball-inside.md gives the messages. */
#pragma once

#include "base/channel.h"

/* FALSE if Hob did not start this program. */
gboolean line_is_there(void);

void line_open(ChannelHandler handler, gpointer user_data);
void line_close(void);

/* Steals the message. */
void line_send(json_t *message);

/* A message that is only its "op". */
void line_say(const char *op);
