/* hob hook */
#include "app/commands/command.h"
#include "app/terminal.h"
#include "base/error.h"
#include "link/hook/courier.h"
#include "link/hook/install.h"
#include "link/hook/kinds.h"

#include <glib/gi18n.h>

static gboolean as_json;

static GStrv
agents_found(void)
{
    g_autoptr(GStrvBuilder) agents = g_strv_builder_new();

    for (const AgentKind *kind = agent_kinds; kind->id; kind++) {
        if (agent_kind_is_here(kind))
            g_strv_builder_add(agents, kind->id);
    }
    return g_strv_builder_end(agents);
}

static void
print_reports(json_t *reports)
{
    json_t *report;
    gsize i;

    if (as_json) {
        terminal_print_json(reports);
        return;
    }
    json_array_foreach(reports, i, report) {
        terminal_print("%-7s %s", json_get_text(report, "agent"), json_get_text(report, "detail"));
        if (json_get_bool(report, "changed"))
            terminal_print("%-7s %s %s", "", _("Changed:"), json_get_text(report, "path"));
        if (json_get_string(report, "backup"))
            terminal_print("%-7s %s %s", "", _("Backup:"), json_get_text(report, "backup"));
    }
}

/* One agent's broken settings do not keep the hooks from the others. */
static int
change_each(json_t *(*change)(const char *agent, GError **error), char **named, GError **error)
{
    g_auto(GStrv) agents = named[0] ? g_strdupv(named) : agents_found();
    g_autoptr(json_t) reports = json_array();

    for (char **agent = agents; *agent; agent++) {
        if (!agent_kind_find(*agent, error))
            return EXIT_FAILED;
    }
    for (char **agent = agents; *agent; agent++) {
        g_autoptr(GError) failure = NULL;

        if (json_array_append_new(reports, change(*agent, &failure)) != 0)
            terminal_note("hob: %s", failure->message);
    }
    if (!agents[0] && change == hooks_install)
        terminal_note("%s",
                      _("No coding agent was found here. To set one up all the same, name it: "
                        "hob hook install claude"));
    print_reports(reports);
    return json_array_size(reports) == g_strv_length(agents) ? EXIT_DONE : EXIT_FAILED;
}

static int
hook(char **operands, GError **error)
{
    const char *verb = operands[0] ?: "list";

    if (g_str_equal(verb, "install"))
        return change_each(hooks_install, operands + 1, error);
    if (g_str_equal(verb, "uninstall"))
        return change_each(hooks_uninstall, operands + 1, error);
    if (!g_str_equal(verb, "list") && !g_str_equal(verb, "status"))
        return error_set(error, HOB_ERROR_INVALID,
                         _("“hob hook” has no “%s”. See: hob hook --help"), verb);

    g_autoptr(json_t) reports = hooks_list();
    print_reports(reports);
    return EXIT_DONE;
}

/* To an agent, the status 2 would be a refusal of what it was about to do. */
static int
start(char **arguments)
{
    if (courier_takes(arguments[0]) && !g_strv_contains((const char **)arguments, "--help")) {
        courier_run(arguments);
        return EXIT_DONE;
    }
    return command_run(&hook_command, arguments) == EXIT_FAILED ? EXIT_FAILED : EXIT_DONE;
}

const Command hook_command = {
    .name = "hook",
    .operands = N_("[list | install [AGENT…] | uninstall [AGENT…] | AGENT]"),
    .summary = N_("Follow and approve Claude Code, Codex and Gemini CLI"),
    .details =
        N_("AGENT is claude, codex or gemini. “install” adds Hob's hooks to the settings of\n"
           "those named, or of all that are found, and keeps a backup. “hob hook AGENT” is\n"
           "the hook itself: it reads one event from standard input, and always exits with 0.\n"),
    .options =
        (const GOptionEntry[]){
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = -1,
    .removal = "uninstall",
    .start = start,
    .run = hook,
};
