/* hob agents */
#include "app/commands/agents.h"

#include "app/commands/command.h"
#include "app/commands/joined.h"
#include "app/terminal.h"
#include "base/clock.h"
#include "base/error.h"

#include <glib/gi18n.h>

static gboolean as_json;

static int
number(const json_t *object, const char *key)
{
    return (int)json_get_int(object, key, 0);
}

static const char *
word_state(const char *state)
{
    static const char *const words[][2] = {
        { "idle", N_("idle") },
        { "thinking", N_("thinking") },
        { "working", N_("working") },
        { "searching", N_("searching") },
        { "sleeping", N_("sleeping") },
        { "dizzy", N_("dizzy") },
        { "approval", N_("waits for your approval") },
        { "question", N_("waits for your answer") },
        { "finished", N_("finished") },
        { "error", N_("failed") },
        { "ratelimit", N_("has reached a rate limit") },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_str_equal(state, words[i][0]))
            return _(words[i][1]);
    }
    return state;
}

void
agents_print_heading(const json_t *session)
{
    g_autofree char *title = g_strjoin(" · ", json_get_text(session, "agent"),
                                       json_get_string(session, "project"), NULL);

    terminal_print("[%s] %s: %s", json_get_text(session, "pillId"), title,
                   word_state(json_get_text(session, "state")));
}

static void
print_session(const json_t *session)
{
    const json_t *steps = json_object_get(session, "steps");
    int added = 0, removed = 0;
    json_t *file;
    gsize i;

    agents_print_heading(session);
    if (steps)
        terminal_print("  │ %s",
                       json_string_value(json_array_get(steps, json_array_size(steps) - 1)));
    json_array_foreach(json_object_get(session, "files"), i, file) {
        added += number(file, "added");
        removed += number(file, "removed");
    }
    if (i > 0)
        terminal_print(_("  Edits: %d (+%d −%d)"), (int)i, added, removed);
}

static void
print_window(const char *plan, const char *name, const json_t *window)
{
    gint64 resets_at = json_get_int(window, "resetsAt", 0);
    g_autofree char *time = clock_word(resets_at);

    if (resets_at > clock_now_ms())
        terminal_print(_("%s, %s: %d%% used, until %s"), plan, name, number(window, "pct"), time);
    else if (window)
        terminal_print(_("%s, %s: 0%% used"), plan, name);
}

static void
print_plan(const char *agent, const json_t *plan)
{
    g_autofree char *name = g_strjoin(" ", agent, json_get_string(plan, "plan"), NULL);

    print_window(name, _("five hours"), json_object_get(plan, "fiveHour"));
    print_window(name, _("seven days"), json_object_get(plan, "sevenDay"));
    if (number(plan, "resetCredits") > 0)
        terminal_print(_("%s, free resets: %d"), name, number(plan, "resetCredits"));
}

static void
print_week(const json_t *week)
{
    const char *monday = json_get_text(week, "week"), *project = json_get_string(week, "project");
    const char *agent = json_get_string(week, "topAgent");
    g_autofree char *top = agent ? g_strjoin(" · ", agent, project, NULL) : g_strdup(project);
    int minutes = number(week, "minutes");

    if (top)
        terminal_print(_("Week of %s: %d h %d min, mostly %s"), monday, minutes / 60, minutes % 60,
                       top);
    else
        terminal_print(_("Week of %s: %d h %d min"), monday, minutes / 60, minutes % 60);
    terminal_print(_("  Turns: %d. Files: %d (+%d −%d). Commands: %d. Allowed: %d. Denied: %d."),
                   number(week, "sessions"), number(week, "files"), number(week, "added"),
                   number(week, "removed"), number(week, "commands"), number(week, "allowed"),
                   number(week, "denied"));
}

void
agents_print_panels(const json_t *report)
{
    const json_t *usage = json_object_get(report, "usage");

    if (usage)
        terminal_print("%s", "");
    print_plan("Claude", json_object_get(usage, "claude"));
    print_plan("Codex", json_object_get(usage, "codex"));
    if (json_object_get(report, "recap")) {
        terminal_print("%s", "");
        print_week(json_object_get(report, "recap"));
    }
}

/* A pairing that cannot be read is for “hob link status” to explain. */
static void
add_joined(json_t *report)
{
    g_autoptr(json_t) state =
        command_request(json_pack("{ss ss}", "op", "joined", "do", "status"), NULL);

    if (json_get_bool(state, "joined"))
        json_object_set(report, "computer", state);
}

static void
print_now(const json_t *report)
{
    const json_t *computer = json_object_get(report, "computer");
    json_t *session;
    gsize i;

    json_array_foreach(json_object_get(report, "sessions"), i, session)
        print_session(session);
    if (i == 0 && !computer)
        terminal_note("%s", _("Hob follows coding agents while it runs. Start it with “hob run”."));
    else if (i == 1 && !computer)
        terminal_note("%s", _("No coding agent is at work. “hob hook install” connects them."));
    agents_print_panels(report);
    if (computer) {
        terminal_print("%s", "");
        joined_print_link(computer);
        joined_print_sessions(computer);
    }
}

static void
print_weeks(const json_t *weeks)
{
    json_t *week;
    gsize i;

    json_array_foreach(weeks, i, week)
        print_week(week);
    if (i == 0)
        terminal_note("%s", _("No coding agent has worked in the last 12 weeks."));
}

static int
agents(char **operands, GError **error)
{
    const char *verb = operands[0] ?: "list";
    gboolean dismisses = g_str_equal(verb, "dismiss"), recaps = g_str_equal(verb, "recap");
    const char *pill = operands[0] ? operands[1] : NULL;

    if (dismisses ? !pill : pill || !(recaps || g_str_equal(verb, "list")))
        return error_set(error, HOB_ERROR_INVALID, "%s",
                         _("Use “hob agents”, “hob agents recap” or “hob agents dismiss ID”."));

    json_t *request = json_pack("{ss}", "op", "agents");
    json_set_string(request, "dismiss", pill);

    g_autoptr(json_t) report = command_request(request, error);
    if (!report || dismisses)
        return report ? EXIT_DONE : EXIT_FAILED;
    if (recaps && json_get_string(report, "problem"))
        return error_set(error, HOB_ERROR_FAILED, "%s", json_get_string(report, "problem"));
    if (!recaps)
        add_joined(report);
    if (as_json)
        terminal_print_json(recaps ? json_object_get(report, "weeks") : report);
    else if (recaps)
        print_weeks(json_object_get(report, "weeks"));
    else
        print_now(report);
    return EXIT_DONE;
}

const Command agents_command = {
    .name = "agents",
    .operands = N_("[recap | dismiss ID]"),
    .summary = N_("Show the coding agents' sessions, your plans' usage and last week's recap"),
    .details = N_("“recap” shows the last 12 weeks. “dismiss” takes a session off the list until "
                  "its next event.\n"),
    .options =
        (const GOptionEntry[]){
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = 2,
    .removal = "dismiss",
    .run = agents,
};
