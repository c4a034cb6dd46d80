#include "app/checks/checks.h"
#include "app/commands/command.h"
#include "app/home.h"
#include "base/error.h"
#include "link/discovery/avahi.h"
#include "link/host/gateway.h"
#include "link/host/locality.h"
#include "link/host/pairings.h"

#include <glib/gi18n.h>

#define ID "link"

static gboolean
check_port(const Settings *settings, GError **error)
{
    g_autoptr(GSocket) socket = gateway_open_port(settings, error);

    return socket != NULL;
}

/* In the form of the board's `phones`. A living Hob may have been started with other variables, so
 * it speaks for itself. */
static json_t *
find_state(const Settings *settings)
{
    g_autoptr(GError) error = NULL;
    json_t *state = NULL;

    if (home_is_occupied()) {
        state = command_request(
            json_pack("{ss ss sb}", "op", "link", "do", "status", "if_on", TRUE), &error);
    } else if (!settings_is(settings, "link", "on")) {
        state = json_object();
    } else if (check_port(settings, &error)) {
        state = json_pack("{sb so}", "on", TRUE, "phones", pairings_load(NULL, &error));
    }
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): only an error leaves no state. */
    return state ?: json_pack("{so}", "problem", json_text(error->message));
}

static void
check_listening(json_t *findings, const Settings *settings, const json_t *state)
{
    guint wanted = settings_get_number(settings, "link_port");
    guint port = (guint)json_get_int(state, "port", wanted);
    g_autofree char *address = locality_own_address(settings_is(settings, "link_cgnat", "on"));

    if (port != wanted && settings_source(settings, "link_port") == SOURCE_DEFAULT)
        checks_add(findings, ID, LEVEL_WARN,
                   _("Choose a port that stays with “hob config set link_port NUMBER”, and pair "
                     "again."),
                   _("The phone link is on port %u, and not on %u, where phones may look for it."),
                   port, wanted);
    else if (g_str_equal(address, "127.0.0.1"))
        checks_add(findings, ID, LEVEL_NOTE, _("Join the network that the phone is on."), "%s",
                   _("The phone link is on, but this computer is on no local network."));
    else
        checks_add(findings, ID, LEVEL_OK, NULL,
                   _("While Hob runs, phones can connect to port %u of %s, if no firewall is in "
                     "the way."),
                   port, address);
}

static void
check_phones(json_t *findings, const Settings *settings, const json_t *phones)
{
    const char *shared = settings_get(settings, "link_share");
    guint connected = 0;

    for (gsize i = 0; i < json_array_size(phones); i++)
        connected += json_get_bool(json_array_get(phones, i), "connected");
    if (json_array_size(phones) == 0)
        checks_add(findings, ID ".phones", LEVEL_NOTE, _("Pair one with: hob link pair"), "%s",
                   _("No phone is paired."));
    else
        checks_add(findings, ID ".phones", LEVEL_OK, NULL,
                   _("Phones paired: %u. Connected: %u. Shared besides approvals: %s."),
                   (guint)json_array_size(phones), connected, shared ?: "none");
}

static void
check_discovery(json_t *findings, const Settings *settings)
{
    g_autoptr(GError) error = NULL;

    if (!settings_is(settings, "link_announce", "on"))
        checks_add(findings, ID ".discovery", LEVEL_OK, NULL, "%s",
                   _("This computer is not announced, so phones need its new address when that "
                     "changes."));
    else if (avahi_check(TRUE, &error))
        checks_add(findings, ID ".discovery", LEVEL_OK, NULL, "%s",
                   _("While Hob runs, phones can find this computer at a new address, if UDP port "
                     "5353 is open."));
    else
        checks_add(findings, ID ".discovery", LEVEL_NOTE,
                   error->code == HOB_ERROR_REFUSED
                       ? _("Set disable-user-service-publishing=no in "
                           "/etc/avahi/avahi-daemon.conf, and restart Avahi.")
                       : _("Install avahi-daemon, and start it."),
                   "%s", error->message);
}

void
checks_link(json_t *findings, Settings *settings)
{
    g_autoptr(json_t) state = find_state(settings);

    if (json_get_string(state, "problem")) {
        checks_add(findings, ID, LEVEL_WARN, _("To do without it: hob config set link off"),
                   _("The phone link is not running. %s"), json_get_string(state, "problem"));
    } else if (!json_get_bool(state, "on")) {
        checks_add(findings, ID, LEVEL_OK, NULL, "%s", _("The phone link is off."));
    } else {
        check_listening(findings, settings, state);
        check_phones(findings, settings, json_object_get(state, "phones"));
        checks_relay(findings, settings, json_object_get(state, "phones"));
        check_discovery(findings, settings);
    }
}
