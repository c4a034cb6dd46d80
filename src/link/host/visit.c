#include "link/host/visit.h"

#include "base/clock.h"
#include "link/board.h"
#include "link/host/admission.h"
#include "link/host/pairings.h"
#include "link/host/show.h"
#include "link/protocol/cut.h"
#include "link/protocol/limits.h"
#include "link/protocol/rate.h"

/* A phone that is awake pings three times in that. */
enum { SUPERSEDED_IDLE_MS = 60 * 1000 };

/* In the order in which they are sent. */
static const struct {
    BoardTopic topic;
    LinkCaps needs;
    json_t *(*show)(const json_t *value, LinkCaps caps);
} panels[] = {
    { BOARD_SERVICES, LINK_SERVICES, show_services },
    { BOARD_USAGE, LINK_USAGE, show_usage },
    { BOARD_RECAP, LINK_RECAP, show_recap },
};

typedef enum { AWAITING_HELLO, BEING_REFUSED, WELCOMED, OVER } VisitStage;

struct PhoneVisit {
    LinkHost *host;
    Carrier *carrier;
    VisitStage stage;
    guint timer; /* For the pause before a refusal, or for the idle limit. */
    char *phone;
    LinkCaps caps;
    gint64 heard_ms, patience_ms;
    json_t *told;                    /* The last message of each type that replaces the last. */
    gint64 diffs_ms[LINK_DIFF_RATE]; /* When the latest were asked for. */
};

PhoneVisit *
phone_visit_new(LinkHost *host, Carrier *carrier)
{
    PhoneVisit *visit = g_new(PhoneVisit, 1);

    *visit = (PhoneVisit){ host, carrier, .told = json_object() };
    return visit;
}

const char *
phone_visit_pairing(const PhoneVisit *visit)
{
    return visit->phone;
}

LinkCaps
phone_visit_caps(const PhoneVisit *visit)
{
    return visit->caps;
}

static gboolean
has(const PhoneVisit *visit, LinkCaps needs)
{
    return (visit->caps & needs) == needs;
}

void
phone_visit_tell(const json_t *message, LinkCaps needs, gpointer data)
{
    const PhoneVisit *visit = data;

    if (visit->stage != OVER && has(visit, needs))
        visit->carrier->ops->send(visit->carrier, message);
}

/* Steals the message. */
static void
say(PhoneVisit *visit, json_t *message)
{
    phone_visit_tell(message, 0, visit);
    json_decref(message);
}

static void
leave(PhoneVisit *visit)
{
    LinkHost *host = visit->host;
    gboolean was_welcomed = visit->stage == WELCOMED;

    visit->stage = OVER;
    g_clear_handle_id(&visit->timer, g_source_remove);
    if (!was_welcomed)
        return;
    g_queue_remove(&host->visits, visit);
    phone_chat_leave(host->chat, visit);
    board_leave(host->household->board, ONLOOKER_PHONE);
    host->on_change(host, visit->phone, NULL);
}

void
phone_visit_end(PhoneVisit *visit, const char *code, const char *message)
{
    if (visit->stage == OVER)
        return;
    if (code)
        say(visit, json_pack("{ss ss ss}", "type", "error", "code", code, "message", message));
    leave(visit);
    visit->carrier->ops->hang_up(visit->carrier);
}

void
phone_visit_free(PhoneVisit *visit)
{
    leave(visit);
    json_decref(visit->told);
    g_free(visit->phone);
    g_free(visit);
}

/* Steals the message. */
static void
remember(PhoneVisit *visit, json_t *message)
{
    json_object_set_new(visit->told, json_get_text(message, "type"), message);
}

/* Steals the message. */
static void
say_if_new(PhoneVisit *visit, LinkCaps needs, json_t *message)
{
    if (!json_equal(message, json_object_get(visit->told, json_get_text(message, "type"))))
        phone_visit_tell(message, needs, visit);
    remember(visit, message);
}

static void
update_sessions(PhoneVisit *visit)
{
    const json_t *sessions = board_get(visit->host->household->board, BOARD_SESSIONS);

    say_if_new(visit, 0, show_sessions(sessions, visit->caps));
}

void
phone_visit_update(PhoneVisit *visit)
{
    const LinkHost *host = visit->host;

    update_sessions(visit);
    say_if_new(
        visit, LINK_PREFS,
        json_pack("{ss ss}", "type", "prefs", "outfit", settings_get(host->settings, "outfit")));
    for (gsize i = 0; i < G_N_ELEMENTS(panels); i++)
        say_if_new(visit, panels[i].needs,
                   panels[i].show(board_get(host->household->board, panels[i].topic), visit->caps));
}

/* The alarm is not moved for every line, so it may come early. */
static gboolean
watch_for_silence(gpointer data)
{
    PhoneVisit *visit = data;
    gint64 limit_ms = visit->heard_ms + visit->patience_ms;

    visit->timer = clock_now_ms() < limit_ms ? clock_alarm(limit_ms, watch_for_silence, visit) : 0;
    if (!visit->timer)
        phone_visit_end(visit, NULL, NULL);
    return G_SOURCE_REMOVE;
}

static void
allow_silence(PhoneVisit *visit, gint64 ms)
{
    visit->patience_ms = ms;
    g_clear_handle_id(&visit->timer, g_source_remove);
    visit->timer = clock_alarm(visit->heard_ms + ms, watch_for_silence, visit);
}

/* A phone that loses its network says no goodbye, and would in time hold every seat itself. */
static void
supersede_earlier(const PhoneVisit *visit)
{
    const GQueue *visits = &visit->host->visits;

    if (visits->length < ADMISSION_SEATS / 2)
        return;
    for (const GList *link = visits->head; link; link = link->next) {
        if (g_str_equal(phone_visit_pairing(link->data), visit->phone))
            allow_silence(link->data, SUPERSEDED_IDLE_MS);
    }
}

