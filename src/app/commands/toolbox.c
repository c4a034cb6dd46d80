/* hob toolbox */
#include "app/commands/command.h"
#include "app/terminal.h"
#include "base/address.h"
#include "base/error.h"
#include "base/text.h"
#include "wire/toolbox/inventory.h"
#include "wire/toolbox/recipe.h"

#include <glib/gi18n.h>

enum { MAX_DESCRIPTION_CHARS = 200 };

static gboolean as_json;
static char *description;
static GStrv variables, headers, unasked;

static char *
join(const json_t *words, const char *separator)
{
    GString *joined = g_string_new(NULL);
    json_t *word;
    gsize i;

    json_array_foreach(words, i, word)
        g_string_append_printf(joined, "%s%s", i ? separator : "", json_string_value(word));
    return g_string_free(joined, FALSE);
}

/* Without what may hold a key: the environment, the headers, and the rest of the address. */
static json_t *
summarise(const char *group, const json_t *recipe)
{
    static const char *const kept[] = { "name",     "description", "command", "args",
                                        "disabled", "unasked",     "problem" };
    const char *url = json_get_string(recipe, "url");
    g_autofree char *site = url ? address_origin(url) : NULL;
    json_t *row =
        json_pack("{ss ss ss*}", "group", group, "type", url ? "http" : "stdio", "site", site);

    for (gsize i = 0; i < G_N_ELEMENTS(kept); i++)
        json_object_set(row, kept[i], json_object_get(recipe, kept[i]));
    return row;
}

static void
print_server(const json_t *row)
{
    g_autofree char *args = join(json_object_get(row, "args"), " ");
    g_autofree char *allowed = join(json_object_get(row, "unasked"), ", ");

    terminal_print("%s  %s%s%s%s", json_get_text(row, "group"),
                   json_get_string(row, "command") ?: json_get_text(row, "site"), *args ? " " : "",
                   args, json_get_bool(row, "disabled") ? _(" (disabled)") : "");
    if (json_get_string(row, "problem"))
        terminal_print("    %s", json_get_string(row, "problem"));
    else if (recipe_lists(row, "unasked", NULL))
        terminal_print("    %s", _("All its tools run without asking."));
    else if (*allowed)
        terminal_print("    %s %s", _("Run without asking:"), allowed);
}

/* All of them, if `only` is NULL. */
static json_t *
show(const json_t *only, GError **error)
{
    g_autoptr(json_t) inventory = inventory_read(error);
    json_t *rows = inventory ? json_array() : NULL, *recipe;
    const char *group;
    gsize i;

    json_object_foreach(inventory, group, recipe) {
        if (!only || json_object_get(only, json_get_string(recipe, "name")))
            json_array_append_new(rows, summarise(group, recipe));
    }
    for (i = 0; !as_json && i < json_array_size(rows); i++)
        print_server(json_array_get(rows, i));
    return rows;
}

static json_t *
list(char **operands, GError **error)
{
    g_autofree char *path = inventory_path();
    json_t *rows = show(NULL, error);

    if (rows && !as_json && json_array_size(rows) == 0)
        terminal_note(_("There are no MCP servers yet. Use “hob toolbox add”, or write %s."), path);
    return rows;
}

static gboolean
set_pairs(json_t *server, const char *key, GStrv pairs, const char *separator, GError **error)
{
    if (pairs)
        json_object_set_new(server, key, json_object());
    for (; pairs && *pairs; pairs++) {
        g_auto(GStrv) parts = g_strsplit(*pairs, separator, 2);

        if (g_strv_length(parts) != 2)
            return error_set(error, HOB_ERROR_INVALID, "%s",
                             _("Write --env NAME=VALUE, and --header 'Name: value'."));
        json_set_string(json_object_get(server, key), parts[0],
                        *separator == ':' ? g_strstrip(parts[1]) : parts[1]);
    }
    return TRUE;
}

static void
set_list(json_t *server, const char *key, char **words)
{
    if (words && *words)
        json_object_set_new(server, key, json_array());
    for (; words && *words; words++)
        json_array_append_new(json_object_get(server, key), json_text(*words));
}

/* A server starts in the home folder, where a file that was named from here would not be found. */
static void
set_command(json_t *server, char **words)
{
    g_autofree char *here = g_get_current_dir();
    g_auto(GStrv) split = NULL;

    /* The whole command may have been put in quotes. */
    if (!words[1] && strchr(words[0], ' ') && !g_file_test(words[0], G_FILE_TEST_EXISTS) &&
        g_shell_parse_argv(words[0], NULL, &split, NULL))
        words = split;
    json_set_string(server, "command", words[0]);
    set_list(server, "args", words + 1);
    for (; *words; words++) {
        if (!g_path_is_absolute(*words) && g_file_test(*words, G_FILE_TEST_EXISTS))
            json_set_string(server, "cwd", here);
    }
}

static json_t *
servers_from_operands(char **operands, GError **error)
{
    /* GLib leaves "--" in when what follows it looks like an option. */
    char **words = operands + (g_strcmp0(operands[1], "--") == 0 ? 2 : 1);
    gboolean is_address = words[0] && strstr(words[0], "://");
    g_autoptr(json_t) server = json_object();

    if (text_is_blank(operands[0]) || !words[0] || (is_address ? words[1] || variables : !!headers))
        return error_null(error, HOB_ERROR_INVALID, "%s",
                          _("Give a name and then a command, perhaps with --env, or an address, "
                            "perhaps with --header. See: hob toolbox --help"));
    if (is_address)
        json_set_string(server, "url", words[0]);
    else
        set_command(server, words);
    json_set_string(server, "description", description);
    set_list(server, "autoApprove", unasked);
    if (!set_pairs(server, "env", variables, "=", error) ||
        !set_pairs(server, "headers", headers, ":", error))
        return NULL;
    return json_pack("{sO}", operands[0], server);
}

