#include "model/exchange.h"

#include "base/error.h"
#include "base/wait.h"
#include "model/event-stream.h"
#include "model/http.h"
#include "model/written-call.h"

#include <glib/gi18n.h>

enum { MAX_REFUSAL_BYTES = 64 << 10, MAX_STREAM_BYTES = 64 << 20, CHUNK_BYTES = 16 << 10 };

typedef struct {
    const Exchange *exchange;
    Draft *draft;
    Refusal *refusal;
    Deadline silence;
    gsize shown;         /* How much of the text has gone to the bus. */
    gboolean recognised; /* Some event was of this API. */
    gboolean done;
} Reader;

SoupMessage *
exchange_message_new(const Exchange *exchange, const char *path, const json_t *body)
{
    g_autofree char *url = g_strconcat(exchange->endpoint->base_url, path, NULL);
    SoupMessage *message = soup_message_new(body ? "POST" : "GET", url);

    /* A redirect would take the key to a host that the person never named. */
    soup_message_add_flags(message, SOUP_MESSAGE_NO_REDIRECT);
    exchange->adapter->add_headers(soup_message_get_request_headers(message),
                                   exchange->endpoint->key, body);
    if (body) {
        char *text = json_to_text(body);
        g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));

        soup_message_set_request_body_from_bytes(message, "application/json", bytes);
    }
    return message;
}

static void
show_text(Reader *reader)
{
    const GString *text = reader->draft->text;
    const char *news = reader->shown ? text->str + reader->shown : draft_answer(reader->draft);

    if (!reader->exchange->bus || !*news || (!reader->shown && written_call_may_start(news)))
        return;
    bus_emit(reader->exchange->bus, "model.text",
             json_pack("{so sb}", "text", json_text(news), "first", !reader->shown));
    reader->shown = text->len;
}

static gboolean
on_event(json_t *event, gpointer data, GError **error)
{
    Reader *reader = data;

    if (!event) {
        reader->done = TRUE;
    } else if (refusal_from_event(reader->refusal, event)) {
        refusal_explain(reader->refusal, reader->exchange->endpoint, error);
        return FALSE;
    } else if (!reader->done && reader->exchange->adapter->absorb(reader->draft, event)) {
        reader->recognised = TRUE;
        reader->done = reader->draft->ended;
        reader->silence = deadline_after_ms(reader->exchange->silence_s * 1000LL);
        show_text(reader);
    }
    if (reader->draft->calls->len <= DRAFT_MAX_CALLS)
        return TRUE;
    g_set_error(error, MODEL_ERROR, MODEL_ERROR_REPLY,
                _("The model asked for over %d calls in one reply, so Hob made none and hung up."),
                DRAFT_MAX_CALLS);
    return FALSE;
}

static gboolean
read_events(Reader *reader, SoupMessage *message, GInputStream *body, GCancellable *cancel,
            GError **error)
{
    g_autoptr(EventStream) stream = event_stream_new(on_event, reader);
    char chunk[CHUNK_BYTES];

    for (gsize total = 0; !reader->done;) {
        g_autoptr(GError) failure = NULL;
        gssize length = g_input_stream_read(body, chunk, sizeof chunk, cancel, &failure);

        /* A server that hangs up rudely after a whole reply has still replied. */
        if (length < 0 && (reader->draft->state == DRAFT_OPEN || error_is_cancelled(failure))) {
            g_propagate_error(error, g_steal_pointer(&failure));
            http_explain_failure(message, error);
            return FALSE;
        }
        if (length <= 0)
            return event_stream_end(stream, error);
        if (!event_stream_feed(stream, chunk, (gsize)length, error))
            return FALSE;

        total += (gsize)length;
        if (total > MAX_STREAM_BYTES)
            return error_set(error, HOB_ERROR_FAILED,
                             _("The model server sent over %d MB for one reply, so Hob hung up."),
                             MAX_STREAM_BYTES >> 20);
        if (deadline_passed(reader->silence))
            return error_set(error, HOB_ERROR_TIMED_OUT,
                             _("The model server said nothing for %u seconds. Try again, or raise "
                               "llm_timeout."),
                             reader->exchange->silence_s);
    }
    return TRUE;
}

