/* What coding agents give to their hooks, and keep in their settings. */
#include "base/bounds.h"
#include "base/lenient.h"
#include "link/agents/diff.h"
#include "link/agents/news.h"
#include "link/agents/permit.h"
#include "link/hook/entries.h"
#include "link/hook/span.h"
#include "link/hook/toml.h"
#include "link/host/show.h"
#include "link/plans/plan.h"
#include "targets.h"

#define NOW_MS G_GINT64_CONSTANT(1800000000000)

static void
read_news(json_t *event)
{
    g_autoptr(News) news = news_read(agent_find("claude"), event, NULL);

    assert_utf8(news->step);
    assert_utf8(news->project);
    assert_utf8(news->command);
    assert_utf8(news->final_line);
    for (guint i = 0; news->diffs && i < news->diffs->len; i++) {
        g_autoptr(json_t) diff = diff_unfold(news->diffs->pdata[i]);
        g_autoptr(json_t) parts = show_diff("pill", 1, diff);

        g_assert_true(diff && json_array_size(parts) > 0);
    }
}

void
fuzz_hook_input(const char *text, gsize length)
{
    g_autoptr(json_t) event = lenient_parse(text, strlen(text));
    const char *end = span_end(text + strspn(text, SPAN_SPACE));

    if (!json_is_object(event))
        return;
    /* hob-hook and the core must agree on where an event ends. */
    g_assert_true(end && !end[strspn(end, SPAN_SPACE)]);
    read_news(event);
    json_decref(plan_of_claude(event, NOW_MS));
    json_decref(plan_of_codex(event, NOW_MS));
    json_decref(plan_of_kept(event, NOW_MS));
}

/* Every edit asserts for itself that it leaves valid JSON. */
void
fuzz_jsonc(const char *text, gsize length)
{
    g_autoptr(Jsonc) settings = jsonc_parse(text, NULL);
    const AgentKind *kind = agent_kind_find("gemini", NULL);
    Entry entry;

    if (!settings)
        return;

    g_autofree char *before = g_strdup(jsonc_text(settings));
    if (!entries_add(settings, kind, "/usr/lib/hob/" HOOK_PROGRAM, "/state", NULL)) {
        g_assert_cmpstr(jsonc_text(settings), ==, before);
        return;
    }
    g_assert_true(entries_find(jsonc_root(settings), NULL, NULL, &entry));
    entries_remove(settings);
    g_assert_false(entries_find(jsonc_root(settings), NULL, NULL, &entry));
}

void
fuzz_toml(const char *text, gsize length)
{
    g_autoptr(json_t) config = g_utf8_validate(text, -1, NULL) ? toml_read(text, NULL) : NULL;

    g_assert_false(bounds_is_too_deep(config));
}
