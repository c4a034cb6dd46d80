/* Takes WebSocket connections on a port, from programs that show a token. Main thread only.
 *
 * A connection that does not come over loopback must use TLS. Revoking a token ends its
 * connections, with the code SOUP_WEBSOCKET_CLOSE_POLICY_VIOLATION. */
#pragma once

#include "wire/socket/site.h"
#include "wire/socket/token.h"

typedef struct Listener Listener;

/* Borrowed for the call of `welcome`. */
typedef struct {
    const Token *token;
    const char *address; /* The peer's, without a port. */
    gboolean is_local;   /* It came over loopback. */
} Visitor;

typedef struct {
    Scope scopes; /* A token needs one of these. */
    gsize max_message;
    guint max_connections; /* The limit on open files is raised to fit, if it can be. */
    /* Takes the connection. */
    void (*welcome)(Connection *connection, const Visitor *visitor, gpointer user_data);
} Reception;

/* `host` is the setting `listen`, and `reception` must be static. Listens by the time it returns.
 * Errors are translated; HOB_ERROR_UNAVAILABLE means that the port is taken, and that one leaves it
 * to the caller to name the setting. Port 0 takes any free one. */
Listener *listener_new(const char *host, guint port, const Reception *reception, gpointer user_data,
                       GError **error);

/* Also serves the site, which must outlive it. Returns its port, or 0 if 127.0.0.1 does not
 * reach it. */
guint listener_host(Listener *listener, Site *site);

/* Stops listening. The connections that it handed over are their holders' to close. */
void listener_free(Listener *listener);

/* Whether it was opened with these, so that a change of the settings leaves it alone. */
gboolean listener_is_at(const Listener *listener, const char *host, guint port);

/* "ws://127.0.0.1:9008" or "wss://0.0.0.0:9008". */
const char *listener_url(const Listener *listener);

/* Of its certificate; NULL on loopback. */
const char *listener_fingerprint(const Listener *listener);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listener, listener_free)
