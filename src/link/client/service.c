/* The phone's end of the link. Until a computer is joined it has no socket, timer or thread. A Hob
 * that does not live connects for the length of a command. docs/link-board.md has the requests. */
#include "link/board.h"
#include "link/client/diagnosis.h"
#include "link/client/joining.h"
#include "link/client/membership.h"
#include "link/client/petitions.h"
#include "link/client/probe.h"
#include "link/client/tls-route.h"
#include "link/protocol/pairing-parse.h"
#include "link/services.h"

#include <glib/gi18n.h>

enum { REST_MS = 1000 };

/* What a request needs before it can be served. Each includes those before it. */
typedef enum { NEEDS_KEYS, NEEDS_COMPUTER, NEEDS_ATTEMPT, NEEDS_LINK } Needs;

typedef struct {
    const char *name;
    void (*serve)(LinkClient *self, Quest *quest);
    Needs needs;
} Verb;

static json_t *
link_client_describe(const LinkClient *self)
{
    return self->liaison ? liaison_describe(self->liaison)
                         : json_pack("{sb ss*}", "joined", FALSE, "problem", self->problem);
}

static gboolean
is_closed(const LinkClient *self)
{
    return g_cancellable_is_cancelled(self->closing);
}

static gboolean
counts_cgnat(const LinkClient *self)
{
    return self->settings && settings_is(self->settings, "link_cgnat", "on");
}

static Dialer *
dialer_of(const LinkClient *self)
{
    return liaison_dialer(self->liaison);
}

/* Only as a connection ends, since they change with every step. */
static void
keep_sessions(LinkClient *self)
{
    g_autoptr(json_t) state = link_client_describe(self);
    json_t *sessions = json_object_get(state, "sessions");

    if (!sessions || json_equal(sessions, self->kept))
        return;
    json_decref(self->kept);
    self->kept = json_incref(sessions);
    store_run(self->household->with.store, membership_keep_sessions,
              json_pack("{ss so}", "fp", json_get_text(dialer_pairing(dialer_of(self)), "fp"),
                        "sessions", json_deep_copy(sessions)),
              NULL, NULL);
}

void
link_client_adopt(LinkClient *self, Liaison *liaison)
{
    fetching_take(&self->quests, NULL, self->household->with.bus);
    g_clear_pointer(&self->liaison, liaison_free);
    g_clear_pointer(&self->kept, json_decref);
    if (liaison && is_closed(self))
        liaison_free(liaison);
    else
        self->liaison = liaison;
    if (self->liaison && self->settings)
        liaison_stay(liaison, self->household, counts_cgnat(self));
    tidings_set_joined(self->tidings, self->liaison != NULL);
}

static void
serve_status(LinkClient *self, Quest *quest)
{
    quest_grant(quest, link_client_describe(self));
}

static void
serve_diff(LinkClient *self, Quest *quest)
{
    fetching_diff(quest, dialer_of(self), &self->pace);
}

static void
serve_chat(LinkClient *self, Quest *quest)
{
    g_autoptr(json_t) state = link_client_describe(self);

    fetching_chat(quest, dialer_of(self), json_object_get(state, "models"));
}

static void
serve_chat_cancel(LinkClient *self, Quest *quest)
{
    Quest *chat = quest_find(&self->quests, AWAITS_CHAT);

    if (chat)
        quest_abandon(chat);
    quest_grant(quest, json_object());
}

static void
serve_chat_reset(LinkClient *self, Quest *quest)
{
    if (dialer_caps(dialer_of(self)) & LINK_CHAT)
        dialer_send(dialer_of(self), json_pack("{ss}", "type", "chatReset"));
    serve_chat_cancel(self, quest);
}

static void
serve_checks(LinkClient *self, Quest *quest)
{
    g_autoptr(json_t) state = link_client_describe(self);

    diagnosis_start(quest, dialer_pairing(dialer_of(self)), state, counts_cgnat(self));
}

