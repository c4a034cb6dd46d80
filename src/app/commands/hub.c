/* hob hub */
#include "app/commands/command.h"
#include "app/commands/link.h"
#include "app/commands/run.h"
#include "app/enrolment.h"
#include "app/terminal.h"
#include "base/clock.h"
#include "base/error.h"
#include "mind/device.h"
#include "wire/hub/invitation.h"
#include "wire/socket/token.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

static gboolean as_json;
static char *host;

static json_t *
order(const char *what, const char *name)
{
    return json_pack("{ss ss ss*}", "op", "hub", "do", what, "name", name);
}

static char *
begin_serving(Remote *remote, GError **error)
{
    g_autoptr(json_t) serving = remote_request(remote, order("serve", NULL), NULL, NULL, error);

    if (!serving)
        return NULL;
    control_set_calling(remote->own, order("serve", NULL));
    return g_strdup_printf(_("The hub serves on %s. Add a body with “hob hub add NAME”."),
                           json_get_text(serving, "url"));
}

/* The variables outlast any change of the file, so a hub never finds itself with another brain. */
static int
serve(const Settings *settings, GError **error)
{
    if (settings_is(settings, "brain", "hub"))
        return error_set(error, HOB_ERROR_FAILED, "%s",
                         _("This Hob is set to be another hub's body. Run “hob config set brain "
                           "local”, or give the hub a home of its own with HOB_HOME."));
    g_setenv("HOB_BRAIN", "local", TRUE);
    if (settings_source(settings, "body") == SOURCE_DEFAULT) {
        g_setenv("HOB_BODY", "none", TRUE);
        /* It has nothing to offer there, and a body on this machine will want the port. */
        if (settings_source(settings, "port") == SOURCE_DEFAULT)
            g_setenv("HOB_PORT", "off", TRUE);
    }
    return run_until_signalled(begin_serving, FALSE, error);
}

static void
print_setting(const char *key, const char *value)
{
    g_autofree char *quoted = value ? g_shell_quote(value) : NULL;

    if (quoted)
        terminal_print("hob config set %s %s", key, quoted);
    else
        terminal_print("hob config unset %s", key);
}

/* Standard output is a shell script. The token goes in by a pipe, and so on no command line. */
static void
print_invitation(const json_t *invitation)
{
    terminal_note("%s",
                  _("Run this on the body, and then “hob run”. The token is shown only now."));
    print_setting("hub_url", json_get_string(invitation, "url"));
    print_setting("hub_certificate", json_get_string(invitation, "certificate"));
    terminal_print("echo %s | hob config set hub_token", json_get_text(invitation, "token"));
    print_setting("device_name", json_get_string(invitation, "name"));
    terminal_print("hob config set brain hub");
    if (isatty(STDERR_FILENO) && json_object_get(invitation, "qr")) {
        fflush(stdout);
        terminal_note("%s", _("Or, on a phone, scan this with Hob or the camera:"));
        link_draw_qr(json_object_get(invitation, "qr"));
    }
    if (json_get_bool(invitation, "is_local"))
        terminal_note(
            _("The hub listens only on this machine, where a body needs a HOB_HOME of its own. For a body elsewhere, run “hob config set listen 0.0.0.0” and “hob token revoke %s” here, and add it again."),
            json_get_text(invitation, "name"));
}

static int
add(const Settings *settings, const char *name, GError **error)
{
    g_autoptr(json_t) invitation = enrolment_invite(settings, name, host, error);

    if (!invitation)
        return EXIT_FAILED;
    if (as_json)
        terminal_print_json(invitation);
    else
        print_invitation(invitation);
    return EXIT_DONE;
}

static int
widest(const json_t *bodies, const char *key)
{
    int width = 0;

    for (gsize i = 0; i < json_array_size(bodies); i++)
        width = MAX(width, terminal_width_of(json_get_text(json_array_get(bodies, i), key)));
    return width;
}

static void
print_body(const json_t *body, int name_width, int id_width)
{
    g_autofree char *name = terminal_pad(json_get_text(body, "name"), name_width);
    g_autofree char *id = terminal_pad(json_get_text(body, "device_id"), id_width);
    g_autofree char *seen = clock_word(json_get_int(body, "seen", 0));
    g_autofree char *state = g_strdup_printf(
        json_get_bool(body, "connected") ? _("connected since %s") : _("last seen %s"), seen);
    g_autofree char *tools = g_strdup_printf(_("tools: %d"), (int)json_get_int(body, "tools", 0));

    terminal_print("%s  %s  %s, %s", name, id, state, tools);
}