static void
welcome(PhoneVisit *visit, const json_t *phone, const json_t *hello)
{
    LinkHost *host = visit->host;
    g_autofree char *desktop = pairings_desktop_name();
    g_autoptr(json_t) device = cut_line(json_get_string(hello, "device"), LINK_NAME_CHARS);

    visit->stage = WELCOMED;
    visit->phone = g_strdup(json_get_text(phone, "id"));
    visit->caps = link_caps_from_json(json_object_get(hello, "caps")) & host->offered;
    allow_silence(visit, LINK_IDLE_MS);
    supersede_earlier(visit);
    visit->carrier->ops->vouch(visit->carrier);
    say(visit, json_pack("{ss si ss ss so*}", "type", "welcome", "v", LINK_VERSION, "desktop",
                         desktop, "os", "linux", "caps", link_caps_to_json(visit->caps)));

    /* First, so that the sources take down what went stale while nobody looked. */
    board_enter(host->household->board, ONLOOKER_PHONE);

    /* A phone starts with its panels empty, and need not be told so. */
    for (gsize i = 0; i < G_N_ELEMENTS(panels); i++)
        remember(visit, panels[i].show(NULL, visit->caps));
    update_sessions(visit);
    offers_repeat(host->offers, phone_visit_tell, visit);
    phone_visit_update(visit);

    g_queue_push_tail(&host->visits, visit);
    host->on_change(host, visit->phone, json_string_value(device));
    host->on_welcome(host, visit);
}

static gboolean
refuse_hello(gpointer data)
{
    PhoneVisit *visit = data;

    visit->timer = 0;
    phone_visit_end(visit, "auth", "bad token or version");
    return G_SOURCE_REMOVE;
}

static void
take_first(PhoneVisit *visit, const json_t *message)
{
    const json_t *phone = pairings_find_token(visit->host->phones, json_get_text(message, "token"));
    const char *only = visit->carrier->phone;

    if (only && !g_str_equal(only, json_get_text(phone, "id")))
        phone = NULL;
    if (!g_str_equal(json_get_text(message, "type"), "hello")) {
        phone_visit_end(visit, NULL, NULL);
    } else if (phone && json_get_int(message, "v", 0) == LINK_VERSION) {
        welcome(visit, phone, message);
    } else {
        visit->stage = BEING_REFUSED;
        visit->timer = g_timeout_add(LINK_REFUSAL_PAUSE_MS, refuse_hello, visit);
    }
}

/* Each handler returns NULL, or a word for why it refused the message. */
static const char *
take_ping(PhoneVisit *visit, const json_t *message)
{
    say(visit, json_pack("{ss}", "type", "pong"));
    return NULL;
}

static const char *
take_bye(PhoneVisit *visit, const json_t *message)
{
    phone_visit_end(visit, NULL, NULL);
    return NULL;
}

static const char *
take_reply(PhoneVisit *visit, const json_t *message)
{
    return offers_take(visit->host->offers, message);
}

static const char *
take_diff_request(PhoneVisit *visit, const json_t *message)
{
    const char *pill = json_get_text(message, "pillId");
    gint64 file = json_get_int(message, "fileId", -1);

    if (!*pill || strlen(pill) > LINK_PILL_BYTES || file < 0)
        return "invalid";
    if (!rate_admits(visit->diffs_ms, LINK_DIFF_RATE, LINK_DIFF_RATE_MS, visit->heard_ms))
        return "rate";

    g_autoptr(json_t) diff = board_find_diff(visit->host->household->board, pill, file);
    g_autoptr(json_t) parts = show_diff(pill, file, diff);
    for (gsize i = 0; i < json_array_size(parts); i++)
        phone_visit_tell(json_array_get(parts, i), 0, visit);
    return NULL;
}

static void
explain(PhoneVisit *visit, const json_t *refused, const char *reason)
{
    g_autoptr(json_t) message =
        json_pack("{ss ss ss so*}", "type", "refused", "what", json_get_text(refused, "type"),
                  "reason", reason, "fingerprint",
                  cut_word(json_get_string(refused, "fingerprint"), "", LINK_NAME_CHARS));

    phone_visit_tell(message, LINK_REASONS, visit);
}

static void
send_chat(gpointer visit, const json_t *message)
{
    phone_visit_tell(message, LINK_CHAT, visit);
}

static void
dispatch(PhoneVisit *visit, const json_t *message)
{
    static const struct {
        const char *type;
        LinkCaps needs;
        const char *(*take)(PhoneVisit *visit, const json_t *message);
    } handlers[] = {
        { "ping", 0, take_ping },
        { "bye", 0, take_bye },
        { "decision", 0, take_reply },
        { "answer", LINK_ANSWERS, take_reply },
        { "getDiff", LINK_DIFFS, take_diff_request },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(handlers); i++) {
        if (g_str_equal(json_get_text(message, "type"), handlers[i].type)) {
            const char *refusal =
                has(visit, handlers[i].needs) ? handlers[i].take(visit, message) : "off";

            if (refusal)
                explain(visit, message, refusal);
            return;
        }
    }
    if (has(visit, LINK_CHAT))
        phone_chat_take(visit->host->chat, message, send_chat, visit);
}

void
phone_visit_take(PhoneVisit *visit, const json_t *message)
{
    visit->heard_ms = clock_now_ms();
    visit->patience_ms = LINK_IDLE_MS;
    if (visit->stage == AWAITING_HELLO)
        take_first(visit, message);
    else if (visit->stage == WELCOMED)
        dispatch(visit, message);
}
