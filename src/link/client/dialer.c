#include "link/client/dialer.h"

#include "link/client/intake.h"
#include "link/client/scout.h"
#include "link/client/sentry.h"
#include "link/host/pairings.h"
#include "link/protocol/limits.h"

enum {
    LOCAL_HEAD_START_MS = 2500, /* Before the relay is tried. */
    RELAY_FIRST_MS = 60000,     /* After the local network has failed. */
    WELCOME_MS = 10000,
    PING_S = 20,
    PONG_MS = 8000,
    SILENCE_MS = 60000,
};

struct Dialer {
    json_t *pairing;
    const DialerEvents *events;
    gpointer user_data;
    DialState state;
    gboolean is_doubted;

    Route *route;
    gboolean is_relay, has_other_route; /* That this attempt has yet to try. */
    gint64 relay_first_until_us;
    guint failures, retry, deadline, pinger, pings, pongs;
    Loss overdue; /* What the deadline means. */
    Outage outage;
    json_t *welcome;
    json_t *relay_loss; /* Of the latest attempt. */
    LinkCaps caps;

    Sentry *sentry; /* Once it stays. */
    Scout *scout;   /* While it stays, and the local network has failed. */
    gboolean cgnat;
};

static void on_lost(Loss loss, const char *detail, gpointer data);

static gboolean
has_relay(const Dialer *self)
{
    return json_object_get(self->pairing, "relay") != NULL;
}

static LinkCaps
wanted_caps(const Dialer *self)
{
    return LINK_CHAT | LINK_DETAILS | LINK_ANSWERS | LINK_PREFS | LINK_DIFFS | LINK_USAGE |
           LINK_RECAP | LINK_SERVICES | LINK_REASONS | (has_relay(self) ? LINK_RELAY : 0);
}

static void
enter(Dialer *self, DialState state)
{
    self->state = state;
    self->events->changed(self->user_data);
}

static gboolean
on_overdue(gpointer data)
{
    Dialer *self = data;

    self->deadline = 0;
    on_lost(self->overdue, NULL, self);
    return G_SOURCE_REMOVE;
}

static void
lose_in(Dialer *self, guint ms, Loss loss)
{
    g_clear_handle_id(&self->deadline, g_source_remove);
    self->overdue = loss;
    self->deadline = g_timeout_add_full(G_PRIORITY_LOW, ms, on_overdue, self, NULL);
}

void
dialer_send(Dialer *self, json_t *message)
{
    if (self->state == DIAL_CONNECTED)
        self->route->ops->send(self->route, message);
    json_decref(message);
}

static gboolean
keep_alive(gpointer data)
{
    Dialer *self = data;

    self->pings++;
    dialer_send(self, json_pack("{ss}", "type", "ping"));
    return G_SOURCE_CONTINUE;
}

guint
dialer_ping(Dialer *self)
{
    keep_alive(self);
    self->is_doubted = self->state == DIAL_CONNECTED;
    if (self->is_doubted)
        lose_in(self, PONG_MS, LOSS_SILENT);
    return self->pings;
}

static void
hang_up(Dialer *self)
{
    if (self->route)
        self->route->ops->close(self->route);
    self->route = NULL;
    self->caps = 0;
    self->is_doubted = FALSE;
    g_clear_pointer(&self->welcome, json_decref);
    g_clear_handle_id(&self->retry, g_source_remove);
    g_clear_handle_id(&self->deadline, g_source_remove);
    g_clear_handle_id(&self->pinger, g_source_remove);
}

static void
on_proved(gpointer data)
{
    Dialer *self = data;
    g_autofree char *device = pairings_desktop_name();
    g_autoptr(json_t) hello = json_pack("{ss si sO ss so}", "type", "hello", "v", LINK_VERSION,
                                        "token", json_object_get(self->pairing, "token"), "device",
                                        device, "caps", link_caps_to_json(wanted_caps(self)));

    lose_in(self, WELCOME_MS, LOSS_SILENT);
    self->route->ops->send(self->route, hello);
}

