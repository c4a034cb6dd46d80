#include "mind/history.h"
#include "table.h"

static Message *
at(const GPtrArray *history, guint index)
{
    return history->pdata[index];
}

/* What servers demand: a turn first, and each call's result straight after it, in order. */
static void
assert_sound(const GPtrArray *history)
{
    guint pictures = 0;

    g_assert_true(history->len == 0 || at(history, 0)->opens_turn);
    for (guint i = 0; i < history->len;) {
        const Message *message = at(history, i++);

        g_assert_cmpint(message->role, !=, ROLE_TOOL);
        pictures += message->images != NULL;
        for (guint j = 0; j < message->calls->len; j++, i++) {
            g_assert_cmpuint(i, <, history->len);
            g_assert_cmpint(at(history, i)->role, ==, ROLE_TOOL);
            g_assert_cmpstr(at(history, i)->call_id, ==,
                            ((ModelCall *)message->calls->pdata[j])->id);
        }
    }
    g_assert_cmpuint(pictures, <=, 2);
}

static void
step(GPtrArray *history, int calls, int answered, int result_chars)
{
    Message *reply = message_new(ROLE_ASSISTANT, "");
    g_autofree char *result = g_strnfill((gsize)result_chars, 'x');

    g_ptr_array_add(history, reply);
    for (int i = 0; i < calls; i++)
        message_add_call(reply, NULL, "a", json_object());
    for (int i = 0; i < answered; i++)
        history_add_result(history, history_next_call(history), result);
}

static void
add_images(GPtrArray *history, const char *list)
{
    g_autoptr(json_t) images = parse(list);

    history_add_images(history, images);
}

static void
random_turn(GPtrArray *history, GRand *rand)
{
    history_open_turn(history, "Now");
    while (g_rand_int_range(rand, 0, 5) > 0) {
        int calls = g_rand_int_range(rand, 1, 4);
        int answered = g_rand_int_range(rand, 0, 15);
        gsize target = (gsize)g_rand_int_range(rand, 0, 30000);
        gsize before = history_size(history);
        gboolean shrank = history_shrink(history, target, g_rand_boolean(rand));

        g_assert_cmpint(shrank, ==, history_size(history) < before);
        g_assert_cmpuint(history->len, >, 0);
        assert_sound(history);
        step(history, calls, MIN(answered, calls), g_rand_int_range(rand, 0, 2000));
        if (answered < calls) {
            history_abandon_turn(history, "Stopped.");
            return;
        }
        add_images(history, g_rand_boolean(rand) ? "['a']" : "[]");
        assert_sound(history);
    }
    if (g_rand_boolean(rand))
        history_abandon_turn(history, "No network.");
    else
        step(history, 0, 0, 0);
}

static void
test_random(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_autoptr(GPtrArray) history = message_array_new();

    for (int i = 0; i < 500; i++) {
        random_turn(history, rand);
        assert_sound(history);
    }
}

static void
test_rationing(void)
{
    g_autoptr(GPtrArray) history = message_array_new();

    add_images(history, "['a']");
    g_autoptr(Message) in_a_request = message_ref(at(history, 0));
    add_images(history, "['b']");
    add_images(history, "['c','d','e']");
    g_assert_null(at(history, 0)->images);
    assert_json(at(history, 1)->images, "['b']");
    assert_json(at(history, 2)->images, "['d','e']");
    g_assert_cmpint(at(history, 2)->role, ==, ROLE_USER);
    assert_json(in_a_request->images, "['a']");
}

static void
test_order_of_forgetting(void)
{
    g_autoptr(GPtrArray) history = message_array_new();

    history_open_turn(history, "Old");
    step(history, 1, 1, 5000);
    history_open_turn(history, "New");
    step(history, 1, 1, 5000);
    g_assert_false(history_shrink(history, 20000, FALSE));
    g_assert_true(history_shrink(history, 6000, FALSE));
    g_assert_cmpstr(at(history, 0)->text, ==, "Old");
    g_assert_true(history_shrink(history, 0, TRUE));
    g_assert_cmpstr(at(history, 0)->text, ==, "New");
    g_assert_false(history_shrink(history, 0, FALSE));
    g_assert_cmpuint(strlen(at(history, 2)->text), ==, 5000);
    g_assert_true(history_shrink(history, 0, TRUE));
    g_assert_false(history_shrink(history, 0, TRUE));
}

static void
test_taken_back(void)
{
    g_autoptr(GPtrArray) history = message_array_new();

    history_open_turn(history, "Pay");
    history_abandon_turn(history, "Stopped.");
    g_assert_cmpuint(history->len, ==, 0);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/random", test_random);
    g_test_add_func("/rationing", test_rationing);
    g_test_add_func("/order-of-forgetting", test_order_of_forgetting);
    g_test_add_func("/taken-back", test_taken_back);
    return g_test_run();
}
