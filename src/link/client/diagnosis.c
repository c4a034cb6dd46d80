#include "link/client/diagnosis.h"

#include "link/client/probe.h"
#include "link/client/redial.h"
#include "link/client/sentry.h"
#include "link/discovery/discovery.h"

#include <glib/gi18n.h>

enum { SEARCH_MS = 4000 };

typedef struct {
    Quest *quest;
    json_t *pairing, *state, *checks;
    gboolean cgnat;
    Probe *probe;
    Search *search;
    Loss at_address;
    gboolean is_announced, has_moved;
    GPtrArray *candidates; /* Their probes. */
} Diagnosis;

typedef struct {
    const char *id, *title;
} Check;

static const Check network = { "network", N_("This device's network") };
static const Check address = { "address", N_("The saved address") };
static const Check announcement = { "announcement", N_("The computer's announcement") };
static const Check certificate = { "certificate", N_("The certificate") };
static const Check acceptance = { "pairing", N_("The pairing and the version") };
static const Check relay = { "relay", N_("The relay") };

static void
add(const Diagnosis *self, const Check *check, const char *level, const char *detail,
    const char *fix)
{
    json_array_append_new(self->checks,
                          json_pack("{ss ss ss ss ss}", "id", check->id, "level", level, "title",
                                    _(check->title), "detail", detail, "fix", fix ?: ""));
}

static void
conclude(Diagnosis *self)
{
    g_autoptr(GString) report = g_string_new("Hob " HOB_VERSION ", link v1\n");
    json_t *check;
    gsize i;

    json_array_foreach(self->checks, i, check)
        g_string_append_printf(report, "%zu. %s [%s] %s\n", i + 1, json_get_text(check, "title"),
                               json_get_text(check, "level"), json_get_text(check, "detail"));
    quest_grant(self->quest, json_pack("{sO ss}", "checks", self->checks, "report", report->str));
}

static void
on_relay_probed(const json_t *probed, Loss loss, const char *detail, gpointer self)
{
    if (loss == LOSS_NONE)
        add(self, &relay, "ok", _("The computer answers through it."), NULL);
    else if (loss == LOSS_RELAY)
        add(self, &relay, "fail", detail ?: loss_words(loss),
            _("See that it runs. If its access key has changed, pair again."));
    else
        add(self, &relay, "fail", _("The computer does not answer through it."),
            _("See that the computer is awake and online, and has its relay turned on."));
    conclude(self);
}

/* A probe and the link would take each other's seat, so a link that uses the relay, or is about to
 * try it again, speaks for it. */
static void
check_relay(Diagnosis *self)
{
    const json_t *tried = json_object_get(self->state, "relay_loss");
    gboolean is_faulty = g_str_equal(json_get_text(tried, "why"), loss_name(LOSS_RELAY));

    g_clear_pointer(&self->probe, probe_free);
    if (!json_get_bool(self->state, "relay")) {
        add(self, &relay, "skipped", _("This pairing has none."), NULL);
        conclude(self);
    } else if (g_str_equal(json_get_text(self->state, "route"), "relay")) {
        on_relay_probed(NULL, LOSS_NONE, NULL, self);
    } else if (tried) {
        on_relay_probed(NULL, is_faulty ? LOSS_RELAY : LOSS_UNREACHABLE,
                        json_get_string(tried, "text"), self);
    } else {
        self->probe = probe_start(relay_route_open, self->pairing, on_relay_probed, self);
    }
}

static void
check_pairing(const Diagnosis *self)
{
    const char *why = json_get_text(json_object_get(self->state, "loss"), "why");

    if (json_get_bool(self->state, "connected"))
        add(self, &acceptance, "ok", _("The computer accepts both."), NULL);
    else if (g_str_equal(why, loss_name(LOSS_AUTH)))
        add(self, &acceptance, "fail", loss_words(LOSS_AUTH), NULL);
    else if (g_str_equal(why, loss_name(LOSS_VERSION)))
        add(self, &acceptance, "fail", loss_words(LOSS_VERSION), NULL);
    else if (self->at_address == LOSS_NONE)
        add(self, &acceptance, "fail", _("The computer did not welcome this device."),
            _("Restart the link on the computer."));
    else
        add(self, &acceptance, "skipped", _("The computer was not reached."), NULL);
}

static void
check_certificate(const Diagnosis *self)
{
    if (self->at_address == LOSS_NONE || self->has_moved)
        add(self, &certificate, "ok", _("It matches."), NULL);
    else if (self->at_address == LOSS_CERTIFICATE)
        add(self, &certificate, "fail", loss_words(LOSS_CERTIFICATE),
            _("Another device may have that address now. If the computer was reset, pair again."));
    else if (self->at_address != LOSS_UNREACHABLE)
        add(self, &certificate, "fail", _("The connection ended before one was shown."),
            _("The computer takes only local addresses, and only so many at once."));
    else
        add(self, &certificate, "skipped", _("The computer was not reached."), NULL);
}

