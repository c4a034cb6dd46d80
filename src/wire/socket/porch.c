#include "wire/socket/porch.h"

#include "wire/socket/tcp.h"

#include <sys/socket.h>

enum { TLS_HANDSHAKE_RECORD = 0x16, MAX_HEAD_BYTES = 4096 };

/* Each TLS handshake holds one of the ten threads that GIO shares among all its users. */
enum { MAX_HANDSHAKES = 6, HANDSHAKE_S = 4 };

struct Porch {
    GSocket *socket;
    GTlsCertificate *certificate;
    SoupServer *http;
    Acceptor *acceptor;
    GQueue waiting; /* The oldest first. */
    guint handshakes;
};

typedef struct {
    Porch *porch;
    GSocket *socket;
    GSocketAddress *address; /* The very object that libsoup gives back with its messages. */
    guint first_bytes, patience;
    gboolean wants_tls;
    GIOStream *handshake; /* While it is being made. */
} Waiter;

static void start_handshakes(Porch *porch);

static void
end_handshake(Waiter *waiter)
{
    g_object_set_data(G_OBJECT(waiter->handshake), "waiter", NULL);
    g_clear_object(&waiter->handshake);
    waiter->porch->handshakes--;
    start_handshakes(waiter->porch);
}

static void
forget(Waiter *waiter)
{
    g_queue_remove(&waiter->porch->waiting, waiter);
    if (waiter->handshake)
        end_handshake(waiter);
    g_clear_handle_id(&waiter->first_bytes, g_source_remove);
    g_source_remove(waiter->patience);
    g_object_unref(waiter->address);
    g_object_unref(waiter->socket);
    g_free(waiter);
}

/* Whoever is reading it finds its end, and cleans up. */
static gboolean
send_away(gpointer data)
{
    Waiter *waiter = data;

    g_socket_shutdown(waiter->socket, TRUE, TRUE, NULL);
    forget(waiter);
    return G_SOURCE_REMOVE;
}

static void
ask_for_tls(Waiter *waiter)
{
    static const char reply[] = "HTTP/1.1 400 Bad Request\r\nConnection: close\r\n"
                                "Content-Length: 30\r\n\r\nThis address needs wss://.\r\n\r\n";
    char head[MAX_HEAD_BYTES];

    /* Bytes left unread would reset the connection, and the reply might be lost. */
    g_socket_receive_with_blocking(waiter->socket, head, sizeof head, FALSE, NULL, NULL);
    g_socket_send_with_blocking(waiter->socket, reply, sizeof reply - 1, FALSE, NULL, NULL);
    send_away(waiter);
}

static void
give_time(Waiter *waiter, guint seconds)
{
    g_clear_handle_id(&waiter->patience, g_source_remove);
    waiter->patience = g_timeout_add_seconds(seconds, send_away, waiter);
}

static void
hand_over(Waiter *waiter, GIOStream *stream)
{
    g_autoptr(GSocketAddress) local = g_socket_get_local_address(waiter->socket, NULL);

    if (!soup_server_accept_iostream(waiter->porch->http, stream, local, waiter->address, NULL))
        send_away(waiter);
}

static GIOStream *
plain_stream(const Waiter *waiter)
{
    return G_IO_STREAM(g_socket_connection_factory_create_connection(waiter->socket));
}

static void
on_handshake(GObject *tls, GAsyncResult *pending, gpointer data)
{
    gboolean is_done = g_tls_connection_handshake_finish(G_TLS_CONNECTION(tls), pending, NULL);
    Waiter *waiter = g_object_get_data(tls, "waiter");

    if (waiter && is_done) {
        end_handshake(waiter);
        give_time(waiter, PORCH_PATIENCE_S);
        hand_over(waiter, G_IO_STREAM(tls));
    } else if (waiter) {
        send_away(waiter);
    }
}

