#include "model/client.h"

#include "base/error.h"
#include "base/wait.h"
#include "model/exchange.h"
#include "model/http.h"
#include "model/quirks.h"
#include "model/replay.h"
#include "store/keystore.h"

#include <glib/gi18n.h>

enum {
    MAX_RETRIES = 2,
    FIRST_BACKOFF_MS = 500,
    LONGEST_WAIT_MS = 120000,
    SERVER_REPLY_TOKENS = 8192,
    THOUGHTFUL_REPLY_TOKENS = 32000, /* The limit covers the thinking too. */
    EMBEDDED_REPLY_TOKENS = 1024,    /* A small model that loops must not hold the CPU for long. */
    EMBEDDED_SILENCE_S = 3600,       /* A slow CPU is silent while it reads a long prompt. */
    PROBE_TOKENS = 16,
    PROBE_SILENCE_S = 20,
    MAX_LISTING_BYTES = 4 << 20,
};

static const Adapter *const adapters[] = { &anthropic_adapter, &chat_adapter, &responses_adapter };

struct Client {
    Endpoint endpoint;
    Exchange exchange;
    Meter *meter;
    char *origin;
    guint max_tokens;
    guint quirks;
    guint forbidden; /* Quirks that the settings rule out. */
    Thinking thinking;
    Effort effort;
    Message *stale; /* The newest reply whose reasoning the server would not take back, or NULL. */
};

gboolean
client_find_server(const Settings *settings, Endpoint *endpoint, GCancellable *cancel,
                   GError **error)
{
    const char *model = settings_get(settings, "llm_model");

    endpoint->base_url = g_strdup(settings_get(settings, "llm_base_url"));
    /* A server with one model takes any name; the others then say that they need a real one. */
    endpoint->model = g_strdup(model ? model : "default");
    return keystore_get_setting(settings, "llm_api_key", &endpoint->key, cancel, error);
}

static const Adapter *
adapter_named(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(adapters); i++) {
        if (g_str_equal(adapters[i]->name, name))
            return adapters[i];
    }
    g_assert_not_reached();
}

static void
set_silence(Client *client, guint seconds)
{
    client->exchange.silence_s = seconds;
    soup_session_set_timeout(client->exchange.session, seconds);
}

/* One address may serve a model through several APIs, whose replays and quirks differ. */
static char *
origin_of(const char *place, const char *model, const Adapter *adapter)
{
    return g_strjoin(" ", place, model, adapter == &chat_adapter ? NULL : adapter->name, NULL);
}

static void
set_thinking(Client *client, const Settings *settings, gboolean embedded)
{
    client->thinking = settings_is(settings, "llm_thinking", "on")    ? THINKING_ON
                       : settings_is(settings, "llm_thinking", "off") ? THINKING_OFF
                                                                      : THINKING_AUTO;
    client->effort = effort_from_name(settings_get(settings, "llm_reasoning_effort"));

    Dialect wanted = { .thinking = client->thinking, .effort = client->effort };
    if (embedded)
        client->max_tokens =
            client->thinking == THINKING_ON ? SERVER_REPLY_TOKENS : EMBEDDED_REPLY_TOKENS;
    else
        client->max_tokens = dialect_effort(&wanted, EFFORT_NONE) >= EFFORT_HIGH
                                 ? THOUGHTFUL_REPLY_TOKENS
                                 : SERVER_REPLY_TOKENS;
}

void
client_update(Client *client, const Endpoint *endpoint, Settings *settings)
{
    gboolean embedded = !settings_get(settings, "llm_base_url");

    if (g_strcmp0(endpoint->base_url, client->endpoint.base_url) != 0) {
        g_clear_object(&client->exchange.session);
        client->exchange.session = http_session_new(endpoint->base_url, 0);
    }
    endpoint_clear(&client->endpoint);
    client->endpoint = (Endpoint){ g_strdup(endpoint->base_url), g_strdup(endpoint->model),
                                   g_strdup(endpoint->key),
                                   endpoint->blind || settings_is(settings, "llm_vision", "off") };
    client->exchange.adapter =
        embedded ? &chat_adapter : adapter_named(settings_get(settings, "llm_api"));
    set_silence(client,
                embedded ? EMBEDDED_SILENCE_S : settings_get_number(settings, "llm_timeout"));

    g_free(client->origin);
    client->origin = origin_of(embedded ? "embedded" : endpoint->base_url, endpoint->model,
                               client->exchange.adapter);
    set_thinking(client, settings, embedded);
    client->forbidden = settings_is(settings, "llm_vision", "on") ? QUIRK_NO_IMAGES : 0;
    client->quirks = quirks_load(client->origin) & ~client->forbidden;
}

