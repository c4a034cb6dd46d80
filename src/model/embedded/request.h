/* One request for a file, followed through its redirects. */
#pragma once

#include <libsoup/soup.h>

typedef struct {
    const char *method;
    const char *url;
    const char *token;   /* Or NULL. Goes only to the scheme, host and port of `url`. */
    gint64 offset;       /* Ask for the bytes from here on. */
    const char *stop_at; /* Or NULL. A redirect that carries this header is itself the reply. */
} Request;

typedef struct {
    SoupSession *session;
    SoupMessage *message;
    GInputStream *body;
    guint status;
    SoupMessageHeaders *headers;
} Reply;

/* Any status is a reply. */
Reply *request_send(const Request *request, GCancellable *cancel, GError **error);

/* Names the status in an error, and returns FALSE. One that may pass is a HOB_ERROR_NETWORK. */
gboolean reply_reject(const Reply *reply, GError **error);
void reply_free(Reply *reply);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reply, reply_free)
