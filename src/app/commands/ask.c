/* hob ask, hob chat */
#include "app/commands/command.h"
#include "app/desk.h"
#include "app/terminal.h"
#include "base/error.h"
#include "base/text.h"
#include "body/files/document.h"
#include "body/files/grounds.h"
#include "mind/mind.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

enum { MAX_WORDS_BYTES = 4 * MIND_MAX_WORDS_CHARS, PASTE_GAP_MS = 30, MAX_FILES = 4 };

static gboolean as_json, quiet, fresh;
static char **attached;

static const GOptionEntry options[] = {
    { "file", 'f', 0, G_OPTION_ARG_FILENAME_ARRAY, &attached,
      N_("Attach a document or a picture. It may be given again"), N_("FILE") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json,
      N_("Print the answer as JSON, with how the turn ended") },
    { "quiet", 'q', 0, G_OPTION_ARG_NONE, &quiet, N_("Do not show the steps") },
    { "new", 0, 0, G_OPTION_ARG_NONE, &fresh, N_("Start a fresh conversation") },
    G_OPTION_ENTRY_NULL,
};

static gboolean
start_afresh(Desk *desk, GError **error)
{
    g_autoptr(json_t) result =
        desk_request(desk, json_pack("{ss ss}", "op", "call", "name", "history_clear"), error);

    fresh = !result;
    return result != NULL;
}

/* A shell leaves the ~ in --file=~/a.pdf, and a file that is dragged in may come as an address. */
static char *
path_meant(const char *typed)
{
    if (g_str_has_prefix(typed, "~/"))
        return g_build_filename(g_get_home_dir(), typed + 1, NULL);
    return g_filename_from_uri(typed, NULL, NULL) ?: g_strdup(typed);
}

/* The person names it, so it needs no grant. */
static gboolean
attach(json_t *request, const char *typed, GError **error)
{
    g_autofree char *path = path_meant(typed);
    g_autofree char *real = realpath(path, NULL);
    struct stat status;
    g_auto(Fd) file = grounds_open_at(AT_FDCWD, real ?: path, &status);

    if (file < 0)
        return grounds_fail(path, error);
    if (S_ISDIR(status.st_mode))
        return error_set(error, HOB_ERROR_FAILED,
                         _("%s is a folder. Let Hob use it with: hob files grant FOLDER"), path);
    if (document_attach(request, file, path_name(path), NULL, error))
        return TRUE;
    g_prefix_error(error, "%s: ", path);
    return FALSE;
}

/* The files go with the first request. */
static json_t *
make_request(const char *words, GError **error)
{
    g_autoptr(json_t) request = json_pack("{ss so}", "op", "ask", "text", json_text(words));
    g_auto(GStrv) paths = g_steal_pointer(&attached);

    if (paths && g_strv_length(paths) > MAX_FILES)
        return error_null(error, HOB_ERROR_FAILED, _("A request takes at most %d files."),
                          MAX_FILES);
    for (char **path = paths; path && *path; path++) {
        if (!attach(request, *path, error))
            return NULL;
    }
    return g_steal_pointer(&request);
}

static gboolean
take_turn(Desk *desk, const char *words, GError **error)
{
    g_autoptr(json_t) request = make_request(words, error);

    if (!request || (fresh && !start_afresh(desk, error)))
        return FALSE;

    g_autoptr(json_t) result = desk_request(desk, g_steal_pointer(&request), error);

    if (result && as_json)
        terminal_print_json(result);
    else if (result)
        terminal_print("%s", json_get_string(result, "answer"));
    return result != NULL;
}

static gboolean
has_piped_input(void)
{
    struct stat input;
    int waiting = 0;

    return fstat(STDIN_FILENO, &input) == 0 && S_ISFIFO(input.st_mode) &&
           ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && waiting > 0;
}

/* Standard input is read only when asked for, since a script's may never end. */
static char *
gather_words(char **operands, GError **error)
{
    guint count = g_strv_length(operands);
    g_autofree char *typed = g_strjoinv(" ", operands);

    if (count > 0 ? !g_str_equal(operands[count - 1], "-") : isatty(STDIN_FILENO)) {
        if (has_piped_input())
            terminal_note("%s",
                          _("Standard input was not read. To add it to the request, end with -."));
        return g_steal_pointer(&typed);
    }

    g_autofree char *piped = terminal_read_all(MAX_WORDS_BYTES, error);
    if (!piped || count <= 1)
        return g_steal_pointer(&piped);
    return g_strdup_printf("%.*s\n\n%s", (int)(strlen(typed) - strlen(" -")), typed, piped);
}

static int
ask(char **operands, GError **error)
{
    g_autofree char *words = gather_words(operands, error);

    if (!words || !mind_check_words(words, error))
        return EXIT_USAGE;

    g_auto(Remote) remote = { 0 };
    g_autoptr(Status) status = status_new(quiet);
    g_autoptr(Desk) desk = desk_new(&remote, status);
    remote_init(&remote);
    if (take_turn(desk, words, error))
        return EXIT_DONE;
    (*error)->code = HOB_ERROR_FAILED; /* Whatever went wrong, the command was used rightly. */
    return EXIT_FAILED;
}