Client *
client_new(const Endpoint *endpoint, Settings *settings, Bus *bus, Meter *meter)
{
    Client *client = g_new0(Client, 1);

    client->exchange.endpoint = &client->endpoint;
    client->exchange.bus = bus;
    client->meter = meter;
    client_update(client, endpoint, settings);
    return client;
}

void
client_free(Client *client)
{
    g_object_unref(client->exchange.session);
    endpoint_clear(&client->endpoint);
    g_free(client->origin);
    g_clear_pointer(&client->stale, message_unref);
    g_free(client);
}

gboolean
client_is_blind(const Client *client)
{
    return client->endpoint.blind || client->quirks & QUIRK_NO_IMAGES;
}

static Dialect
dialect_for(const Client *client, gboolean small, guint learned)
{
    return (Dialect){
        .model = client->endpoint.model,
        .origin = client->origin,
        .max_tokens = small ? MIN(client->max_tokens, SERVER_REPLY_TOKENS) : client->max_tokens,
        .quirks = client->quirks | learned | (client->endpoint.blind ? QUIRK_NO_IMAGES : 0),
        .thinking = small ? THINKING_OFF : client->thinking,
        .effort = client->effort,
    };
}

const char *
client_effort(const Client *client)
{
    Dialect dialect = dialect_for(client, FALSE, 0);

    return effort_name(client->quirks & QUIRK_NO_REASONING
                           ? EFFORT_NONE
                           : dialect_effort(&dialect, client->exchange.adapter->least_effort));
}

static gboolean
is_model_error(const GError *error, ModelError code)
{
    return g_error_matches(error, MODEL_ERROR, (int)code);
}

/* The quirks that could not be what is wrong with this request. */
static guint
quirks_beside_the_point(const Client *client, const ModelRequest *request)
{
    return (usage_measure(request, TRUE).pictures ? 0 : QUIRK_NO_IMAGES | QUIRK_BAD_IMAGE) |
           (replay_newest(request->messages, client->origin) ? 0 : QUIRK_STALE_REPLAY);
}

/* `quirk` gets what a refusal suggests trying next, or 0. */
static Draft *
send_once(Client *client, const ModelRequest *request, const Dialect *dialect, Refusal *refusal,
          guint *quirk, GCancellable *cancel, GError **error)
{
    const Adapter *adapter = client->exchange.adapter;
    g_autoptr(json_t) body = adapter->encode(request, dialect);
    RequestSize size = usage_measure(request, !(dialect->quirks & QUIRK_NO_IMAGES));
    Receipt receipt;

    *quirk = 0;
    refusal_clear(refusal);
    if (client->meter && !meter_reserve(client->meter, size, dialect->max_tokens, cancel, error))
        return NULL;

    Exchange exchange = client->exchange;
    if (request->small) /* Its text is no part of a turn's reply. */
        exchange.bus = NULL;

    Draft *draft = exchange_run(&exchange, body, refusal, &receipt, cancel, error);
    if (client->meter)
        meter_settle(client->meter, &receipt, cancel);
    if (refusal->body)
        *quirk = adapter->learn(refusal->body, body, dialect) & ~dialect->quirks &
                 ~client->forbidden & ~quirks_beside_the_point(client, request);
    return draft;
}

static void
remember(Client *client, guint learned, Message *stale)
{
    guint lasting = learned & ~(guint)QUIRKS_PASSING;

    if (learned & QUIRK_STALE_REPLAY) {
        g_clear_pointer(&client->stale, message_unref);
        client->stale = message_ref(stale);
    }
    if (lasting) {
        client->quirks |= lasting;
        quirks_save(client->origin, client->quirks);
    }
}

/* Sends the request, and again for each quirk that a refusal reveals. A quirk is kept only if the
 * request then succeeds, so a refusal that merely mentions a word teaches nothing. */
static Draft *
send_adapting(Client *client, const ModelRequest *request, Refusal *refusal, GCancellable *cancel,
              GError **error)
{
    for (guint learned = 0, quirk = 0;; learned |= quirk) {
        Dialect dialect = dialect_for(client, request->small, learned);
        Message *stale = learned & QUIRK_STALE_REPLAY
                             ? replay_newest(request->messages, client->origin)
                             : client->stale;
        g_autoptr(GPtrArray) messages = replay_drop_through(request->messages, stale);
        ModelRequest adapted = *request;
        g_autoptr(GError) failure = NULL;

        adapted.messages = messages;

        Draft *draft = send_once(client, &adapted, &dialect, refusal, &quirk, cancel, &failure);
        if (draft) {
            remember(client, learned, stale);
            return draft;
        }
        if (!quirk || is_model_error(failure, MODEL_ERROR_RATE)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return NULL;
        }
    }
}

