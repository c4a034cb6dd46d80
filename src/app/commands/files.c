/* hob files */
#include "app/commands/command.h"
#include "app/terminal.h"
#include "base/clock.h"
#include "base/error.h"

#include <glib/gi18n.h>

static gboolean as_json;

static const char *
word_state(const char *state)
{
    return g_str_equal(state, "done")      ? ""
           : g_str_equal(state, "undone")  ? _("(undone)")
           : g_str_equal(state, "started") ? _("(cut short)")
                                           : _("(partly undone)");
}

static void
print_batch(const json_t *batch)
{
    g_autofree char *when = clock_word(json_get_int(batch, "ts", 0));
    const char *state = word_state(json_get_text(batch, "state"));

    terminal_print("%4lld  %s  %s%s%s", (long long)json_get_int(batch, "id", 0), when,
                   json_get_text(batch, "title"), *state ? " " : "", state);
}

static void
print_overview(const json_t *overview)
{
    json_t *item;
    gsize i;

    json_array_foreach(json_object_get(overview, "folders"), i, item)
        terminal_print("%s%s", json_get_text(item, "shown"),
                       json_get_bool(item, "exists") ? "" : _(" (missing)"));
    if (i == 0)
        terminal_note("%s", _("No folder is granted. To grant one: hob files grant FOLDER"));
    json_array_foreach(json_object_get(overview, "batches"), i, item) {
        if (i == 0)
            terminal_print("%s", "");
        print_batch(item);
    }
}

static gboolean
list(const char *none, GError **error)
{
    g_autoptr(json_t) overview = command_demand("manage_files", NULL, error);

    if (overview && as_json)
        terminal_print_json(overview);
    else if (overview)
        print_overview(overview);
    return overview != NULL;
}

static gboolean
parse_id(const char *text, gint64 *id, GError **error)
{
    return command_parse_id(text, id) ||
           error_set(error, HOB_ERROR_INVALID, "%s",
                     _("A change's id is a number. “hob files” lists them."));
}

static void
print_lines(const json_t *lines)
{
    for (gsize i = 0; i < json_array_size(lines); i++)
        terminal_print("      %s", json_string_value(json_array_get(lines, i)));
}

static gboolean
show(const char *number, GError **error)
{
    gint64 id;
    g_autoptr(json_t) overview =
        parse_id(number, &id, error) ? command_demand("manage_files", NULL, error) : NULL;
    json_t *batch;
    gsize i;

    json_array_foreach(json_object_get(overview, "batches"), i, batch) {
        if (json_get_int(batch, "id", 0) == id) {
            print_batch(batch);
            print_lines(json_object_get(batch, "lines"));
            return TRUE;
        }
    }
    return overview && error_set(error, HOB_ERROR_NOT_FOUND, "%s",
                                 _("There is no such change. “hob files” lists them."));
}

static gboolean
undo(const char *number, GError **error)
{
    gint64 id = 0;

    if (number && !parse_id(number, &id, error))
        return FALSE;

    g_autoptr(json_t) result =
        command_call("undo_files", id ? json_pack("{sI}", "batch", (json_int_t)id) : NULL, error);
    if (!result)
        return FALSE;
    print_lines(json_object_get(result, "left"));
    if (json_get_string(result, "error"))
        return error_set(error, HOB_ERROR_FAILED, "%s", json_get_string(result, "error"));
    terminal_note(_("Undone: %s"), json_get_text(result, "title"));
    return TRUE;
}

/* The running Hob has another working folder. */
static gboolean
call_on_folder(const char *tool, const char *key, const char *folder, const char *done,
               GError **error)
{
    g_autofree char *path =
        *folder == '~' || !*folder ? g_strdup(folder) : g_canonicalize_filename(folder, NULL);
    g_autoptr(json_t) result = command_demand(tool, json_pack("{so}", key, json_text(path)), error);

    if (result)
        terminal_note(done, path);
    return result != NULL;
}

static gboolean
grant(const char *folder, GError **error)
{
    return call_on_folder("request_folder", "path", folder, _("Hob may use %s."), error);
}

static gboolean
revoke_folder(const char *folder, GError **error)
{
    return call_on_folder("manage_files", "revoke", folder, _("%s is no longer granted."), error);
}

static int
files(char **operands, GError **error)
{
    static const struct {
        const char *verb;
        int least, most;
        gboolean (*run)(const char *operand, GError **error);
    } verbs[] = {
        { "list", 0, 0, list }, { "grant", 1, 1, grant }, { "revoke", 1, 1, revoke_folder },
        { "show", 1, 1, show }, { "undo", 0, 1, undo },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(verbs); i++) {
        if (command_is(operands, verbs[i].verb, verbs[i].least, verbs[i].most) &&
            (!as_json || verbs[i].run == list))
            return verbs[i].run(*command_rest(operands), error) ? EXIT_DONE : EXIT_FAILED;
    }
    return error_set(error, HOB_ERROR_INVALID, _("Usage: hob files %s"), _(files_command.operands));
}

const Command files_command = {
    .name = "files",
    .operands = N_("[grant FOLDER | revoke FOLDER | show ID | undo [ID]]"),
    .summary = N_("List the folders that Hob may use and its changes there, or undo one"),
    .details = N_("Hob reads a granted folder freely, and asks before each batch of changes.\n"
                  "Without an ID, undo takes back the last batch.\n"),
    .options =
        (const GOptionEntry[]){
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = 2,
    .removal = "revoke",
    .run = files,
};
