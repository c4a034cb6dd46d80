#include "app/checks/checks.h"
#include "app/commands/command.h"
#include "app/home.h"
#include "wire/socket/listener.h"
#include "wire/socket/tcp.h"

#include <glib/gi18n.h>

#define ID "server"

/* A living Hob may have been started with other variables, so it speaks for itself. */
static json_t *
ask_running(void)
{
    if (!home_is_occupied())
        return NULL;
    return command_request(json_pack("{ss}", "op", "server"), NULL);
}

static void
add_off(json_t *findings)
{
    checks_add(findings, ID, LEVEL_OK, NULL, "%s", _("The WebSocket server is off."));
}

static void
describe_running(json_t *findings, const json_t *state)
{
    const char *url = json_get_string(state, "url");
    int connections = (int)json_get_int(state, "connections", 0);

    if (json_get_string(state, "problem"))
        checks_add(findings, ID, LEVEL_WARN, _("To do without it: hob config set port off"),
                   _("The WebSocket server is not running. %s"), json_get_string(state, "problem"));
    else if (!url)
        add_off(findings);
    else if (json_get_string(state, "fingerprint"))
        checks_add(findings, ID, LEVEL_NOTE, _("For this computer alone: hob config unset listen"),
                   _("Programs on the network can connect to %s with a token. Connected: %d. The "
                     "certificate's fingerprint is %s."),
                   url, connections, json_get_string(state, "fingerprint"));
    else
        checks_add(findings, ID, LEVEL_OK, NULL,
                   _("Programs on this computer can connect to %s with a token. Connected: %d."),
                   url, connections);
}

static void
describe_plan(json_t *findings, const char *host, guint port)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GSocket) socket = tcp_listen_at(host, port, &error);

    if (socket)
        checks_add(findings, ID, LEVEL_OK, NULL,
                   _("While Hob runs, programs can connect to port %u of %s with a token."), port,
                   host);
    else
        checks_add(findings, ID, LEVEL_WARN,
                   _("Choose another with “hob config set port NUMBER”, or set it to off."),
                   _("The WebSocket server could not start. %s"), error->message);
}

static void
check_tokens(json_t *findings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) tokens = token_list(&error);

    if (!tokens)
        checks_add(findings, "tokens", LEVEL_WARN, _("Then make new tokens with “hob token”."),
                   _("No program can connect. %s"), error->message);
}

void
checks_server(json_t *findings, Settings *settings)
{
    g_autoptr(json_t) state = ask_running();

    if (json_get_bool(state, "lives"))
        describe_running(findings, state);
    else if (settings_is(settings, "port", "off"))
        add_off(findings);
    else
        describe_plan(findings, settings_get(settings, "listen"),
                      settings_get_number(settings, "port"));
    check_tokens(findings);
}
