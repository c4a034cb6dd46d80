/* Hob's entries in an agent's settings, and what the agents say of their plans. */
#include "link/hook/codex-form.h"
#include "link/hook/entries.h"
#include "link/hook/toml.h"
#include "link/plans/plan.h"
#include "table.h"

#define PROGRAM "/opt/Zoë's things/hob-hook"
#define STATE "/a b/$HOME/state"
#define THEIRS "{'type': 'command', 'command': 'lint'}"
#define OURS "{'type': 'command', 'command': '/old/hob-hook claude'}"

typedef struct {
    const char *path, *text, *expected;
} Case;

static Jsonc *
open_text(const char *text)
{
    g_autofree char *quoted = requote(text);
    Jsonc *document = jsonc_parse(quoted, NULL);

    g_assert_nonnull(document);
    return document;
}

static void
assert_text(const Jsonc *document, const char *expected)
{
    g_autofree char *quoted = requote(expected);

    g_assert_cmpstr(jsonc_text(document), ==, quoted);
}

static void
install(Jsonc *document)
{
    g_assert_true(entries_add(document, agent_kind_find("claude", NULL), PROGRAM, STATE, NULL));
}

static const Case round_trips[] = {
    { "/hooks/round-trip/empty", "{}\n" },
    { "/hooks/round-trip/one-line", "{'model':'opus','n':[1.10,1e3,123456789012345678901234]}" },
    { "/hooks/round-trip/escapes", "{\n  'a': '\\u00e9\\/\\u0000 // \\' }',\n  'b': null\n}\n" },
    { "/hooks/round-trip/tabs-and-crlf", "{\r\n\t'a': {\r\n\t\t'b': true\r\n\t}\r\n}\r\n" },
    { "/hooks/round-trip/comments", "// Mine\n{\n  /* } */ 'a': 1 // it's one\n  // 'b': 2\n}" },
    { "/hooks/round-trip/only-a-comment", "{\n  // Nothing yet\n}\n" },
    { "/hooks/round-trip/their-hooks",
      "{\n  'hooks': {\n    'Stop': [{'hooks': [" THEIRS "]}],\n    'Odd': 1\n  },\n  'z': 0\n}" },
    { "/hooks/round-trip/comment-among-hooks", "{\n  'hooks': {\n    // Later\n  }\n}" },
    { "/hooks/round-trip/status-line",
      "{'statusLine': {'type': 'command', 'command': 'jq .a | cat # (x', 'padding': 0}}" },
    { "/hooks/round-trip/odd-status-line", "{'statusLine': null}" },
};

static void
test_round_trip(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(Jsonc) document = open_text(c->text);
    Entry entry;

    install(document);
    g_assert_true(entries_find(jsonc_root(document), "PermissionRequest", NULL, &entry));

    g_autofree char *program = entries_program(json_get_string(entry.handler, "command"));
    g_autofree char *once = g_strdup(jsonc_text(document));
    g_assert_cmpstr(program, ==, PROGRAM);
    install(document);
    g_assert_cmpstr(jsonc_text(document), ==, once);
    entries_remove(document);
    assert_text(document, c->text);
}

/* Files in which the person or the agent has moved things since. */
static const Case removals[] = {
    { "/hooks/remove/first-member", "{\n 'hooks': {'Stop': [{'hooks': [" OURS "]}]},\n 'a': 1\n}",
      "{\n 'a': 1\n}" },
    { "/hooks/remove/shared-group", "{'hooks': {'Stop': [{'hooks': [" THEIRS ", " OURS "]}]}}",
      "{'hooks': {'Stop': [{'hooks': [" THEIRS "]}]}}" },
    { "/hooks/remove/after-a-comment", "{'a': 1, // why\n'hooks': {'X': [{'hooks': [" OURS "]}]}}",
      "{'a': 1 // why\n}" },
    { "/hooks/remove/namesake", "{'hooks': {'Stop': [{'hooks': [{'command': 'echo hob-hook'}]}]}}",
      "{'hooks': {'Stop': [{'hooks': [{'command': 'echo hob-hook'}]}]}}" },
    { "/hooks/remove/own-chain", "{'statusLine': {'command': 'hob-hook statusline --pass | a b'}}",
      "{'statusLine': {'command': 'a b'}}" },
};

static void
test_removal(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(Jsonc) document = open_text(c->text);

    entries_remove(document);
    assert_text(document, c->expected);
}

static void
test_layout(void)
{
    g_autoptr(Jsonc) document = open_text("{\r\n\t'a': 1 // one\r\n}");

    jsonc_append(document, jsonc_root(document), "b", parse("[2]"));
    assert_text(document, "{\r\n\t'a': 1, // one\r\n\t'b': [\r\n\t\t2\r\n\t]\r\n}");
}

