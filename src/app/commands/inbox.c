/* hob inbox */
#include "app/commands/command.h"
#include "app/terminal.h"
#include "mind/todos/wording.h"

#include <glib/gi18n.h>

static gboolean as_json, all;

static void
print_letter(const json_t *letter)
{
    g_autofree char *worded = wording_for_terminal(letter);

    terminal_print("%s", worded);
}

static int
inbox(char **operands, GError **error)
{
    g_autoptr(json_t) result = command_call("read_inbox", json_pack("{sb}", "all", all), error);

    if (!result)
        return EXIT_FAILED;
    command_list(json_object_get(result, "items"), as_json, print_letter,
                 all ? _("The inbox is empty.")
                     : _("There is nothing new. --all also shows what you have seen."));
    return EXIT_DONE;
}

const Command inbox_command = {
    .name = "inbox",
    .summary = N_("Show the reminders and messages that you have not seen"),
    .details = N_("The newest comes last. What is shown counts as seen.\n"),
    .options =
        (const GOptionEntry[]){
            { "all", 0, 0, G_OPTION_ARG_NONE, &all, N_("Also show what you have seen") },
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .only_lists = TRUE,
    .run = inbox,
};
