/* The computer's end of the phone link. While `link` is off it has no socket, timer or thread. */
#include "base/clock.h"
#include "base/watch.h"
#include "link/board.h"
#include "link/host/gateway.h"
#include "link/host/keywork.h"
#include "link/host/pairings.h"
#include "link/protocol/limits.h"
#include "link/relay/berths.h"
#include "link/services.h"
#include "store/keystore.h"

#include <glib/gi18n.h>

/* When a phone was seen is kept only this exactly, to spare the keyring. */
enum { RETRY_S = 5, SEEN_PRECISION_MS = 10 * 60 * 1000 };

typedef struct {
    LinkHost host;
    Gateway *gateway;
    Lane *lane;
    GCancellable *closing;
    gulong listener; /* While the link is on. */
    guint grouping, retry, works;
    char *problem; /* Why it does not listen, though it is on. */

    Berths *berths;
    gboolean uses_relay;
    GFileMonitor *keys; /* For a change of its access key. */
    char *access;
} Hosting;

typedef struct {
    Keywork work;
    Hosting *hosting;
    GTask *reply; /* NULL for the host's own. */
} Dispatch;

static guint
count_visits(const LinkHost *host, const char *phone, LinkCaps caps)
{
    guint count = 0;

    for (const GList *link = host->visits.head; link; link = link->next)
        count += (!phone || g_str_equal(phone_visit_pairing(link->data), phone)) &&
                 (phone_visit_caps(link->data) & caps) == caps;
    return count;
}

static json_t *
describe(const Hosting *self)
{
    json_t *phones = json_array(), *phone;
    json_t *state = json_pack("{sb ss* si so}", "on", self->listener != 0, "problem", self->problem,
                              "answering", (int)count_visits(&self->host, NULL, LINK_ANSWERS),
                              "phones", phones);
    gsize i;

    if (gateway_port(self->gateway))
        json_set_int(state, "port", gateway_port(self->gateway));
    json_array_foreach(self->host.phones, i, phone) {
        json_t *shown = json_copy(phone);

        json_object_del(shown, "hash");
        berths_describe(self->berths, shown);
        json_set_bool(shown, "connected",
                      count_visits(&self->host, json_get_text(phone, "id"), 0) > 0);
        json_array_append_new(phones, shown);
    }
    return state;
}

static void
post(const Hosting *self)
{
    board_post(self->host.household->board, BOARD_PHONES, describe(self));
}

static void
on_berths_change(LinkHost *host)
{
    post((Hosting *)host);
}

static void
update_berths(const Hosting *self)
{
    berths_follow(self->berths,
                  self->uses_relay ? settings_get(self->host.settings, "link_relay") : NULL,
                  self->access);
}

static void
end_visits(const LinkHost *host, const char *reason)
{
    while (host->visits.head)
        phone_visit_end(host->visits.head->data, "closed", reason);
}

/* Each problem is told once. Not on the bus, to which nobody listens yet when Hob starts. */
static void
report(Hosting *self, const GError *error)
{
    if (g_strcmp0(error->message, self->problem) != 0)
        g_message(_("The phone link is not running. %s"), error->message);
    g_free(self->problem);
    self->problem = g_strdup(error->message);
}

static void
adopt_phones(LinkHost *host, json_t *phones)
{
    json_decref(host->phones);
    host->phones = json_incref(phones);
    for (GList *link = host->visits.head, *next; link; link = next) {
        next = link->next;
        if (!pairings_find(phones, phone_visit_pairing(link->data)))
            phone_visit_end(link->data, "auth", "unpaired");
    }
}

/* Without its keys the link does not start. */
static void
adopt_certificate(Hosting *self, const Keywork *work)
{
    if (work->certificate) {
        g_clear_pointer(&self->problem, g_free);
        gateway_serve(self->gateway, work->certificate);
    } else if (work->error && g_str_equal(json_get_text(work->request, "do"), "open")) {
        gateway_shut(self->gateway);
        report(self, work->error);
    }
}

static void start_keywork(Hosting *self, json_t *request, GTask *reply);

/* Steals the changes. */
static void
note(Hosting *self, const char *phone, json_t *changes)
{
    start_keywork(self, json_pack("{ss ss so}", "do", "note", "phone", phone, "changes", changes),
                  NULL);
}

static void
tell_access(Hosting *self, PhoneVisit *visit, gboolean has_just_come)
{
    json_t *changes = berths_tell_access(self->berths, visit, has_just_come);

    if (changes)
        note(self, phone_visit_pairing(visit), changes);
}

