/* The private line to Hob. docs/ball-inside.md gives the messages. */
#pragma once

#include "base/channel.h"

/* First in main(): what all of Hob's programs with a window do before they start GTK. It exits
 * unless Hob has started this one. */
void line_prepare(const char *program);

/* For a program whose libraries chatter, and would do so in the terminal of “hob run”. */
void line_hush(void);

void line_open(ChannelHandler handler, gpointer user_data);
void line_close(void);

/* Steals the message. */
void line_send(json_t *message);

/* A message that is only its "op". */
void line_say(const char *op);