static void
start_handshake(Waiter *waiter)
{
    g_autoptr(GIOStream) plain = plain_stream(waiter);

    waiter->wants_tls = FALSE;
    waiter->handshake = g_tls_server_connection_new(plain, waiter->porch->certificate, NULL);
    if (!waiter->handshake)
        return;
    waiter->porch->handshakes++;
    give_time(waiter, HANDSHAKE_S);
    g_object_set_data(G_OBJECT(waiter->handshake), "waiter", waiter);
    g_tls_connection_handshake_async(G_TLS_CONNECTION(waiter->handshake), G_PRIORITY_DEFAULT, NULL,
                                     on_handshake, NULL);
}

/* The newest first, so that nobody queues behind a crowd that has stalled. */
static void
start_handshakes(Porch *porch)
{
    for (GList *link = porch->waiting.tail; link && porch->handshakes < MAX_HANDSHAKES;
         link = link->prev) {
        if (((Waiter *)link->data)->wants_tls)
            start_handshake(link->data);
    }
}

static void
take_plain(Waiter *waiter)
{
    GInetAddress *peer = g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(waiter->address));
    g_autoptr(GIOStream) plain = plain_stream(waiter);

    if (g_inet_address_get_is_loopback(peer))
        hand_over(waiter, plain);
    else
        ask_for_tls(waiter);
}

/* A connection that says nothing costs no more than its socket. */
static gboolean
on_first_bytes(GSocket *socket, GIOCondition condition, gpointer data)
{
    Waiter *waiter = data;
    guint8 first = 0;
    gboolean has_spoken = recv(g_socket_get_fd(socket), &first, 1, MSG_PEEK | MSG_DONTWAIT) == 1;

    waiter->first_bytes = 0;
    waiter->wants_tls = first == TLS_HANDSHAKE_RECORD;
    if (!has_spoken || (waiter->wants_tls && !waiter->porch->certificate))
        send_away(waiter);
    else if (waiter->wants_tls)
        start_handshakes(waiter->porch);
    else
        take_plain(waiter);
    return G_SOURCE_REMOVE;
}

static void
make_wait(GSocket *socket, gpointer data)
{
    Porch *porch = data;
    GSocketAddress *address = g_socket_get_remote_address(socket, NULL);

    if (!address)
        return;
    /* The oldest goes, so that those who stall cannot keep others out. */
    if (porch->waiting.length >= PORCH_ROOM)
        send_away(g_queue_peek_head(&porch->waiting));

    g_autoptr(GSource) reading = g_socket_create_source(socket, G_IO_IN, NULL);
    Waiter *waiter = g_new(Waiter, 1);
    *waiter = (Waiter){ porch, g_object_ref(socket), address };
    give_time(waiter, PORCH_PATIENCE_S);
    g_source_set_callback(reading, G_SOURCE_FUNC(on_first_bytes), waiter, NULL);
    waiter->first_bytes = g_source_attach(reading, NULL);
    g_queue_push_tail(&porch->waiting, waiter);
}

Porch *
porch_new(GSocket *socket, GTlsCertificate *certificate, SoupServer *http)
{
    Porch *porch = g_new0(Porch, 1);

    porch->socket = g_object_ref(socket);
    porch->http = g_object_ref(http);
    g_set_object(&porch->certificate, certificate);
    g_socket_set_blocking(socket, FALSE);
    porch->acceptor = acceptor_new(socket, make_wait, porch);
    return porch;
}

void
porch_free(Porch *porch)
{
    acceptor_free(porch->acceptor);
    g_socket_close(porch->socket, NULL);
    for (GList *link = porch->waiting.head; link; link = link->next)
        ((Waiter *)link->data)->wants_tls = FALSE;
    while (porch->waiting.length > 0)
        send_away(g_queue_peek_head(&porch->waiting));
    g_object_unref(porch->socket);
    g_object_unref(porch->http);
    g_clear_object(&porch->certificate);
    g_free(porch);
}

GSocket *
porch_let_in(Porch *porch, SoupServerMessage *message)
{
    GSocketAddress *address = soup_server_message_get_remote_address(message);

    for (GList *link = porch->waiting.tail; link; link = link->prev) {
        Waiter *waiter = link->data;
        GSocket *socket = waiter->socket;

        if (waiter->address == address) {
            forget(waiter);
            return socket;
        }
    }
    return NULL;
}
