#include "app/desk.h"

#include "app/pleas.h"
#include "app/terminal.h"
#include "base/text.h"
#include "tools/wording.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <termios.h>

enum { MAX_LINE_BYTES = 4096 };

struct Desk {
    Remote *remote;
    Status *status;
    json_t *queue; /* The first is the one on show. */
    json_t *picks; /* For those of its "questions" that have been answered. */
    guint reader;
    BusListener listener; /* May be NULL. */
    gpointer user_data;
};

Desk *
desk_new(Remote *remote, Status *status)
{
    Desk *desk = g_new(Desk, 1);

    *desk = (Desk){ remote, status, json_array(), json_array() };
    return desk;
}

void
desk_free(Desk *desk)
{
    json_decref(desk->queue);
    json_decref(desk->picks);
    g_free(desk);
}

void
desk_overhear(Desk *desk, BusListener listener, gpointer user_data)
{
    desk->listener = listener;
    desk->user_data = user_data;
}

gboolean
desk_is_staffed(void)
{
    /* In the background, reading would suspend the process. -1 is a terminal without jobs. */
    pid_t foreground = tcgetpgrp(STDIN_FILENO);

    return isatty(STDIN_FILENO) && isatty(STDERR_FILENO) &&
           (foreground <= 0 || foreground == getpgrp());
}

static gboolean
is_approval(const json_t *question)
{
    return g_strcmp0(json_get_string(question, "kind"), "approval") == 0;
}

static void
word_approval(GString *text, const json_t *question)
{
    g_autofree char *deed = wording_of_approval(question, "\n  ");

    g_string_append_printf(text, _("Hob needs your approval, for %s:"),
                           wording_of_caller(json_get_string(question, "caller")));
    g_string_append_printf(text, "\n  %s", deed);
}

char *
desk_word(const json_t *question)
{
    GString *text = g_string_new(NULL);
    json_t *button;
    gsize i;

    g_string_printf(text, "[%s] ", json_get_string(question, "id"));
    if (is_plea(question))
        plea_word(text, question);
    else if (is_approval(question))
        word_approval(text, question);
    else
        g_string_append_printf(text, _("Hob says: %s"), json_get_string(question, "text"));
    json_array_foreach(json_object_get(question, "buttons"), i, button)
        g_string_append_printf(text, "%s%zu) %s", i ? "  " : "\n  ", i + 1,
                               json_string_value(button));
    if (json_get_string(question, "offer"))
        g_string_append_printf(text, "\n  %s %s", _("Always:"), json_get_string(question, "offer"));
    return g_string_free(text, FALSE);
}

char *
desk_word_commands(const json_t *question)
{
    const char *id = json_get_string(question, "id");

    if (json_get_bool(question, "deny_only"))
        return g_strdup_printf(_("Refuse it with “hob deny %s”."), id);
    if (json_get_string(question, "offer"))
        return g_strdup_printf(
            _("Answer with “hob allow %s”, “hob allow --always %s” or “hob deny %s”."), id, id, id);
    return is_approval(question)
               ? g_strdup_printf(_("Answer with “hob allow %s” or “hob deny %s”."), id, id)
               : g_strdup_printf(_("Answer with “hob answer %s TEXT”."), id);
}

static void
prompt(const Desk *desk, const json_t *question)
{
    g_autofree char *for_plea =
        is_plea(question) ? plea_prompt(question, json_array_size(desk->picks)) : NULL;

    fputs(for_plea                             ? for_plea
          : !is_approval(question)             ? _("Your answer: ")
          : json_get_string(question, "offer") ? _("Allow? y = yes, n = no, a = always: ")
                                               : _("Allow? y = yes, n = no: "),
          stderr);
}

#define IS_ONE_OF(word, ...) g_strv_contains((const char *[]){ __VA_ARGS__, NULL }, word)

/* NULL until the last of them has its answer. */
static json_t *
take_pick(Desk *desk, const json_t *questions, const char *line)
{
    const json_t *next = json_array_get(questions, json_array_size(desk->picks));

    json_array_append_new(desk->picks, plea_pick(next, line));
    return json_array_size(desk->picks) == json_array_size(questions)
               ? json_pack("{so}", "picks", json_copy(desk->picks))
               : NULL;
}

