/* A server that is a child of Hob's, in a process group of its own. */
#include "base/error.h"
#include "base/lines.h"
#include "base/offspring.h"
#include "base/text.h"
#include "wire/toolbox/recipe.h"
#include "wire/toolbox/transport.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <sys/wait.h>

enum {
    GRACE_MS = 1000,
    KEPT_LOG_BYTES = 4096,
    QUOTED_LOG_CHARS = 600,
    /* Both count from its last message. Many servers print a banner, which does no harm. */
    MAX_GARBLED_LINES = 200,
    MAX_LOG_BYTES = 16 << 20,
};

typedef struct {
    Transport transport;
    TransportListener listener;
    GPid pid;
    int to_child, from_child, log_fd;
    Lines *lines; /* NULL once Hob has hung up. */
    GString *log; /* The end of its standard error. */
    gsize log_bytes;
    guint garbled_lines;
    guint log_reader, timer;
    int next_signal, status;
    gboolean has_exited, has_failed, is_closed;
} Program;

/* FALSE when there is no more for now. */
static gboolean
read_log(Program *program)
{
    char chunk[1 << 16];
    gssize length = read(program->log_fd, chunk, sizeof chunk);

    if (length == 0)
        g_clear_handle_id(&program->log_reader, g_source_remove);
    if (length <= 0)
        return FALSE;
    program->log_bytes += (gsize)length;
    g_string_append_len(program->log, chunk, length);
    if (program->log->len > KEPT_LOG_BYTES)
        g_string_erase(program->log, 0, (gssize)(program->log->len - KEPT_LOG_BYTES));
    return TRUE;
}

static void
add_sentence(GError *error, const char *format, const char *detail)
{
    g_autofree char *before = error->message;
    g_autofree char *sentence = g_strdup_printf(format, detail);

    error->message = g_strconcat(before, " ", sentence, NULL);
}

