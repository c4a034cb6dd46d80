#include "model/embedded/loopback.h"

#include "base/wait.h"
#include "model/http.h"

enum { HEALTH_SILENCE_S = 2, POLL_MS = 25 };

char *
loopback_free_port(GError **error)
{
    g_autoptr(GSocketAddress) any = g_inet_socket_address_new_from_string(LOOPBACK_HOST, 0);
    g_autoptr(GSocket) probe =
        g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);

    if (!probe || !g_socket_bind(probe, any, FALSE, error))
        return NULL;

    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(probe, error);
    if (!bound)
        return NULL;
    return g_strdup_printf("%u", g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)));
}

static gboolean
is_healthy(const char *address, const char *key, GCancellable *cancel)
{
    g_autofree char *url = g_strconcat(address, "/health", NULL);
    g_autoptr(SoupSession) session = http_session_new(url, HEALTH_SILENCE_S);
    g_autoptr(SoupMessage) message = soup_message_new("GET", url);

    http_set_bearer(soup_message_get_request_headers(message), key);

    g_autoptr(GBytes) body = soup_session_send_and_read(session, message, cancel, NULL);
    return body && soup_message_get_status(message) == SOUP_STATUS_OK;
}

gboolean
loopback_await_health(Child *child, const char *address, const char *key, gint64 limit_ms,
                      GCancellable *cancel)
{
    Deadline deadline = deadline_after_ms(limit_ms);

    while (child_is_running(child)) {
        if (is_healthy(address, key, cancel))
            return TRUE;
        if (deadline_passed(deadline) || !wait_ms(POLL_MS, cancel, NULL))
            break;
    }
    return FALSE;
}
