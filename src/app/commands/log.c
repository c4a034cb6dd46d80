/* hob log, hob grants */
#include "app/commands/command.h"
#include "app/terminal.h"
#include "base/error.h"
#include "tools/record.h"
#include "tools/wording.h"

#include <glib/gi18n.h>

static gboolean as_json, all;
static int count = 30;

static char *
word_time(const json_t *row)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(json_get_int(row, "ts", 0) / 1000);

    return time ? g_date_time_format(time, "%F %T") : g_strdup("?");
}

static const char *
word_for(const char *name)
{
    static const char *const words[][2] = {
        { "done", N_("done") },
        { "failed", N_("failed") },
        { "started", N_("started, with no end on record") },
        { "interrupted", N_("interrupted") },
        { "allowed", N_("you said yes") },
        { "denied", N_("you said no") },
        { "expired", N_("not done: no answer in time") },
        { "unattended", N_("not done: nobody to ask") },
        { "barred", N_("not allowed") },
        { "terminal", N_("approved by you, at the terminal") },
        { "card", N_("approved by you, in the card") },
        { "prompt", N_("approved by you, on the desktop") },
        { "screen_lock", N_("approved by you, with the screen lock") },
        { "phone", N_("approved by you, on your phone") },
        { "command", N_("approved by you, with hob allow") },
        { "scene", N_("approved by the scene") },
        { "grant", N_("approved by a standing grant") },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_strcmp0(name, words[i][0]) == 0)
            return _(words[i][1]);
    }
    return name ? name : "?";
}

static void
print_entry(const json_t *entry)
{
    const char *action = json_get_string(entry, "action");
    const char *subject = json_get_string(entry, "subject");
    const char *place = json_get_string(entry, "site") ?: json_get_string(entry, "app");
    g_autofree char *time = word_time(entry);
    const char *doing = json_get_string(entry, "doing") ?: json_get_string(entry, "tool");
    g_autoptr(GString) line = g_string_new(action ?: doing);
    json_t *detail;
    gsize i;

    if (!action && subject)
        g_string_append_printf(line, " “%s”", subject);
    if (place)
        g_string_append_printf(line, " %s %s", _("in"), place);
    g_string_append_printf(line, " (%s; %s", wording_of_caller(json_get_string(entry, "caller")),
                           word_for(json_get_string(entry, "outcome")));
    if (json_get_string(entry, "approved_by"))
        g_string_append_printf(line, "; %s", word_for(json_get_string(entry, "approved_by")));
    terminal_print("%s  %s)", time, line->str);
    json_array_foreach(json_object_get(entry, "details"), i, detail)
        terminal_print("%*s  │ %s", (int)strlen(time), "", json_string_value(detail));
}

static int
show_log(char **operands, GError **error)
{
    if (count < 1)
        return error_set(error, HOB_ERROR_INVALID, "%s", _("--count must be at least 1."));

    g_autoptr(json_t) newest_first =
        command_request(json_pack("{ss si sb}", "op", "log", "limit",
                                  all ? RECORD_MAX_ENTRIES : count, "worded", !as_json),
                        error);
    g_autoptr(json_t) entries = json_array();
    if (!newest_first)
        return EXIT_FAILED;

    for (gsize i = json_array_size(newest_first); i-- > 0;)
        json_array_append(entries, json_array_get(newest_first, i));
    command_list(entries, as_json, print_entry, _("Hob has done nothing yet."));
    return EXIT_DONE;
}

const Command log_command = {
    .name = "log",
    .summary = N_("Show what Hob did, for whom, and who approved"),
    .details = N_("The newest entry comes last. Looking at the screen is not recorded.\n"),
    .options =
        (const GOptionEntry[]){
            { "count", 'n', 0, G_OPTION_ARG_INT, &count, N_("Show the last N entries, not 30"),
              "N" },
            { "all", 0, 0, G_OPTION_ARG_NONE, &all, N_("Show every entry") },
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .run = show_log,
};

static void
print_grant(const json_t *grant)
{
    const char *site = json_get_string(grant, "site");
    g_autofree char *time = word_time(grant);

    terminal_print("%3d  %s  “%s” %s %s%s%s", (int)json_get_int(grant, "id", 0), time,
                   json_get_string(grant, "control"), _("in"), json_get_string(grant, "app"),
                   site ? " · " : "", site ?: "");
}

static int
list_grants(GError **error)
{
    g_autoptr(json_t) grants = command_request(json_pack("{ss}", "op", "grants"), error);

    if (!grants)
        return EXIT_FAILED;
    command_list(grants, as_json, print_grant, _("There are no standing grants."));
    return EXIT_DONE;
}

static int
grants(char **operands, GError **error)
{
    gint64 id = 0;

    if (!all && command_is(operands, "list", 0, 0))
        return list_grants(error);
    if (!command_is(operands, "revoke", !all, !all) ||
        (!all && !command_parse_id(operands[1], &id)))
        return error_set(
            error, HOB_ERROR_INVALID, "%s",
            _("Use “hob grants”, “hob grants revoke NUMBER” or “hob grants revoke --all”."));

    g_autoptr(json_t) result = command_request(
        json_pack("{ss sI sb}", "op", "revoke", "id", (json_int_t)id, "all", all), error);
    if (result)
        terminal_note(_("Grants revoked: %d."), (int)json_get_int(result, "revoked", 0));
    return result ? EXIT_DONE : EXIT_FAILED;
}

const Command grants_command = {
    .name = "grants",
    .operands = N_("[revoke NUMBER]"),
    .summary = N_("List or revoke what you have allowed always"),
    .details = N_("Where a vault entry is bound shows in “hob vault list”.\n"),
    .options =
        (const GOptionEntry[]){
            { "all", 0, 0, G_OPTION_ARG_NONE, &all, N_("Revoke every grant") },
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = 2,
    .removal = "revoke",
    .run = grants,
};
