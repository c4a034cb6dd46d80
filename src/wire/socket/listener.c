#include "wire/socket/listener.h"

#include "base/watch.h"
#include "wire/socket/certificate.h"
#include "wire/socket/porch.h"
#include "wire/socket/tcp.h"

#include <glib/gi18n.h>
#include <sys/resource.h>

/* Descriptors that are left for the rest of Hob. */
enum { SPARE_FILES = 128, STATUS_UPGRADE_REQUIRED = 426 };

struct Listener {
    char *host, *url, *fingerprint;
    guint port, max_connections;
    guint local_port; /* 0 if 127.0.0.1 does not reach it. */
    Site *site;
    const Reception *reception;
    gpointer user_data;
    SoupServer *http;
    Porch *porch;
    GPtrArray *tokens;
    GFileMonitor *monitor; /* Of the tokens, from the first connection on. */
    GHashTable *stays;
};

typedef struct {
    Listener *listener;
    Connection *connection;
    char *hash; /* Of its token. */
} Stay;

static void
stay_free(gpointer data)
{
    g_autofree Stay *stay = data;

    connection_watch(stay->connection, NULL, NULL);
    g_free(stay->hash);
}

static void
on_gone(gpointer data)
{
    Stay *stay = data;

    g_hash_table_remove(stay->listener->stays, stay);
}

/* A file that cannot be read lets nobody in. */
static void
read_tokens(Listener *listener)
{
    g_clear_pointer(&listener->tokens, g_ptr_array_unref);
    listener->tokens = token_list(NULL) ?: g_ptr_array_new();
}

static gboolean
has_hash(gconstpointer token, gconstpointer hash)
{
    return g_str_equal(((const Token *)token)->hash, hash);
}

static void
dismiss_if_revoked(gpointer data, gpointer value, gpointer tokens)
{
    Stay *stay = data;

    if (!g_ptr_array_find_with_equal_func(tokens, stay->hash, has_hash, NULL))
        connection_dismiss(stay->connection, SOUP_WEBSOCKET_CLOSE_POLICY_VIOLATION,
                           N_("The token was revoked."));
}

static void
on_tokens_changed(gpointer data)
{
    Listener *listener = data;

    read_tokens(listener);
    g_hash_table_foreach(listener->stays, dismiss_if_revoked, listener->tokens);
}

static char *
find_secret(SoupServerMessage *message)
{
    static const char scheme[] = "Bearer ";
    const char *header = soup_message_headers_get_one(
        soup_server_message_get_request_headers(message), "Authorization");
    const char *query = g_uri_get_query(soup_server_message_get_uri(message));

    if (header && g_ascii_strncasecmp(header, scheme, strlen(scheme)) == 0)
        return g_strstrip(g_strdup(header + strlen(scheme)));

    g_autoptr(GHashTable) form = soup_form_decode(query ?: "");
    return g_strdup(g_hash_table_lookup(form, "token") ?: "");
}

static const Token *
find_token(const Listener *listener, SoupServerMessage *message)
{
    g_autofree char *secret = find_secret(message);

    return token_find(listener->tokens, secret);
}

static void
refuse(SoupServerMessage *message, guint status, const char *why)
{
    SoupMessageHeaders *headers = soup_server_message_get_response_headers(message);

    soup_server_message_set_status(message, status,
                                   status == STATUS_UPGRADE_REQUIRED ? "Upgrade Required" : NULL);
    soup_server_message_set_response(message, "text/plain", SOUP_MEMORY_STATIC, why, strlen(why));
    soup_message_headers_replace(headers, "Connection", "close");
    if (status == SOUP_STATUS_UNAUTHORIZED)
        soup_message_headers_replace(headers, "WWW-Authenticate", "Bearer");
}

static void
welcome(Listener *listener, Connection *connection, const Token *token, GInetAddress *peer)
{
    g_autofree char *address = g_inet_address_to_string(peer);
    Visitor visitor = { token, address, g_inet_address_get_is_loopback(peer) };
    Stay *stay = g_new(Stay, 1);

    *stay = (Stay){ listener, connection, g_strdup(token->hash) };
    g_hash_table_add(listener->stays, stay);
    connection_watch(connection, on_gone, stay);
    listener->reception->welcome(connection, &visitor, listener->user_data);
}

