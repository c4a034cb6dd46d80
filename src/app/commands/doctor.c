/* hob doctor */
#include "app/checks/checks.h"
#include "app/checks/phone.h"
#include "app/commands/command.h"
#include "app/terminal.h"

#include <glib/gi18n.h>

enum { LEVEL_COLUMNS = 5, ID_COLUMNS = 14 };

static gboolean as_json, exercise;
static char *part;

static int
status_of(json_t *findings)
{
    return findings_worst(findings) == LEVEL_FAIL ? EXIT_FAILED : EXIT_DONE;
}

int
command_print_findings(json_t *findings)
{
    static const char *const words[] = { N_("ok"), N_("note"), N_("WARN"), N_("FAIL") };
    json_t *finding;
    gsize i;

    json_array_foreach(findings, i, finding) {
        g_autofree char *level = terminal_pad(_(words[finding_level(finding)]), LEVEL_COLUMNS);
        const char *fix = json_get_string(finding, "fix");

        terminal_print("%s %-*s %s", level, ID_COLUMNS, json_get_string(finding, "id"),
                       json_get_string(finding, "detail"));
        if (*fix)
            terminal_print("%*s→ %s", LEVEL_COLUMNS + ID_COLUMNS + 2, "", fix);
    }
    return status_of(findings);
}

static int
doctor(char **operands, GError **error)
{
    g_autoptr(Settings) settings = settings_load();

    if (exercise)
        terminal_note("%s", _("Trying the phone. Leave it unlocked, and do not touch it."));

    g_autoptr(json_t) findings = exercise ? checks_exercise_phone(settings)
                                 : part   ? checks_run_part(settings, part, error)
                                          : checks_run(settings);
    if (!findings)
        return EXIT_USAGE;
    if (!as_json && !part)
        return command_print_findings(findings);
    terminal_print_json(findings);
    return status_of(findings);
}

const Command doctor_command = {
    .name = "doctor",
    .summary = N_("Check that everything works, and say how to mend what does not"),
    .details =
        N_("A model server is sent one tiny request. The exit status is 1 if any check fails.\n"),
    .options =
        (const GOptionEntry[]){
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            { "exercise", 0, 0, G_OPTION_ARG_NONE, &exercise,
              N_("Try an Android phone instead, harmlessly, and report nothing personal") },
            /* The card's, and private to Hob. */
            { "part", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_STRING, &part },
            G_OPTION_ENTRY_NULL,
        },
    .run = doctor,
};
