/* What carries a client's conversation to the computer: TLS on the local network, or the relay. It
 * is the other end of the host's Carrier. Main thread only. */
#pragma once

#include "link/client/loss.h"

/* None is called from within an opener or an operation, and each may close the route. */
typedef struct {
    /* The other end has proved to be the computer. Nothing may be sent before. */
    void (*proved)(gpointer user_data);
    /* Any JSON value, borrowed. A line that is no JSON is skipped. */
    void (*take)(const json_t *message, gpointer user_data);
    /* The last call; the route must still be closed. `detail` may be NULL. It is a sentence for the
     * person, and holds no secret, name or address. */
    void (*lost)(Loss loss, const char *detail, gpointer user_data);
} RouteEvents;

/* A transport embeds a Route first. It keeps its own deadlines until `proved`. */
typedef struct Route Route;

typedef struct {
    void (*send)(Route *self, const json_t *message);
    /* Lets go of the route, and no event follows. What was sent leaves if it can do so at once. */
    void (*close)(Route *self);
} RouteOps;

struct Route {
    const RouteOps *ops;
};

/* `pairing` is what pairing_link_parse() gives; take what is needed of it at once. An opener never
 * fails, and sends no token: to close a route as soon as it is proved is a bare probe. */
typedef Route *(*RouteOpener)(const json_t *pairing, const RouteEvents *events, gpointer user_data);

Route *tls_route_open(const json_t *pairing, const RouteEvents *events, gpointer user_data);

/* Only for a pairing that has "relay". */
Route *relay_route_open(const json_t *pairing, const RouteEvents *events, gpointer user_data);
