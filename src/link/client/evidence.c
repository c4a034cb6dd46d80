#include "link/client/evidence.h"

#include <glib/gi18n.h>

/* `fix` may be NULL. */
static json_t *
verdict(const char *level, const char *detail, const char *fix)
{
    return json_pack("{ss ss ss}", "level", level, "detail", detail, "fix", fix ?: "");
}

static gboolean
is_connected(const Evidence *evidence)
{
    return json_get_bool(evidence->state, "connected");
}

static gboolean
is_because(const json_t *told, Loss loss)
{
    return g_str_equal(json_get_text(told, "why"), loss_name(loss));
}

static json_t *
judge_network(const Evidence *evidence)
{
    if (evidence->has_local_network)
        return verdict("ok", _("Wi-Fi or a cable is up."), NULL);
    if (evidence->has_network)
        return verdict("note", _("It is on no local network."), NULL);
    return verdict("fail", _("It is on no network."),
                   _("Join the network that the computer is on."));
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

static json_t *
judge_address(const Evidence *evidence)
{
    gboolean answers = evidence->at_address != LOSS_UNREACHABLE;
    g_autofree char *host = blur(json_get_text(evidence->state, "host"));
    g_autofree char *detail =
        g_strdup_printf(answers ? _("Port %d of %s answers.") : _("Port %d of %s does not answer."),
                        (int)json_get_int(evidence->state, "port", 0), host);

    if (answers)
        return verdict("ok", detail, NULL);
    return verdict(is_connected(evidence) ? "note" : "fail", detail,
                   _("See that the computer is awake and on this network, that its link is on, and "
                     "that no firewall is in the way."));
}

/* It matters only if the saved address is of no use. */
static json_t *
judge_announcement(const Evidence *evidence)
{
    gboolean is_needed = evidence->at_address != LOSS_NONE && !is_connected(evidence);

    if (evidence->has_moved)
        return verdict("ok", _("It is announced at another address."),
                       _("A running Hob follows it there: hob run"));
    if (evidence->is_announced && !is_needed)
        return verdict("ok", _("It is announced."), NULL);
    if (evidence->is_announced)
        return verdict("fail", _("It is announced, but is not found where that says."),
                       _("A firewall on the computer may block the link's port."));
    if (evidence->search_problem || !is_needed)
        return verdict("note", evidence->search_problem ?: _("None was heard."), NULL);
    return verdict("fail", _("None was heard."),
                   _("Guest networks and hotspots may keep devices apart, and a firewall may "
                     "block UDP 5353. Type the address with: hob link address HOST"));
}

static json_t *
judge_certificate(const Evidence *evidence)
{
    if (evidence->at_address == LOSS_NONE || evidence->has_moved)
        return verdict("ok", _("It matches."), NULL);
    if (evidence->at_address == LOSS_UNREACHABLE)
        return verdict("skipped", _("The computer was not reached."), NULL);
    if (evidence->at_address == LOSS_CERTIFICATE)
        return verdict(
            "fail", loss_words(LOSS_CERTIFICATE),
            _("Another device may have that address now. If the computer was reset, pair again."));
    return verdict("fail", _("The connection ended before one was shown."),
                   _("The computer takes only local addresses, and only so many at once."));
}

static json_t *
judge_pairing(const Evidence *evidence)
{
    const json_t *loss = json_object_get(evidence->state, "loss");

    if (is_connected(evidence))
        return verdict("ok", _("The computer accepts both."), NULL);
    if (is_because(loss, LOSS_AUTH))
        return verdict("fail", loss_words(LOSS_AUTH), NULL);
    if (is_because(loss, LOSS_VERSION))
        return verdict("fail", loss_words(LOSS_VERSION), NULL);
    if (evidence->at_address == LOSS_NONE)
        return verdict("fail", _("The computer did not welcome this device."),
                       _("Restart the link on the computer."));
    return verdict("skipped", _("The computer was not reached."), NULL);
}

static gboolean
uses_relay(const Evidence *evidence)
{
    return g_str_equal(json_get_text(evidence->state, "route"), "relay");
}

gboolean
evidence_needs_relay_probe(const Evidence *evidence)
{
    return json_get_bool(evidence->state, "relay") && !uses_relay(evidence) &&
           !json_object_get(evidence->state, "relay_loss");
}

static json_t *
judge_relay(const Evidence *evidence)
{
    const json_t *tried = json_object_get(evidence->state, "relay_loss");
    const char *detail = tried ? json_get_string(tried, "text") : evidence->relay_detail;

    if (!json_get_bool(evidence->state, "relay"))
        return verdict("skipped", _("This pairing has none."), NULL);
    if (uses_relay(evidence) || (!tried && evidence->at_relay == LOSS_NONE))
        return verdict("ok", _("The computer answers through it."), NULL);
    if (tried ? is_because(tried, LOSS_RELAY) : evidence->at_relay == LOSS_RELAY)
        return verdict("fail", detail ?: loss_words(LOSS_RELAY),
                       _("See that it runs. If its access key has changed, pair again."));
    return verdict("fail", _("The computer does not answer through it."),
                   _("See that the computer is awake and online, and has its relay turned on."));
}

json_t *
evidence_judge(const Evidence *evidence)
{
    static const struct {
        const char *id, *title;
        json_t *(*judge)(const Evidence *evidence);
    } kinds[] = {
        { "network", N_("This device's network"), judge_network },
        { "address", N_("The saved address"), judge_address },
        { "announcement", N_("The computer's announcement"), judge_announcement },
        { "certificate", N_("The certificate"), judge_certificate },
        { "pairing", N_("The pairing and the version"), judge_pairing },
        { "relay", N_("The relay"), judge_relay },
    };
    g_autoptr(GString) report = g_string_new("Hob " HOB_VERSION ", link v1\n");
    json_t *checks = json_array();

    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        json_t *check = json_pack("{ss ss}", "id", kinds[i].id, "title", _(kinds[i].title));

        json_object_update_new(check, kinds[i].judge(evidence));
        json_array_append_new(checks, check);
        g_string_append_printf(report, "%zu. %s [%s] %s\n", i + 1, _(kinds[i].title),
                               json_get_text(check, "level"), json_get_text(check, "detail"));
    }
    return json_pack("{so ss}", "checks", checks, "report", report->str);
}