static void
on_address_probed(const json_t *pairing, Loss loss, const char *detail, gpointer data)
{
    Quest *quest = data;
    LinkClient *self = quest->owner;
    const json_t *joined = self->liaison ? dialer_pairing(dialer_of(self)) : NULL;

    if (!json_equal(json_object_get(joined, "fp"), json_object_get(pairing, "fp"))) {
        quest_abandon(quest);
    } else if (loss != LOSS_NONE) {
        quest_refuse(quest, HOB_ERROR_FAILED, _("The address was not changed. %s"),
                     loss_words(loss));
    } else {
        json_set_string(quest->request, "do", "retry");
        quest->awaits = AWAITS_LINK;
        dialer_move(dialer_of(self), pairing);
    }
}

static void
serve_address(LinkClient *self, Quest *quest)
{
    json_t *pairing = dialer_pairing(dialer_of(self));
    const char *host = json_get_text(quest->request, "host");
    gint64 port = json_get_int(quest->request, "port", json_get_int(pairing, "port", 0));

    if (!pairing_is_host(host) || port < 1 || port > G_MAXUINT16) {
        quest_refuse(quest, HOB_ERROR_INVALID, "%s",
                     _("Give an IP address or a host name, and perhaps a port from 1 to 65535."));
        return;
    }
    quest->work = probe_address(pairing, host, (guint)port, on_address_probed, quest);
    quest->drop = probe_free;
}

static const Verb *
verb_of(const Quest *quest)
{
    static const Verb verbs[] = {
        { "status", serve_status },
        { "read", joining_read },
        { "join", joining_join },
        { "leave", joining_leave, NEEDS_COMPUTER },
        { "address", serve_address, NEEDS_COMPUTER },
        { "chat-cancel", serve_chat_cancel },
        { "retry", serve_status, NEEDS_ATTEMPT },
        { "checks", serve_checks, NEEDS_ATTEMPT },
        { "diff", serve_diff, NEEDS_LINK },
        { "chat", serve_chat, NEEDS_LINK },
        { "chat-reset", serve_chat_reset, NEEDS_LINK },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(verbs); i++) {
        if (g_str_equal(verbs[i].name, json_get_text(quest->request, "do")))
            return &verbs[i];
    }
    return NULL;
}

static void
serve_now(LinkClient *self, Quest *quest)
{
    g_autoptr(json_t) state = link_client_describe(self);
    const Verb *verb = verb_of(quest);
    gboolean clears_problem = self->problem && verb->serve == joining_leave;

    quest->awaits = AWAITS_WORK;
    if (verb->needs >= NEEDS_COMPUTER && !self->liaison && !clears_problem)
        quest_refuse(quest, HOB_ERROR_UNAVAILABLE, "%s",
                     self->problem
                         ?: _("No computer is joined. Join one with: hob link join LINK"));
    else if (verb->needs == NEEDS_LINK && !json_get_bool(state, "connected"))
        quest_refuse(quest, HOB_ERROR_NETWORK, _("%s “hob link check” looks for the cause."),
                     json_get_text(json_object_get(state, "loss"), "text"));
    else
        verb->serve(self, quest);
}

/* A platform that hears of these itself passes them on. */
static Stir
stir_of(const json_t *request)
{
    const char *why = json_get_text(request, "why");

    return g_str_equal(why, "network") ? STIR_NETWORK
           : g_str_equal(why, "wake")  ? STIR_WAKE
                                       : STIR_PERSON;
}

static void
begin(LinkClient *self, Quest *quest)
{
    const Verb *verb = verb_of(quest);
    gboolean wants_fresh =
        verb->serve == serve_status && (!self->settings || json_get_bool(quest->request, "fresh"));

    if (!self->liaison || (verb->needs < NEEDS_ATTEMPT && !wants_fresh)) {
        serve_now(self, quest);
        return;
    }
    quest->awaits = AWAITS_LINK;
    if (verb->needs == NEEDS_ATTEMPT ||
        (verb->needs == NEEDS_LINK && dialer_state(dialer_of(self)) == DIAL_WAITING))
        dialer_stir(dialer_of(self), stir_of(quest->request));
}

/* A Hob that does not live asks nobody, so the computer must not count on it for long. */
static gboolean
on_rest_due(gpointer data)
{
    LinkClient *self = data;

    if (self->quests.head || self->works)
        return G_SOURCE_CONTINUE;
    self->rest = 0;
    if (self->liaison && !self->settings) {
        keep_sessions(self);
        g_clear_pointer(&self->liaison, liaison_free);
        self->is_loaded = FALSE;
    }
    return G_SOURCE_REMOVE;
}

