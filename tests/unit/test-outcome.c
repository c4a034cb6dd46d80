#include "mind/outcome.h"
#include "table.h"

/* {"error":""} is 12 characters. */
typedef struct {
    const char *path, *unit;
    guint times;
    gboolean truncated;
} LimitCase;

static const LimitCase limits[] = {
    { "/limit/exactly", "好", OUTCOME_MAX_CHARS - 12, FALSE },
    { "/limit/one-over", "好", OUTCOME_MAX_CHARS - 11, TRUE },
    { "/limit/quotes", "\"\\", 30000, TRUE },
    { "/limit/controls", "\x01\n", 30000, TRUE },
    { "/limit/bad-utf8", "😀\xff", 30000, TRUE },
};

static void
test_limit(gconstpointer data)
{
    const LimitCase *c = data;
    g_autofree char *message = repeat(c->unit, c->times);
    g_autofree char *text = outcome_of_error(message);
    g_autoptr(json_t) read = json_loads(text, 0, NULL);

    g_assert_true(json_is_object(read));
    g_assert_cmpint(g_utf8_strlen(text, -1), <=, OUTCOME_MAX_CHARS);
    g_assert_cmpint(json_get_bool(read, "truncated"), ==, c->truncated);
}

static void
test_images(gconstpointer sighted)
{
    g_autoptr(json_t) result = parse("{'png_base64':'QQ1','a':[{'b':{'png_base64':'QQ2'}}]}");
    g_autoptr(json_t) images = sighted ? json_array() : NULL;
    g_autofree char *text = outcome_of_result(result, images);

    assert_lacks(text, "QQ");
    assert_holds(text, sighted ? "attached" : "cannot see");
    if (sighted)
        assert_json(images, "['QQ1','QQ2']");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(limits, test_limit);
    g_test_add_data_func("/images/sighted", GINT_TO_POINTER(TRUE), test_images);
    g_test_add_data_func("/images/blind", NULL, test_images);
    return g_test_run();
}
