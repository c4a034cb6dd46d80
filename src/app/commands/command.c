#include "app/commands/command.h"

#include "app/desk.h"
#include "app/terminal.h"
#include "base/error.h"

#include <glib/gi18n.h>

static gboolean
check_text(const char *text, GError **error)
{
    return !text || g_utf8_validate(text, -1, NULL) ||
           error_set(error, HOB_ERROR_INVALID, "%s", _("An argument is not UTF-8 text."));
}

static gboolean
check_option(const GOptionEntry *option, GError **error)
{
    if (g_str_has_prefix(option->arg_description ?: "", "FILE"))
        return TRUE;
    if (option->arg == G_OPTION_ARG_FILENAME)
        return check_text(*(char **)option->arg_data, error);

    GStrv texts = option->arg == G_OPTION_ARG_FILENAME_ARRAY ? *(GStrv *)option->arg_data : NULL;
    while (texts && *texts && check_text(*texts, error))
        texts++;
    return !texts || !*texts;
}

static gboolean
parse(const Command *command, GStrv *words, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
    g_autoptr(GError) failure = NULL;

    g_option_context_set_translation_domain(context, GETTEXT_PACKAGE);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, command->details);
    if (command->options)
        g_option_context_add_main_entries(context, command->options, GETTEXT_PACKAGE);
    if (!g_option_context_parse_strv(context, words, &failure))
        return error_set(error, HOB_ERROR_INVALID,
                         _("%s. Put -- before text that starts with a dash. See: hob %s --help"),
                         failure->message, command->name);
    for (const GOptionEntry *option = command->options; option && option->long_name; option++) {
        if (!check_option(option, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
check_operands(const Command *command, char **operands, GError **error)
{
    for (int i = 0; operands[i]; i++) {
        if (i == command->most_operands)
            return error_set(error, HOB_ERROR_INVALID, _("Too many arguments. See: hob %s --help"),
                             command->name);
        if (!check_text(operands[i], error))
            return FALSE;
    }
    return TRUE;
}

static char **
translate_verb(const Command *command, char **operands)
{
    static const char *const removals[] = { "delete", "drop", "erase", "forget", "remove", NULL };

    if (command->removal && operands[0] && g_strv_contains(removals, operands[0])) {
        g_free(operands[0]);
        operands[0] = g_strdup(command->removal);
    }
    return operands + (command->only_lists && g_strcmp0(operands[0], "list") == 0);
}

static void
point_to_hub(const Command *command)
{
    g_autoptr(Settings) settings = settings_load();

    if (settings_is(settings, "brain", "hub"))
        terminal_note(
            _("This is only about this device. Hob thinks on a hub, so you may want “hob %s” there."),
            command->name);
}

int
command_run(const Command *command, char **arguments)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *name = g_strconcat("hob ", command->name, NULL);
    g_autoptr(GError) error = NULL;
    int status = EXIT_FAILED;

    g_set_prgname(name);
    g_strv_builder_add(builder, name);
    g_strv_builder_addv(builder, (const char **)arguments);

    g_auto(GStrv) words = g_strv_builder_end(builder);
    if (parse(command, &words, &error)) {
        /* GLib leaves "--" in when what follows it looks like an option. */
        char **operands = translate_verb(command, words + (g_strcmp0(words[1], "--") == 0 ? 2 : 1));

        if (check_operands(command, operands, &error))
            status = command->run(operands, &error);
    }
    if (command->is_brains && !g_error_matches(error, HOB_ERROR, HOB_ERROR_INVALID))
        point_to_hub(command);
    if (!error)
        return status;
    terminal_note("hob: %s", error->message);
    return g_error_matches(error, HOB_ERROR, HOB_ERROR_INVALID) ? EXIT_USAGE : EXIT_FAILED;
}

char **
command_rest(char **operands)
{
    return operands[0] ? operands + 1 : operands;
}

gboolean
command_is(char **operands, const char *verb, int least, int most)
{
    int count = (int)g_strv_length(command_rest(operands));

    return g_str_equal(operands[0] ?: "list", verb) && count >= least &&
           (most < 0 || count <= most);
}

gboolean
command_parse_id(const char *text, gint64 *id)
{
    return g_ascii_string_to_signed(text + (*text == '#'), 10, 1, G_MAXINT64, id, NULL);
}

void
command_list(const json_t *rows, gboolean as_json, void (*print)(const json_t *row),
             const char *none)
{
    if (as_json)
        terminal_print_json(rows);
    else if (json_array_size(rows) == 0)
        terminal_note("%s", none);
    for (gsize i = 0; !as_json && i < json_array_size(rows); i++)
        print(json_array_get(rows, i));
}

json_t *
command_request(json_t *request, GError **error)
{
    g_auto(Remote) remote = { 0 };

    remote_init(&remote);
    return remote_request(&remote, request, NULL, NULL, error);
}

json_t *
command_call(const char *tool, json_t *args, GError **error)
{
    g_auto(Remote) remote = { 0 };
    g_autoptr(Status) status = status_new(TRUE);
    g_autoptr(Desk) desk = desk_new(&remote, status);

    remote_init(&remote);
    return desk_request(
        desk, json_pack("{ss ss so*}", "op", "call", "name", tool, "arguments", args), error);
}

json_t *
command_demand(const char *tool, json_t *args, GError **error)
{
    g_autoptr(json_t) result = command_call(tool, args, error);

    if (json_get_string(result, "error"))
        return error_null(error, HOB_ERROR_FAILED, "%s", json_get_string(result, "error"));
    return g_steal_pointer(&result);
}