static void
spread_access(Hosting *self)
{
    for (const GList *link = self->host.visits.head; link; link = link->next)
        tell_access(self, link->data, FALSE);
}

static void
on_keywork_done(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree Dispatch *dispatch = data;
    g_autoptr(GTask) reply = dispatch->reply;
    Hosting *self = dispatch->hosting;
    Keywork *work = &dispatch->work;

    self->works--;
    g_task_propagate_boolean(G_TASK(result), work->error ? NULL : &work->error);
    if (work->phones)
        adopt_phones(&self->host, work->phones);
    if (work->access ||
        (!work->error && g_str_equal(json_get_text(work->request, "do"), "access"))) {
        g_free(self->access);
        self->access = g_steal_pointer(&work->access);
    }
    update_berths(self);
    if (gateway_port(self->gateway))
        adopt_certificate(self, work);
    post(self);
    /* Only when the keystore has all that phones were told, or they would be told it again. */
    if (!self->works && (reply || !work->error))
        spread_access(self);
    if (reply && work->error)
        g_task_return_error(reply, g_steal_pointer(&work->error));
    else if (reply)
        g_task_return_pointer(reply, json_incref(work->result) ?: describe(self), json_release);
    keywork_clear(work);
}

/* Steals the request. */
static void
start_keywork(Hosting *self, json_t *request, GTask *reply)
{
    Settings *settings = self->host.settings ? settings_ref(self->host.settings) : settings_load();
    Dispatch *dispatch = g_new(Dispatch, 1);
    g_autoptr(GTask) task = g_task_new(NULL, reply ? g_task_get_cancellable(reply) : self->closing,
                                       on_keywork_done, dispatch);

    json_set_int(request, "port",
                 gateway_port(self->gateway) ?: settings_get_number(settings, "link_port"));
    *dispatch = (Dispatch){ { settings, self->host.household->with.scrubber, request },
                            self,
                            reply ? g_object_ref(reply) : NULL };
    g_task_set_task_data(task, &dispatch->work, NULL);
    self->works++;
    lane_run(self->lane, task, keywork_run);
}

static void
on_visit_change(LinkHost *host, const char *id, const char *device)
{
    Hosting *self = (Hosting *)host;
    const json_t *phone = pairings_find(host->phones, id);
    json_int_t now_ms = clock_now_ms();

    if (phone && !g_cancellable_is_cancelled(self->closing) &&
        (now_ms - json_get_int(phone, "seen_at", 0) > SEEN_PRECISION_MS ||
         (device && !g_str_equal(device, json_get_text(phone, "device")))))
        note(self, id, json_pack("{sI ss*}", "seen_at", now_ms, "device", device));
    post(self);
}

static void
on_welcome(LinkHost *host, PhoneVisit *visit)
{
    tell_access((Hosting *)host, visit, TRUE);
}

static void
read_access(gpointer self)
{
    start_keywork(self, json_pack("{ss}", "do", "access"), NULL);
}

static void
use_relay(Hosting *self, gboolean is_used)
{
    if (is_used && !self->uses_relay) {
        self->keys = keystore_watch(read_access, self);
        read_access(self);
    } else if (!is_used) {
        g_clear_pointer(&self->keys, watch_end);
    }
    self->uses_relay = is_used;
    update_berths(self);
}

static void
update_visits(Hosting *self)
{
    g_clear_handle_id(&self->grouping, g_source_remove);
    for (const GList *link = self->host.visits.head; link; link = link->next)
        phone_visit_update(link->data);
}

static gboolean
on_grouped(gpointer self)
{
    update_visits(self);
    return G_SOURCE_REMOVE;
}

static void
on_event(const char *kind, json_t *data, gpointer user_data)
{
    Hosting *self = user_data;

    if ((g_str_equal(kind, "board") || g_str_equal(kind, "settings")) && self->host.visits.head &&
        !self->grouping)
        self->grouping = g_timeout_add(LINK_GROUPING_MS, on_grouped, self);
}

/* A request does not wait to be grouped, but comes after the session that it belongs to. */
static void
herald(const json_t *message, LinkCaps needs, gpointer data)
{
    Hosting *self = data;

    if (self->grouping)
        update_visits(self);
    for (const GList *link = self->host.visits.head; link; link = link->next)
        phone_visit_tell(message, needs, link->data);
}

/* The port is taken at once, so that it is there when Hob says that it is ready. One that is in
 * use is waited for. */