static void
test_moved_program(void)
{
    g_autoptr(Jsonc) document =
        open_text("{'hooks': {'Stop': [{'hooks': [" OURS "]}, {'hooks': [" THEIRS "]}]}}");
    Entry entry;

    install(document);
    assert_lacks(jsonc_text(document), "/old/");
    g_assert_true(entries_find(jsonc_root(document), "Stop", NULL, &entry));
    g_assert_cmpuint(entry.group, ==, 0);
    g_assert_cmpuint(json_array_size(entry.groups), ==, 2);
}

static const Case refusals[] = {
    { "/hooks/refuse/trailing-comma", "{\n'a': 1,\n}", "Line 3" },
    { "/hooks/refuse/duplicate", "{'hooks': {}, 'hooks': {}}", "duplicate" },
    { "/hooks/refuse/open-comment", "{} /* ", "Line 1" },
    { "/hooks/refuse/list", "[]", "list" },
    { "/hooks/refuse/hooks", "{'hooks': []}", "“hooks”" },
    { "/hooks/refuse/event", "{'hooks': {'Stop': {}}}", "“Stop”" },
};

static void
test_refusal(gconstpointer data)
{
    const Case *c = data;
    g_autofree char *text = requote(c->text);
    g_autoptr(GError) error = NULL;
    g_autoptr(Jsonc) document = jsonc_parse(text, &error);

    if (document) {
        g_assert_false(entries_add(document, agent_kinds, PROGRAM, STATE, &error));
        assert_text(document, c->text);
    }
    assert_holds(error->message, c->expected);
}

#define CLAUDE(window) "{'rate_limits': {'five_hour': " window "}}"
#define WINDOW(minutes) "{'usedPercent': 7, 'resetsAt': 2000, 'windowDurationMins': " #minutes "}"
#define SEVEN "{'pct': 7, 'resetsAt': 2000000}"

static const Case plans[] = {
    { "/plans/claude/rounds", CLAUDE("{'used_percentage': 41.5, 'resets_at': 2000}"),
      "{'fiveHour': {'pct': 42, 'resetsAt': 2000000}}" },
    { "/plans/claude/caps", CLAUDE("{'used_percentage': 200, 'resets_at': 1}"),
      "{'fiveHour': {'pct': 100, 'resetsAt': 1000}}" },
    { "/plans/claude/absurd", CLAUDE("{'used_percentage': 201, 'resets_at': 2000}") },
    { "/plans/claude/negative", CLAUDE("{'used_percentage': -1, 'resets_at': 2000}") },
    { "/plans/claude/text", CLAUDE("{'used_percentage': '5', 'resets_at': 2000}") },
    { "/plans/claude/too-far", CLAUDE("{'used_percentage': 5, 'resets_at': 34561001}") },
    { "/plans/claude/no-reset", CLAUDE("{'used_percentage': 5}") },
    { "/plans/claude/no-plan", "{'cost': {}}" },
    { "/plans/codex/both",
      "{'rateLimits': {'primary': " WINDOW(1440) ", 'secondary': " WINDOW(10080) "}}",
      "{'fiveHour': " SEVEN ", 'sevenDay': " SEVEN "}" },
    { "/plans/codex/only-a-week",
      "{'accountId': 'x', 'rateLimitResetCredits': {'availableCount': 500}, 'rateLimits': {"
      "'planType': 'self_serve_business_prolite', 'secondary': null, 'primary': " WINDOW(1441) "}}",
      "{'sevenDay': " SEVEN ", 'plan': 'self serve business', 'resetCredits': 99}" },
    { "/plans/codex/no-window", "{'rateLimits': {'planType': 'plus', 'primary': null}}" },
};

static void
test_plan(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(json_t) input = parse(c->text);
    g_autoptr(json_t) plan =
        (strstr(c->path, "codex") ? plan_of_codex : plan_of_claude)(input, 1000000);

    assert_json(plan ?: json_null(), c->expected ?: "null");
}

#define OFF "{'features': {'hooks': false}}"

