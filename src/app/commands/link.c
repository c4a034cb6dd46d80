/* hob link */
#include "app/commands/link.h"
#include "app/commands/command.h"
#include "app/commands/joined.h"
#include "app/desk.h"
#include "app/home.h"
#include "app/terminal.h"
#include "base/clock.h"
#include "base/error.h"

#include <glib/gi18n.h>
#include <stdio.h>

enum { QR_MARGIN = 2 };

static gboolean as_json, all;
static char *name, *host;
static JoinedOptions joined;

static gboolean
is_dark(const json_t *rows, int x, int y)
{
    int width = (int)json_array_size(rows);

    return x >= 0 && x < width && y >= 0 && y < width &&
           json_string_value(json_array_get(rows, y))[x] == '1';
}

/* Two rows to a line, and black on white whatever the terminal's own colours are. */
void
link_draw_qr(const json_t *rows)
{
    static const char *const blocks[] = { " ", "▀", "▄", "█" };
    int end = (int)json_array_size(rows) + QR_MARGIN;
    g_autoptr(GString) picture = g_string_new(NULL);

    for (int y = -QR_MARGIN; y < end; y += 2) {
        g_string_append(picture, "\033[38;5;16;48;5;231m");
        for (int x = -QR_MARGIN; x < end; x++)
            g_string_append(picture, blocks[is_dark(rows, x, y) + 2 * is_dark(rows, x, y + 1)]);
        g_string_append(picture, "\033[0m\n");
    }
    fputs(picture->str, stderr);
}

gboolean
link_catch_up(void)
{
    if (!home_is_occupied())
        return FALSE;

    g_autoptr(json_t) state =
        command_request(json_pack("{ss ss sb}", "op", "link", "do", "status", "if_on", TRUE), NULL);
    if (json_get_string(state, "problem"))
        terminal_note(_("The phone link is not running. %s"), json_get_string(state, "problem"));
    return TRUE;
}

static void
note_what_is_missing(const json_t *pairing)
{
    if (!host && g_str_equal(json_get_text(pairing, "host"), "127.0.0.1") &&
        !strstr(json_get_text(pairing, "link"), "&relay="))
        terminal_note("%s", _("This computer is on no local network, so no phone can reach it. "
                              "Join one, and pair again."));
    if (!json_get_bool(pairing, "on"))
        terminal_note("%s", _("The link is off. Turn it on with: hob config set link on"));
    if (!link_catch_up())
        terminal_note("%s", _("A phone can connect only while Hob runs. Start it with “hob run”."));
}

static int
pair(GError **error)
{
    if (desk_is_staffed() && !as_json && !link_offer_setup(error))
        return EXIT_FAILED;

    g_autoptr(json_t) pairing = command_request(
        json_pack("{ss ss ss* ss*}", "op", "link", "do", "pair", "name", name, "host", host),
        error);
    if (!pairing)
        return EXIT_FAILED;
    if (as_json) {
        terminal_print_json(pairing);
    } else {
        if (isatty(STDERR_FILENO) && json_object_get(pairing, "qr"))
            link_draw_qr(json_object_get(pairing, "qr"));
        terminal_print("%s", json_get_text(pairing, "link"));
        fflush(stdout);
    }
    terminal_note(_("Scan or paste this in the app on the phone “%s”. Whoever has it can answer "
                    "your approvals, until you revoke it."),
                  json_get_text(pairing, "name"));
    note_what_is_missing(pairing);
    return EXIT_DONE;
}

static void
print_phone(const json_t *phone)
{
    gint64 seen_ms = json_get_int(phone, "seen_at", 0);
    g_autofree char *when = clock_word(seen_ms);
    g_autofree char *padded = terminal_pad(json_get_text(phone, "name"), 16);
    g_autofree char *device = terminal_pad(json_get_text(phone, "device"), 20);
    g_autofree char *state = json_get_bool(phone, "connected") ? g_strdup(_("connected"))
                             : seen_ms ? g_strdup_printf(_("last seen %s"), when)
                                       : g_strdup(_("has never connected"));

    terminal_print("%s  %s  %s  %s", json_get_text(phone, "id"), padded, device, state);
}

