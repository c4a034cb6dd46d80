/* A pairing link that was opened, scanned or pasted: a computer's, or a hub's. Any web page can
 * open one, so nothing is connected to before the person has seen whose it is, and agreed. */
#pragma once

#include "app/pocket/pocket.h"

/* `reply` is given {joined: "computer" or "hub"}, or {} if they said no. With none, the outcome is
 * shown to them. */
void suitor_receive(Pocket *self, const char *link, GTask *reply);
