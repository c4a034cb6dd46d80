/* Which addresses the person gave, and which texts are addresses at all. */
#include "base/address.h"
#include "table.h"
#include "tools/exposure.h"

typedef struct {
    const char *path, *words, *address;
    gboolean doubted;
} GivenCase;

static const GivenCase givens[] = {
    { "/given/bare", "open Example.org please", "https://www.example.org/" },
    { "/given/sentence-end", "See (https://example.org/a?b=1).", "https://example.org/a?b=1" },
    { "/given/bracket-in-path", "example.org/wiki/Hob_(folklore)",
      "example.org/wiki/Hob_(folklore)" },
    { "/given/chinese", "打开example.org/a然后登录", "http://example.org/a" },
    { "/given/chinese-path", "打开 example.org/wiki/灶神，谢谢", "https://example.org/wiki/灶神" },
    { "/given/parent", "example.org/a/b", "https://example.org/a" },
    { "/given/port", "go to http://127.0.0.1:8000/in", "127.0.0.1:8000/in" },
    { "/other/query", "example.org", "https://example.org/?d=1", TRUE },
    { "/other/fragment", "example.org", "https://example.org#1", TRUE },
    { "/other/deeper", "example.org/a", "https://example.org/a/1", TRUE },
    { "/other/subdomain", "example.org", "https://1.example.org", TRUE },
    { "/other/shorter-host", "example.org.uk", "https://example.org", TRUE },
    { "/other/user", "example.org", "https://example.org@example.net", TRUE },
    { "/other/port", "127.0.0.1:8000", "http://127.0.0.1:80", TRUE },
    { "/other/path-case", "example.org/abc", "example.org/aBc", TRUE },
    { "/other/empty", "a/b /c", "https://", TRUE },
};

static void
test_given(gconstpointer data)
{
    const GivenCase *c = data;
    g_autoptr(Exposure) exposure = exposure_new();

    exposure_hear(exposure, c->words);
    exposure_add(exposure, EXPOSED_TO_BOTH);
    g_assert_cmpint(exposure_doubts(exposure, c->address), ==, c->doubted);
}

static void
test_forgetting(void)
{
    g_autoptr(Exposure) exposure = exposure_new();

    exposure_add(exposure, EXPOSED_TO_BOTH);
    exposure_hear(exposure, "old.example");
    for (int i = 0; i < 600; i++) {
        if (i == 400)
            exposure_hear(exposure, "new.example");
        exposure_hear(exposure, "Thank you.");
    }
    g_assert_true(exposure_doubts(exposure, "https://old.example"));
    g_assert_false(exposure_doubts(exposure, "https://new.example"));
}

typedef struct {
    const char *path, *text;
    gboolean address;
} TypedCase;

static const TypedCase typed[] = {
    { "/typed/host", " example.org", TRUE },
    { "/typed/port", "localhost:80", TRUE },
    { "/typed/spaces-in-path", "example.org/a b", TRUE },
    { "/typed/spaces-in-query", "example.org?a b", TRUE },
    { "/typed/wide", "ｅｘａｍｐｌｅ．ｏｒｇ", TRUE },
    { "/typed/ideographic-dot", "example。org", TRUE },
    { "/search/word", "weather" },
    { "/search/words", "node.js tutorial" },
    { "/search/question", "what is 1/2?" },
};

static void
test_typed(gconstpointer data)
{
    const TypedCase *c = data;

    g_assert_cmpint(address_is_typed(c->text), ==, c->address);
}

typedef struct {
    const char *path, *url, *origin;
} OriginCase;

static const OriginCase origins[] = {
    { "/origin/user", "https://bank.example:pw@example.net:8443/a?b#c",
      "https://example.net:8443" },
    { "/origin/hostless", "about:blank", "about:" },
    { "/origin/none", NULL, "unknown:" },
};

static void
test_origin(gconstpointer data)
{
    const OriginCase *c = data;
    g_autofree char *origin = address_origin(c->url);

    g_assert_cmpstr(origin, ==, c->origin);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(givens, test_given);
    ADD_ROWS(typed, test_typed);
    ADD_ROWS(origins, test_origin);
    g_test_add_func("/given/forgetting", test_forgetting);
    return g_test_run();
}
