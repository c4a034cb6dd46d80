/* hob approvals, hob allow, hob deny, hob answer, hob defer */
#include "app/commands/command.h"
#include "app/desk.h"
#include "app/home.h"
#include "app/pleas.h"
#include "app/terminal.h"
#include "base/error.h"

#include <glib/gi18n.h>

static gboolean as_json, watch, always;

static int
watch_approvals(GError **error)
{
    g_auto(Remote) remote = { 0 };
    g_autoptr(Status) status = status_new(TRUE);
    g_autoptr(Desk) desk = desk_new(&remote, status);

    remote_init(&remote);
    terminal_note("%s", _("Questions will show here. Ctrl-C leaves."));
    g_autoptr(json_t) result =
        desk_request(desk, json_pack("{ss sb}", "op", "watch", "look_on", TRUE), error);
    return result ? EXIT_DONE : EXIT_FAILED;
}

static int
list_approvals(char **operands, GError **error)
{
    gboolean could_wait = home_is_occupied();
    json_t *question;
    gsize i;

    if (watch && as_json)
        return error_set(error, HOB_ERROR_INVALID, "%s", _("Give --watch or --json, not both."));
    if (watch && !could_wait)
        return error_set(error, HOB_ERROR_UNAVAILABLE, "%s",
                         _("Hob is not running. Start it with “hob run”."));
    if (watch)
        return watch_approvals(error);

    g_autoptr(json_t) pending =
        could_wait ? command_request(json_pack("{ss}", "op", "approvals"), error) : json_array();
    if (!pending)
        return EXIT_FAILED;
    if (as_json) {
        terminal_print_json(pending);
        return EXIT_DONE;
    }
    json_array_foreach(pending, i, question) {
        g_autofree char *text = desk_word(question);

        terminal_print("%s", text);
    }
    terminal_note("%s",
                  i > 0 ? _("Answer with “hob allow ID”, “hob deny ID” or “hob answer ID TEXT”.")
                        : _("Nothing is waiting for you."));
    return EXIT_DONE;
}

const Command approvals_command = {
    .name = "approvals",
    .summary = N_("List the approvals and questions that wait for you"),
    .options =
        (const GOptionEntry[]){
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            { "watch", 'w', 0, G_OPTION_ARG_NONE, &watch, N_("Stay, and ask each as it comes") },
            G_OPTION_ENTRY_NULL,
        },
    .only_lists = TRUE,
    .run = list_approvals,
};

/* Steals `reply`. `done` has a place for the question. */
static int
send_answer(const char *id, json_t *reply, const char *done, GError **error)
{
    json_set_string(reply, "op", "answer");
    json_set_string(reply, "id", id);
    json_set_bool(reply, "at_terminal", desk_is_staffed());
    if (!id) {
        json_decref(reply);
        return error_set(error, HOB_ERROR_INVALID, "%s",
                         _("Give the id that “hob approvals” shows in brackets."));
    }

    g_autoptr(json_t) question = command_request(reply, error);
    if (json_get_string(question, "button"))
        terminal_note(_("Answered “%s”: %s"), json_get_string(question, "button"),
                      json_get_string(question, "text"));
    else if (question)
        terminal_note(done, json_get_string(question, "text"));
    return question ? EXIT_DONE : EXIT_FAILED;
}

static int
allow(char **operands, GError **error)
{
    return send_answer(operands[0], json_pack("{sb sb}", "allow", TRUE, "always", always),
                       _("Allowed: %s"), error);
}

const Command allow_command = {
    .name = "allow",
    .operands = N_("ID"),
    .summary = N_("Approve what Hob is waiting to do"),
    .details = N_("The approval is for that one action, and is void if its target has changed.\n"),
    .options =
        (const GOptionEntry[]){
            { "always", 0, 0, G_OPTION_ARG_NONE, &always,
              N_("Also accept its offer not to ask again there") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = 1,
    .run = allow,
};

static int
deny(char **operands, GError **error)
{
    return send_answer(operands[0], json_pack("{sb}", "allow", FALSE), _("Refused: %s"), error);
}

const Command deny_command = {
    .name = "deny",
    .operands = N_("ID"),
    .summary = N_("Refuse what Hob is waiting to do"),
    .most_operands = 1,
    .run = deny,
};

static int
defer(char **operands, GError **error)
{
    return send_answer(operands[0], json_pack("{sb}", "hand_back", TRUE), _("Handed back: %s"),
                       error);
}

const Command defer_command = {
    .name = "defer",
    .operands = N_("ID"),
    .summary = N_("Hand a coding agent's request back, to answer it in the agent"),
    .most_operands = 1,
    .run = defer,
};

/* The "questions" of what waits under that id, or NULL. */
static json_t *
questions_of(const char *id)
{
    g_autoptr(json_t) pending =
        home_is_occupied() ? command_request(json_pack("{ss}", "op", "approvals"), NULL) : NULL;
    json_t *question;
    gsize i;

    json_array_foreach(pending, i, question) {
        if (g_ascii_strcasecmp(json_get_text(question, "id"), id) == 0)
            return json_incref(json_object_get(question, "questions"));
    }
    return NULL;
}

/* Hob refuses those that do not fit. */
static json_t *
picks_in(char **choices, const json_t *questions)
{
    json_t *picks = json_array();

    for (gsize i = 0; choices[i]; i++)
        json_array_append_new(picks,
                              plea_pick(json_array_get(questions, i), choices[i]) ?: json_null());
    return json_pack("{so}", "picks", picks);
}

static int
answer(char **operands, GError **error)
{
    g_autofree char *text = operands[0] ? g_strstrip(g_strjoinv(" ", operands + 1)) : NULL;

    if (text && !*text)
        return error_set(error, HOB_ERROR_INVALID, "%s", _("Give your answer after the id."));

    g_autoptr(json_t) questions = text ? questions_of(operands[0]) : NULL;
    char **choices = json_array_size(questions) == 1 ? (char *[]){ text, NULL } : operands + 1;
    return send_answer(operands[0],
                       questions ? picks_in(choices, questions) : json_pack("{ss*}", "text", text),
                       _("Answered: %s"), error);
}

const Command answer_command = {
    .name = "answer",
    .operands = N_("ID TEXT"),
    .summary = N_("Answer a question that Hob has asked"),
    .details = N_("TEXT is a button's label or number, or your own words.\n"
                  "For a coding agent's questions, give one choice for each, in order. Where\n"
                  "several options may be chosen, put commas between them:\n"
                  "  hob answer k3m9x 2 1,3\n"),
    .most_operands = -1,
    .run = answer,
};