static int
list(GError **error)
{
    g_autoptr(json_t) state =
        command_request(json_pack("{ss ss}", "op", "link", "do", "status"), error);

    if (!state)
        return EXIT_FAILED;
    command_list(json_object_get(state, "phones"), as_json, print_phone,
                 _("No phone is paired. “hob link pair” pairs one."));
    return EXIT_DONE;
}

static int
revoke_phone(const char *phone, GError **error)
{
    g_autoptr(json_t) result = command_request(
        json_pack("{ss ss ss* sb}", "op", "link", "do", "revoke", "phone", phone, "all", all),
        error);
    json_t *revoked;
    gsize i;

    if (!result)
        return EXIT_FAILED;
    json_array_foreach(json_object_get(result, "revoked"), i, revoked)
        terminal_note(_("Revoked “%s”. Its connections end now."), json_string_value(revoked));
    if (as_json)
        terminal_print_json(result);
    return EXIT_DONE;
}

static int
run(char **operands, GError **error)
{
    const char *verb = operands[0] ?: "list";
    const char *operand = operands[0] ? operands[1] : NULL;

    joined.as_json = as_json;
    if (joined_takes(verb) && !name && !host && !all)
        return joined_run(operands, &joined, error);
    if ((operand && operands[2]) || joined.yes || joined.fresh || joined.model)
        verb = "";
    if (g_str_equal(verb, "pair") && !operand && !all)
        return pair(error);
    if (g_str_equal(verb, "list") && !operand && !name && !host && !all)
        return list(error);
    if (g_str_equal(verb, "revoke") && !!operand + !!name + all == 1 && !host)
        return revoke_phone(operand ?: name, error);
    return error_set(error, HOB_ERROR_INVALID, "%s",
                     _("Use “hob link” with pair [--name NAME] [--host HOST], list, revoke NAME or "
                       "revoke --all. “hob link --help” has those for joining a computer."));
}

const Command link_command = {
    .name = "link",
    .operands = N_("[pair | list | revoke NAME | join LINK | status | ...]"),
    .summary = N_("Pair a phone or join a computer, to answer approvals away from the desk"),
    .details = N_("“pair” prints a link for the phone's app, and on a terminal also its QR code.\n"
                  "There it first offers to turn the link on, to install the coding agents'\n"
                  "hooks, and to choose what phones get. Pairing a name again replaces that\n"
                  "phone. “revoke” takes a name or an id from “list”.\n"
                  "\n"
                  "To follow another computer's agents from this one:\n"
                  "  join [LINK]          Join it; with no LINK, paste it or pipe it in\n"
                  "  status               Its sessions, requests, services, usage and recap\n"
                  "  show SESSION         A session's steps and changed files\n"
                  "  diff SESSION [FILE]  A change, by name or number; otherwise the last\n"
                  "  chat TEXT            Ask one of its models\n"
                  "  check                Find out why it cannot be reached\n"
                  "  retry                Connect again now\n"
                  "  address HOST [PORT]  Type its new address\n"
                  "  leave                Forget it\n"),
    .options =
        (const GOptionEntry[]){
            { "name", 'n', 0, G_OPTION_ARG_FILENAME, &name, N_("What to call the phone"),
              N_("NAME") },
            { "host", 0, 0, G_OPTION_ARG_FILENAME, &host,
              N_("The address at which the phone reaches this computer"), N_("HOST") },
            { "all", 0, 0, G_OPTION_ARG_NONE, &all, N_("Revoke every phone") },
            { "yes", 'y', 0, G_OPTION_ARG_NONE, &joined.yes, N_("Join without being asked") },
            { "model", 'm', 0, G_OPTION_ARG_FILENAME, &joined.model, N_("The model to chat with"),
              N_("MODEL") },
            { "new", 0, 0, G_OPTION_ARG_NONE, &joined.fresh, N_("Start a fresh conversation") },
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = -1,
    .removal = "revoke",
    .run = run,
};
