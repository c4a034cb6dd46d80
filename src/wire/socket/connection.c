#include "wire/socket/connection.h"

#include "base/socket/frame.h"
#include "base/socket/gauge.h"
#include "base/socket/tap.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

enum { MAX_SILENT_BEATS = 3, MAX_PINGS_IN_A_BEAT = 1000, MAX_REASON_BYTES = 123 };
enum { SMALL_BUFFER = 8 << 10 };

struct Connection {
    SoupWebsocketConnection *soup;
    SoupWebsocketConnectionType side;
    GIOStream *stream;
    GSocket *socket;
    const ConnectionHandlers *handlers; /* NULL once it is given up. */
    gpointer user_data;
    GDestroyNotify gone;
    gpointer watcher;

    Gauge gauge;
    gsize max_message, last_message, unsent;
    guint beat_s, beat, silent_beats, trimming;
    gboolean has_grown;
    gboolean is_deaf; /* The peer broke a limit, and the rest of what it sends is thrown away. */

    char *why; /* Set once it is ending. */
    guint code, telling;
};

static void
tell_end(Connection *connection)
{
    const ConnectionHandlers *handlers = g_steal_pointer(&connection->handlers);

    g_clear_handle_id(&connection->telling, g_source_remove);
    if (handlers)
        handlers->ended(connection, connection->code, connection->why, connection->user_data);
}

static gboolean
on_telling(gpointer connection)
{
    tell_end(connection);
    return G_SOURCE_REMOVE;
}

/* The first cause is the one that counts. */
static void G_GNUC_PRINTF(3, 4) end(Connection *connection, guint code, const char *format, ...)
{
    va_list arguments;

    if (connection->why)
        return;
    va_start(arguments, format);
    connection->why = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    connection->code = code;
    connection->telling = g_idle_add_full(G_PRIORITY_HIGH, on_telling, connection, NULL);
}

static gboolean
is_open(const Connection *connection)
{
    return !connection->why &&
           soup_websocket_connection_get_state(connection->soup) == SOUP_WEBSOCKET_STATE_OPEN;
}

/* libsoup closes the socket when the peer answers, or after five seconds. */
static void
say_goodbye(Connection *connection, guint code, const char *reason)
{
    g_autofree char *cut = g_strndup(reason ?: "", MAX_REASON_BYTES);

    if (soup_websocket_connection_get_state(connection->soup) == SOUP_WEBSOCKET_STATE_OPEN)
        soup_websocket_connection_close(connection->soup, code, cut);
}

/* For a peer that would not read a goodbye. libsoup finds the socket shut, and closes it. */
static void
hang_up(Connection *connection, const char *why)
{
    end(connection, 0, "%s", why);
    connection->is_deaf = TRUE;
    g_socket_shutdown(connection->socket, TRUE, TRUE, NULL);
}

static void
refuse_size(Connection *connection)
{
    gsize mib = connection->max_message >> 20;
    g_autofree char *reason = g_strdup_printf("A message may be %zu MiB at most.", mib);

    end(connection, SOUP_WEBSOCKET_CLOSE_TOO_BIG,
        _("The other end sent a message of more than %zu MiB."), mib);
    say_goodbye(connection, SOUP_WEBSOCKET_CLOSE_TOO_BIG, reason);
    connection->is_deaf = TRUE;
}

static gboolean
on_reading(const guint8 *bytes, gsize length, gpointer data)
{
    Connection *connection = data;

    connection->silent_beats = 0;
    if (connection->is_deaf)
        return FALSE;
    if (!gauge_follow(&connection->gauge, bytes, length, connection->max_message))
        refuse_size(connection);
    else if (connection->gauge.pings > MAX_PINGS_IN_A_BEAT) /* Each queues a pong. */
        hang_up(connection, _("The other end sent too many pings."));
    return !connection->is_deaf;
}

