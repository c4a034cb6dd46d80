/* The file of MCP servers, as people paste it. */
#include "table.h"
#include "wire/toolbox/inventory.h"
#include "wire/toolbox/recipe.h"

typedef struct {
    const char *path, *text, *complaint;
} Paste;

static const Paste pastes[] = {
    { "/inventory/usual", "{'mcpServers':{'a':{'command':'x'}}}" },
    { "/inventory/windows", "\xef\xbb\xbf{\r\n'servers':{'a':{'command':'x'}}\r\n}\r\n" },
    { "/inventory/nested", "{'mcp':{'servers':{'a':{'command':'x'}}}}" },
    { "/inventory/bare", "{'a':{'command':'x'}}" },
    { "/inventory/braceless", "\n 'mcpServers': {'a':{'command':'x'}}" },
    { "/inventory/commas", "{'mcpServers':{\n'a':{'command':'x',},\n},}" },
    { "/inventory/cut-out", "// Mine\n'a':{'command':'x'}, // The first" },
    { "/inventory/comments", "{/* 'b':{},\n */'a'/**/:{'command':'x' // it's }\n}}" },
    { "/inventory/fenced", "```json\n{'a':{'command':'x'}}\n```\n" },
    { "/inventory/named", "{'name':'a','command':'x'}" },
    { "/inventory/no-comma", "{/*\n*/'a':{}\n'b':{}}", "line 3" },
    { "/inventory/open-comment", "{'a':{'command':'x'} /* }", "line 1" },
    { "/inventory/twice", "{'servers':{'a':{},\n'a':{}}}", "line 2: that name is given twice" },
    { "/inventory/array", "[]", "line 1" },
    { "/inventory/nameless", "{'command':'x'}", "this shape" },
    { "/inventory/listed", "{'mcpServers':[]}", "this shape" },
};

static void
test_paste(gconstpointer data)
{
    const Paste *paste = data;
    g_autofree char *text = requote(paste->text);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) servers = inventory_parse(text, "It", &error);

    if (paste->complaint)
        assert_holds(error->message, paste->complaint);
    else
        assert_json(servers, "{'a':{'command':'x'}}");
}

typedef struct {
    const char *path, *written, *key, *value;
} Reading;

static const Reading readings[] = {
    { "/recipe/seconds", "{'command':'x','timeout':3600}", "timeout_ms", "3600000" },
    { "/recipe/milliseconds", "{'command':'x','timeout':5000}", "timeout_ms", "5000" },
    { "/recipe/unquoted", "{'command':'x','args':[1,0.1,true]}", "args", "['1','0.1','true']" },
    { "/recipe/nulls", "{'command':'x','args':null,'env':null,'cwd':null}", "args", "[]" },
    { "/recipe/other-url", "{'httpUrl':'u','type':'streamableHttp'}", "url", "'u'" },
    { "/recipe/quoted-time", "{'command':'x','timeout':'9'}", "timeout_ms", "9000" },
    { "/recipe/unset", "{'command':'x','timeout':null,'disabled':null}", "timeout_ms", "60000" },
    { "/recipe/not-enabled", "{'url':'u','enabled':false}", "disabled", "true" },
    { "/recipe/trust", "{'url':'u','trust':true}", "unasked", "['*']" },
    { "/recipe/no-trust", "{'url':'u','trust':'no','autoApprove':false}", "unasked", "[]" },
    { "/recipe/both-lists", "{'url':'u','autoApprove':['a'],'alwaysAllow':['b']}", "unasked",
      "['a','b']" },
    { "/recipe/nothing", "7", NULL, "either" },
    { "/recipe/both", "{'command':'x','url':'u'}", NULL, "either" },
    { "/recipe/sse", "{'type':'sse','url':'u'}", NULL, "not “sse”" },
    { "/recipe/args", "{'command':'x','args':'-y z'}", NULL, "“args” must be a list" },
    { "/recipe/env", "{'command':'x','env':['A=b']}", NULL, "“env” must" },
    { "/recipe/timeout", "{'command':'x','timeout':'soon'}", NULL, "seconds" },
    { "/recipe/enabled", "{'command':'x','enabled':'false'}", NULL, "without quotes" },
    { "/recipe/disabled", "{'command':'x','disabled':'true'}", NULL, "without quotes" },
};

static void
test_reading(gconstpointer data)
{
    const Reading *reading = data;
    g_autoptr(json_t) written = parse(reading->written);
    g_autoptr(json_t) recipe = recipe_new("a", written);

    if (reading->key) {
        g_assert_cmpstr(json_get_string(recipe, "problem"), ==, NULL);
        assert_json(json_object_get(recipe, reading->key), reading->value);
    } else {
        assert_holds(json_get_string(recipe, "problem"), reading->value);
        g_assert_false(recipe_is_usable(recipe));
    }
}

/* A group's name must come apart from its tools' again, and must name itself. */
static void
test_groups(void)
{
    static const char *const pieces[] = { "a", "Zq", "_", "__", "-", " ", "/", "天气", "server-7" };
    g_autoptr(GRand) rand = g_rand_new_with_seed(5);

    for (int i = 0; i < 2000; i++) {
        g_autoptr(GString) name = g_string_new(NULL);

        for (int count = g_rand_int_range(rand, 0, 12); count > 0; count--)
            g_string_append(name, PICK(rand, pieces));

        g_autofree char *group = inventory_group(name->str);
        g_autofree char *again = inventory_group(group);
        g_assert_true(g_regex_match_simple("^[A-Za-z0-9]+([-_][A-Za-z0-9]+)*$", group, 0, 0));
        g_assert_cmpuint(strlen(group), <=, 24);
        g_assert_cmpstr(again, ==, group);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(pastes, test_paste);
    ADD_ROWS(readings, test_reading);
    g_test_add_func("/inventory/groups", test_groups);
    return g_test_run();
}