static void
take_welcome(Dialer *self, json_t *welcome)
{
    if (json_get_int(welcome, "v", 0) != LINK_VERSION) {
        on_lost(LOSS_VERSION, NULL, self);
        return;
    }
    self->welcome = json_incref(welcome);
    self->caps = link_caps_from_json(json_object_get(welcome, "caps")) & wanted_caps(self);
    self->failures = self->pings = self->pongs = 0;
    self->pinger = g_timeout_add_seconds(PING_S, keep_alive, self);
    outage_clear(&self->outage);
    if (!self->is_relay) {
        self->relay_first_until_us = 0;
        g_clear_pointer(&self->scout, scout_free);
    } else if (self->scout) {
        scout_watch_address(self->scout, FALSE);
    }
    lose_in(self, SILENCE_MS, LOSS_SILENT);
    enter(self, DIAL_CONNECTED);
    self->events->welcomed(self->user_data);
}

/* Others hold the pairing, so it is replaced and never changed. Steals `changes`. */
static void
revise(Dialer *self, json_t *changes)
{
    g_autoptr(json_t) before = self->pairing;

    self->pairing = json_copy(before);
    json_object_update_new(self->pairing, changes);
    if (!json_equal(before, self->pairing))
        self->events->revised(self->user_data);
}

static void dial(Dialer *self);

static void
take_access(Dialer *self, const json_t *message)
{
    json_t *access = json_object_get(message, "access");

    if (json_equal(access, json_object_get(self->pairing, "access")))
        return;
    revise(self, json_pack("{sO}", "access", access));
    if (self->is_relay)
        dial(self);
}

static void
on_message(const json_t *sent, gpointer data)
{
    Dialer *self = data;
    g_autoptr(json_t) message = intake_read(sent, self->caps);
    const char *type = json_get_text(message, "type");
    gboolean is_connected = self->state == DIAL_CONNECTED;

    if (is_connected)
        lose_in(self, SILENCE_MS, LOSS_SILENT);
    if (self->is_doubted)
        self->events->changed(self->user_data);
    self->is_doubted = FALSE;
    self->pongs += g_str_equal(type, "pong");
    if (g_str_equal(type, "error") && json_get_bool(message, "auth"))
        on_lost(LOSS_AUTH, NULL, self);
    else if (g_str_equal(type, "error"))
        on_lost(LOSS_CLOSED, json_get_string(message, "message"), self);
    else if (g_str_equal(type, "welcome") && !is_connected)
        take_welcome(self, message);
    else if (g_str_equal(type, "relayAccess"))
        take_access(self, message);
    else if (message && is_connected)
        self->events->take(message, self->user_data);
}

static void
open_route(Dialer *self, gboolean is_relay)
{
    static const RouteEvents events = { on_proved, on_message, on_lost };

    self->is_relay = is_relay;
    self->route = (is_relay ? relay_route_open : tls_route_open)(self->pairing, &events, self);
    if (!is_relay && self->has_other_route)
        lose_in(self, LOCAL_HEAD_START_MS, LOSS_UNREACHABLE);
}

static void
dial(Dialer *self)
{
    gboolean was_connected = self->state == DIAL_CONNECTED;

    dialer_send(self, json_pack("{ss}", "type", "bye"));
    hang_up(self);
    g_clear_pointer(&self->relay_loss, json_decref);
    enter(self, DIAL_CONNECTING);
    if (was_connected)
        self->events->lost(TRUE, self->user_data);
    self->has_other_route = has_relay(self);
    open_route(self, has_relay(self) && g_get_monotonic_time() < self->relay_first_until_us);
}

static gboolean
on_retry(gpointer data)
{
    Dialer *self = data;

    self->retry = 0;
    dial(self);
    return G_SOURCE_REMOVE;
}

/* The scout stays until the welcome: a new one would find the computer again at once, and so a
 * computer that never welcomes would be dialled without a pause. */
static void
on_found(const json_t *pairing, gpointer data)
{
    Dialer *self = data;

    revise(self, json_pack("{sO sO}", "host", json_object_get(pairing, "host"), "port",
                           json_object_get(pairing, "port")));
    self->relay_first_until_us = 0;
    dial(self);
}

void
dialer_move(Dialer *self, const json_t *pairing)
{
    g_clear_pointer(&self->scout, scout_free);
    on_found(pairing, self);
}

static void
on_scout_changed(gpointer data)
{
    const Dialer *self = data;

    self->events->changed(self->user_data);
}

static void
send_scout(Dialer *self)
{
    static const ScoutEvents events = { on_found, on_scout_changed };

    if (self->sentry && !self->scout)
        self->scout = scout_new(self->pairing, self->cgnat, &events, self);
}