static const Case tomls[] = {
    { "/toml/table", "# Mine\r\n[ features ] # [a]\r\n\thooks=false", OFF },
    { "/toml/dotted", "features . hooks = false", OFF },
    { "/toml/quoted", "[\"f\\u0065atures\"]\n'hooks' = false", OFF },
    { "/toml/inline", "features = {\n hooks = false, # Why\n}", OFF },
    { "/toml/dots-in-a-name", "a.'b.c\\'.d = true", "{'a': {'b.c\\\\': {'d': true}}}" },
    { "/toml/long-strings", "a = \"\"\"\n[b]\\\"\"\"\"\"\"\nc = '''\nd = 1\\'''\ne = ''",
      "{'a': null, 'c': null, 'e': null}" },
    { "/toml/lists", "a = [\n['b'], # ]\n{c = ']'},\n]\n[[d]]\ne = 2027-01-01 07:30:00+01:00",
      "{'a': null, 'd': {'e': null}}" },
    { "/toml/refuse/open-string", "a = 1\nb = \"c\nd = \"e\"", "line 2" },
    { "/toml/refuse/open-list", "\n\na = [1,", "line 3" },
    { "/toml/refuse/open-header", "[a\nb = 1", "line 1" },
    { "/toml/refuse/old-mac", "# Mine\ra = 1", "line 1" },
    { "/toml/refuse/curly-quotes", "a = “b”", "line 1" },
};

static void
test_toml(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) table = toml_read(c->text, &error);

    if (strstr(c->path, "refuse"))
        assert_holds(error->message, c->expected);
    else
        assert_json(table, c->expected);
}

static void
test_toml_levels(void)
{
    static const char *const ways[][3] = { { "a.", "a=1", "" },
                                           { "a={", "a=1", "}" },
                                           { "[", "", "]" } };

    for (gsize way = 0; way < G_N_ELEMENTS(ways); way++) {
        for (guint levels = 64; levels <= 65; levels++) {
            g_autofree char *in = repeat(ways[way][0], levels - 1);
            g_autofree char *out = repeat(ways[way][2], levels - 1);
            g_autofree char *text =
                g_strconcat(*in == '[' ? "a=" : "", in, ways[way][1], out, NULL);
            g_autoptr(json_t) table = toml_read(text, NULL);

            g_assert_cmpint(table != NULL, ==, levels == 64);
        }
    }
}

#define AT_STOP(groups) "{'hooks': {'Stop': " groups "}}"
#define HOOK(members) AT_STOP("[{}, {'hooks': [" OURS ", {" members "}]}]")
#define COMMAND(members) HOOK("'type': 'command', 'command': 'a', " members)

/* The place of the slip, or NULL if Codex reads the file. */
static const Case forms[] = {
    { "/codex/whole-timeout", COMMAND("'timeout': 0, 'async': false, 'mine': 1"), NULL },
    { "/codex/no-timeout", COMMAND("'timeout': null"), NULL },
    { "/codex/real-timeout", COMMAND("'timeout': 30.0"), "“hooks.Stop[1].hooks[1].timeout”" },
    { "/codex/negative-timeout", COMMAND("'timeout': -1"), ".timeout”" },
    { "/codex/null-switch", COMMAND("'async': null"), ".async”" },
    { "/codex/unknown-type", HOOK("'type': 'http'"), ".type”" },
    { "/codex/no-type", HOOK("'command': 'a'"), ".type”" },
    { "/codex/skipped-type", HOOK("'type': 'agent', 'timeout': 1.5"), NULL },
    { "/codex/tool", HOOK("'type': 'mcp_tool', 'server': 's', 'tool': 't'"), NULL },
    { "/codex/no-server", HOOK("'type': 'mcp_tool'"), ".server”" },
    { "/codex/matcher", AT_STOP("[{'matcher': 1}]"), "“hooks.Stop[0].matcher”" },
    { "/codex/no-group", AT_STOP("['a']"), "“hooks.Stop[0]”" },
    { "/codex/no-list", AT_STOP("{}"), "“hooks.Stop”" },
    { "/codex/other-event", "{'hooks': {'Notification': [{'hooks': [{'type': 'http'}]}]}}", NULL },
    { "/codex/description", "{'description': 'Mine'}", NULL },
    { "/codex/schema", "{'$schema': 'a'}", "“$schema”" },
};

static void
test_form(gconstpointer data)
{
    const Case *c = data;
    g_autofree char *file = requote(c->text);
    g_autoptr(GError) error = NULL;

    g_assert_cmpint(codex_form_check(file, &error), ==, !c->expected);
    if (c->expected)
        assert_holds(error->message, c->expected);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(round_trips, test_round_trip);
    ADD_ROWS(removals, test_removal);
    ADD_ROWS(refusals, test_refusal);
    ADD_ROWS(plans, test_plan);
    g_test_add_func("/hooks/layout", test_layout);
    g_test_add_func("/hooks/moved-program", test_moved_program);
    ADD_ROWS(forms, test_form);
    ADD_ROWS(tomls, test_toml);
    g_test_add_func("/toml/levels", test_toml_levels);
    return g_test_run();
}
