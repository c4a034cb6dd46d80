/* hob todos */
#include "app/commands/command.h"
#include "app/terminal.h"
#include "base/error.h"
#include "base/text.h"
#include "tools/wording.h"

#include <glib/gi18n.h>

enum { ID_COLUMNS = 4, STATE_COLUMNS = 19 };

static gboolean as_json, all, as_alarm;
static char *at, *cron;

static gboolean
has(const json_t *todo, const char *key, const char *value)
{
    return g_strcmp0(json_get_string(todo, key), value) == 0;
}

static const char *
word_state(const json_t *todo)
{
    if (!has(todo, "next_run_local", ""))
        return json_get_string(todo, "next_run_local");
    return has(todo, "status", "paused")      ? _("paused")
           : has(todo, "status", "done")      ? _("done")
           : has(todo, "status", "dropped")   ? _("dropped")
           : has(todo, "last_status", "late") ? _("came up late")
                                              : _("came up");
}

static void
print_todo(const json_t *todo)
{
    g_autofree char *state = terminal_pad(word_state(todo), STATE_COLUMNS);
    g_autofree char *what = text_one_line(json_get_string(todo, "what"), G_MAXSIZE);
    g_autoptr(GString) remarks = g_string_new(NULL);

    if (json_get_bool(todo, "alarm"))
        text_list_add(remarks, _("Alarm"));
    if (has(todo, "mode", "cron") || has(todo, "next_run_local", ""))
        text_list_add(remarks, json_get_string(todo, "when"));
    if (!has(todo, "made_by", "owner") && !has(todo, "made_by", "user_turn")) {
        g_autofree char *maker =
            g_strdup_printf(_("set by %s"), wording_of_caller(json_get_string(todo, "made_by")));

        text_list_add(remarks, maker);
    }
    if (json_get_bool(todo, "own_note"))
        text_list_add(remarks, _("Hob's own note, after reading outside text"));
    terminal_print("%-*s  %s  %s%s%s%s", ID_COLUMNS, json_get_string(todo, "id"), state, what,
                   remarks->len ? "  (" : "", remarks->str, remarks->len ? ")" : "");
    if (json_get_string(todo, "request")) {
        g_autofree char *request = text_one_line(json_get_string(todo, "request"), G_MAXSIZE);

        terminal_print("%-*s  %s “%s”", ID_COLUMNS, "", _("You asked:"), request);
    }
}

static int
list(GError **error)
{
    g_autoptr(json_t) result =
        command_call("list_todos", json_pack("{ss}", "filter", all ? "all" : "pending"), error);

    if (!result)
        return EXIT_FAILED;
    command_list(json_object_get(result, "items"), as_json, print_todo,
                 _("There are no todos. Ask Hob for one, or see “hob todos --help”."));
    return EXIT_DONE;
}

/* Steals `args`. */
static int
change(const char *tool, json_t *args, GError **error)
{
    g_autoptr(json_t) todo = command_call(tool, args, error);

    if (todo && as_json)
        terminal_print_json(todo);
    else if (todo)
        terminal_print("%-*s  %s", ID_COLUMNS, json_get_string(todo, "id"), word_state(todo));
    return todo ? EXIT_DONE : EXIT_FAILED;
}

static int
change_each(const char *action, char **ids, GError **error)
{
    int status = EXIT_DONE;

    for (; *ids && status == EXIT_DONE; ids++)
        status = change("todos", json_pack("{ss ss}", "action", action, "id", *ids), error);
    return status;
}

static int
add(char **words, GError **error)
{
    g_autofree char *what = g_strjoinv(" ", words);
    json_t *args = json_pack("{ss sb}", "what", what, "alarm", as_alarm);

    json_set_string(args, "at", at);
    json_set_string(args, "cron", cron);
    return change("todo", args, error);
}

static int
todos(char **operands, GError **error)
{
    static const char *const changes[] = { "done", "drop", "pause", "resume", NULL };
    const char *action = operands[0] ?: "list";
    guint count = operands[0] ? g_strv_length(operands + 1) : 0;
    int times = (at != NULL) + (cron != NULL);

    if (g_str_equal(action, "list") && count == 0 && times == 0)
        return list(error);
    if (g_str_equal(action, "add") && count > 0 && times == 1)
        return add(operands + 1, error);
    if (g_strv_contains(changes, action) && count > 0 && times == 0)
        return change_each(action, operands + 1, error);
    error_set(error, HOB_ERROR_INVALID, "%s",
              _("Use “hob todos”, “hob todos add TEXT” with either --at or --cron, or "
                "“hob todos done|drop|pause|resume ID”."));
    return EXIT_USAGE;
}

const Command todos_command = {
    .name = "todos",
    .operands = N_("[add TEXT | done|drop|pause|resume ID]"),
    .summary = N_("List, set or change what Hob is to do later"),
    .details = N_("Examples:\n"
                  "  hob todos add \"Remind me of the tea\" --at \"in 4 minutes\"\n"
                  "  hob todos add \"Remind me of the stand-up\" --cron \"55 8 * * mon-fri\"\n"),
    .options =
        (const GOptionEntry[]){
            { "at", 0, 0, G_OPTION_ARG_FILENAME, &at, N_("Once, at this time"), N_("TIME") },
            { "cron", 0, 0, G_OPTION_ARG_FILENAME, &cron, N_("Repeatedly, by this cron expression"),
              "CRON" },
            { "alarm", 0, 0, G_OPTION_ARG_NONE, &as_alarm, N_("Ring then, and start no turn") },
            { "all", 0, 0, G_OPTION_ARG_NONE, &all, N_("Also list the closed ones") },
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = -1,
    .removal = "drop",
    .is_brains = TRUE,
    .run = todos,
};