const Command ask_command = {
    .name = "ask",
    .operands = N_("TEXT"),
    .summary = N_("Ask for something, and print the answer"),
    .details = N_("Standard input is read if there is no TEXT, or a - after it.\n"
                  "Ctrl-C or “hob stop” stops the task.\n"),
    .options = options,
    .most_operands = -1,
    .run = ask,
};

static void
keep_result(GObject *source, GAsyncResult *result, gpointer slot)
{
    *(GAsyncResult **)slot = g_object_ref(result);
}

/* With the main loop running, since this process may be serving others. -1 on a signal. */
static gssize
read_more(Remote *remote, GBufferedInputStream *input)
{
    g_autoptr(GCancellable) cancel = g_cancellable_new();
    g_autoptr(GAsyncResult) result = NULL;

    g_buffered_input_stream_fill_async(input, -1, G_PRIORITY_DEFAULT, cancel, keep_result, &result);
    while (!result) {
        if (remote_is_signalled(remote))
            g_cancellable_cancel(cancel);
        g_main_context_iteration(NULL, TRUE);
    }
    return g_buffered_input_stream_fill_finish(input, result, NULL);
}

/* NULL at the end of input, on a signal, or with an error if the line is too long. */
static char *
next_line(Remote *remote, GBufferedInputStream *input, GError **error)
{
    for (gssize added = 1; added >= 0; added = read_more(remote, input)) {
        gsize length;
        const char *bytes = g_buffered_input_stream_peek_buffer(input, &length);
        const char *end = memchr(bytes, '\n', length);

        if (!end && length > MAX_WORDS_BYTES)
            return error_null(error, HOB_ERROR_FAILED, _("A line may have at most %d bytes."),
                              MAX_WORDS_BYTES);
        if (end || added == 0) {
            gsize taken = end ? (gsize)(end + 1 - bytes) : length;
            char *line = taken > 0 ? g_strndup(bytes, taken - (end != NULL)) : NULL;

            g_input_stream_skip(G_INPUT_STREAM(input), taken, NULL, NULL);
            return line;
        }
    }
    return NULL;
}

/* On a terminal, lines that arrive together were pasted, and half a request must not be acted on.
 */
static char *
next_request(Remote *remote, GBufferedInputStream *input, GError **error)
{
    char *request = NULL;

    if (isatty(STDIN_FILENO))
        fputs("> ", stderr);
    for (char *line; (line = next_line(remote, input, error));) {
        g_autofree char *earlier = request;
        GPollFD more = { STDIN_FILENO, G_IO_IN };

        request = earlier ? g_strjoin("\n", earlier, line, NULL) : g_strdup(line);
        g_free(line);
        if (!isatty(STDIN_FILENO) || g_poll(&more, 1, PASTE_GAP_MS) <= 0)
            break;
    }
    return request;
}

static gboolean
is_farewell(const char *words)
{
    return g_strv_contains((const char *[]){ "exit", "quit", "/exit", "/quit", NULL }, words);
}

static void
show_unseen(Desk *desk, Status *status)
{
    g_autoptr(json_t) unseen =
        desk_request(desk, json_pack("{ss ss}", "op", "call", "name", "read_inbox"), NULL);

    status_listen("inbox.unseen", unseen, status);
}

static int
chat(char **operands, GError **error)
{
    g_autoptr(GInputStream) raw = g_unix_input_stream_new(STDIN_FILENO, FALSE);
    g_autoptr(GInputStream) input = g_buffered_input_stream_new_sized(raw, MAX_WORDS_BYTES + 1);
    gboolean interactive = isatty(STDIN_FILENO);
    g_auto(Remote) remote = { 0 };
    g_autoptr(Status) status = status_new(quiet);
    g_autoptr(Desk) desk = desk_new(&remote, status);
    int exit_status = EXIT_DONE;

    remote_init(&remote);
    show_unseen(desk, status);
    if (interactive)
        terminal_note("%s", _("Ask for something. Ctrl-C stops a task, and Ctrl-D leaves."));
    while (!remote_is_signalled(&remote)) {
        g_autofree char *line = next_request(&remote, G_BUFFERED_INPUT_STREAM(input), error);
        const char *words = line ? text_without_mark(g_strstrip(line)) : NULL;
        g_autoptr(GError) failure = NULL;

        if (*error)
            return EXIT_FAILED;
        if (!words && interactive)
            fputc('\n', stderr);
        if (!words || is_farewell(words))
            break;
        if (interactive && strchr(words, '\033')) {
            terminal_note(
                "%s",
                _("That was not sent: the arrow keys do not work here. “rlwrap hob chat” has them."));
        } else if (*words && !take_turn(desk, words, &failure)) {
            /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a failure sets it. */
            terminal_note("hob: %s", failure->message);
            exit_status = interactive ? EXIT_DONE : EXIT_FAILED;
        }
        if (interactive)
            remote.interrupted = FALSE;
    }
    return exit_status;
}

const Command chat_command = {
    .name = "chat",
    .summary = N_("Have a conversation"),
    .details = N_("Each line is one request. Ctrl-C stops a task, and Ctrl-D leaves.\n"),
    .options = options,
    .run = chat,
};
