#include "table.h"
#include "tools/schema.h"

static const char schema_text[] =
    "{'properties':{'text':{'type':'string'},'x':{'type':'integer','minimum':0,'maximum':1000},"
    "'seconds':{'type':'number'},'flag':{'type':'boolean'},'list':{'type':'array'},"
    "'map':{'type':'object'},'way':{'type':'string','enum':['back','home']},"
    "'id':{'type':'string','hidden':true}}}";

typedef struct {
    const char *path, *args;
    const char *applied; /* NULL if refused, */
    const char *words;   /* with these words. */
} ApplyCase;

static const ApplyCase cases[] = {
    { "/fits/text-untouched", "{'text':' TRUE 你好 '}", "{'text':' TRUE 你好 '}" },
    { "/fits/text-like-json", "{'text':'[1]'}", "{'text':'[1]'}" },
    { "/fits/least", "{'x':0}", "{'x':0}" },
    { "/fits/most", "{'x':1000}", "{'x':1000}" },
    { "/fits/hidden", "{'id':'a'}", "{'id':'a'}" },
    { "/coerce/integer-to-string", "{'text':7}", "{'text':'7'}" },
    { "/coerce/string-to-integer", "{'x':' 7'}", "{'x':7}" },
    { "/coerce/whole-real", "{'x':7.0}", "{'x':7}" },
    { "/coerce/string-to-number", "{'seconds':'1.5'}", "{'seconds':1.5}" },
    { "/coerce/python-boolean", "{'flag':'False'}", "{'flag':false}" },
    { "/coerce/array-keeps-case", "{'list':'[\\'Ab\\']'}", "{'list':['Ab']}" },
    { "/coerce/object", "{'map':'{\\'K\\':1}'}", "{'map':{'K':1}}" },
    { "/coerce/blank-object", "{'map':''}", "{'map':{}}" },
    { "/coerce/null", "{'x':null,'stray':null}", "{}" },
    { "/coerce/enum-case", "{'way':'HOME'}", "{'way':'home'}" },
    { "/refuse/below", "{'x':-1}", NULL, "at least 0" },
    { "/refuse/above-as-string", "{'x':'1001'}", NULL, "at most 1000" },
    { "/refuse/fraction", "{'x':0.5}", NULL, "integer" },
    { "/refuse/huge", "{'x':1e300}", NULL, "integer" },
    { "/refuse/unit", "{'x':'7px'}", NULL, "integer" },
    { "/refuse/nan", "{'seconds':'NaN'}", NULL, "number" },
    { "/refuse/number-as-boolean", "{'flag':1}", NULL, "boolean" },
    { "/refuse/object-as-string", "{'text':{}}", NULL, "string" },
    { "/refuse/enum", "{'way':'up'}", NULL, "back, home" },
    { "/refuse/unknown", "{'y':1}", NULL, "text, x, seconds, flag, list, map, way." },
    { "/refuse/array", "[]", NULL, "one JSON object" },
};

static void
test_apply(gconstpointer data)
{
    const ApplyCase *c = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) schema = parse(schema_text);
    g_autoptr(json_t) args = parse(c->args);
    g_autoptr(json_t) applied = schema_apply(schema, args, TRUE, &error);

    assert_json(args, c->args);
    if (c->applied) {
        g_assert_no_error(error);
        assert_json(applied, c->applied);
    } else {
        g_assert_null(applied);
        g_assert_error(error, HOB_ERROR, HOB_ERROR_INVALID);
        assert_holds(error->message, c->words);
    }
}

static void
test_required_and_defaults(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) schema = parse("{'required':['a'],'properties':{'a':{'type':'string'},"
                                     "'b':{'type':'integer','default':600},"
                                     "'c':{'type':'integer','default':1}}}");
    g_autoptr(json_t) args = parse("{'a':'','c':0,'stray':1}");
    g_autoptr(json_t) applied = schema_apply(schema, args, FALSE, NULL);

    assert_json(applied, "{'a':'','b':600,'c':0}");
    g_assert_null(schema_apply(schema, NULL, FALSE, &error));
    assert_holds(error->message, "\"a\" is required");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(cases, test_apply);
    g_test_add_func("/required-and-defaults", test_required_and_defaults);
    return g_test_run();
}
