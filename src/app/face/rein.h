/* A leash's other kind. On the phone the app's shell stands in for the program, whose messages
 * travel as events: "face.ball" for hob-ball's. Main thread only. */
#pragma once

#include "base/channel.h"

typedef struct Rein Rein;

/* Each is as leash.h describes. */
Rein *rein_new(const char *program, ChannelHandler handler, gpointer user_data);
void rein_free(Rein *rein);
void rein_kill(Rein *rein);
void rein_send(Rein *rein, json_t *message);