static GInetAddress *
peer_of(SoupServerMessage *message)
{
    return g_inet_socket_address_get_address(
        G_INET_SOCKET_ADDRESS(soup_server_message_get_remote_address(message)));
}

/* With no `listener`, it is dropped. */
static Connection *
take_connection(Listener *listener, SoupServerMessage *message, gsize max_message, guint beat_s)
{
    GSocket *socket = listener ? porch_let_in(listener->porch, message) : NULL;
    g_autoptr(GIOStream) stream = soup_server_message_steal_connection(message);

    return socket && stream ? connection_new(stream, socket, SOUP_WEBSOCKET_CONNECTION_SERVER,
                                             max_message, beat_s)
                            : NULL;
}

static void
on_upgraded(SoupServerMessage *message, SoupServer *http)
{
    Listener *listener = g_object_get_data(G_OBJECT(http), "listener");
    const Token *token = listener ? find_token(listener, message) : NULL;
    g_autoptr(GInetAddress) peer = g_object_ref(peer_of(message));
    Connection *connection =
        take_connection(token ? listener : NULL, message,
                        token ? listener->reception->max_message : 0, CONNECTION_BEAT_S);

    if (token && connection)
        welcome(listener, connection, token, peer);
}

static void
on_site_upgraded(SoupServerMessage *message, SoupServer *http)
{
    Listener *listener = g_object_get_data(G_OBJECT(http), "listener");
    g_autoptr(GUri) address = g_uri_ref(soup_server_message_get_uri(message));
    /* A site's peers are on this machine, whose kernel tells when one is gone. */
    Connection *connection = take_connection(listener, message, CONNECTION_LARGE_MESSAGE, 0);

    if (listener && connection)
        listener->site->welcome(listener->site, connection, address);
}

static void
on_site_request(SoupServer *http, SoupServerMessage *message, const char *path, GHashTable *query,
                gpointer data)
{
    Site *site = ((Listener *)data)->site;

    if (!g_inet_address_get_is_loopback(peer_of(message)))
        refuse(message, SOUP_STATUS_FORBIDDEN, "This is only for the machine itself.\n");
    else if (!site->answer(site, message, path))
        /* The porch would cut a connection that was kept for the next request. */
        soup_message_headers_replace(soup_server_message_get_response_headers(message),
                                     "Connection", "close");
    else if (soup_websocket_server_process_handshake(message, NULL, NULL, NULL, NULL))
        g_signal_connect_object(message, "wrote-informational", G_CALLBACK(on_site_upgraded), http,
                                0);
}

static void
on_request(SoupServer *http, SoupServerMessage *message, const char *path, GHashTable *query,
           gpointer data)
{
    Listener *listener = data;

    if (!listener->monitor) {
        g_autofree char *file = token_path();

        listener->monitor = watch_file(file, on_tokens_changed, listener);
    }
    read_tokens(listener);

    const Token *token = find_token(listener, message);
    if (!token)
        refuse(message, SOUP_STATUS_UNAUTHORIZED,
               "Send a token from `hob token`, as a Bearer token or as ?token=.\n");
    else if (!(token->scopes & listener->reception->scopes))
        refuse(message, SOUP_STATUS_FORBIDDEN,
               "This token has no scope for this port. See `hob token --help`.\n");
    else if (!soup_websocket_server_check_handshake(message, NULL, NULL, NULL, NULL))
        refuse(message, STATUS_UPGRADE_REQUIRED, "Connect with a WebSocket client.\n");
    else if (g_hash_table_size(listener->stays) >= listener->max_connections)
        refuse(message, SOUP_STATUS_SERVICE_UNAVAILABLE,
               "There are too many connections. Close one, or try again later.\n");
    else if (soup_websocket_server_process_handshake(message, NULL, NULL, NULL, NULL))
        g_signal_connect_object(message, "wrote-informational", G_CALLBACK(on_upgraded), http, 0);
}

