#include "model/http.h"

#include "base/address.h"
#include "base/error.h"

#include <glib/gi18n.h>

gboolean
http_is_loopback(const char *url)
{
    g_autofree char *host = NULL;

    return g_uri_split_network(url, G_URI_FLAGS_NONE, NULL, &host, NULL, NULL) &&
           address_is_loopback(host);
}

static gboolean
is_private_address(GInetAddress *address)
{
    static const char *const ranges[] = {
        "0.0.0.0/32",    "10.0.0.0/8",     "169.254.0.0/16",
        "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", /* Tailscale. */
        "fc00::/7",      "fe80::/10",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(ranges); i++) {
        g_autoptr(GInetAddressMask) range = g_inet_address_mask_new_from_string(ranges[i], NULL);

        if (g_inet_address_mask_matches(range, address))
            return TRUE;
    }
    return g_inet_address_get_is_loopback(address);
}

static gboolean
is_private_name(const char *host)
{
    static const char *const endings[] = { ".localhost", ".local", ".lan", ".internal",
                                           ".home.arpa" };
    g_autofree char *name = g_ascii_strdown(host, -1);

    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (g_str_has_suffix(name, endings[i]))
            return TRUE;
    }
    /* A bare name, but not an address that is written as one number. */
    return g_ascii_isalpha(*name) && !strpbrk(name, ".:");
}

gboolean
http_is_private(const char *url)
{
    g_autofree char *host = NULL;

    if (!g_uri_split_network(url, G_URI_FLAGS_NONE, NULL, &host, NULL, NULL))
        return FALSE;

    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(host);
    return address ? is_private_address(address) : is_private_name(host);
}

SoupSession *
http_session_new(const char *url, guint silence_s)
{
    SoupSession *session =
        soup_session_new_with_options("user-agent", "hob/" HOB_VERSION, "timeout", silence_s, NULL);

    /* A proxy cannot reach our loopback, and looking for one loads several libraries. */
    if (http_is_loopback(url))
        soup_session_set_proxy_resolver(session, NULL);
    return session;
}

void
http_set_bearer(SoupMessageHeaders *headers, const char *key)
{
    g_autofree char *value = g_strconcat("Bearer ", key, NULL);

    if (key)
        soup_message_headers_replace(headers, "Authorization", value);
}

GInputStream *
http_send(SoupSession *session, SoupMessage *message, GCancellable *cancel, GError **error)
{
    GInputStream *body = soup_session_send(session, message, cancel, error);

    if (!body)
        http_explain_failure(message, error);
    return body;
}

static char *
host_and_port(SoupMessage *message)
{
    GUri *uri = soup_message_get_uri(message);
    int port = g_uri_get_port(uri);

    return port > 0 && port != 80 && port != 443
               ? g_strdup_printf("%s:%d", g_uri_get_host(uri), port)
               : g_strdup(g_uri_get_host(uri));
}

void
http_explain_failure(SoupMessage *message, GError **error)
{
    if (!error || error_is_cancelled(*error))
        return;

    g_autoptr(GError) cause = g_steal_pointer(error);
    g_autofree char *host = host_and_port(message);

    if (cause->domain == G_RESOLVER_ERROR)
        error_set(error, HOB_ERROR_NETWORK,
                  _("Cannot find %s: there is no network, or the address is wrong."), host);
    else if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED))
        error_set(error, HOB_ERROR_NETWORK,
                  _("Cannot connect to %s: no server is running there, or the address is wrong."),
                  host);
    else if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
        error_set(error, HOB_ERROR_TIMED_OUT,
                  _("%s did not answer in time. Check the network, then try again."), host);
    else if (cause->domain == G_TLS_ERROR)
        error_set(error, HOB_ERROR_NETWORK,
                  _("Cannot make a secure connection to %s (%s). Check the address, the clock and "
                    "the server's certificate."),
                  host, cause->message);
    else
        error_set(error, HOB_ERROR_NETWORK,
                  _("The connection to %s failed (%s). Check the network, then try again."), host,
                  cause->message);
}

char *
http_read_text(GInputStream *body, gsize limit, GCancellable *cancel, GError **error)
{
    g_autofree char *bytes = g_malloc(limit);
    gsize length;

    if (!g_input_stream_read_all(body, bytes, limit, &length, cancel, error))
        return NULL;
    return g_utf8_make_valid(bytes, (gssize)length);
}
