/* hob link join, status, show, diff, chat, check, retry, address, leave */
#include "app/commands/joined.h"

#include "app/commands/command.h"
#include "app/home.h"
#include "app/remote.h"
#include "app/terminal.h"
#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <stdio.h>

enum { MAX_INPUT_BYTES = 65536 };

static const JoinedOptions *options;

static json_t *
request_new(const char *verb)
{
    return json_pack("{ss ss}", "op", "joined", "do", verb);
}

static json_t *
request_with(const char *verb, const char *key, const char *text)
{
    json_t *request = request_new(verb);

    json_set_string(request, key, text);
    return request;
}

static int
present(const json_t *result, void (*print)(const json_t *result))
{
    if (result)
        (options->as_json ? terminal_print_json : print)(result);
    return result ? EXIT_DONE : EXIT_FAILED;
}

static gboolean
confirm(const char *link, GError **error)
{
    g_autoptr(json_t) computer = command_request(request_with("read", "link", link), error);

    if (!computer)
        return FALSE;
    terminal_note(_("This link is for the computer “%s”, at port %d of %s. Once joined, it can put "
                    "its approvals and questions to you here."),
                  json_get_text(computer, "name"), (int)json_get_int(computer, "port", 0),
                  json_get_text(computer, "host"));
    if (json_get_string(computer, "replaces"))
        terminal_note(_("It takes the place of “%s”."), json_get_text(computer, "replaces"));

    g_autofree char *typed = terminal_ask(_("Join it? y = yes, n = no: "), FALSE);
    return terminal_means_yes(typed) ||
           error_set(error, HOB_ERROR_REFUSED, "%s",
                     _("Nothing was joined. To join without being asked, add --yes."));
}

/* On standard input, the token stays out of the shell's history and the list of processes. A file
 * may hold it over several lines, unless the next must be the yes. */
static char *
read_link(const char *operand, GError **error)
{
    if (operand && !g_str_equal(operand, "-"))
        return g_strdup(operand);
    if (options->yes && !isatty(STDIN_FILENO))
        return terminal_read_all(MAX_INPUT_BYTES, error);
    return terminal_ask_secret(_("Paste the pairing link: "), error);
}

static int
join(char **operands, GError **error)
{
    g_autofree char *link = read_link(operands[0], error);

    if (!link || (!options->yes && !confirm(link, error)))
        return EXIT_FAILED;

    g_autoptr(json_t) state = command_request(request_with("join", "link", link), error);
    if (state && !home_is_occupied())
        terminal_note("%s", _("Joined. Its approvals come here while Hob runs: hob run"));
    return present(state, joined_print_link);
}

static json_t *
fetch_status(GError **error)
{
    g_autoptr(json_t) state = command_request(
        json_pack("{ss ss sb}", "op", "joined", "do", "status", "fresh", TRUE), error);

    if (json_get_string(state, "problem"))
        return error_null(error, HOB_ERROR_FAILED, "%s", json_get_string(state, "problem"));
    return g_steal_pointer(&state);
}

static void
print_status(const json_t *state)
{
    if (json_get_bool(state, "joined"))
        joined_print_status(state);
    else
        terminal_note("%s", _("No computer is joined. Join one with: hob link join LINK"));
}

static int
status(char **operands, GError **error)
{
    g_autoptr(json_t) state = fetch_status(error);

    return present(state, print_status);
}

/* By its id, or else by its agent's name or the start of that, if only one has it. */
static json_t *
fetch_session(const char *name, GError **error)
{
    g_autoptr(json_t) state = fetch_status(error);
    json_t *session, *found = NULL;
    gsize i, matches = 0;

    json_array_foreach(json_object_get(state, "sessions"), i, session) {
        if (g_str_equal(name, json_get_text(session, "pillId")))
            return json_incref(session);
        if (g_ascii_strncasecmp(name, json_get_text(session, "agent"), strlen(name)) == 0) {
            found = session;
            matches++;
        }
    }
    if (matches > 1)
        return error_null(error, HOB_ERROR_INVALID,
                          _("Several sessions are called “%s”. Give an id from “hob link status”."),
                          name);
    if (state && !found)
        error_set(error, HOB_ERROR_NOT_FOUND,
                  _("There is no session “%s”. “hob link status” lists them."), name);
    return json_incref(found);
}

static int
show(char **operands, GError **error)
{
    g_autoptr(json_t) session = fetch_session(operands[0], error);

    return present(session, joined_print_session);
}

/* The newest change with that name, or of all; otherwise `name` is a number. -1 if neither. */
static gint64
file_named(const json_t *files, const char *name)
{
    gint64 id = -1;

    for (gsize i = json_array_size(files); i-- > 0;) {
        if (!name || g_str_equal(name, json_get_text(json_array_get(files, i), "name")))
            return json_get_int(json_array_get(files, i), "id", -1);
    }
    return name && g_ascii_string_to_signed(name, 10, 0, G_MAXINT64, &id, NULL) ? id : -1;
}

static int
diff(char **operands, GError **error)
{
    g_autoptr(json_t) session = fetch_session(operands[0], error);

    if (!session)
        return EXIT_FAILED;

    json_t *request = request_with("diff", "pillId", json_get_text(session, "pillId"));
    json_set_int(request, "fileId", file_named(json_object_get(session, "files"), operands[1]));

    g_autoptr(json_t) change = command_request(request, error);
    if (json_get_bool(change, "gone"))
        return error_set(error, HOB_ERROR_NOT_FOUND, "%s",
                         _("The computer no longer has that change."));
    return present(change, joined_print_diff);
}

