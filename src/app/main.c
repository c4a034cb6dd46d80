#include "app/commands/command.h"
#include "app/terminal.h"
#include "app/usage/usage.h"
#include "base/environment.h"
#include "base/language.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>

/* NULL sets groups apart in the help. */
/* clang-format off */
static const Command *const commands[] = {
    &run_command, &ask_command, &chat_command, &listen_command, &card_command, &stop_command,
    &quit_command, NULL,
    &approvals_command, &allow_command, &deny_command, &answer_command, &defer_command,
    &grants_command, &log_command, &usage_command, &vault_command, &files_command, NULL,
    &inbox_command, &todos_command, &notes_command, &history_command, &topics_command,
    &pages_command, &meetings_command, &scenes_command, &notifications_command, NULL,
    &link_command, &relay_command, &token_command, &hub_command, &mcp_command, &toolbox_command, &hook_command, &agents_command, NULL,
    &say_command, &transcribe_command, &wake_command,
    &export_command, &import_command, &wipe_command, NULL,
    &setup_command, &config_command, &autostart_command, &launcher_command, &gnome_command,
    &doctor_command, &call_command, &tools_command, &outline_command,
};
/* clang-format on */

static int
print_help(void)
{
    terminal_print("%s\n", _("Hob lives on this computer, and operates its apps for you."));
    terminal_print("%s\n", _("Usage: hob [COMMAND] [OPTION…]"));
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (commands[i])
            terminal_print("  %-14s %s", commands[i]->name, _(commands[i]->summary));
        else
            terminal_print("%s", "");
    }
    terminal_print(
        "\n%s",
        _("Try: hob ask \"Open the calculator and work out 128 times 46\"\n"
          "“hob COMMAND --help” explains a command, and “hob --version” gives the version."));
    return EXIT_DONE;
}

static const Command *
find_command(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (commands[i] && g_str_equal(commands[i]->name, name))
            return commands[i];
    }
    /* Only the Android app's shell starts it, so it is not listed. */
    return g_str_equal(name, android_command.name) ? &android_command : NULL;
}

/* `words` are the arguments after the program's name. */
static int
dispatch(char **words)
{
    const char *first = words[0] ? words[0] : "";
    gboolean help =
        g_str_equal(first, "help") || g_str_equal(first, "--help") || g_str_equal(first, "-h");

    if (g_str_equal(first, "--version")) {
        terminal_print("hob " HOB_VERSION);
        return EXIT_DONE;
    }
    if (g_str_equal(first, "--complete"))
        return usage_complete(commands, G_N_ELEMENTS(commands), words + 1);
    if (g_str_equal(first, "--manual"))
        return usage_print_manual(commands, G_N_ELEMENTS(commands));
    if (help && words[1] && find_command(words[1]))
        return command_run(find_command(words[1]), (char *[]){ (char[]){ "--help" }, NULL });
    if (help)
        return print_help();
    if (!words[0] || *first == '-')
        return command_run(&run_command, words);

    const Command *command = find_command(first);
    if (command)
        return command->start ? command->start(words + 1) : command_run(command, words + 1);

    terminal_note(
        _("hob: There is no command “%s”. To ask for something, use “hob ask”; “hob --help” "
          "lists the rest."),
        first);
    return EXIT_USAGE;
}

/* GLib would turn all that is not ASCII into question marks in the C locale. */
static void
print_as_is(const char *text)
{
    fputs(text, stdout);
}

/* The same goes for what the lower layers have to tell the person. */
static void
note_message(const char *domain, GLogLevelFlags level, const char *text, gpointer unused)
{
    terminal_note("hob: %s", text);
}

int
main(int argc, char **argv)
{
    environment_remember();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    g_set_print_handler(print_as_is);
    g_log_writer_default_set_use_stderr(TRUE);
    g_log_set_handler(G_LOG_DOMAIN, G_LOG_LEVEL_MESSAGE, note_message, NULL);

    g_autoptr(Settings) settings = settings_load();
    language_apply(settings_get(settings, "lang"));

    int status = dispatch(argv + 1);
    if ((fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE) {
        terminal_note("%s", _("hob: The result could not be written."));
        return EXIT_FAILED;
    }
    return status;
}
