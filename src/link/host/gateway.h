/* The port on which phones arrive from the local network, and its announcement there. Main thread
 * only. */
#pragma once

#include "link/host/visit.h"

typedef struct Gateway Gateway;

/* Listens on `link_port` itself, as a gateway first tries to. */
GSocket *gateway_open_port(const Settings *settings, GError **error);

Gateway *gateway_new(LinkHost *host);

/* Takes `link_port` or, if the person has not chosen that, any other in its place. Callers then
 * wait there until gateway_serve(). */
gboolean gateway_listen(Gateway *gateway, GError **error);
void gateway_serve(Gateway *gateway, GTlsCertificate *certificate);

/* It is announced while it serves and `link_announce` is on. Call this when that may have changed.
 */
void gateway_announce(Gateway *gateway);

/* 0 while it does not listen. */
guint gateway_port(const Gateway *gateway);

/* Stops listening and hangs up. It is busy until the last connection has gone. */
void gateway_shut(Gateway *gateway);
gboolean gateway_is_busy(const Gateway *gateway);
void gateway_free(Gateway *gateway);
