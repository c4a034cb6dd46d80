#include "app/checks/checks.h"
#include "link/relay/tunnel.h"
#include "store/keystore.h"

#include <glib/gi18n.h>

#define ID "link.relay"

typedef struct {
    gboolean is_over;
    char *problem;
} Trial;

static void
on_ready(gpointer trial)
{
    ((Trial *)trial)->is_over = TRUE;
}

static void
on_ended(TunnelEnd end, const char *why, gpointer trial)
{
    *(Trial *)trial = (Trial){ TRUE, g_strdup(why) };
}

/* In a room of its own, so as to take nobody's seat. Returns what went wrong. */
static char *
try_relay(const char *relay, const char *access)
{
    static const TunnelEvents events = { .ready = on_ready, .ended = on_ended };
    g_autofree char *key = relay_key_new(), *room = relay_key_room(key);
    Trial trial = { 0 };
    RelayTunnel *tunnel = relay_tunnel_open(
        RELAY_COMPUTER, &(RelayTicket){ relay, room, key, access }, &events, &trial);

    while (!trial.is_over)
        g_main_context_iteration(NULL, TRUE);
    relay_tunnel_free(tunnel);
    return trial.problem;
}

/* A living Hob gives `relay`, and the keystore `room`. */
static void
check_phone(json_t *findings, const char *relay, const json_t *phone)
{
    const char *name = json_get_text(phone, "name"), *state = json_get_string(phone, "relay");
    const char *paired_on = json_get_text(json_object_get(phone, "room"), "relay");

    if (state ? g_str_equal(state, "unpaired") : !g_str_equal(paired_on, relay))
        checks_add(
            findings, ID ".phone", LEVEL_NOTE, _("Pair it again with: hob link pair --name NAME"),
            _("“%s” was paired without this relay, so it works only on the local network."), name);
    else if (json_get_string(phone, "relay_problem"))
        checks_add(findings, ID ".phone", LEVEL_WARN, _("Hob tries again within a minute."),
                   _("“%s” cannot come through the relay. %s"), name,
                   json_get_string(phone, "relay_problem"));
}

void
checks_relay(json_t *findings, const Settings *settings, const json_t *phones)
{
    const char *relay = settings_get(settings, "link_relay");
    g_autofree char *access = NULL, *problem = NULL;
    g_autoptr(GError) error = NULL;

    if (!relay)
        return;
    if (!keystore_get_setting(settings, "link_relay_key", &access, NULL, &error))
        problem = g_strdup(error->message);
    else
        problem = access ? try_relay(relay, access) : g_strdup(_("No access key is set."));
    if (problem) {
        checks_add(findings, ID, LEVEL_WARN,
                   _("Check link_relay, and give its key with: hob config set link_relay_key"),
                   _("Phones cannot come through %s. %s"), relay, problem);
        return;
    }
    checks_add(findings, ID, LEVEL_OK, NULL, _("The relay at %s takes the access key."), relay);
    for (gsize i = 0; i < json_array_size(phones); i++)
        check_phone(findings, relay, json_array_get(phones, i));
}