/* The pieces have been made printable by the client. */
static void
on_piece(const char *kind, json_t *data, gpointer shown)
{
    if (options->as_json || !g_str_equal(kind, "joined.chat"))
        return;
    g_string_append(shown, json_get_text(data, "text"));
    fputs(json_get_text(data, "text"), stdout);
    fflush(stdout);
}

static int
send_words(const char *words, GError **error)
{
    g_auto(Remote) remote = { 0 };
    g_autoptr(GString) shown = g_string_new(NULL);
    json_t *request = request_with("chat", "text", words);

    json_set_string(request, "model", options->model);
    json_set_bool(request, "follow", TRUE);
    remote_init(&remote);

    g_autoptr(json_t) answer = remote_request(&remote, request, on_piece, shown, error);
    const char *text = json_get_text(answer, "text");
    gboolean goes_on = g_str_has_prefix(text, shown->str);
    if (!goes_on)
        putchar('\n');
    if (answer && options->as_json)
        terminal_print_json(answer);
    else if (answer)
        terminal_print("%s", text + (goes_on ? shown->len : 0));
    return answer ? EXIT_DONE : EXIT_FAILED;
}

static int
chat(char **operands, GError **error)
{
    g_autoptr(json_t) reset =
        options->fresh ? command_request(request_new("chat-reset"), error) : NULL;

    if (options->fresh && (!reset || !operands[0]))
        return reset ? EXIT_DONE : EXIT_FAILED;
    if (!operands[0] && isatty(STDIN_FILENO))
        return error_set(error, HOB_ERROR_INVALID, "%s", _("Give your message after “chat”."));

    g_autofree char *words = operands[0] && !g_str_equal(operands[0], "-")
                                 ? g_strjoinv(" ", operands)
                                 : terminal_read_all(MAX_INPUT_BYTES, error);
    return words ? send_words(g_strstrip(words), error) : EXIT_FAILED;
}

static void
print_checks(const json_t *result)
{
    g_autofree char *report = g_strchomp(g_strdup(json_get_text(result, "report")));
    json_t *each;
    gsize i;

    terminal_print("%s", report);
    json_array_foreach(json_object_get(result, "checks"), i, each) {
        if (*json_get_text(each, "fix"))
            terminal_note("→ %zu. %s", i + 1, json_get_text(each, "fix"));
    }
}

static int
check(char **operands, GError **error)
{
    g_autoptr(json_t) result = command_request(request_new("checks"), error);
    int exit_status = present(result, print_checks);
    json_t *each;
    gsize i;

    json_array_foreach(json_object_get(result, "checks"), i, each) {
        if (g_str_equal(json_get_text(each, "level"), "fail"))
            return EXIT_FAILED;
    }
    return exit_status;
}

/* Steals the request. */
static int
reconnect(json_t *request, GError **error)
{
    g_autoptr(json_t) state = command_request(request, error);

    present(state, joined_print_link);
    return json_get_bool(state, "connected") ? EXIT_DONE : EXIT_FAILED;
}

static int
retry(char **operands, GError **error)
{
    return reconnect(request_new("retry"), error);
}

static int
address(char **operands, GError **error)
{
    json_t *request = request_with("address", "host", operands[0]);
    gint64 port = 0;

    if (operands[1]) {
        g_ascii_string_to_signed(operands[1], 10, 1, G_MAXUINT16, &port, NULL);
        json_set_int(request, "port", port);
    }
    return reconnect(request, error);
}

static void
print_left(const json_t *result)
{
    if (*json_get_text(result, "left"))
        terminal_note(_("Left “%s”, and deleted its token here. Revoke it there too."),
                      json_get_text(result, "left"));
    else
        terminal_note("%s", _("The pairing that could not be read is deleted."));
}

static int
leave(char **operands, GError **error)
{
    g_autoptr(json_t) result = command_request(request_new("leave"), error);

    return present(result, print_left);
}

typedef struct {
    const char *name, *usage;
    int (*run)(char **operands, GError **error);
    guint least, most;
} Verb;

static const Verb *
find_verb(const char *name)
{
    static const Verb verbs[] = {
        { "join", "[LINK] [--yes]", join, 0, 1 },
        { "status", "[--json]", status },
        { "show", "SESSION", show, 1, 1 },
        { "diff", "SESSION [FILE]", diff, 1, 2 },
        { "chat", "[--new] [--model MODEL] TEXT", chat, 0, G_MAXUINT },
        { "check", "[--json]", check },
        { "retry", "[--json]", retry },
        { "address", "HOST [PORT]", address, 1, 2 },
        { "leave", "[--json]", leave },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(verbs); i++) {
        if (g_str_equal(name, verbs[i].name))
            return &verbs[i];
    }
    return NULL;
}

gboolean
joined_takes(const char *verb)
{
    return find_verb(verb) != NULL;
}

int
joined_run(char **operands, const JoinedOptions *given, GError **error)
{
    const Verb *verb = find_verb(operands[0]);
    guint count = g_strv_length(operands + 1);

    options = given;
    if (count < verb->least || count > verb->most || (given->yes && verb->run != join) ||
        ((given->fresh || given->model) && verb->run != chat))
        return error_set(error, HOB_ERROR_INVALID, _("Use: hob link %s %s"), verb->name,
                         verb->usage);
    return verb->run(operands + 1, error);
}
