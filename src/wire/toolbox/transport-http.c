/* Streamable HTTP: each message is a POST, whose reply is JSON or a stream of events. */
#include "base/address.h"
#include "base/error.h"
#include "base/lenient.h"
#include "base/text.h"
#include "model/event-stream.h"
#include "model/http.h"
#include "wire/mcp/rpc.h"
#include "wire/toolbox/headers.h"
#include "wire/toolbox/transport.h"

#include <glib/gi18n.h>

#define SESSION_HEADER "Mcp-Session-Id"
#define HANDSHAKE_END "notifications/initialized"
#define VERSION_HEADER "MCP-Protocol-Version"

enum {
    CHUNK_BYTES = 64 << 10,
    MAX_CONNECTIONS = 16,
    MAX_REDIRECTS = 3,
    GRACE_MS = 2000, /* For an exchange whose end nobody waits for. */
    QUOTED_CHARS = 200,
    STATUS_TOO_MANY_REQUESTS = 429,
};

/* A reference-counted box, held by its session and by each post. */
typedef struct {
    Transport transport;
    TransportListener listener;
    json_t *recipe;
    SoupSession *soup;
    char *url, *session_id, *revision;
    GQueue posts;
    gboolean is_closed;
} Site;

typedef struct {
    Site *site;
    json_t *message; /* NULL for the DELETE that ends a session. */
    json_t *headers;
    json_t *awaited;       /* The id of the request, until it is answered or given up. */
    SoupMessage *exchange; /* NULL while it waits for its turn. */
    GCancellable *cancel;
    GInputStream *body;
    EventStream *events; /* NULL unless the reply is a stream. */
    GString *text;       /* Otherwise. */
    guint timer, redirects;
} Post;

static void start(Post *post);

static void
site_clear(gpointer data)
{
    Site *site = data;

    soup_session_abort(site->soup);
    g_object_unref(site->soup);
    json_decref(site->recipe);
    g_free(site->url);
    g_free(site->session_id);
    g_free(site->revision);
    --*site->listener.lingering;
}

static gboolean
has_method(const Post *post, const char *method)
{
    return g_str_equal(json_get_text(post->message, "method"), method);
}

/* Posts may overtake each other, but none may overtake the end of the handshake. */
static void
start_those_due(Site *site)
{
    for (const GList *link = site->posts.head; link; link = link->next) {
        Post *post = link->data;

        if (!post->exchange)
            start(post);
        if (has_method(post, HANDSHAKE_END))
            return;
    }
}

/* Steals the error, which counts only if an answer is still awaited. */
static void
finish(Post *post, GError *error)
{
    Site *site = post->site;
    g_autoptr(GError) owned = error;

    g_queue_remove(&site->posts, post);
    if (post->awaited && !site->is_closed)
        site->listener.lose(post->awaited, owned, site->listener.user_data);
    start_those_due(site);

    /* Closing a body reads it to its end, unless it is cancelled. */
    g_cancellable_cancel(post->cancel);
    if (post->body)
        g_input_stream_close(post->body, post->cancel, NULL);
    g_clear_object(&post->body);
    g_clear_handle_id(&post->timer, g_source_remove);
    g_clear_pointer(&post->events, event_stream_free);
    g_string_free(post->text, TRUE);
    g_object_unref(post->cancel);
    g_object_unref(post->exchange);
    json_decref(post->headers);
    json_decref(post->message);
    g_free(post);
    g_rc_box_release_full(site, site_clear);
}

static gboolean
on_grace_over(gpointer data)
{
    Post *post = data;

    post->timer = 0;
    g_cancellable_cancel(post->cancel);
    return G_SOURCE_REMOVE;
}

static void
stop_awaiting(Post *post)
{
    post->awaited = NULL;
    if (!post->timer)
        post->timer = g_timeout_add(GRACE_MS, on_grace_over, post);
}

static gboolean
on_message(json_t *message, gpointer data, GError **error)
{
    Post *post = data;

    if (rpc_kind(message) == RPC_RESPONSE && json_equal(rpc_id(message), post->awaited))
        stop_awaiting(post);
    if (message && !post->site->is_closed)
        post->site->listener.receive(message, post->site->listener.user_data);
    return TRUE;
}

static gboolean
is_expired(const Post *post)
{
    return soup_message_get_status(post->exchange) == SOUP_STATUS_NOT_FOUND &&
           json_object_get(post->headers, SESSION_HEADER);
}

