/* Listening on a TCP port, and taking its callers. */
#pragma once

#include <gio/gio.h>

/* A socket that listens and does not block. The errors of these two are GIO's own. */
GSocket *tcp_listen(GSocketAddress *address, GError **error);
GSocket *tcp_listen_everywhere(guint port, GError **error); /* With IPv6, if the system has it. */

/* `host` is the setting `listen`. The errors are those of listener_new(). */
GSocket *tcp_listen_at(const char *host, guint port, GError **error);

/* The port that it has got, which is how to learn the one for 0. */
guint tcp_port(GSocket *listening);

/* Accepts on the main loop, and rests while the process is out of descriptors. */
typedef struct Acceptor Acceptor;

/* `caller` is borrowed. It may not free the acceptor. */
typedef void (*AcceptorHandler)(GSocket *caller, gpointer user_data);

/* `listening` must outlive it. */
Acceptor *acceptor_new(GSocket *listening, AcceptorHandler handler, gpointer user_data);
void acceptor_free(Acceptor *acceptor);
