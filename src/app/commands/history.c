/* hob history */
#include "app/commands/command.h"
#include "app/terminal.h"
#include "base/clock.h"
#include "base/error.h"
#include "tools/wording.h"

#include <glib/gi18n.h>

enum { PAGE_ROWS = 1000 };

static gboolean as_json, all;
static int count = 30;
static char *body;

static void
print_message(const json_t *message)
{
    g_autofree char *when = clock_word(json_get_int(message, "ts", 0));
    g_autoptr(GString) text = g_string_new(json_get_string(message, "text"));
    const char *caller = json_get_string(message, "caller");
    g_autofree char *speaker = g_strcmp0(json_get_string(message, "role"), "user") == 0
                                   ? g_strdup(_("You"))
                               : g_strcmp0(caller, "user_turn") == 0
                                   ? g_strdup("Hob")
                                   : g_strdup_printf("Hob (%s)", wording_of_caller(caller));
    const char *place = json_get_string(message, "body");

    g_string_replace(text, "\n", "\n      ", 0);
    terminal_print("%4lld  %s  %s%s%s: %s", (long long)json_get_int(message, "id", 0), when,
                   speaker, place ? " @ " : "", place ?: "", text->str);
}

/* Oldest first. */
static json_t *
fetch(gsize wanted, GError **error)
{
    g_autoptr(json_t) messages = json_array();

    while (json_array_size(messages) < wanted) {
        json_t *args =
            json_pack("{si sO*}", "limit", (int)MIN(wanted - json_array_size(messages), PAGE_ROWS),
                      "before", json_object_get(json_array_get(messages, 0), "id"));

        json_set_string(args, "body", body);

        g_autoptr(json_t) page = command_call("history_list", args, error);
        json_t *message;
        gsize i;

        if (!page)
            return NULL;
        json_array_foreach(json_object_get(page, "items"), i, message)
            json_array_insert(messages, 0, message);
        if (!json_get_bool(page, "more"))
            break;
    }
    return g_steal_pointer(&messages);
}

static int
list(GError **error)
{
    if (count < 1)
        return error_set(error, HOB_ERROR_INVALID, "%s", _("--count must be at least 1."));

    g_autoptr(json_t) messages = fetch(all ? G_MAXSIZE : (gsize)count, error);
    if (!messages)
        return EXIT_FAILED;
    command_list(messages, as_json, print_message, _("Nothing has been said yet."));
    return EXIT_DONE;
}

static int
clear(GError **error)
{
    json_t *args = json_pack("{sb}", "all", !body);

    json_set_string(args, "body", body);

    g_autoptr(json_t) result = command_call("history_clear", args, error);
    if (result)
        terminal_note("%s",
                      _("The next request starts a fresh conversation. What was said is still "
                        "on record; to erase it too, run: hob history erase --all"));
    return result ? EXIT_DONE : EXIT_FAILED;
}

static gboolean
misused(GError **error)
{
    return error_set(error, HOB_ERROR_INVALID, "%s",
                     _("Use “hob history”, “hob history clear”, “hob history erase NUMBER…” or "
                       "“hob history erase --all”."));
}

static int
erase(char **numbers, GError **error)
{
    g_autoptr(json_t) ids = json_array();

    if (body || all == (numbers[0] != NULL))
        return misused(error);
    for (gint64 id; *numbers; numbers++) {
        if (!command_parse_id(*numbers, &id))
            return misused(error);
        json_array_append_new(ids, json_integer(id));
    }

    g_autoptr(json_t) result =
        command_call("history_erase", json_pack("{sO sb}", "ids", ids, "all", all), error);
    if (result)
        terminal_note(_("Messages erased: %d."), (int)json_get_int(result, "erased", 0));
    return result ? EXIT_DONE : EXIT_FAILED;
}

static int
history(char **operands, GError **error)
{
    if (command_is(operands, "list", 0, 0))
        return list(error);
    if (command_is(operands, "clear", 0, 0) && !all)
        return clear(error);
    return g_str_equal(operands[0], "erase") ? erase(operands + 1, error) : misused(error);
}

const Command history_command = {
    .name = "history",
    .operands = N_("[clear | erase NUMBER…]"),
    .summary = N_("Show what was said, start afresh, or erase it"),
    .details = N_("clear starts a fresh conversation, and keeps the record of what was said.\n"
                  "erase --all also erases that record and the topics. Both keep the notebook.\n"),
    .options =
        (const GOptionEntry[]){
            { "count", 'n', 0, G_OPTION_ARG_INT, &count, N_("Show the last N messages, not 30"),
              "N" },
            { "all", 0, 0, G_OPTION_ARG_NONE, &all, N_("Show, or erase, every message") },
            { "body", 0, 0, G_OPTION_ARG_FILENAME, &body,
              N_("On a hub: show, or clear, only this body's conversation"), N_("NAME") },
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = -1,
    .removal = "erase",
    .run = history,
};