/* libsoup would keep a body of any size, before any token was looked at. */
static void
on_request_started(SoupServer *http, SoupServerMessage *message, gpointer data)
{
    soup_message_body_set_accumulate(soup_server_message_get_request_body(message), FALSE);
}

/* Returns how many connections there are descriptors for. */
static guint
make_room(guint wanted)
{
    const rlim_t others = SPARE_FILES + PORCH_ROOM;
    struct rlimit files;

    getrlimit(RLIMIT_NOFILE, &files);
    if (files.rlim_cur < wanted + others) {
        files.rlim_cur = MIN(2 * (wanted + others), files.rlim_max);
        setrlimit(RLIMIT_NOFILE, &files);
    }
    return MIN(wanted, files.rlim_cur > 2 * others ? files.rlim_cur - others : files.rlim_cur / 2);
}

static SoupServer *
start_http(Listener *listener)
{
    SoupServer *http = soup_server_new(NULL, NULL);

    g_object_set_data(G_OBJECT(http), "listener", listener);
    g_signal_connect(http, "request-started", G_CALLBACK(on_request_started), NULL);
    soup_server_add_handler(http, NULL, on_request, listener, NULL);
    return http;
}

Listener *
listener_new(const char *host, guint port, const Reception *reception, gpointer user_data,
             GError **error)
{
    g_autoptr(GSocket) socket = tcp_listen_at(host, port, error);
    g_autoptr(GSocketAddress) bound = socket ? g_socket_get_local_address(socket, error) : NULL;

    if (!bound)
        return NULL;

    GInetAddress *address = g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(bound));
    gboolean has_tls = !g_inet_address_get_is_loopback(address);
    g_autoptr(GTlsCertificate) certificate = has_tls ? certificate_get(error) : NULL;
    if (has_tls && !certificate)
        return NULL;

    g_autofree char *where = g_socket_connectable_to_string(G_SOCKET_CONNECTABLE(bound));
    gboolean is_local =
        g_str_has_prefix(where, "127.0.0.1:") || g_str_has_prefix(where, "0.0.0.0:");
    Listener *listener = g_new(Listener, 1);
    *listener = (Listener){
        .host = g_strdup(host),
        .port = port,
        .local_port = is_local ? tcp_port(socket) : 0,
        .url = g_strconcat(has_tls ? "wss://" : "ws://", where, NULL),
        .fingerprint = has_tls ? x509_fingerprint(certificate) : NULL,
        .max_connections = make_room(reception->max_connections),
        .reception = reception,
        .user_data = user_data,
        .stays = g_hash_table_new_full(NULL, NULL, stay_free, NULL),
    };
    listener->http = start_http(listener);
    listener->porch = porch_new(socket, certificate, listener->http);
    return listener;
}

guint
listener_host(Listener *listener, Site *site)
{
    listener->site = site;
    soup_server_add_handler(listener->http, site->path, on_site_request, listener, NULL);
    return listener->local_port;
}

void
listener_free(Listener *listener)
{
    porch_free(listener->porch);
    g_object_set_data(G_OBJECT(listener->http), "listener", NULL);
    soup_server_remove_handler(listener->http, NULL);
    if (listener->site)
        soup_server_remove_handler(listener->http, listener->site->path);
    soup_server_disconnect(listener->http);
    g_object_unref(listener->http);
    g_clear_pointer(&listener->monitor, watch_end);
    g_clear_pointer(&listener->tokens, g_ptr_array_unref);
    g_hash_table_unref(listener->stays);
    g_free(listener->fingerprint);
    g_free(listener->url);
    g_free(listener->host);
    g_free(listener);
}

gboolean
listener_is_at(const Listener *listener, const char *host, guint port)
{
    return listener->port == port && g_str_equal(listener->host, host);
}

const char *
listener_url(const Listener *listener)
{
    return listener->url;
}

const char *
listener_fingerprint(const Listener *listener)
{
    return listener->fingerprint;
}