static gboolean
try_listening(gpointer data)
{
    Hosting *self = data;
    g_autoptr(GError) error = NULL;

    g_clear_handle_id(&self->retry, g_source_remove);
    if (gateway_listen(self->gateway, &error)) {
        start_keywork(self, json_pack("{ss}", "do", "open"), NULL);
    } else {
        self->retry = g_timeout_add_seconds(RETRY_S, try_listening, self);
        report(self, error);
    }
    post(self);
    return G_SOURCE_REMOVE;
}

static void
turn_on(Hosting *self)
{
    const Household *household = self->host.household;

    self->listener = bus_listen(household->with.bus, on_event, self);
    self->host.offers = offers_new(household->with.bus, household->approvals, herald, self);
    try_listening(self);
}

static void
turn_off(Hosting *self, const char *reason)
{
    if (!self->listener)
        return;
    bus_leave(self->host.household->with.bus, self->listener);
    self->listener = 0;
    end_visits(&self->host, reason);
    use_relay(self, FALSE);
    gateway_shut(self->gateway);
    g_clear_pointer(&self->host.offers, offers_free);
    g_clear_handle_id(&self->grouping, g_source_remove);
    g_clear_handle_id(&self->retry, g_source_remove);
    g_clear_pointer(&self->problem, g_free);
    post(self);
}

static gpointer
host_open(const Household *household)
{
    Hosting *self = g_new(Hosting, 1);

    *self = (Hosting){
        { household, .chat = phone_chat_new(household), .on_change = on_visit_change,
          .on_welcome = on_welcome },
        gateway_new(&self->host),
        .lane = lane_new("link"),
        g_cancellable_new(),
        .berths = berths_new(&self->host, on_berths_change),
    };
    return self;
}

static LinkCaps
offered_under(const Settings *settings)
{
    LinkCaps caps = link_caps_from_list(settings_get(settings, "link_share"));

    if (g_str_equal(settings_get(settings, "link_services") ?: "none", "none"))
        caps &= ~LINK_SERVICES;
    if (settings_get(settings, "link_relay"))
        caps |= LINK_RELAY;
    return caps | LINK_REASONS | (settings_is(settings, "link_prefs", "on") ? LINK_PREFS : 0);
}

static gboolean
differs(const Settings *before, const Settings *now, const char *key)
{
    return before && !settings_is(now, key, settings_get(before, key));
}

static void
host_live(gpointer data, Settings *settings)
{
    Hosting *self = data;
    g_autoptr(Settings) before = self->host.settings;
    LinkCaps offered = offered_under(settings);

    self->host.settings = settings_ref(settings);
    phone_chat_live(self->host.chat, settings);
    if (!settings_is(settings, "link", "on"))
        turn_off(self, "the phone link was turned off");
    else if (differs(before, settings, "link_port"))
        turn_off(self, "settings changed");
    else if (offered != self->host.offered || differs(before, settings, "link_services") ||
             differs(before, settings, "link_cgnat"))
        end_visits(&self->host, "settings changed");
    self->host.offered = offered;
    if (settings_is(settings, "link", "on") && !self->listener)
        turn_on(self);
    use_relay(self, self->listener && offered & LINK_RELAY);
    gateway_announce(self->gateway);
}

/* docs/link-board.md has the requests. A keyring that failed is tried again only now, since it may
 * prompt. */
static void
host_serve(gpointer data, const json_t *request, GTask *reply)
{
    Hosting *self = data;

    if (self->listener && !gateway_port(self->gateway))
        try_listening(self);

    gboolean is_known = self->host.phones && !self->works;
    gboolean is_moot = !self->listener && json_get_bool(request, "if_on");
    if (g_str_equal(json_get_text(request, "do"), "status") && (is_known || is_moot))
        g_task_return_pointer(reply, describe(self), json_release);
    else
        start_keywork(self, json_deep_copy(request), reply);
}

static void
host_close(gpointer data)
{
    Hosting *self = data;

    g_cancellable_cancel(self->closing);
    turn_off(self, "the phone link was turned off");
    phone_chat_close(self->host.chat);
}

static gboolean
host_is_busy(gpointer data)
{
    const Hosting *self = data;

    return self->works > 0 || gateway_is_busy(self->gateway) || phone_chat_is_busy(self->host.chat);
}

static void
host_free(gpointer data)
{
    g_autofree Hosting *self = data;

    lane_free(self->lane);
    gateway_free(self->gateway);
    berths_free(self->berths);
    g_free(self->access);
    phone_chat_free(self->host.chat);
    json_decref(self->host.phones);
    g_clear_pointer(&self->host.settings, settings_unref);
    g_object_unref(self->closing);
}

const Service host_service = {
    "link", host_open, host_live, host_serve, host_close, host_is_busy, host_free,
};