/* Quests begin only while the keystore is at rest, so that each finds what the last has left. */
void
link_client_proceed(LinkClient *self)
{
    Quest *quest;

    if (is_closed(self))
        return;
    if (self->liaison && !self->settings && !self->rest)
        self->rest = g_timeout_add(REST_MS, on_rest_due, self);
    board_post(self->household->board, BOARD_JOINED, link_client_describe(self));
    if ((quest = quest_find(&self->quests, AWAITS_WELCOME)) && quest->work &&
        liaison_is_settled(quest->work))
        joining_judge(self, quest);
    while (!self->works && (quest = quest_find(&self->quests, AWAITS_KEYS)))
        begin(self, quest);
    while ((!self->liaison || liaison_is_settled(self->liaison)) &&
           (quest = quest_find(&self->quests, AWAITS_LINK)))
        serve_now(self, quest);
}

static void
on_changed(Liaison *liaison, gpointer self)
{
    link_client_proceed(self);
}

static void
on_reply(Liaison *liaison, const json_t *message, gpointer data)
{
    LinkClient *self = data;

    if (liaison != self->liaison)
        return;
    if (!message)
        keep_sessions(self);
    fetching_take(&self->quests, message, self->household->with.bus);
}

static void
on_revised(Liaison *liaison, gpointer data)
{
    LinkClient *self = data;

    if (liaison == self->liaison)
        joining_save(self);
}

const LiaisonEvents link_client_events = { on_changed, on_reply, on_revised };

/* A keyring that failed is tried again only now, since it may prompt. */
static void
client_serve(gpointer data, const json_t *request, GTask *reply)
{
    LinkClient *self = data;
    Quest *quest = quest_new(&self->quests, request, reply, self);

    if (is_closed(self)) {
        quest_abandon(quest);
    } else if (!verb_of(quest)) {
        quest_refuse(quest, HOB_ERROR_INVALID, "The link cannot “%s”.",
                     json_get_text(request, "do"));
    } else {
        quest->awaits = AWAITS_KEYS;
        if ((!self->is_loaded || self->problem) && !self->works)
            joining_load(self);
        link_client_proceed(self);
    }
}

static gpointer
client_open(const Household *household)
{
    LinkClient *self = g_new(LinkClient, 1);

    *self = (LinkClient){ household, .tidings = tidings_new(household, client_serve, self),
                          .lane = lane_new("joined"), .closing = g_cancellable_new(),
                          .is_loaded = !membership_exists() };
    tidings_set_joined(self->tidings, !self->is_loaded);
    return self;
}

static void
client_live(gpointer data, Settings *settings)
{
    LinkClient *self = data;

    g_clear_pointer(&self->settings, settings_unref);
    self->settings = settings_ref(settings);
    tidings_live(self->tidings, settings);
    if (self->liaison)
        liaison_stay(self->liaison, self->household, counts_cgnat(self));
    else if (!self->is_loaded && !self->works)
        joining_load(self);
}

static void
client_close(gpointer data)
{
    LinkClient *self = data;

    g_cancellable_cancel(self->closing);
    g_clear_handle_id(&self->rest, g_source_remove);
    while (self->quests.head)
        quest_abandon(self->quests.head->data);
    keep_sessions(self);
    link_client_adopt(self, NULL);
    tidings_close(self->tidings);
}

static gboolean
client_is_busy(gpointer data)
{
    const LinkClient *self = data;

    return self->works > 0 || tls_routes_are_busy() || petitions_are_busy() ||
           tidings_is_busy(self->tidings);
}

static void
client_free(gpointer data)
{
    g_autofree LinkClient *self = data;

    tidings_free(self->tidings);
    lane_free(self->lane);
    g_clear_pointer(&self->settings, settings_unref);
    g_object_unref(self->closing);
    g_free(self->problem);
}

const Service client_service = {
    "joined", client_open, client_live, client_serve, client_close, client_is_busy, client_free,
};
