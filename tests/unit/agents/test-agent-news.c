#include "link/agent-request.h"
#include "link/agents/diff.h"
#include "link/agents/news.h"
#include "link/agents/permit.h"
#include "table.h"

typedef struct {
    const char *path, *event, *expected, *state;
} Case;

/* `name` is NULL if the members have it. */
static News *
read_as(const char *name, const char *members)
{
    g_autofree char *text = g_strdup_printf("{%s}", members);
    g_autoptr(json_t) event = parse(text);
    g_autoptr(Scrubber) scrubber = scrubber_new();

    json_set_string(event, "hook_event_name", name);
    scrubber_learn(scrubber, "correct-horse-battery");
    return news_read(agent_find("claude"), event, scrubber);
}

#define EVENT(name) "'hook_event_name': '" name "'"
#define TOOL(name, input) "'tool_name': '" name "', 'tool_input': " input
#define CALL(name, input) EVENT("PreToolUse") ", " TOOL(name, input)
#define STOP(reply) EVENT("Stop") ", 'last_assistant_message': '" reply "'"

static const Case steps[] = {
    { "/step/prompt", EVENT("BeforeAgent") ", 'prompt': '<cmd a=1>Fix</cmd>\\n if a < b > c'",
      "Fix if a < b > c", "thinking" },
    { "/step/command", CALL("Bash", "{'command': 'npm\\n test'}"), "Runs · npm test", "working" },
    { "/step/secret-at-the-cut",
      CALL("Bash", "{'command': 'mysql --user=root --password=correct-horse-battery'}"),
      "Runs · mysql --user=root --password=[secret]", "working" },
    { "/step/windows-path", CALL("Read", "{'file_path': 'C:\\\\me\\\\猫.c'}"), "Reads · 猫.c",
      "working" },
    { "/step/asks", CALL("ask_user", "{'questions': [{'question': 'Why?'}]}"), "Asks · Why?",
      "working" },
    { "/step/no-target", CALL("Grep", "{'path': '.'}"), "Searches", "working" },
    { "/step/unknown-tool", CALL("mcp__db__find", "{'query': 'q'}"), "mcp__db__find · q",
      "working" },
    { "/step/patch", CALL("apply_patch", "{'command': '*** Add File: a/b.c\\n+private'}"),
      "Edits · b.c", "working" },
    { "/step/wrong-types", EVENT("PreToolUse") ", 'tool_name': 1, 'tool_input': [], 'cwd': {}",
      NULL, "working" },
    { "/step/failure", EVENT("PostToolUseFailure"), "⚠ failed", "working" },
    { "/step/interrupted", EVENT("PostToolUseFailure") ", 'is_interrupt': true", "⚠ failed",
      "idle" },
    { "/step/gemini-failure", EVENT("AfterTool") ", 'tool_response': {'error': {}}", "⚠ failed",
      "working" },
    { "/step/codex-failure", EVENT("PostToolUse") ", 'tool_response': 'Exit code: 1'", "⚠ failed",
      "working" },
    { "/step/final", STOP("\\n## **Done**\\n- `__init__` works\\n1. too\\n\\nMore"),
      "Done __init__ works too", "finished" },
    { "/step/final-table", STOP("Sums:\\r\\n| a |"), "Sums:", "finished" },
    { "/step/final-rule", STOP("---\\nOne\\n***\\nTwo"), "One", "finished" },
    { "/step/final-gemini", EVENT("AfterAgent") ", 'prompt_response': '好了'", "好了", "finished" },
    { "/step/final-null", EVENT("Stop") ", 'last_assistant_message': null", NULL, "finished" },
    { "/step/error", EVENT("StopFailure") ", 'error': 'overloaded'", NULL, "error" },
    { "/step/limit", EVENT("StopFailure") ", 'error': 'rate_limit'", NULL, "ratelimit" },
    { "/step/limit-note", EVENT("Notification") ", 'message': 'Rate limit hit'", NULL,
      "ratelimit" },
    { "/step/question", EVENT("Notification") ", 'message': 'Go on?'", "Go on?", "question" },
    { "/step/gemini-waits", EVENT("Notification") ", 'notification_type': 'ToolPermission'", NULL,
      "approval" },
    { "/step/subagent", EVENT("SubagentStart"), "+ subagent" },
    { "/step/unknown", EVENT("PreCompact") },
};

static void
test_step(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(News) news = read_as(NULL, c->event);

    g_assert_cmpstr(news->step, ==, c->expected);
    g_assert_cmpstr(news->state, ==, c->state);
}

#define OPTIONS "'options': [{'label': 'a'}, {'label': 'b'}]"
#define ASK(questions) TOOL("AskUserQuestion", "{'questions': [" questions "]}")