/* Why a reply that has ended held no answer. */
static GError *
complaint(const Post *post, const json_t *reply)
{
    guint status = soup_message_get_status(post->exchange);
    g_autofree char *body = g_utf8_make_valid(post->text->str, (gssize)post->text->len);
    g_autofree char *said = transport_quote(
        json_get_string(json_object_get(reply, "error"), "message") ?: body, QUOTED_CHARS);

    if (is_expired(post))
        return g_error_new_literal(TRANSPORT_ERROR, TRANSPORT_ERROR_EXPIRED,
                                   _("It has forgotten the session."));
    if (status == SOUP_STATUS_UNAUTHORIZED || status == SOUP_STATUS_FORBIDDEN)
        return g_error_new(HOB_ERROR, HOB_ERROR_REFUSED,
                           _("It refused Hob (HTTP %u). Give it a valid key in “headers”; Hob "
                             "cannot sign in through a browser."),
                           status);
    if (status == STATUS_TOO_MANY_REQUESTS || SOUP_STATUS_IS_SERVER_ERROR(status))
        return g_error_new(HOB_ERROR, HOB_ERROR_FAILED,
                           _("It is busy or out of order (HTTP %u, “%s”). Try again later."),
                           status, said);
    if (SOUP_STATUS_IS_REDIRECTION(status))
        return g_error_new(HOB_ERROR, HOB_ERROR_FAILED,
                           _("It redirects (HTTP %u). Hob follows only a 307 or 308 within the "
                             "site, at most %d times. Give the address that it leads to."),
                           status, MAX_REDIRECTS);
    if (post->events)
        return g_error_new_literal(HOB_ERROR, HOB_ERROR_FAILED, _("It hung up without an answer."));
    return g_error_new(HOB_ERROR, HOB_ERROR_FAILED,
                       _("Its reply is not MCP (HTTP %u, “%s”). Check the address."), status, said);
}

static void
conclude(Post *post)
{
    g_autoptr(json_t) reply = lenient_parse(post->text->str, post->text->len);

    if (post->events)
        event_stream_end(post->events, NULL);
    else if (!is_expired(post))
        on_message(reply, post, NULL);
    finish(post, post->awaited ? complaint(post, reply) : NULL);
}

static gboolean
take(Post *post, GBytes *chunk)
{
    gsize length;
    const char *bytes = g_bytes_get_data(chunk, &length);

    if (post->events)
        return event_stream_feed(post->events, bytes, length, NULL);
    return g_string_append_len(post->text, bytes, (gssize)length)->len <=
           TRANSPORT_MAX_MESSAGE_BYTES;
}

static void
break_off(Post *post, GError *error)
{
    http_explain_failure(post->exchange, &error);
    finish(post, error);
}

static void
on_read(GObject *body, GAsyncResult *pending, gpointer data)
{
    Post *post = data;
    GError *error = NULL;
    g_autoptr(GBytes) chunk = g_input_stream_read_bytes_finish(post->body, pending, &error);

    if (!chunk)
        break_off(post, error);
    else if (g_bytes_get_size(chunk) == 0)
        conclude(post);
    else if (take(post, chunk))
        g_input_stream_read_bytes_async(post->body, CHUNK_BYTES, G_PRIORITY_DEFAULT, post->cancel,
                                        on_read, post);
    else
        finish(post, g_error_new_literal(HOB_ERROR, HOB_ERROR_FAILED,
                                         _("Its reply is too long, or is not JSON.")));
}

/* Only within the site, since the headers hold keys. */
static gboolean
follow_redirect(Post *post, SoupMessageHeaders *headers)
{
    guint status = soup_message_get_status(post->exchange);
    const char *location = soup_message_headers_get_one(headers, "Location");

    if ((status != SOUP_STATUS_TEMPORARY_REDIRECT && status != SOUP_STATUS_PERMANENT_REDIRECT) ||
        !location || ++post->redirects > MAX_REDIRECTS)
        return FALSE;

    g_autofree char *url =
        g_uri_resolve_relative(post->site->url, location, SOUP_HTTP_URI_FLAGS, NULL);
    g_autofree char *there = address_origin(url), *here = address_origin(post->site->url);
    if (!url || g_strcmp0(there, here) != 0)
        return FALSE;
    g_free(post->site->url);
    post->site->url = g_steal_pointer(&url);
    g_input_stream_close_async(post->body, G_PRIORITY_DEFAULT, post->cancel, NULL, NULL);
    g_clear_object(&post->body);
    g_clear_object(&post->exchange);
    start(post);
    return TRUE;
}

