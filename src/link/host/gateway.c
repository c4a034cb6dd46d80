#include "link/host/gateway.h"

#include "base/error.h"
#include "base/x509.h"
#include "link/discovery/discovery.h"
#include "link/host/locality.h"
#include "link/host/pairings.h"
#include "link/host/tls-carrier.h"
#include "wire/socket/tcp.h"

#include <glib/gi18n.h>

enum { SPARE_PORTS = 9 };

struct Gateway {
    Landing landing;
    GSocket *socket;
    guint port;
    Acceptor *acceptor; /* While it serves. */
    Announcement *announcement;
};

Gateway *
gateway_new(LinkHost *host)
{
    return g_memdup2(&(Gateway){ { host, .admission = admission_new() } }, sizeof(Gateway));
}

GSocket *
gateway_open_port(const Settings *settings, GError **error)
{
    guint port = settings_get_number(settings, "link_port");
    g_autoptr(GError) failure = NULL;

    return tcp_listen_everywhere(port, &failure)
               ?: error_null(
                      error, HOB_ERROR_UNAVAILABLE,
                      _("Cannot listen on port %u (%s). Free it, or choose another with “hob "
                        "config set link_port NUMBER” and pair again."),
                      port, failure->message);
}

/* The next ones first, so that a phone finds the same port after a restart. */
static GSocket *
open_nearby(guint usual)
{
    GSocket *socket = NULL;

    for (guint port = usual + 1; !socket && port <= usual + SPARE_PORTS; port++)
        socket = tcp_listen_everywhere(port, NULL);
    return socket ?: tcp_listen_everywhere(0, NULL);
}

gboolean
gateway_listen(Gateway *gateway, GError **error)
{
    const Settings *settings = gateway->landing.host->settings;
    g_autoptr(GError) failure = NULL;

    gateway->socket = gateway_open_port(settings, &failure);
    if (!gateway->socket && settings_source(settings, "link_port") == SOURCE_DEFAULT)
        gateway->socket = open_nearby(settings_get_number(settings, "link_port"));
    if (!gateway->socket) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    gateway->port = tcp_port(gateway->socket);
    return TRUE;
}

static void
receive(GSocket *socket, gpointer data)
{
    Gateway *gateway = data;
    g_autoptr(GSocketAddress) remote = g_socket_get_remote_address(socket, NULL);
    GInetAddress *peer =
        remote ? g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(remote)) : NULL;
    gboolean cgnat = settings_is(gateway->landing.host->settings, "link_cgnat", "on");

    if (peer && locality_includes(peer, cgnat)) {
        g_autofree char *address = g_inet_address_to_string(peer);

        tls_carrier_admit(&gateway->landing, socket, address);
    }
}

void
gateway_announce(Gateway *gateway)
{
    const Landing *landing = &gateway->landing;

    if (!landing->certificate || !settings_is(landing->host->settings, "link_announce", "on")) {
        g_clear_pointer(&gateway->announcement, discovery_withdraw);
    } else if (!gateway->announcement) {
        g_autofree char *name = pairings_desktop_name();
        g_autofree char *fingerprint = x509_fingerprint(landing->certificate);

        gateway->announcement = discovery_announce(name, gateway->port, fingerprint);
    }
}

void
gateway_serve(Gateway *gateway, GTlsCertificate *certificate)
{
    GTlsCertificate *former = gateway->landing.certificate;

    if (former && !g_tls_certificate_is_same(former, certificate))
        g_clear_pointer(&gateway->announcement, discovery_withdraw);
    g_set_object(&gateway->landing.certificate, certificate);
    if (!gateway->acceptor)
        gateway->acceptor = acceptor_new(gateway->socket, receive, gateway);
    gateway_announce(gateway);
}

guint
gateway_port(const Gateway *gateway)
{
    return gateway->port;
}

void
gateway_shut(Gateway *gateway)
{
    g_clear_pointer(&gateway->acceptor, acceptor_free);
    g_clear_pointer(&gateway->announcement, discovery_withdraw);
    if (gateway->socket)
        g_socket_close(gateway->socket, NULL);
    g_clear_object(&gateway->socket);
    g_clear_object(&gateway->landing.certificate);
    gateway->port = 0;
    tls_carrier_dismiss_all(&gateway->landing);
}

gboolean
gateway_is_busy(const Gateway *gateway)
{
    return gateway->landing.carriers.length > 0;
}

void
gateway_free(Gateway *gateway)
{
    admission_free(gateway->landing.admission);
    g_free(gateway);
}
