#include "model/embedded/request.h"

#include "base/error.h"
#include "model/http.h"

#include <glib/gi18n.h>

enum { MAX_REDIRECTS = 10, SILENCE_S = 30, STATUS_TOO_MANY_REQUESTS = 429 };

static GUri *
parse_address(GUri *base, const char *text, GError **error)
{
    g_autoptr(GUri) uri = g_uri_parse_relative(base, text, SOUP_HTTP_URI_FLAGS, NULL);
    const char *const schemes[] = { "http", "https", NULL };

    if (!uri || !g_strv_contains(schemes, g_uri_get_scheme(uri)) || !g_uri_get_host(uri) ||
        !*g_uri_get_host(uri))
        return error_null(error, HOB_ERROR_UNAVAILABLE, _("%s is not an http or https address."),
                          text);
    return g_steal_pointer(&uri);
}

static gboolean
same_origin(GUri *a, GUri *b)
{
    return g_str_equal(g_uri_get_scheme(a), g_uri_get_scheme(b)) &&
           g_ascii_strcasecmp(g_uri_get_host(a), g_uri_get_host(b)) == 0 &&
           g_uri_get_port(a) == g_uri_get_port(b);
}

static SoupMessage *
new_message(const Request *request, GUri *uri, const char *token)
{
    SoupMessage *message = soup_message_new_from_uri(request->method, uri);
    SoupMessageHeaders *headers = soup_message_get_request_headers(message);

    /* Left to follow redirects itself, libsoup would carry the token to any host. */
    soup_message_add_flags(message, SOUP_MESSAGE_NO_REDIRECT);
    /* Sizes and ranges must count the file's own bytes. */
    soup_message_headers_replace(headers, "Accept-Encoding", "identity");
    if (request->offset > 0)
        soup_message_headers_set_range(headers, request->offset, -1);
    if (token) {
        g_autofree char *bearer = g_strconcat("Bearer ", token, NULL);
        soup_message_headers_replace(headers, "Authorization", g_strchomp(bearer));
    }
    return message;
}

static Reply *
send_once(const Request *request, GUri *uri, const char *token, GCancellable *cancel,
          GError **error)
{
    g_autofree char *url = g_uri_to_string(uri);
    g_autoptr(Reply) reply = g_new0(Reply, 1);

    reply->session = http_session_new(url, SILENCE_S);
    reply->message = new_message(request, uri, token);
    reply->body = http_send(reply->session, reply->message, cancel, error);
    if (!reply->body)
        return NULL;

    reply->status = soup_message_get_status(reply->message);
    reply->headers = soup_message_get_response_headers(reply->message);
    return g_steal_pointer(&reply);
}

static const char *
next_location(const Request *request, const Reply *reply)
{
    if (!SOUP_STATUS_IS_REDIRECTION(reply->status) ||
        (request->stop_at && soup_message_headers_get_one(reply->headers, request->stop_at)))
        return NULL;
    return soup_message_headers_get_one(reply->headers, "Location");
}

Reply *
request_send(const Request *request, GCancellable *cancel, GError **error)
{
    g_autoptr(GUri) first = parse_address(NULL, request->url, error);

    if (!first)
        return NULL;

    g_autoptr(GUri) uri = g_uri_ref(first);
    for (guint hops = 0; hops <= MAX_REDIRECTS; hops++) {
        const char *token = same_origin(uri, first) ? request->token : NULL;
        g_autoptr(Reply) reply = send_once(request, uri, token, cancel, error);
        const char *location = reply ? next_location(request, reply) : NULL;

        if (!location)
            return g_steal_pointer(&reply);

        g_autoptr(GUri) previous = uri;
        uri = parse_address(previous, location, error);
        if (!uri)
            return NULL;
    }
    return error_null(error, HOB_ERROR_UNAVAILABLE, _("%s redirects without end."),
                      g_uri_get_host(first));
}

gboolean
reply_reject(const Reply *reply, GError **error)
{
    const char *host = g_uri_get_host(soup_message_get_uri(reply->message));

    if (SOUP_STATUS_IS_SERVER_ERROR(reply->status) || reply->status == STATUS_TOO_MANY_REQUESTS)
        return error_set(error, HOB_ERROR_NETWORK,
                         _("%s is busy or out of order (HTTP %u). Try again later."), host,
                         reply->status);
    return error_set(error, HOB_ERROR_UNAVAILABLE, _("%s would not send the file (HTTP %u)."), host,
                     reply->status);
}

void
reply_free(Reply *reply)
{
    g_clear_object(&reply->body);
    g_clear_object(&reply->message);
    g_clear_object(&reply->session);
    g_free(reply);
}