/* NULL if the line is no answer. `line` is NULL at the end of input. */
static json_t *
interpret(Desk *desk, const json_t *question, const char *line)
{
    g_autofree char *word = text_fold(line ? line : "");
    gboolean always = json_get_string(question, "offer") && IS_ONE_OF(word, "a", "always", "总是");

    if (is_plea(question) && (!line || g_str_equal(word, "t")))
        return json_pack("{sb}", "hand_back", TRUE);
    if (line && json_object_get(question, "questions"))
        return take_pick(desk, json_object_get(question, "questions"), line);
    if (!line || (is_approval(question) && IS_ONE_OF(word, "n", "no", "否", "不")))
        return json_pack("{sb}", "allow", FALSE);
    if (json_get_bool(question, "deny_only"))
        return NULL;
    if (is_approval(question))
        return always || terminal_means_yes(line)
                   ? json_pack("{sb sb}", "allow", TRUE, "always", always)
                   : NULL;
    if (*word)
        return json_pack("{so}", "text", json_text(line));
    return json_array_size(json_object_get(question, "buttons")) == 1
               ? json_pack("{sb}", "allow", TRUE)
               : NULL;
}

static gboolean
on_line(int descriptor, GIOCondition condition, gpointer data)
{
    Desk *desk = data;
    const json_t *question = json_array_get(desk->queue, 0);
    char line[MAX_LINE_BYTES + 1] = "";
    gssize length = read(descriptor, line, MAX_LINE_BYTES);
    json_t *answer = interpret(desk, question, length > 0 ? g_strstrip(line) : NULL);

    if (!answer) {
        prompt(desk, question);
        return G_SOURCE_CONTINUE;
    }
    json_object_set(answer, "id", json_object_get(question, "id"));
    json_set_string(answer, "op", "answer");
    remote_send(desk->remote, answer);
    desk->reader = 0;
    return G_SOURCE_REMOVE;
}

static void
show_first(Desk *desk)
{
    const json_t *question = json_array_get(desk->queue, 0);
    g_autofree char *text = question ? desk_word(question) : NULL;

    if (!question)
        return;
    json_array_clear(desk->picks);
    status_rest(desk->status);
    terminal_note("%s", text);
    if (desk_is_staffed()) {
        /* What was typed before the question showed is no answer to it. */
        tcflush(STDIN_FILENO, TCIFLUSH);
        prompt(desk, question);
        desk->reader = g_unix_fd_add(STDIN_FILENO, G_IO_IN | G_IO_HUP, on_line, desk);
    } else {
        g_autofree char *how = desk_word_commands(question);

        terminal_note("%s", how);
    }
}

/* Half an answer must not be left for the shell, or for the next question. */
static void
stop_reading(Desk *desk, const char *why)
{
    if (!desk->reader)
        return;
    g_clear_handle_id(&desk->reader, g_source_remove);
    tcflush(STDIN_FILENO, TCIFLUSH);
    terminal_note("%s", why);
}

static void
on_closed(Desk *desk, const json_t *answer)
{
    json_t *question;
    gsize i;

    json_array_foreach(desk->queue, i, question) {
        if (!json_equal(json_object_get(question, "id"), json_object_get(answer, "id")))
            continue;
        json_array_remove(desk->queue, i);
        if (i == 0) {
            stop_reading(desk, json_get_string(answer, "by") ? _("(answered elsewhere)")
                                                             : _("(no longer waiting)"));
            show_first(desk);
        }
        return;
    }
}

static void
on_event(const char *kind, json_t *data, gpointer user_data)
{
    Desk *desk = user_data;

    if (desk->listener)
        desk->listener(kind, data, desk->user_data);
    if (g_str_equal(kind, "approval.open")) {
        json_array_append(desk->queue, data);
        if (json_array_size(desk->queue) == 1)
            show_first(desk);
    } else if (g_str_equal(kind, "approval.close")) {
        on_closed(desk, data);
    } else if (!desk->reader || g_str_equal(kind, "notice")) {
        status_listen(kind, data, desk->status);
    }
}

json_t *
desk_request(Desk *desk, json_t *request, GError **error)
{
    json_set_bool(request, "attend", desk_is_staffed());

    json_t *result = remote_request(desk->remote, request, on_event, desk, error);
    stop_reading(desk, "");
    json_array_clear(desk->queue);
    status_rest(desk->status);
    return result;
}
