/* A joined computer, in a terminal. Its words stand behind a bar where they could pass for Hob's.
 */
#include "app/commands/agents.h"
#include "app/commands/joined.h"
#include "app/terminal.h"
#include "base/clock.h"
#include "base/text.h"

#include <glib/gi18n.h>

static int
number(const json_t *object, const char *key)
{
    return (int)json_get_int(object, key, 0);
}

void
joined_print_link(const json_t *state)
{
    const json_t *loss = json_object_get(state, "loss");
    const char *name = json_get_text(state, "name");
    g_autofree char *since = clock_word(json_get_int(loss, "at", 0));

    if (g_str_equal(json_get_text(state, "route"), "relay"))
        terminal_print(_("Connected to “%s”, through the relay."), name);
    else if (json_get_bool(state, "connected"))
        terminal_print(_("Connected to “%s”, at port %d of %s."), name, number(state, "port"),
                       json_get_text(state, "host"));
    else if (g_str_equal(json_get_text(loss, "why"), "unreachable"))
        terminal_print(_("Not connected to “%s”. %s"), name, json_get_text(loss, "text"));
    else
        terminal_print(_("Not connected to “%s” since %s. %s"), name, since,
                       json_get_text(loss, "text"));
    if (json_get_bool(state, "searching"))
        terminal_print("%s", _("Hob is looking for it on the network."));
}

static void
print_quoted(const char *text)
{
    g_autofree char *line = text_one_line(text ?: "", G_MAXSIZE);

    if (*line)
        terminal_print("  │ %s", line);
}

static void
print_files(const json_t *session)
{
    json_t *file;
    gsize i;

    json_array_foreach(json_object_get(session, "files"), i, file)
        terminal_print("  %3" G_GINT64_FORMAT "  %s  +%d −%d", json_get_int(file, "id", 0),
                       json_get_text(file, "name"), number(file, "added"), number(file, "removed"));
}

static const char *
last_step(const json_t *session)
{
    const json_t *steps = json_object_get(session, "steps");

    return json_string_value(json_array_get(steps, json_array_size(steps) - 1));
}

/* Without `details`, the status may only repeat the state. */
static const char *
last_words(const json_t *session)
{
    const char *status = json_get_text(session, "statusText");
    gboolean repeats = g_ascii_strcasecmp(status, json_get_text(session, "state")) == 0;

    return json_get_string(session, "finalLine") ?: last_step(session) ?: repeats ? NULL : status;
}

void
joined_print_session(const json_t *session)
{
    json_t *step;
    gsize i;

    agents_print_heading(session);
    json_array_foreach(json_object_get(session, "steps"), i, step)
        print_quoted(json_string_value(step));
    if (g_strcmp0(last_words(session), last_step(session)) != 0)
        print_quoted(last_words(session));
    print_files(session);
}

void
joined_print_sessions(const json_t *state)
{
    json_t *session;
    gsize i;

    json_array_foreach(json_object_get(state, "sessions"), i, session) {
        if (i == 0)
            terminal_print("%s", json_get_bool(state, "connected") ? "" : _("\nAs last sent:"));
        agents_print_heading(session);
        print_quoted(last_words(session));
        if (json_object_get(session, "files"))
            terminal_print(_("  Edits: %d. See them with: hob link show %s"),
                           (int)json_array_size(json_object_get(session, "files")),
                           json_get_text(session, "pillId"));
    }
}

static const char *
agent_of(const json_t *state, const char *pill)
{
    json_t *session;
    gsize i;

    json_array_foreach(json_object_get(state, "sessions"), i, session) {
        if (g_str_equal(pill, json_get_text(session, "pillId")))
            return json_get_text(session, "agent");
    }
    return pill;
}

/* Line by line, since two commands on one would read as a command and its arguments. */
static void
print_approval(const json_t *approval)
{
    g_autofree char *deed =
        g_strjoin(": ", json_get_text(approval, "tool"), json_get_text(approval, "command"), NULL);
    g_auto(GStrv) lines = g_strsplit(deed, "\n", -1);

    for (char **line = lines; *line; line++)
        print_quoted(*line);
    if (json_get_bool(approval, "truncated"))
        terminal_print("  %s", _("The command is longer than shown. Allow it on that computer."));
}

static void
print_requests(const json_t *state)
{
    json_t *request, *question;
    gsize i, j;

    json_array_foreach(json_object_get(state, "requests"), i, request) {
        terminal_print(_("\nWaiting for you, from %s:"),
                       agent_of(state, json_get_text(request, "pillId")));
        if (json_get_string(request, "command"))
            print_approval(request);
        json_array_foreach(json_object_get(request, "questions"), j, question)
            print_quoted(json_get_text(question, "question"));
    }
    if (i > 0)
        terminal_note("%s", _("While Hob runs, answer with: hob approvals --watch"));
}

static void
print_services(const json_t *cards)
{
    json_t *card, *item;
    gsize i, j;

    json_array_foreach(cards, i, card) {
        terminal_print("%s%s: %s  %s", i ? "" : "\n", json_get_text(card, "title"),
                       json_get_text(card, "headline"), json_get_text(card, "reason"));
        json_array_foreach(json_object_get(card, "items"), j, item)
            terminal_print("  │ %s  %s", json_get_text(item, "label"),
                           json_get_text(item, "detail"));
    }
}

static void
print_models(const json_t *models)
{
    g_autoptr(GString) ids = g_string_new(NULL);

    for (gsize i = 0; i < json_array_size(models); i++)
        text_list_add(ids, json_get_text(json_array_get(models, i), "id"));
    if (ids->len)
        terminal_print(_("\nModels for “hob link chat”: %s"), ids->str);
}

void
joined_print_status(const json_t *state)
{
    joined_print_link(state);
    joined_print_sessions(state);
    print_requests(state);
    print_services(json_object_get(state, "services"));
    agents_print_panels(state);
    print_models(json_object_get(state, "models"));
    if (!json_get_bool(state, "connected"))
        terminal_note("%s", _("“hob link check” looks for the cause."));
}

void
joined_print_diff(const json_t *diff)
{
    json_t *line;
    gsize i;

    terminal_print("%s  +%d −%d", json_get_text(diff, "name"), number(diff, "added"),
                   number(diff, "removed"));
    json_array_foreach(json_object_get(diff, "lines"), i, line) {
        const char *kind = json_string_value(json_array_get(line, 0));
        const char *text = json_string_value(json_array_get(line, 1));

        terminal_print("%s%s", *kind == '@' && *text == '@' ? "" : kind, text);
    }
    if (json_get_bool(diff, "tooLarge"))
        terminal_note("%s", _("The change is too large to show line by line."));
    else if (json_get_bool(diff, "truncated"))
        terminal_note("%s", _("The change is longer than shown."));
}