static const Case commands[] = {
    { "/command/plain",
      TOOL("Bash",
           "{'command': 'ls', 'description': 'x', 'timeout': 5, 'run_in_background': false}"),
      "ls" },
    { "/command/sandbox", TOOL("Bash", "{'command': 'ls', 'dangerouslyDisableSandbox': true}"),
      "ls\ndangerouslyDisableSandbox: true" },
    { "/command/network", TOOL("Bash", "{'command': 'ls', 'description': 'network-access a.test'}"),
      "ls\ndescription: \"network-access a.test\"" },
    { "/command/argv", TOOL("shell", "{'command': ['rm', 'a b']}"), "command: [\"rm\",\"a b\"]" },
    { "/command/unseen", TOOL("Bash", "{'command': 'rm x\\rls\\u202e'}"),
      "rm x‹U+000D›ls‹U+202E›" },
    { "/command/write", TOOL("Write", "{'content': 'a\\nb\\n', 'file_path': '/x'}"), "/x\na\nb" },
    { "/command/path-of-two-lines", TOOL("Write", "{'file_path': '/x\\n/../y', 'content': 'a'}"),
      "file_path: \"/x\\n/../y\"\ncontent: \"a\"" },
    { "/command/edit",
      TOOL("Edit",
           "{'file_path': '/x', 'old_string': 'a\\nb', 'new_string': 'c', 'replace_all': true}"),
      "/x\n- a\n- b\n+ c\nreplace_all: true" },
    { "/command/edits", TOOL("MultiEdit", "{'file_path': '/x', 'edits': [{'new_string': 'c'}]}"),
      "/x\nedits: [{\"new_string\":\"c\"}]" },
    { "/command/unknown", TOOL("mcp__db__drop", "{'description': 'd', 'dry': false}"),
      "{\"description\":\"d\",\"dry\":false}" },
    { "/command/secret-name", TOOL("mcp__a__b", "{'correct-horse-battery': 1}"),
      "{\"[secret]\":1}" },
    { "/command/no-input", TOOL("ExitPlanMode", "{}"), "ExitPlanMode" },
    { "/command/no-tool", "'tool_input': {'command': 'ls'}" },
    { "/command/no-questions", ASK("") },
    { "/command/same-questions",
      ASK("{'question': 'q', " OPTIONS "}, {'question': 'q', " OPTIONS "}") },
    { "/command/blank-question", ASK("{'question': ' ', " OPTIONS "}") },
    { "/command/one-option", ASK("{'question': 'q', 'options': [{'label': 'a'}]}") },
    { "/command/same-options",
      ASK("{'question': 'q', 'options': [{'label': 'a'}, {'label': 'a'}]}") },
    { "/command/secret-question", ASK("{'question': 'correct-horse-battery?', " OPTIONS "}") },
};

static void
test_command(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(News) news = read_as("PermissionRequest", c->event);

    g_assert_cmpstr(news->command, ==, c->expected);
}

static void
test_only_a_person_allows(void)
{
    static const char *const hows[] = { "timeout", "unattended", "withdrawn", "handed_back",
                                        "heard",   "button",     "picked" };
    g_autoptr(json_t) allowed = parse("{'how': 'allowed'}"), input = parse("{'questions': []}");

    for (gsize i = 0; i < G_N_ELEMENTS(hows); i++) {
        g_autoptr(json_t) answer = json_pack("{ss}", "how", hows[i]);

        g_assert_null(permit_output(answer, NULL));
    }
    g_assert_null(permit_output(NULL, NULL));
    g_assert_null(permit_output(allowed, input));
}

#define EDIT(old, new)                                                                             \
    TOOL("Edit", "{'file_path': '/p/f', 'old_string': '" old "', 'new_string': '" new "'}")

