/* What every HTTP request of Hob's shares. All of it blocks, so it belongs on a lane. */
#pragma once

#include <libsoup/soup.h>

gboolean http_is_loopback(const char *url);

/* On this machine or its own network, judged by the address alone: no name is looked up. */
gboolean http_is_private(const char *url);

/* A session for talking to `url`, which gives up after `silence_s` seconds without a byte. */
SoupSession *http_session_new(const char *url, guint silence_s);

/* Does nothing when `key` is NULL. */
void http_set_bearer(SoupMessageHeaders *headers, const char *key);

/* Sends the message and returns its body, whatever the status. */
GInputStream *http_send(SoupSession *session, SoupMessage *message, GCancellable *cancel,
                        GError **error);

/* Turns a failure of the connection into a HOB_ERROR_NETWORK or HOB_ERROR_TIMED_OUT that names the
 * host and the cause. A cancellation stays as it is. */
void http_explain_failure(SoupMessage *message, GError **error);

/* Reads up to `limit` bytes of a body, as valid UTF-8. */
char *http_read_text(GInputStream *body, gsize limit, GCancellable *cancel, GError **error);
