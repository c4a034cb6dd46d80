#include "app/channel.h"

enum { CHUNK_BYTES = 64 << 10, MAX_BUFFERED_BYTES = 32 << 20 };

struct Channel {
    GSocket *socket;
    ChannelHandler handler;
    gpointer user_data;
    GString *incoming, *outgoing;
    GSource *reader, *writer;
};

static GSource *
watch(Channel *channel, GIOCondition condition, GSocketSourceFunc callback)
{
    GSource *source = g_socket_create_source(channel->socket, condition, NULL);

    g_source_set_callback(source, G_SOURCE_FUNC(callback), channel, NULL);
    g_source_attach(source, NULL);
    return source;
}

static void
unwatch(GSource *source)
{
    g_source_destroy(source);
    g_source_unref(source);
}

/* FALSE if a line is no JSON object. `fresh` is where the bytes not yet searched begin. */
static gboolean
deliver_lines(Channel *channel, gsize fresh)
{
    GString *incoming = channel->incoming;

    for (const char *end; (end = memchr(incoming->str + fresh, '\n', incoming->len - fresh));
         fresh = 0) {
        g_autoptr(json_t) message =
            json_loadb(incoming->str, (gsize)(end - incoming->str), 0, NULL);

        if (!json_is_object(message))
            return FALSE;
        g_string_erase(incoming, 0, end + 1 - incoming->str);
        channel->handler(message, channel->user_data);
    }
    return incoming->len <= MAX_BUFFERED_BYTES;
}

static gboolean
on_readable(GSocket *socket, GIOCondition condition, gpointer data)
{
    Channel *channel = data;
    gsize held = channel->incoming->len;
    g_autoptr(GError) error = NULL;

    g_string_set_size(channel->incoming, held + CHUNK_BYTES);
    gssize length =
        g_socket_receive(socket, channel->incoming->str + held, CHUNK_BYTES, NULL, &error);
    g_string_truncate(channel->incoming, held + (gsize)MAX(length, 0));

    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK) ||
        (length > 0 && deliver_lines(channel, held)))
        return G_SOURCE_CONTINUE;
    channel->handler(NULL, channel->user_data);
    return G_SOURCE_REMOVE;
}

static gboolean
on_writable(GSocket *socket, GIOCondition condition, gpointer data)
{
    Channel *channel = data;
    GString *outgoing = channel->outgoing;
    g_autoptr(GError) error = NULL;
    gssize length = g_socket_send(socket, outgoing->str, outgoing->len, NULL, &error);

    /* After any other failure, the reader is about to find the socket closed. */
    if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK))
        g_string_erase(outgoing, 0, length);
    if (outgoing->len == 0)
        g_clear_pointer(&channel->writer, unwatch);
    else if (!channel->writer)
        channel->writer = watch(channel, G_IO_OUT, on_writable);
    return G_SOURCE_CONTINUE;
}

Channel *
channel_new(GSocket *socket, ChannelHandler handler, gpointer user_data)
{
    Channel *channel = g_new(Channel, 1);

    *channel = (Channel){ g_object_ref(socket), handler, user_data, g_string_new(NULL),
                          g_string_new(NULL) };
    g_socket_set_blocking(socket, FALSE);
    channel->reader = watch(channel, G_IO_IN, on_readable);
    return channel;
}

void
channel_free(Channel *channel)
{
    unwatch(channel->reader);
    g_clear_pointer(&channel->writer, unwatch);
    g_socket_close(channel->socket, NULL);
    g_object_unref(channel->socket);
    g_string_free(channel->incoming, TRUE);
    g_string_free(channel->outgoing, TRUE);
    g_free(channel);
}

void
channel_send(Channel *channel, json_t *message)
{
    g_autofree char *line = json_to_text(message);

    json_decref(message);
    /* It has stopped reading. */
    if (channel->outgoing->len > MAX_BUFFERED_BYTES) {
        g_socket_shutdown(channel->socket, TRUE, TRUE, NULL);
        return;
    }
    g_string_append_c(g_string_append(channel->outgoing, line), '\n');
    on_writable(channel->socket, G_IO_OUT, channel);
}