static gboolean
check_ending(const Reader *reader, SoupMessage *message, GError **error)
{
    const char *type =
        soup_message_headers_get_content_type(soup_message_get_response_headers(message), NULL);
    DraftState state = reader->draft->state;

    if (!reader->recognised && g_strcmp0(type, "text/event-stream") != 0)
        g_set_error(error, MODEL_ERROR, MODEL_ERROR_ADDRESS,
                    _("Something answers at the address %s, but not as a model API does. Check "
                      "llm_base_url, which often ends in /v1."),
                    reader->exchange->endpoint->base_url);
    else if (state == DRAFT_BROKEN || (state == DRAFT_OPEN && !reader->done))
        g_set_error_literal(error, MODEL_ERROR, MODEL_ERROR_SERVER,
                            _("The model server broke off in the middle of its reply. Try again."));
    else if (state == DRAFT_FILTERED)
        g_set_error_literal(
            error, MODEL_ERROR, MODEL_ERROR_REPLY,
            _("The provider's content filter withheld the reply. Try other words."));
    else
        return TRUE;
    return FALSE;
}

static gboolean
read_reply(Reader *reader, SoupMessage *message, GInputStream *body, GCancellable *cancel,
           GError **error)
{
    guint status = soup_message_get_status(message);

    if (SOUP_STATUS_IS_SUCCESSFUL(status))
        return read_events(reader, message, body, cancel, error) &&
               check_ending(reader, message, error);

    char *text = http_read_text(body, MAX_REFUSAL_BYTES, cancel, NULL);
    refusal_set(reader->refusal, status, soup_message_get_response_headers(message),
                text ? text : g_strdup(""));
    refusal_explain(reader->refusal, reader->exchange->endpoint, error);
    return FALSE;
}

/* Closing a body reads it to its end, which keeps the connection for the next request but could
 * take for ever. So only what has already arrived is read; otherwise the connection is dropped. */
static void
hang_up(GInputStream *body)
{
    g_autoptr(GCancellable) impatience = g_cancellable_new();
    char rest[256];

    if (g_pollable_input_stream_read_nonblocking(G_POLLABLE_INPUT_STREAM(body), rest, sizeof rest,
                                                 NULL, NULL) != 0)
        g_cancellable_cancel(impatience);
    g_input_stream_close(body, impatience, NULL);
}

static void
on_sent(SoupMessage *message, gpointer receipt)
{
    ((Receipt *)receipt)->sent = TRUE;
}

Draft *
exchange_run(const Exchange *exchange, const json_t *body, Refusal *refusal, Receipt *receipt,
             GCancellable *cancel, GError **error)
{
    g_autoptr(SoupMessage) message = exchange_message_new(exchange, exchange->adapter->path, body);

    *receipt = (Receipt){ 0 };

    gulong watch = g_signal_connect(message, "wrote-body", G_CALLBACK(on_sent), receipt);
    g_autoptr(GInputStream) response = http_send(exchange->session, message, cancel, error);
    g_signal_handler_disconnect(message, watch);
    if (!response)
        return NULL;

    g_autoptr(Draft) draft = draft_new();
    Reader reader = { exchange, draft, refusal, deadline_after_ms(exchange->silence_s * 1000LL) };
    gboolean good = read_reply(&reader, message, response, cancel, error);

    *receipt = (Receipt){ TRUE, !SOUP_STATUS_IS_SUCCESSFUL(soup_message_get_status(message)),
                          draft->usage, draft_size(draft) };
    hang_up(response);
    return good ? g_steal_pointer(&draft) : NULL;
}