static int
list(GError **error)
{
    g_autoptr(json_t) result = command_request(order("list", NULL), error);
    const json_t *bodies = json_object_get(result, "bodies");
    int name_width = widest(bodies, "name"), id_width = widest(bodies, "device_id");

    if (!result)
        return EXIT_FAILED;
    if (as_json) {
        terminal_print_json(bodies);
        return EXIT_DONE;
    }
    for (gsize i = 0; i < json_array_size(bodies); i++)
        print_body(json_array_get(bodies, i), name_width, id_width);
    if (json_array_size(bodies) == 0)
        terminal_note("%s", _("No body has joined yet. Add one with: hob hub add NAME"));
    if (!json_get_string(result, "url"))
        terminal_note("%s", _("The hub is not serving. Start it with: hob hub"));
    return EXIT_DONE;
}

/* Its token goes too, or it would be back at once. That may have been revoked already. */
static gboolean
forget_device(const char *name, GError **error)
{
    g_autoptr(json_t) result = command_request(order("forget", name), error);
    const char *token = json_get_text(result, "token");
    g_autoptr(GError) failure = NULL;

    if (!result)
        return FALSE;
    terminal_note(_("The hub has forgotten “%s” and its conversation."),
                  json_get_text(result, "name"));
    if (json_get_bool(result, "shared")) {
        terminal_note(_("Others use its token, so it can join again until you run: hob token "
                        "revoke %s"),
                      token);
    } else if (!token_revoke(token, &failure) &&
               !g_error_matches(failure, HOB_ERROR, HOB_ERROR_NOT_FOUND)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    return TRUE;
}

/* The device that "add NAME" let in may have called itself something else, or never have come. */
static gboolean
forget(const char *name, GError **error)
{
    g_autoptr(json_t) result = command_request(order("list", NULL), error);
    const json_t *bodies = json_object_get(result, "bodies");
    g_autoptr(GError) miss = NULL;
    const char *holder = NULL;
    json_t *body;
    gsize i;

    if (!result)
        return FALSE;
    if (device_named(bodies, name, &miss) || miss->code != HOB_ERROR_NOT_FOUND)
        return forget_device(name, error);
    json_array_foreach(bodies, i, body) {
        if (g_str_equal(json_get_text(body, "token"), name))
            holder = holder ? name : json_get_text(body, "device_id");
    }
    if (holder || !invitation_count(name))
        return forget_device(holder ?: name, error);
    if (!token_revoke(name, error))
        return FALSE;
    terminal_note(_("No body had joined as “%s”. Its token is revoked."), name);
    return TRUE;
}

static int
hub(char **operands, GError **error)
{
    g_autoptr(Settings) settings = settings_load();

    if (!settings_check(settings, error))
        return EXIT_FAILED;
    if (command_is(operands, "add", 1, 1))
        return add(settings, operands[1], error);
    if (!host && operands[0] &&
        (command_is(operands, "bodies", 0, 0) || command_is(operands, "list", 0, 0)))
        return list(error);
    if (!host && !as_json && command_is(operands, "forget", 1, 1))
        return forget(operands[1], error) ? EXIT_DONE : EXIT_FAILED;
    if (!host && !as_json && !operands[0])
        return serve(settings, error);
    return error_set(error, HOB_ERROR_INVALID, "%s",
                     _("Use “hob hub”, “hob hub add NAME”, “hob hub bodies” or “hob hub forget "
                       "NAME”."));
}

const Command hub_command = {
    .name = "hub",
    .operands = N_("[add NAME | bodies | forget NAME]"),
    .summary = N_("Be the brain for other bodies"),
    .details =
        N_("Alone, it lives in the foreground like “hob run”, and serves on hub_port.\n"
           "add makes a token for a new body, and prints what to run there. On a terminal it\n"
           "also shows a QR code, for the Android app.\n"
           "forget ends a body's token and conversation. What was said stays on record.\n"),
    .options =
        (const GOptionEntry[]){
            { "host", 0, 0, G_OPTION_ARG_STRING, &host,
              N_("With add: the name or address at which the body reaches this machine"),
              N_("HOST") },
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = 2,
    .removal = "forget",
    .run = hub,
};