static void
on_lost(Loss loss, const char *detail, gpointer data)
{
    Dialer *self = data;
    gboolean was_connected = self->state == DIAL_CONNECTED;
    Stir stir = self->is_doubted && loss == LOSS_SILENT ? STIR_NO_PONG : redial_stir_of(loss);
    Move move = redial_move(self->state, stir, TRUE);

    outage_note(&self->outage, loss, detail);
    if (self->is_relay)
        self->relay_loss = json_pack("{ss ss*}", "why", loss_name(loss), "text", detail);
    hang_up(self);
    if (move == MOVE_STOP) {
        g_clear_pointer(&self->scout, scout_free);
    } else if (!was_connected && !self->is_relay) {
        self->relay_first_until_us =
            g_get_monotonic_time() + RELAY_FIRST_MS * G_TIME_SPAN_MILLISECOND;
        send_scout(self);
    }
    if (move == MOVE_BACK_OFF && !was_connected && self->has_other_route) {
        self->has_other_route = FALSE;
        open_route(self, !self->is_relay);
        return;
    }
    if (move == MOVE_BACK_OFF)
        self->retry = g_timeout_add(redial_retry_ms(self->failures++), on_retry, self);
    enter(self, move == MOVE_STOP ? DIAL_STOPPED : DIAL_WAITING);
    self->events->lost(was_connected, self->user_data);
    if (move == MOVE_DIAL)
        dial(self);
}

void
dialer_stir(Dialer *self, Stir stir)
{
    Move move = redial_move(self->state, stir, sentry_sees_network_for(self->pairing));

    /* What has failed may work now, so the waits and the search start afresh. */
    self->failures = 0;
    self->relay_first_until_us = 0;
    if (self->scout) {
        g_clear_pointer(&self->scout, scout_free);
        send_scout(self);
    }
    if (move == MOVE_DIAL)
        dial(self);
    if (move == MOVE_PING && !self->is_doubted)
        dialer_ping(self);
    if (self->scout && self->is_relay && self->route)
        scout_watch_address(self->scout, TRUE);
}

static void
on_stirred(Stir stir, gpointer self)
{
    dialer_stir(self, stir);
}

void
dialer_stay(Dialer *self, gboolean cgnat)
{
    self->cgnat = cgnat;
    if (self->sentry)
        return;
    self->sentry = sentry_new(on_stirred, self);
    if (self->state == DIAL_CONNECTED && self->is_relay) {
        send_scout(self);
        scout_watch_address(self->scout, FALSE);
    }
}

Dialer *
dialer_new(json_t *pairing, const DialerEvents *events, gpointer user_data)
{
    Dialer *self = g_new(Dialer, 1);

    *self = (Dialer){ json_incref(pairing), events, user_data, DIAL_WAITING };
    dial(self);
    return self;
}

void
dialer_free(Dialer *self)
{
    dialer_send(self, json_pack("{ss}", "type", "bye"));
    hang_up(self);
    g_clear_pointer(&self->scout, scout_free);
    g_clear_pointer(&self->sentry, sentry_free);
    outage_clear(&self->outage);
    json_decref(self->relay_loss);
    json_decref(self->pairing);
    g_free(self);
}

guint
dialer_pongs(const Dialer *self)
{
    return self->pongs;
}

gboolean
dialer_is_sure(const Dialer *self)
{
    return self->state != DIAL_CONNECTING && !self->is_doubted;
}

DialState
dialer_state(const Dialer *self)
{
    return self->state;
}

LinkCaps
dialer_caps(const Dialer *self)
{
    return self->caps;
}

json_t *
dialer_pairing(const Dialer *self)
{
    return self->pairing;
}

json_t *
dialer_describe(const Dialer *self)
{
    const json_t *pairing = self->pairing;
    json_t *state = json_pack(
        "{sb sO sO sO sb ss sb so*}", "joined", TRUE, "name", json_object_get(pairing, "name"),
        "host", json_object_get(pairing, "host"), "port", json_object_get(pairing, "port"), "relay",
        has_relay(self), "state", redial_state_name(self->state), "connected",
        self->state == DIAL_CONNECTED, "loss", outage_describe(&self->outage));

    if (self->welcome)
        json_object_update_new(state,
                               json_pack("{ss ss* so}", "route", self->is_relay ? "relay" : "local",
                                         "os", json_get_string(self->welcome, "os"), "caps",
                                         link_caps_to_json(self->caps) ?: json_array()));
    if (self->state == DIAL_WAITING && self->relay_loss)
        json_object_set(state, "relay_loss", self->relay_loss);
    if (scout_is_searching(self->scout))
        json_set_bool(state, "searching", TRUE);
    return state;
}
