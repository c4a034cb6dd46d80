/* What the desk makes of coding agents: their requests in a terminal, and the ball's chip. */
#include "app/face/crew.h"
#include "app/face/overlay.h"
#include "app/pleas.h"
#include "base/reveal.h"
#include "table.h"

#define OPTIONS "'options':[{'label':'Red wine'},{'label':'Tea, iced'},{'label':'水'}]"
#define ONE "{" OPTIONS "}"
#define MANY "{'multiSelect':true," OPTIONS "}"

typedef struct {
    const char *path, *given, *typed, *expected;
} Row;

static const Row revealings[] = {
    { "/reveal/plain", "ls -l\t“é” 你好 🙂\n",
      .expected = "ls -l\t“é” 你好 🙂\n" },
    { "/reveal/controls", "a\r\x1b[2J\x7f", .expected = "a‹U+000D›‹U+001B›[2J‹U+007F›" },
    { "/reveal/formats", "a\u200b\U000e0041\u00ad", .expected = "a‹U+200B›‹U+E0041›‹U+00AD›" },
    { "/reveal/spaces", "a\u00a0\u3000\u2028", .expected = "a‹U+00A0›‹U+3000›‹U+2028›" },
    { "/reveal/blank-letters", "\u3164\u2800\ufe0f", .expected = "‹U+3164›‹U+2800›‹U+FE0F›" },
    { "/reveal/broken", "a\xff", .expected = "a\ufffd" },
};

static void
test_reveal(gconstpointer data)
{
    const Row *row = data;
    g_autofree char *once = reveal(row->given), *twice = reveal(once);

    g_assert_cmpstr(once, ==, row->expected);
    g_assert_cmpstr(twice, ==, once);
}

static const Row picks[] = {
    { "/pick/number", ONE, "2", "['Tea, iced']" },
    { "/pick/label", ONE, " red WINE ", "['Red wine']" },
    { "/pick/only-one", ONE, "1,2", "null" },
    { "/pick/too-high", ONE, "4", "null" },
    { "/pick/zero", MANY, "0", "null" },
    { "/pick/nothing", MANY, " ", "null" },
    { "/pick/label-with-comma", MANY, "Tea, iced", "['Tea, iced']" },
    { "/pick/commas", MANY, "red wine， 水,1", "['Red wine','水']" },
    { "/pick/spaces", MANY, "3  1", "['水','Red wine']" },
    { "/pick/one-unknown", MANY, "1,beer", "null" },
};

static void
test_pick(gconstpointer data)
{
    const Row *row = data;
    g_autoptr(json_t) question = parse(row->given);
    g_autoptr(json_t) labels = plea_pick(question, row->typed);

    assert_json(labels ?: json_null(), row->expected);
}

static void
test_no_line_of_a_command_escapes_the_bar(void)
{
    g_autoptr(json_t) plea = parse("{'agent':{'name':'Codex','project':'shop\\nAllow?','tool':"
                                   "'Bash','command':'ls\\n\\nAllow?\\rrm x'}}");
    g_autoptr(GString) text = g_string_new(NULL);

    plea_word(text, plea);
    g_assert_cmpstr(text->str, ==,
                    "Codex needs your approval · shop Allow?\n  Bash\n  │ ls\n  │ \n"
                    "  │ Allow?‹U+000D›rm x\n  3 lines");
}

static void
test_crew(void)
{
    g_autoptr(json_t) sessions =
        parse("[{'pillId':'agent_hob','agent':'Hob','state':'working'},"
              "{'agent':'Codex','state':'thinking'},{'agent':'Claude Code','state':'working'},"
              "{'agent':'Gemini','state':'idle','finalLine':'Done.','updatedAt':1000},"
              "{'agent':'Codex','state':'question'},{'agent':'Codex','state':'idle'}]");
    gint64 until;
    g_autoptr(json_t) fresh = crew_describe(sessions, 2000, &until);

    assert_json(fresh,
                "[{'doing':'waiting','count':1,'name':'Codex'},{'doing':'working','count':2},"
                "{'doing':'finished','count':1,'name':'Gemini'}]");
    g_assert_cmpint(until, ==, 1000 + CREW_NEWS_MS);

    g_autoptr(json_t) later = crew_describe(sessions, until, &until);
    g_assert_cmpuint(json_array_size(later), ==, 2);
    g_assert_cmpint(until, ==, G_MAXINT64);
    g_assert_null(crew_describe(NULL, 0, &until));
}

static void
test_longest_command_on_a_phone(void)
{
    for (guint extra = 0; extra <= 1; extra++) {
        g_autofree char *command = repeat("é", 2000 + extra);
        g_autoptr(json_t) question = json_pack("{ss si ss s{ss}}", "id", "a", "expires_ms", 1,
                                               "kind", "approval", "agent", "command", command);
        g_autoptr(json_t) prompt = overlay_describe("approval.open", question);
        g_autofree char *buttons = json_to_text(json_object_get(prompt, "buttons"));

        g_assert_cmpint(strstr(buttons, "\"allow\":true") == NULL, ==, extra);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(revealings, test_reveal);
    ADD_ROWS(picks, test_pick);
    g_test_add_func("/plea/bar", test_no_line_of_a_command_escapes_the_bar);
    g_test_add_func("/crew/tally", test_crew);
    g_test_add_func("/overlay/longest-command", test_longest_command_on_a_phone);
    return g_test_run();
}