static void
on_sent(GObject *soup, GAsyncResult *pending, gpointer data)
{
    Post *post = data;
    SoupMessageHeaders *headers = soup_message_get_response_headers(post->exchange);
    GError *error = NULL;

    post->body = soup_session_send_finish(SOUP_SESSION(soup), pending, &error);
    if (!post->body) {
        break_off(post, error);
        return;
    }
    if (follow_redirect(post, headers))
        return;
    if (has_method(post, "initialize") && !post->site->session_id)
        post->site->session_id = g_strdup(soup_message_headers_get_one(headers, SESSION_HEADER));
    if (TEXT_MENTIONS(soup_message_headers_get_content_type(headers, NULL) ?: "", "event-stream"))
        post->events = event_stream_new(on_message, post);
    g_input_stream_read_bytes_async(post->body, CHUNK_BYTES, G_PRIORITY_DEFAULT, post->cancel,
                                    on_read, post);
}

static void
start(Post *post)
{
    const char *name;
    json_t *value;

    post->exchange = soup_message_new(post->message ? "POST" : "DELETE", post->site->url);
    soup_message_add_flags(post->exchange, SOUP_MESSAGE_NO_REDIRECT);
    json_object_foreach(post->headers, name, value)
        soup_message_headers_replace(soup_message_get_request_headers(post->exchange), name,
                                     json_string_value(value));
    if (post->message) {
        char *text = json_to_text(post->message);
        g_autoptr(GBytes) body = g_bytes_new_take(text, strlen(text));

        soup_message_set_request_body_from_bytes(post->exchange, "application/json", body);
    }
    if (!post->awaited && !has_method(post, HANDSHAKE_END))
        stop_awaiting(post);
    soup_session_send_async(post->site->soup, post->exchange, G_PRIORITY_DEFAULT, post->cancel,
                            on_sent, post);
}

/* Steals the message. */
static void
enqueue(Site *site, json_t *message, const json_t *schema)
{
    json_t *headers = json_copy(json_object_get(site->recipe, "headers"));
    Post *post = g_new(Post, 1);

    json_set_string(headers, "Accept", "application/json, text/event-stream");
    json_set_string(headers, VERSION_HEADER, site->revision);
    json_set_string(headers, SESSION_HEADER, site->session_id);
    if (g_strcmp0(site->revision, MCP_STATELESS) == 0)
        json_object_update_new(headers, headers_mirror(message, schema));
    *post = (Post){ g_rc_box_acquire(site),
                    message,
                    headers,
                    rpc_kind(message) == RPC_REQUEST ? rpc_id(message) : NULL,
                    .cancel = g_cancellable_new(),
                    .text = g_string_new(NULL) };
    g_queue_push_tail(&site->posts, post);
    start_those_due(site);
}

static void
send_post(Transport *self, json_t *message, const char *revision, const json_t *schema)
{
    Site *site = (Site *)self;

    g_free(site->revision);
    site->revision = g_strdup(revision);
    enqueue(site, message, schema);
}

/* If `id` is NULL, on all that has no time limit of its own. */
static void
hang_up(Transport *self, const json_t *id)
{
    for (const GList *link = ((Site *)self)->posts.head; link; link = link->next) {
        Post *post = link->data;

        if (id ? json_equal(post->awaited, id) : post->awaited || has_method(post, HANDSHAKE_END)) {
            post->awaited = NULL;
            g_cancellable_cancel(post->cancel);
        }
    }
}

static void
close_site(Transport *self)
{
    Site *site = (Site *)self;

    site->is_closed = TRUE;
    hang_up(self, NULL);
    if (site->session_id)
        enqueue(site, NULL, NULL);
    g_rc_box_release_full(site, site_clear);
}

Transport *
transport_connect(json_t *recipe, const TransportListener *listener)
{
    Site *site = g_rc_box_new(Site);

    /* The session keeps the time, and a long call must not hold up the others. */
    *site = (Site){ { send_post, hang_up, NULL, close_site },
                    *listener,
                    json_incref(recipe),
                    soup_session_new_with_options("user-agent", "hob/" HOB_VERSION, "timeout", 0,
                                                  "max-conns", MAX_CONNECTIONS,
                                                  "max-conns-per-host", MAX_CONNECTIONS, NULL),
                    g_strdup(json_get_string(recipe, "url")) };
    if (http_is_loopback(site->url))
        soup_session_set_proxy_resolver(site->soup, NULL);
    ++*listener->lingering;
    return &site->transport;
}
