#include "wire/socket/tcp.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <netinet/in.h>

/* The backlog is long, so that a flood does not push a good caller out of it. */
enum { BACKLOG = 4096, REST_MS = 100 };

struct Acceptor {
    GSocket *listening;
    AcceptorHandler handler;
    gpointer user_data;
    guint source; /* It waits for a caller, or for the end of a rest. */
};

static gboolean
bind_and_listen(GSocket *socket, GSocketAddress *address, GError **error)
{
    g_socket_set_blocking(socket, FALSE);
    g_socket_set_listen_backlog(socket, BACKLOG);
    return g_socket_bind(socket, address, TRUE, error) && g_socket_listen(socket, error);
}

GSocket *
tcp_listen(GSocketAddress *address, GError **error)
{
    g_autoptr(GSocket) socket =
        g_socket_new(g_socket_address_get_family(address), G_SOCKET_TYPE_STREAM, 0, error);

    return socket && bind_and_listen(socket, address, error) ? g_steal_pointer(&socket) : NULL;
}

GSocket *
tcp_listen_everywhere(guint port, GError **error)
{
    g_autoptr(GSocket) both = g_socket_new(G_SOCKET_FAMILY_IPV6, G_SOCKET_TYPE_STREAM, 0, NULL);
    gboolean has_ipv6 = both && g_socket_set_option(both, IPPROTO_IPV6, IPV6_V6ONLY, 0, NULL);
    g_autoptr(GInetAddress) any =
        g_inet_address_new_any(has_ipv6 ? G_SOCKET_FAMILY_IPV6 : G_SOCKET_FAMILY_IPV4);
    g_autoptr(GSocketAddress) address = g_inet_socket_address_new(any, port);

    if (!has_ipv6)
        return tcp_listen(address, error);
    return bind_and_listen(both, address, error) ? g_steal_pointer(&both) : NULL;
}

static GInetAddress *
parse_host(const char *host, GError **error)
{
    g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(host), "[]", ' '));

    if (g_ascii_strcasecmp(bare, "localhost") == 0)
        return g_inet_address_new_loopback(G_SOCKET_FAMILY_IPV4);
    return g_inet_address_new_from_string(bare)
               ?: error_null(error, HOB_ERROR_INVALID,
                             _("Cannot listen on “%s”. Set listen to an IP address: 127.0.0.1 for "
                               "this machine alone, or 0.0.0.0 for the network."),
                             host);
}

GSocket *
tcp_listen_at(const char *host, guint port, GError **error)
{
    g_autoptr(GInetAddress) parsed = parse_host(host, error);
    g_autoptr(GError) failure = NULL;

    if (!parsed)
        return NULL;

    g_autofree char *name = g_inet_address_to_string(parsed);
    g_autoptr(GSocketAddress) address = g_inet_socket_address_new(parsed, port);
    GSocket *socket = tcp_listen(address, &failure);
    if (socket)
        return socket;
    if (g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE))
        return error_null(error, HOB_ERROR_UNAVAILABLE,
                          _("Port %u of %s is taken by another program."), port, name);
    return error_null(
        error, HOB_ERROR_FAILED,
        _("Cannot listen on port %u of %s (%s). Choose another port, or set listen to "
          "an address of this machine."),
        port, name, failure->message);
}

guint
tcp_port(GSocket *listening)
{
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(listening, NULL);

    return bound ? g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)) : 0;
}

static void start_accepting(gpointer data);

static gboolean
on_caller(GSocket *listening, GIOCondition condition, gpointer data)
{
    Acceptor *acceptor = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GSocket) caller = g_socket_accept(listening, NULL, &error);

    if (caller)
        acceptor->handler(caller, acceptor->user_data);
    if (caller || g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK))
        return G_SOURCE_CONTINUE;
    /* Out of descriptors, most likely. The socket stays readable, and would spin the loop. */
    acceptor->source = g_timeout_add_once(REST_MS, start_accepting, acceptor);
    return G_SOURCE_REMOVE;
}

static void
start_accepting(gpointer data)
{
    Acceptor *acceptor = data;
    g_autoptr(GSource) source = g_socket_create_source(acceptor->listening, G_IO_IN, NULL);

    g_source_set_callback(source, G_SOURCE_FUNC(on_caller), acceptor, NULL);
    acceptor->source = g_source_attach(source, NULL);
}

Acceptor *
acceptor_new(GSocket *listening, AcceptorHandler handler, gpointer user_data)
{
    Acceptor *acceptor = g_memdup2(&(Acceptor){ listening, handler, user_data }, sizeof(Acceptor));

    start_accepting(acceptor);
    return acceptor;
}

void
acceptor_free(Acceptor *acceptor)
{
    g_source_remove(acceptor->source);
    g_free(acceptor);
}
