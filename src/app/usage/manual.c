#include "app/terminal.h"
#include "app/usage/usage.h"

#include <glib/gi18n.h>

/* One line of text, or of the request's argument. */
static void
put(const char *request, const char *text)
{
    g_autoptr(GString) safe = g_string_new(text);

    g_string_replace(safe, "\\", "\\e", 0);
    g_string_replace(safe, "-", "\\-", 0);
    g_string_replace(safe, "'", "\\(aq", 0);
    g_string_replace(safe, "\"", "\\(dq", 0);
    g_string_replace(safe, "~", "\\(ti", 0);

    /* Chinese has no spaces, and groff 1.22 never ends on a line that it cannot break. */
    g_autoptr(GRegex) gap =
        g_regex_new("[\\x{3000}-\\x{9fff}\\x{ff00}-\\x{ffef}](?=[\\p{L}“])", 0, 0, NULL);
    g_autofree char *line = g_regex_replace(gap, safe->str, -1, 0, "\\0\\\\:", 0, NULL);

    if (request)
        terminal_print(".%s \"%s\"", request, line);
    else
        terminal_print("%s%s", *text == '.' ? "\\&" : "", line);
}

static void
put_item(const char *term, const char *meaning)
{
    terminal_print(".TP");
    put("B", term);
    put(NULL, meaning);
}

/* Indented lines are tables and examples, which must not be filled. */
static void
put_details(const char *details)
{
    g_auto(GStrv) lines = g_strsplit(details, "\n", -1);
    gboolean is_filling = TRUE;

    terminal_print(".PP");
    for (char **line = lines; *line; line++) {
        if (!**line)
            continue;
        if (is_filling == (**line == ' ')) {
            is_filling = !is_filling;
            terminal_print(is_filling ? ".fi" : ".nf");
        }
        put(NULL, *line);
    }
    if (!is_filling)
        terminal_print(".fi");
}

static void
put_option(const GOptionEntry *option)
{
    g_autoptr(GString) term = g_string_new(NULL);

    if (option->short_name)
        g_string_append_printf(term, "-%c, ", option->short_name);
    g_string_append_printf(term, "--%s", option->long_name);
    if (option->arg_description)
        g_string_append_printf(term, " %s", _(option->arg_description));
    put_item(term->str, _(option->description));
}

static void
put_command(const Command *command)
{
    g_autofree char *usage =
        g_strjoin(" ", "hob", command->name, command->operands ? _(command->operands) : NULL, NULL);

    put("SS", usage);
    put(NULL, _(command->summary));
    if (command->details)
        put_details(_(command->details));
    for (const GOptionEntry *option = command->options; option && option->long_name; option++) {
        if (!(option->flags & G_OPTION_FLAG_HIDDEN))
            put_option(option);
    }
}

/* NULL for free text. */
static char *
values_of(const Setting *setting)
{
    if (setting->kind == SETTING_NUMBER)
        return g_strdup_printf("%" G_GINT64_FORMAT "…%" G_GINT64_FORMAT "%s", setting->least,
                               setting->most, setting->or_off ? ", off" : "");
    return setting->kind == SETTING_CHOICE ? g_strjoinv(", ", (char **)setting->choices) : NULL;
}

static void
put_setting(const Setting *setting)
{
    g_autofree char *values = values_of(setting);
    g_autofree char *term = g_strjoin(" = ", setting->key, setting->fallback, NULL);

    put_item(term, _(setting->help));
    if (values) {
        terminal_print(".br");
        put("I", values);
    }
}

static void
put_files(void)
{
    put("SH", _("ENVIRONMENT"));
    put_item("HOB_KEY", _("Overrides the setting key."));
    put_item("HOB_HOME", _("One folder for the settings, the data and the state."));
    put("SH", _("FILES"));
    put_item("~/.config/hob", _("The settings."));
    put_item("~/.local/share/hob", _("The sealed store, the vault and their keys."));
    put_item("~/.local/state/hob", _("The socket, logs, and what Hob can learn again."));
    put_item("~/.cache/hob", _("Downloaded models and engines."));
}

int
usage_print_manual(const Command *const *commands, gsize count)
{
    terminal_print(".\\\" -*- coding: UTF-8 -*-\n.TH HOB 1 \"\" \"Hob " HOB_VERSION
                   "\"\n.ad l\n.nh");
    put("SH", _("NAME"));
    terminal_print("hob \\- %s", _("a personal agent that operates your apps"));
    put("SH", _("SYNOPSIS"));
    put("B", _("hob [COMMAND] [OPTION…]"));
    put("SH", _("DESCRIPTION"));
    put(NULL, _("Hob lives on this computer, and operates its apps for you."));
    put_details(_("For example:\n  hob ask \"Open the calculator and work out 128 times 46\"\n"));

    put("SH", _("COMMANDS"));
    for (gsize i = 0; i < count; i++) {
        if (commands[i])
            put_command(commands[i]);
    }
    put("SH", _("SETTINGS"));
    put(NULL, _("Each is shown with its default. “hob config set” changes it."));
    for (const Setting *setting = setting_table; setting->key; setting++)
        put_setting(setting);

    put("SH", _("EXIT STATUS"));
    put(NULL, _("0 for done, 1 for failed or stopped, and 2 for bad usage."));
    put_files();
    put("SH", _("SEE ALSO"));
    put(NULL, _("The manual is in the source's docs folder. The Debian package puts it in "
                "/usr/share/doc/hob."));
    return EXIT_DONE;
}
