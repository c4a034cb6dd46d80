/* Web pages that share a listener's port, under a path of their own. They are offered over loopback
 * alone, and need no token: a site has its own sign-in. Main thread only. */
#pragma once

#include "wire/socket/connection.h"

typedef struct Site Site;

struct Site {
    const char *path; /* "/name", with all that is under it. */
    /* Sets the response, or returns TRUE to have the message upgraded to a WebSocket. */
    gboolean (*answer)(Site *self, SoupServerMessage *message, const char *path);
    /* Takes the connection that `address` asked for. */
    void (*welcome)(Site *self, Connection *connection, GUri *address);
    /* The server now has it on this port of 127.0.0.1; 0 for none. */
    void (*moved)(Site *self, guint port);
    /* Puts one of its views before the person. `reply` is borrowed, and takes JSON or an error. */
    void (*show)(Site *self, const char *view, GTask *reply);
};