/* It matters only if the saved address is of no use. */
static void
on_search_over(const GError *error, gpointer data)
{
    Diagnosis *self = data;
    gboolean is_needed = self->at_address != LOSS_NONE && !json_get_bool(self->state, "connected");

    if (self->has_moved)
        add(self, &announcement, "ok", _("It is announced at another address."),
            _("A running Hob follows it there: hob run"));
    else if (self->is_announced && !is_needed)
        add(self, &announcement, "ok", _("It is announced."), NULL);
    else if (self->is_announced)
        add(self, &announcement, "fail", _("It is announced, but is not found where that says."),
            _("A firewall on the computer may block the link's port."));
    else if (error)
        add(self, &announcement, "note", error->message, NULL);
    else
        add(self, &announcement, is_needed ? "fail" : "note", _("None was heard."),
            is_needed ? _("Guest networks and hotspots may keep devices apart, and a firewall may "
                          "block UDP 5353. Type the address with: hob link address HOST")
                      : NULL);
    g_clear_pointer(&self->search, discovery_stop);
    g_ptr_array_set_size(self->candidates, 0);
    check_certificate(self);
    check_pairing(self);
    check_relay(self);
}

static void
on_candidate_probed(const json_t *probed, Loss loss, const char *detail, gpointer data)
{
    Diagnosis *self = data;

    self->has_moved = loss == LOSS_NONE;
    if (self->has_moved)
        on_search_over(NULL, self);
}

static void
on_candidate(const char *host, guint port, gpointer data)
{
    Diagnosis *self = data;

    self->is_announced = TRUE;
    if (self->at_address == LOSS_NONE)
        on_search_over(NULL, self);
    else
        g_ptr_array_add(self->candidates,
                        probe_address(self->pairing, host, port, on_candidate_probed, self));
}

/* Enough to tell one kind of network from another. */
static char *
blur(const char *host)
{
    g_auto(GStrv) parts = g_strsplit(host, ".", -1);

    if (!g_hostname_is_ip_address(host))
        return g_strdup(_("a host name"));
    return strchr(host, ':') ? g_strdup("IPv6") : g_strdup_printf("%s.%s.x.x", parts[0], parts[1]);
}

static void
on_address_probed(const json_t *probed, Loss loss, const char *unused, gpointer data)
{
    static const SearchHandlers handlers = { on_candidate, on_search_over };
    Diagnosis *self = data;
    gboolean answers = loss != LOSS_UNREACHABLE;
    g_autofree char *host = blur(json_get_text(probed, "host"));
    g_autofree char *detail =
        g_strdup_printf(answers ? _("Port %d of %s answers.") : _("Port %d of %s does not answer."),
                        (int)json_get_int(probed, "port", 0), host);

    self->at_address = loss;
    add(self, &address,
        answers                                   ? "ok"
        : json_get_bool(self->state, "connected") ? "note"
                                                  : "fail",
        detail,
        answers ? NULL
                : _("See that the computer is awake and on this network, that its link is on, and "
                    "that no firewall is in the way."));
    if (sentry_sees_local_network())
        self->search =
            discovery_search(json_get_text(probed, "fp"), self->cgnat, SEARCH_MS, &handlers, self);
    else
        on_search_over(NULL, self);
}

static void
check_network(const Diagnosis *self)
{
    if (sentry_sees_local_network())
        add(self, &network, "ok", _("Wi-Fi or a cable is up."), NULL);
    else if (sentry_sees_network_for(self->pairing))
        add(self, &network, "note", _("It is on no local network."), NULL);
    else
        add(self, &network, "fail", _("It is on no network."),
            _("Join the network that the computer is on."));
}

static void
drop(gpointer data)
{
    g_autofree Diagnosis *self = data;

    g_clear_pointer(&self->probe, probe_free);
    g_clear_pointer(&self->search, discovery_stop);
    g_ptr_array_unref(self->candidates);
    json_decref(self->pairing);
    json_decref(self->state);
    json_decref(self->checks);
}

void
diagnosis_start(Quest *quest, json_t *pairing, json_t *state, gboolean cgnat)
{
    Diagnosis *self = g_new(Diagnosis, 1);

    *self = (Diagnosis){ quest,
                         json_incref(pairing),
                         json_incref(state),
                         json_array(),
                         cgnat,
                         .candidates = g_ptr_array_new_with_free_func(probe_free) };
    quest->work = self;
    quest->drop = drop;
    check_network(self);
    self->probe = probe_start(tls_route_open, pairing, on_address_probed, self);
}