/* Each file is its name, its counts, and its lines with bars between. */
static const Case diffs[] = {
    { "/diff/replace", EDIT("a\\nb\\nc", "a\\nB\\nc"), "f +1 -1|@@@ 1| a|-b|+B| c;" },
    { "/diff/crlf", EDIT("a\\r\\nb\\r\\n", "a\\nb\\n"), "" },
    { "/diff/blank-line", EDIT("a\\nb", "a\\n\\nb"), "f +1 -0|@@@ 1| a|+| b;" },
    { "/diff/touching", EDIT("x\\n1\\n2\\n3\\n4\\n5\\n6\\ny", "1\\n2\\n3\\n4\\n5\\n6"),
      "f +0 -2|@@@ 1|-x| 1| 2| 3| 4| 5| 6|-y;" },
    { "/diff/apart", EDIT("x\\n1\\n2\\n3\\n4\\n5\\n6\\n7\\ny", "1\\n2\\n3\\n4\\n5\\n6\\n7"),
      "f +0 -2|@@@ 1|-x| 1| 2| 3|@@@ 5| 5| 6| 7|-y;" },
    { "/diff/secret", EDIT("", "key=correct-horse-battery"), "f +1 -0|@@@ 1|+key=[secret];" },
    { "/diff/several",
      TOOL("MultiEdit", "{'file_path': 'f', 'edits': [{'old_string': 'a', 'new_string': 'b'}, 7,"
                        "{'old_string': 'c', 'new_string': ''}]}"),
      "f +1 -2|@@@ 1|-a|+b|@@@ 1|-c;" },
    { "/diff/write", TOOL("write_file", "{'file_path': 'f', 'content': '猫\\n'}"),
      "f new +1 -0|@@@ 1|+猫;" },
    { "/diff/failed", EDIT("a", "b") ", 'tool_response': {'error': 'no match'}", "" },
    { "/diff/patch",
      TOOL("apply_patch",
           "{'command': '*** Begin Patch\\n*** Add File: d/a\\n+one\\n*** Update File: b\\n"
           "*** Move to: c\\n@@ def f():\\n x\\n\\n-y\\n+z\\n@@\\n+end\\n*** End of File\\n"
           "*** Delete File: e\\n*** End Patch\\n'}"),
      "a new +1 -0|@@@ 1|+one;c +2 -1|@@@ 1| x| |-y|+z|@@@ 4|+end;e +0 -0;" },
    { "/diff/no-patch", TOOL("apply_patch", "{'command': '+a\\n@@\\n*** Move to: x'}"), "" },
};

static void
test_diff(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(News) news = read_as("PostToolUse", c->event);
    g_autoptr(GString) told = g_string_new(NULL);

    for (guint i = 0; news->diffs && i < news->diffs->len; i++) {
        g_autoptr(json_t) file = diff_unfold(news->diffs->pdata[i]);
        json_t *line;
        gsize j;

        g_string_append_printf(told, "%s%s +%d -%d", json_get_text(file, "name"),
                               json_get_bool(file, "isNew") ? " new" : "",
                               (int)json_get_int(file, "added", -1),
                               (int)json_get_int(file, "removed", -1));
        json_array_foreach(json_object_get(file, "lines"), j, line)
            g_string_append_printf(told, "|%s%s", json_string_value(json_array_get(line, 0)),
                                   json_string_value(json_array_get(line, 1)));
        g_string_append_c(told, ';');
    }
    g_assert_cmpstr(told->str, ==, c->expected);
}

static const struct Size {
    const char *path, *old_line, *new_line;
    guint old_count, new_count;
    gboolean fits;
} sizes[] = {
    { "/size/cells", "a\n", "b\n", 1000, 1000, TRUE },
    { "/size/too-many-cells", "a\n", "b\n", 1000, 1001 },
    { "/size/lines", "a\n", "b\n", 1, 3999, TRUE },
    { "/size/too-many-lines", "a\n", "b\n", 1, 4000 },
    { "/size/bytes", "a", "b", 102400, 102400, TRUE },
    { "/size/too-many-bytes", "a", "b", 102400, 102401 },
};

static void
test_size(gconstpointer data)
{
    const struct Size *c = data;
    g_autofree char *old = repeat(c->old_line, c->old_count);
    g_autofree char *new = repeat(c->new_line, c->new_count);
    g_autoptr(Diff) diff = diff_new("f");

    diff_compare(diff, old, new);

    g_autoptr(json_t) file = diff_unfold(diff);
    g_assert_cmpint(json_get_bool(file, "tooLarge"), ==, !c->fits);
    g_assert_cmpint(json_array_size(json_object_get(file, "lines")) > 0, ==, c->fits);
    g_assert_cmpint(diff->added, ==, c->new_line[1] ? (int)c->new_count : 1);
    g_assert_cmpint(diff->removed, ==, c->old_line[1] ? (int)c->old_count : 1);
}

static void
test_a_question_hides_nothing(void)
{
    g_autoptr(json_t) agent = parse("{'name': 'Codex'}");
    g_autoptr(json_t) questions = parse("[{'question': 'Keep\\u202e it?'}, {'question': 'Why?'}]");
    g_autoptr(json_t) request = agent_request_new(agent, questions);

    g_assert_cmpstr(json_get_text(request, "kind"), ==, "question");
    g_assert_cmpstr(json_get_text(request, "text"), ==, "Codex asks: Keep‹U+202E› it? Why?");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(steps, test_step);
    ADD_ROWS(commands, test_command);
    ADD_ROWS(diffs, test_diff);
    ADD_ROWS(sizes, test_size);
    g_test_add_func("/output/only-a-person-allows", test_only_a_person_allows);
    g_test_add_func("/request/a-question-hides-nothing", test_a_question_hides_nothing);
    return g_test_run();
}
