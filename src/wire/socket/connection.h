/* A WebSocket that carries JSON objects, the same at both ends. Main thread only.
 *
 * It pings a silent peer and ends when nothing comes back, ends when a message is over its limit or
 * the peer leaves too much unread, and drops frames that are not JSON objects. It comes from a
 * listener or from dialling, and is its holder's until connection_close() or the call of `ended`.
 */
#pragma once

#include "base/json.h"

#include <libsoup/soup.h>

enum {
    CONNECTION_SMALL_MESSAGE = 1 << 20,  /* Enough for any request. */
    CONNECTION_LARGE_MESSAGE = 16 << 20, /* Enough for a screenshot. */
    CONNECTION_MAX_UNSENT = 8 << 20,     /* Behind the largest message. */
    CONNECTION_BEAT_S = 20,              /* A vanished peer is noticed within three of these. */
};

typedef struct Connection Connection;

/* All are called from the main loop, never from inside a function below, and may call any. */
typedef struct {
    /* `frame` is a borrowed object. */
    void (*received)(Connection *connection, json_t *frame, gpointer user_data);
    /* The last call: forget the connection. `why` is a translated sentence, and `code` the close
     * code of whichever end closed first, or 0 if neither did. */
    void (*ended)(Connection *connection, guint code, const char *why, gpointer user_data);
    /* May be NULL. Takes the place of `received`, for a peer that speaks no JSON. */
    void (*raw)(Connection *connection, gboolean is_binary, GBytes *message, gpointer user_data);
} ConnectionHandlers;

/* Call it, or connection_close(), before returning to the main loop. `handlers` must be static. */
void connection_attend(Connection *connection, const ConnectionHandlers *handlers,
                       gpointer user_data);

/* In `received`: the bytes that its frame came as. */
gsize connection_frame_size(const Connection *connection);

/* Steals `frame`. Never fails: a connection that is ending drops it, and `ended` follows. */
void connection_send(Connection *connection, json_t *frame);
void connection_send_text(Connection *connection, const char *text);
void connection_send_binary(Connection *connection, GBytes *message);

/* In `ended`: the words with which the peer closed, or "". */
const char *connection_close_reason(const Connection *connection);

/* It is about to lie idle: gives its buffer back now, and not at the next beat, so that peers who
 * come in a crowd use the same memory in turn. */
void connection_trim(Connection *connection);

/* Says goodbye with a SOUP_WEBSOCKET_CLOSE_* code and a few English words, and gives the connection
 * up: no handler is called again. What was sent before still goes out, for a short while. */
void connection_close(Connection *connection, guint code, const char *reason);

/* The rest is for the listener and the dialler. */

/* `stream` has been through the handshake, and `socket` lies under it. With a `beat_s` of 0 it
 * never pings, and so never wakes the process. */
Connection *connection_new(GIOStream *stream, GSocket *socket, SoupWebsocketConnectionType side,
                           gsize max_message, guint beat_s);

/* Ends it over its holder's head, who hears `reason` (untranslated) through `ended`. */
void connection_dismiss(Connection *connection, guint code, const char *reason);

/* `gone` is called when its socket is closed. NULL takes that back. */
void connection_watch(Connection *connection, GDestroyNotify gone, gpointer user_data);