static gboolean
is_transient(const GError *error)
{
    return is_model_error(error, MODEL_ERROR_RATE) || is_model_error(error, MODEL_ERROR_SERVER) ||
           g_error_matches(error, HOB_ERROR, HOB_ERROR_NETWORK);
}

static gboolean
wait_to_retry(Client *client, const GError *failure, gint64 asked_ms, int retry,
              GCancellable *cancel, GError **error)
{
    gint64 backoff_ms = FIRST_BACKOFF_MS << retry;
    guint asked_s = (guint)((asked_ms + 999) / 1000);

    if (asked_ms > LONGEST_WAIT_MS) {
        g_set_error(error, failure->domain, failure->code,
                    _("%s The server asks for a wait of %u seconds, about %u minutes."),
                    failure->message, asked_s, (asked_s + 30) / 60);
        return FALSE;
    }
    if (asked_ms)
        bus_notice(client->exchange.bus, _("The model server is busy, and asks Hob to wait %u s."),
                   asked_s);
    bus_progress(client->exchange.bus, _("Trying the model server again"), 0, 0);
    return wait_ms(asked_ms ? asked_ms : backoff_ms - g_random_int_range(0, (int)backoff_ms / 4),
                   cancel, error);
}

Message *
client_ask(Client *client, const ModelRequest *request, GCancellable *cancel, GError **error)
{
    for (int retry = 0;; retry++) {
        g_auto(Refusal) refusal = { 0 };
        g_autoptr(GError) failure = NULL;
        g_autoptr(Draft) draft = send_adapting(client, request, &refusal, cancel, &failure);

        if (draft) {
            Message *reply = draft_finish(draft, request->messages);

            reply->origin = g_strdup(client->origin);
            return reply;
        }
        if (retry == MAX_RETRIES || !is_transient(failure)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return NULL;
        }
        if (!wait_to_retry(client, failure, refusal.retry_after_ms, retry, cancel, error))
            return NULL;
    }
}

/* NULL if the server has no list. */
static GStrv
list_models(Client *client, GCancellable *cancel)
{
    g_autoptr(SoupMessage) message = exchange_message_new(&client->exchange, "/models", NULL);
    g_autoptr(GInputStream) body = http_send(client->exchange.session, message, cancel, NULL);
    g_autofree char *text = body ? http_read_text(body, MAX_LISTING_BYTES, cancel, NULL) : NULL;
    g_autoptr(json_t) listing = text ? json_loads(text, 0, NULL) : NULL;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    json_t *model;
    gsize i;

    if (!json_is_array(json_object_get(listing, "data")))
        return NULL;
    json_array_foreach(json_object_get(listing, "data"), i, model) {
        if (json_get_string(model, "id"))
            g_strv_builder_add(names, json_get_string(model, "id"));
    }
    return g_strv_builder_end(names);
}

gboolean
client_knock(Client *client, GCancellable *cancel, GError **error)
{
    set_silence(client, MIN(client->exchange.silence_s, PROBE_SILENCE_S));

    g_autoptr(SoupMessage) message = exchange_message_new(&client->exchange, "/models", NULL);
    g_autoptr(GInputStream) body = http_send(client->exchange.session, message, cancel, error);
    if (!body || soup_message_get_status(message) != SOUP_STATUS_UNAUTHORIZED)
        return body != NULL;
    g_set_error_literal(error, MODEL_ERROR, MODEL_ERROR_KEY,
                        _("The model server does not accept Hob's API key."));
    return FALSE;
}

gboolean
client_probe(Client *client, GStrv *offered, GCancellable *cancel, GError **error)
{
    g_autoptr(GPtrArray) messages = message_array_new();
    ModelRequest request = { .system = "Answer in one word.", .messages = messages };
    g_auto(Refusal) refusal = { 0 };
    g_autoptr(GError) failure = NULL;

    g_ptr_array_add(messages, message_new(ROLE_USER, "Ready?"));
    client->max_tokens = PROBE_TOKENS;
    set_silence(client, MIN(client->exchange.silence_s, PROBE_SILENCE_S));

    g_autoptr(Draft) draft = send_adapting(client, &request, &refusal, cancel, &failure);
    if (draft)
        return TRUE;

    /* A bare 404 or 400 fits a wrong path and a wrong name alike; the list tells them apart. */
    gboolean unclear = is_model_error(failure, MODEL_ERROR_ADDRESS) ||
                       is_model_error(failure, MODEL_ERROR_REQUEST);
    if (unclear || is_model_error(failure, MODEL_ERROR_MODEL))
        *offered = list_models(client, cancel);
    if (unclear && *offered && !g_strv_contains((const char **)*offered, client->endpoint.model))
        failure->code = MODEL_ERROR_MODEL;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}
