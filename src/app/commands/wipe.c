/* hob wipe */
#include "app/commands/command.h"
#include "app/home.h"
#include "app/moving/erasure.h"
#include "app/terminal.h"
#include "base/error.h"
#include "base/paths.h"

#include <glib/gi18n.h>

static gboolean yes, all;

static gboolean
confirm(GError **error)
{
    g_autofree char *folder = paths_get(FOLDER_DATA, NULL);

    terminal_note(_("This erases all that Hob keeps in %s: notes, todos, conversations, pages, "
                    "scenes, the record and the vault, with their keys. Only an export can bring "
                    "them back."),
                  folder);
    if (all)
        terminal_note("%s", _("The settings, the MCP servers and the API keys go too."));

    g_autofree char *answer = terminal_ask(_("Type yes to erase it all:"), FALSE);
    if (!answer || g_ascii_strcasecmp(answer, "yes") != 0)
        return error_set(error, HOB_ERROR_REFUSED, "%s",
                         _("To go ahead, answer yes, or add --yes."));
    return TRUE;
}

static void
print_what_is_left(void)
{
    g_autofree char *settings = settings_path();
    g_autofree char *downloads = paths_get(FOLDER_DOWNLOADS, NULL);
    g_auto(GStrv) strays = erasure_list_strays();

    if (all)
        terminal_note("%s", _("Erased: the settings and the API keys."));
    terminal_note("%s", _("Erased: the store, the vault, their keys and the state files. Left:"));
    if (all)
        terminal_note("  %s", _("any autostart entry"));
    else
        terminal_note(_("  your settings in %s, API keys, and any autostart entry"), settings);
    terminal_note(_("  downloaded models and engines, in %s"), downloads);
    terminal_note("  %s", _("the exports and pages that you saved"));
    for (char **stray = strays; *stray; stray++)
        terminal_note("  %s", *stray);
}

static int
wipe(char **operands, GError **error)
{
    Home *home = home_take(error);
    gboolean agreed = home && (yes || confirm(error));
    gboolean erased = agreed && (all ? erasure_reset(error) : erasure_run(error));

    g_clear_pointer(&home, home_leave);
    if (!agreed)
        g_prefix_error_literal(error, _("Nothing was erased. "));
    if (erased)
        print_what_is_left();
    return erased ? EXIT_DONE : EXIT_FAILED;
}

const Command wipe_command = {
    .name = "wipe",
    .summary = N_("Erase all that Hob remembers, and the vault"),
    .details = N_("Hob must not be running. Settings, API keys and downloaded models stay.\n"),
    .options =
        (const GOptionEntry[]){
            { "yes", 'y', 0, G_OPTION_ARG_NONE, &yes, N_("Do not ask") },
            { "all", 0, 0, G_OPTION_ARG_NONE, &all,
              N_("A factory reset: also erase the settings and the API keys") },
            G_OPTION_ENTRY_NULL,
        },
    .run = wipe,
};