static gboolean
has_options(void)
{
    return description || variables || headers || unasked;
}

static json_t *
servers_from_input(GError **error)
{
    g_autofree char *text = terminal_read_all(INVENTORY_MAX_BYTES, error);
    g_autoptr(json_t) servers = text ? inventory_parse(text, _("The input"), error) : NULL;

    if (servers && json_object_size(servers) == 0)
        return error_null(error, HOB_ERROR_FAILED, "%s", _("The input names no server."));
    return g_steal_pointer(&servers);
}

/* It is kept all the same, since the program may be installed or the variable set later. */
static void
note_obstacles(json_t *servers)
{
    const char *name;
    json_t *written;

    json_object_foreach(servers, name, written) {
        g_autoptr(GError) error = NULL;
        g_autoptr(json_t) recipe = recipe_new(name, written);
        g_autoptr(json_t) resolved = recipe_resolve(recipe, NULL, &error);

        if (json_object_get(resolved, "command"))
            g_free(recipe_program(resolved, &error));
        if (error)
            terminal_note(_("The MCP server “%s” cannot be used. %s"), name, error->message);
    }
}

static json_t *
add(char **operands, GError **error)
{
    gboolean is_pasted = g_str_equal(operands[0], "-") && !operands[1] && !has_options();
    g_autoptr(json_t) servers =
        is_pasted ? servers_from_input(error) : servers_from_operands(operands, error);
    json_t *rows = servers && inventory_add(servers, error) ? show(servers, error) : NULL;

    if (!rows)
        return NULL;
    terminal_note(_("Added. See its tools with: hob toolbox try %s"),
                  json_get_text(json_array_get(rows, 0), "group"));
    note_obstacles(servers);
    return rows;
}

static json_t *
discard(char **operands, GError **error)
{
    if (!inventory_remove(operands[0], error))
        return NULL;
    terminal_note(_("Removed the MCP server “%s”."), operands[0]);
    return json_pack("{ss}", "removed", operands[0]);
}

static void
print_trial(const json_t *trial)
{
    json_t *item;
    gsize i;

    json_array_foreach(json_object_get(trial, "tools"), i, item) {
        g_autofree char *about =
            text_one_line(json_get_text(item, "description"), MAX_DESCRIPTION_CHARS);

        terminal_print("%s%s%s%s", json_get_text(item, "name"),
                       g_str_equal(json_get_text(item, "effect"), "commit") ? ""
                                                                            : _(" (runs unasked)"),
                       *about ? "\n    " : "", about);
    }
    json_array_foreach(json_object_get(trial, "skipped"), i, item)
        terminal_note(_("Left out: %s"), json_string_value(item));
    terminal_note(_("It works, and speaks MCP %s."), json_get_text(trial, "revision"));
}

static json_t *
attempt(char **operands, GError **error)
{
    json_t *trial =
        command_request(json_pack("{ss ss}", "op", "toolbox", "name", operands[0]), error);

    if (trial && !as_json)
        print_trial(trial);
    return trial;
}

static int
toolbox(char **operands, GError **error)
{
    static const struct {
        const char *verb;
        json_t *(*run)(char **operands, GError **error);
        int least, most;
    } verbs[] = {
        { "list", list, 0, 0 },
        { "add", add, 1, -1 },
        { "remove", discard, 1, 1 },
        { "try", attempt, 1, 1 },
    };
    gsize i = 0;

    while (i < G_N_ELEMENTS(verbs) &&
           !command_is(operands, verbs[i].verb, verbs[i].least, verbs[i].most))
        i++;
    if (i == G_N_ELEMENTS(verbs) || (has_options() && verbs[i].run != add))
        return error_set(error, HOB_ERROR_INVALID, "%s",
                         _("Use add, remove or try, with a name. See: hob toolbox --help"));

    g_autoptr(json_t) result = verbs[i].run(command_rest(operands), error);
    if (result && as_json)
        terminal_print_json(result);
    return result ? EXIT_DONE : EXIT_FAILED;
}

const Command toolbox_command = {
    .name = "toolbox",
    .operands = N_("[add NAME -- COMMAND… | add NAME URL | add - | try|remove NAME]"),
    .summary = N_("List, add and try the MCP servers whose tools Hob may use"),
    .details = N_("“add -” reads the JSON that a server's manual gives from standard input.\n"
                  "Keep keys off the command line: write '${VARIABLE}' for one, or use “add -”.\n"
                  "Example: hob toolbox add time -- uvx mcp-server-time\n"),
    .options =
        (const GOptionEntry[]){
            { "env", 'e', 0, G_OPTION_ARG_FILENAME_ARRAY, &variables,
              N_("Give the command this variable; may be repeated"), "NAME=VALUE" },
            { "header", 'H', 0, G_OPTION_ARG_FILENAME_ARRAY, &headers,
              N_("Send the address this header; may be repeated"), "'NAME: VALUE'" },
            { "description", 0, 0, G_OPTION_ARG_FILENAME, &description,
              N_("A few words that tell the model what it is for"), "TEXT" },
            { "allow", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &unasked,
              N_("Run this tool, or '*' for all, without asking; may be repeated"), "TOOL" },
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = -1,
    .removal = "remove",
    .is_brains = TRUE,
    .run = toolbox,
};
