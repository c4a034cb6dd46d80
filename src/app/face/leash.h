/* One of Hob's companion programs, as a child with a private line: a channel on its descriptor 3.
 * It ends with Hob, however Hob ends. Main thread only. */
#pragma once

#include "base/channel.h"

typedef struct Leash Leash;

/* `argv` begins with the program's file name. The handler is a channel's, and may free the leash.
 */
Leash *leash_new(const char *const *argv, ChannelHandler handler, gpointer user_data,
                 GError **error);

/* Ends the child, without waiting for it. */
void leash_free(Leash *leash);

/* For a child that has stopped answering. The handler then hears of its end. */
void leash_kill(Leash *leash);

/* Steals the message. */
void leash_send(Leash *leash, json_t *message);