static void
on_written(gsize length, gboolean had_to_wait, gpointer data)
{
    Connection *connection = data;

    /* libsoup's own pings and pongs were never added. */
    connection->unsent -= MIN(length, connection->unsent);
    /* On a slow link, a ping may be long behind a picture. */
    if (had_to_wait)
        connection->silent_beats = 0;
}

/* Good JSON that C cannot hold. Whoever asked should not be left waiting. */
static void
refuse_unholdable(Connection *connection, const char *text, gsize length)
{
    g_autoptr(json_t) frame =
        json_loadb(text, length, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
    g_autofree char *id = frame_id(frame);

    if (frame_is(frame, "request"))
        connection_send(connection, frame_failure(id, "The request holds \\u0000 or an integer of "
                                                      "over 64 bits. Send it without."));
}

static void
on_message(SoupWebsocketConnection *soup, int type, GBytes *message, gpointer data)
{
    Connection *connection = data;
    gsize length;
    const char *text = g_bytes_get_data(message, &length);

    connection->last_message = length;
    connection->has_grown |= length > SMALL_BUFFER;
    if (!connection->beat)
        connection_trim(connection);
    if (!connection->why && connection->handlers->raw) {
        connection->handlers->raw(connection, type == SOUP_WEBSOCKET_DATA_BINARY, message,
                                  connection->user_data);
        return;
    }
    if (connection->why || type != SOUP_WEBSOCKET_DATA_TEXT || length == 0)
        return;

    g_autoptr(json_t) frame = json_loadb(text, length, 0, NULL);
    if (json_is_object(frame))
        connection->handlers->received(connection, frame, connection->user_data);
    else if (!frame)
        refuse_unholdable(connection, text, length);
}

static void
on_error(SoupWebsocketConnection *soup, GError *error, gpointer connection)
{
    if (error->domain == SOUP_WEBSOCKET_ERROR)
        end(connection, error->code, _("The other end broke the WebSocket protocol."));
    else
        end(connection, 0, _("The connection broke (%s)."), error->message);
}

static void
on_closing(SoupWebsocketConnection *soup, gpointer connection)
{
    guint code = soup_websocket_connection_get_close_code(soup);
    g_autofree char *reason = text_one_line(connection_close_reason(connection), MAX_REASON_BYTES);

    if (*reason)
        end(connection, code, _("The other end closed the connection: %s"), reason);
    else
        end(connection, code, _("The other end closed the connection."));
}

static void
drop_soup(Connection *connection)
{
    g_signal_handlers_disconnect_by_data(connection->soup, connection);
    g_object_unref(connection->soup);
}

static void
on_closed(SoupWebsocketConnection *soup, gpointer data)
{
    g_autofree Connection *connection = data;

    on_closing(soup, connection);
    tell_end(connection);
    if (connection->gone)
        connection->gone(connection->watcher);
    g_clear_handle_id(&connection->beat, g_source_remove);
    g_clear_handle_id(&connection->trimming, g_source_remove);
    drop_soup(connection);
    g_object_unref(connection->stream);
    g_object_unref(connection->socket);
    g_free(connection->why);
}

static void
start_soup(Connection *connection)
{
    static const TapHandlers tapping = { on_reading, on_written };
    g_autoptr(GIOStream) tap =
        tap_new(connection->stream, connection->socket, &tapping, connection);
    /* libsoup wants one, and only keeps it. */
    g_autoptr(GUri) uri = g_uri_build(G_URI_FLAGS_NONE, "ws", NULL, "hob", -1, "/", NULL, NULL);
    SoupWebsocketConnection *soup =
        soup_websocket_connection_new(tap, uri, connection->side, NULL, NULL, NULL);

    soup_websocket_connection_set_max_incoming_payload_size(soup, 0);
    soup_websocket_connection_set_keepalive_interval(soup, connection->beat_s);
    g_signal_connect(soup, "message", G_CALLBACK(on_message), connection);
    g_signal_connect(soup, "error", G_CALLBACK(on_error), connection);
    g_signal_connect(soup, "closing", G_CALLBACK(on_closing), connection);
    g_signal_connect(soup, "closed", G_CALLBACK(on_closed), connection);
    connection->soup = soup;
    connection->has_grown = FALSE;
}

/* libsoup's buffer never shrinks, so every body that once sent a picture would cost its size. */
static void
shrink(Connection *connection)
{
    if (!is_open(connection) || connection->unsent > 0 ||
        !gauge_is_between_messages(&connection->gauge) ||
        !tap_let_go(soup_websocket_connection_get_io_stream(connection->soup)))
        return;
    drop_soup(connection);
    start_soup(connection);
    connection->silent_beats = 0; /* This beat's ping may have gone with it. */
}

static gboolean
on_trimming(gpointer data)
{
    Connection *connection = data;

    connection->trimming = 0;
    shrink(connection);
    return G_SOURCE_REMOVE;
}

void
connection_trim(Connection *connection)
{
    if (connection->has_grown && !connection->trimming)
        connection->trimming = g_idle_add(on_trimming, connection);
}

static gboolean
on_beat(gpointer data)
{
    Connection *connection = data;

    connection->gauge.pings = 0;
    if (++connection->silent_beats >= MAX_SILENT_BEATS)
        hang_up(connection, _("The other end stopped answering."));
    else if (connection->has_grown)
        shrink(connection);
    return G_SOURCE_CONTINUE;
}

Connection *
connection_new(GIOStream *stream, GSocket *socket, SoupWebsocketConnectionType side,
               gsize max_message, guint beat_s)
{
    Connection *connection = g_new(Connection, 1);

    *connection = (Connection){
        .stream = g_object_ref(stream),
        .socket = g_object_ref(socket),
        .side = side,
        .max_message = max_message,
        .beat_s = beat_s,
        .beat = beat_s ? g_timeout_add_seconds(beat_s, on_beat, connection) : 0,
    };
    g_socket_set_option(socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
    start_soup(connection);
    return connection;
}

void
connection_attend(Connection *connection, const ConnectionHandlers *handlers, gpointer user_data)
{
    connection->handlers = handlers;
    connection->user_data = user_data;
}

gsize
connection_frame_size(const Connection *connection)
{
    return connection->last_message;
}

static gboolean
make_room(Connection *connection, gsize length)
{
    if (!is_open(connection))
        return FALSE;
    if (connection->unsent > CONNECTION_MAX_UNSENT) {
        hang_up(connection, _("The other end does not read what it is sent."));
        return FALSE;
    }
    connection->unsent +=
        gauge_frame_size(length, connection->side == SOUP_WEBSOCKET_CONNECTION_CLIENT);
    return TRUE;
}

void
connection_send_text(Connection *connection, const char *text)
{
    if (make_room(connection, strlen(text)))
        soup_websocket_connection_send_text(connection->soup, text);
}

void
connection_send(Connection *connection, json_t *frame)
{
    g_autoptr(json_t) stolen = frame;
    g_autofree char *text = is_open(connection) ? json_to_text(stolen) : NULL;

    if (text)
        connection_send_text(connection, text);
}

void
connection_send_binary(Connection *connection, GBytes *message)
{
    if (make_room(connection, g_bytes_get_size(message)))
        soup_websocket_connection_send_message(connection->soup, SOUP_WEBSOCKET_DATA_BINARY,
                                               message);
}

const char *
connection_close_reason(const Connection *connection)
{
    return soup_websocket_connection_get_close_data(connection->soup) ?: "";
}

void
connection_dismiss(Connection *connection, guint code, const char *reason)
{
    end(connection, code, "%s", reason ? _(reason) : "");
    say_goodbye(connection, code, reason);
}

void
connection_close(Connection *connection, guint code, const char *reason)
{
    connection->handlers = NULL;
    connection_dismiss(connection, code, reason);
}

void
connection_watch(Connection *connection, GDestroyNotify gone, gpointer user_data)
{
    connection->gone = gone;
    connection->watcher = user_data;
}