/* Whole words only, since a key that was cut in two would not be scrubbed. */
static void
explain(Transport *self, GError *error)
{
    Program *program = (Program *)self;

    read_log(program);

    g_autofree char *valid = g_utf8_make_valid(program->log->str, (gssize)program->log->len);
    g_autoptr(GRegex) stack_frame = g_regex_new("^[ \\t]+at .*$", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *telling = g_regex_replace_literal(stack_frame, valid, -1, 0, "", 0, NULL);
    g_autofree char *line = text_one_line(telling, KEPT_LOG_BYTES);
    glong excess = g_utf8_strlen(line, -1) - QUOTED_LOG_CHARS;
    const char *end = excess > 0 || program->log->len == KEPT_LOG_BYTES
                          ? strchr(g_utf8_offset_to_pointer(line, MAX(excess, 0)), ' ')
                          : line;
    if (program->garbled_lines > 0)
        add_sentence(error, "%s", _("It printed text that is not MCP."));
    if (!text_is_blank(end))
        add_sentence(error, _("Its log ends: “%s”"), end + (*end == ' '));
}

/* Steals the error. The program may be gone afterwards. */
static void
fail(Program *program, GError *error)
{
    g_autoptr(GError) owned = error;

    if (program->has_failed || program->is_closed)
        return;
    program->has_failed = TRUE;
    explain(&program->transport, owned);
    program->listener.lose(NULL, owned, program->listener.user_data);
}

static void
program_free(Program *program)
{
    g_clear_handle_id(&program->timer, g_source_remove);
    g_clear_handle_id(&program->log_reader, g_source_remove);
    close(program->from_child);
    close(program->log_fd);
    g_string_free(program->log, TRUE);
    --*program->listener.lingering;
    g_free(program);
}

static void
report_end(Program *program)
{
    g_autofree char *how = WIFEXITED(program->status)
                               ? g_strdup_printf(_("exit status %d"), WEXITSTATUS(program->status))
                               : g_strdup(g_strsignal(WTERMSIG(program->status)));

    fail(program,
         g_error_new(TRANSPORT_ERROR, TRANSPORT_ERROR_ENDED, _("It has ended (%s)."), how));
}

static gboolean
on_grace_over(gpointer data)
{
    Program *program = data;

    if (program->has_exited) { /* Something that it started holds its output open. */
        program->timer = 0;
        report_end(program);
        return G_SOURCE_REMOVE;
    }
    kill(-program->pid, program->next_signal);
    program->next_signal = SIGKILL;
    return G_SOURCE_CONTINUE;
}

static void
start_grace(Program *program)
{
    if (!program->timer)
        program->timer = g_timeout_add(GRACE_MS, on_grace_over, program);
}

/* The end of its input is the polite way to end a server. The signals follow. */
static void
hang_up(Program *program)
{
    if (!program->lines)
        return;
    g_clear_pointer(&program->lines, lines_free);
    close(program->to_child);
    start_grace(program);
}

static void
on_exited(GPid pid, int status, gpointer data)
{
    Program *program = data;

    kill(-pid, SIGKILL);
    program->has_exited = TRUE;
    program->status = status;
    if (program->is_closed)
        program_free(program);
    else if (program->lines) /* Its last answer may still be in the pipe. */
        start_grace(program);
    else
        report_end(program);
}

static void
on_line(LineKind kind, json_t *value, gpointer data)
{
    Program *program = data;

    if (kind == LINE_JSON) {
        program->garbled_lines = 0;
        program->log_bytes = 0;
        program->listener.receive(value, program->listener.user_data);
    } else if (kind == LINE_END) {
        hang_up(program);
        if (program->has_exited)
            report_end(program);
    } else if (kind == LINE_TOO_LONG) {
        fail(program,
             g_error_new(HOB_ERROR, HOB_ERROR_FAILED, _("It sent a message of over %d MB."),
                         TRANSPORT_MAX_MESSAGE_BYTES >> 20));
    } else if (++program->garbled_lines > MAX_GARBLED_LINES) {
        fail(program, g_error_new_literal(HOB_ERROR, HOB_ERROR_FAILED, _("It floods its output.")));
    }
}

static gboolean
on_log(int fd, GIOCondition condition, gpointer data)
{
    Program *program = data;

    if (read_log(program) && program->log_bytes > MAX_LOG_BYTES)
        fail(program, g_error_new_literal(HOB_ERROR, HOB_ERROR_FAILED, _("It floods its output.")));
    return G_SOURCE_CONTINUE;
}

static void
send_line(Transport *self, json_t *message, const char *revision, const json_t *schema)
{
    Program *program = (Program *)self;

    if (program->lines)
        lines_send(program->lines, message);
    else
        json_decref(message);
}

static void
close_program(Transport *self)
{
    Program *program = (Program *)self;

    program->is_closed = TRUE;
    hang_up(program);
    if (program->has_exited)
        program_free(program);
}

static gboolean
spawn(Program *program, const json_t *recipe, const char *path, GError **error)
{
    g_autoptr(GPtrArray) argv = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_auto(GStrv) environment = g_new0(char *, 1);
    const char *name;
    json_t *value;
    gsize i;

    g_ptr_array_add(argv, (gpointer)path);
    json_array_foreach(json_object_get(recipe, "args"), i, value)
        g_ptr_array_add(argv, (gpointer)json_string_value(value));
    json_object_foreach(json_object_get(recipe, "env"), name, value)
        environment = g_environ_setenv(environment, name, json_string_value(value), TRUE);
    return g_spawn_async_with_pipes(
        json_get_string(recipe, "cwd"), (char **)argv->pdata, environment,
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES, offspring_in_session, OFFSPRING_PARENT,
        &program->pid, &program->to_child, &program->from_child, &program->log_fd, error);
}

Transport *
transport_spawn(const json_t *recipe, const TransportListener *listener, GError **error)
{
    g_autofree char *path = recipe_program(recipe, error);
    g_autofree Program *program = g_new(Program, 1);

    *program =
        (Program){ { send_line, NULL, explain, close_program }, *listener, .next_signal = SIGTERM };
    if (!path || !spawn(program, recipe, path, error))
        return NULL;

    ++*listener->lingering;
    g_unix_set_fd_nonblocking(program->log_fd, TRUE, NULL);
    program->log = g_string_new(NULL);
    program->log_reader = g_unix_fd_add(program->log_fd, G_IO_IN, on_log, program);
    program->lines = lines_new(program->from_child, program->to_child, TRANSPORT_MAX_MESSAGE_BYTES,
                               on_line, program);
    g_child_watch_add(program->pid, on_exited, program);
    return &g_steal_pointer(&program)->transport;
}
