#include "base/clock.h"
#include "mind/todos/agenda.h"
#include "mind/todos/letters.h"
#include "mind/todos/todo.h"
#include "store/rig.h"

/* It stands still, so that no midnight falls within a test of what a day allows. */
static gint64 now_ms = G_GINT64_CONSTANT(1804680000000);

gint64
clock_now_ms(void)
{
    return now_ms;
}

guint
clock_alarm(gint64 at_ms, GSourceFunc ring, gpointer user_data)
{
    g_assert_not_reached();
}

/* Returns its number; 0 if it was refused. */
static gint64
set(Store *store, Trust maker)
{
    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    json_t *todo = todo_new("x", "in 2 days", NULL, maker, 0, &(Now){ zone, clock_now_ms() }, NULL);
    g_autoptr(json_t) added = store_call(store, agenda_add, todo, NULL, NULL);

    return json_get_int(added, "id", 0);
}

static gboolean
alter(Store *store, gint64 number, const char *action, Trust caller, gint64 woken)
{
    g_autofree char *id = g_strdup_printf("t%d", (int)number);
    g_autoptr(json_t) todo =
        store_call(store, agenda_change,
                   json_pack("{ss ss si sI}", "id", id, "action", action, "caller", (int)caller,
                             "woken", (json_int_t)woken),
                   NULL, NULL);

    return todo != NULL;
}

static void
test_who_may_change(void)
{
    static const Trust others[] = { TRUST_SILENT_TURN, TRUST_NOTIFICATION_TURN, TRUST_WAKE_TURN };
    static const char *const actions[] = { "done", "drop", "pause", "resume" };
    g_autoptr(Store) store = open_store();
    gint64 owners = set(store, TRUST_OWNER), persons = set(store, TRUST_USER_TURN);

    for (gsize i = 0; i < G_N_ELEMENTS(others); i++) {
        for (gsize j = 0; j < G_N_ELEMENTS(actions); j++) {
            g_assert_false(alter(store, owners, actions[j], others[i], 0));
            g_assert_false(alter(store, persons, actions[j], others[i], owners));
        }
        g_assert_true(alter(store, set(store, others[i]), "drop", others[i], 0));
    }
    g_assert_false(alter(store, owners, "drop", TRUST_WAKE_TURN, owners));
    g_assert_true(alter(store, owners, "done", TRUST_WAKE_TURN, owners));
    g_assert_true(alter(store, set(store, TRUST_OWNER), "drop", TRUST_USER_TURN, 0));
}

static void
test_quotas(void)
{
    g_autoptr(Store) store = open_store();
    int made = 0;

    while (made < 99 && set(store, made % 2 ? TRUST_SILENT_TURN : TRUST_NOTIFICATION_TURN))
        made++;
    g_assert_cmpint(made, ==, 10);

    /* Making room helps only so far in one day. */
    while (made < 99 && alter(store, made, "drop", TRUST_OWNER, 0) && set(store, TRUST_SILENT_TURN))
        made++;
    g_assert_cmpint(made, ==, 20);
    g_assert_true(set(store, TRUST_WAKE_TURN) && set(store, TRUST_USER_TURN));
}

static void
test_pruning(void)
{
    g_autoptr(Store) store = open_store();
    gint64 waiting = set(store, TRUST_OWNER);

    for (int i = 0; i < 53; i++)
        g_assert_true(alter(store, set(store, TRUST_OWNER), "done", TRUST_OWNER, 0));

    g_autoptr(json_t) all = store_call(store, agenda_list, parse("{'filter':'all'}"), NULL, NULL);
    g_assert_cmpint(json_array_size(all), ==, 1 + 50);
    g_assert_cmpint(json_get_int(json_array_get(all, 0), "id", 0), ==, waiting);
}

static json_t *
post_and_read_many(Database *database, const json_t *letter, GError **error)
{
    g_autoptr(json_t) everything = parse("{'all':true,'with_held':true}");
    g_autoptr(json_t) held = parse("{'text':'never seen','held':true}");

    json_decref(letters_post(database, held, error));
    for (int i = 0; i < 130; i++) {
        json_decref(letters_post(database, letter, error));
        json_decref(letters_read(database, NULL, error));
    }
    return letters_list(database, everything, error);
}

static void
test_only_seen_letters_go(void)
{
    g_autoptr(Store) store = open_store();
    g_autoptr(json_t) kept =
        store_call(store, post_and_read_many, parse("{'text':'x'}"), NULL, NULL);
    const json_t *letters = json_object_get(kept, "items");

    g_assert_cmpint(json_array_size(letters), ==, 1 + 105);
    g_assert_cmpstr(json_get_string(json_array_get(letters, 0), "text"), ==, "never seen");
}

static void
test_only_the_trusted_recur(void)
{
    g_autoptr(GTimeZone) zone = g_time_zone_new_utc();

    for (Trust maker = 0; maker <= TRUST_OWNER; maker++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(json_t) todo =
            todo_new("x", NULL, "@daily", maker, 0, &(Now){ zone, DAY_MS }, &error);

        g_assert_cmpint(todo != NULL, ==, maker >= TRUST_WAKE_TURN);
        if (!todo)
            assert_holds(error->message, "cannot set a recurring todo");
    }
}

static void
test_a_long_request_is_never_cut_mid_sentence(void)
{
    g_autoptr(json_t) todo = parse("{'what': 'Water the ferns', 'made_by': 'user_turn'}");
    g_autoptr(GString) words = g_string_new(NULL);

    while (words->len < 5000)
        g_string_append(words, "Something else. ");
    todo_set_request(todo, words->str);
    g_assert_null(todo_request(todo));
    todo_set_request(todo, g_string_append(words, "Never water the ferns.")->str);
    g_assert_cmpstr(todo_request(todo), ==, "Never water the ferns.");
}

static json_t *
post_many_unseen(Database *database, const json_t *letter, GError **error)
{
    json_t *oldest = json_array();

    for (int i = 0; i < 2023; i++)
        g_assert_true(database_add(database, TABLE_INBOX, letter, error));
    for (int i = 0; i < 2; i++) {
        json_decref(letters_post(database, letter, error));

        g_autoptr(json_t) first = database_list_between(database, TABLE_INBOX, 1, 26, error);

        json_array_append(oldest,
                          json_object_get(json_array_get(first, json_array_size(first) - 1), "id"));
    }
    return oldest;
}

static void
test_unseen_letters_go_in_batches(void)
{
    g_autoptr(Store) store = open_store();
    g_autoptr(json_t) oldest = call(store, post_many_unseen, parse("{'text':'x'}"));

    assert_json(oldest, "[1, 26]");
}

/* Makes 499 of that todo, since to set one reads them all. */
static json_t *
copy_for_the_person(Database *database, const json_t *id, GError **error)
{
    g_autoptr(json_t) todo = database_get(database, TABLE_TODOS, json_integer_value(id), error);

    for (int i = 1; i < 499; i++)
        g_assert_true(database_add(database, TABLE_TODOS, todo, error));
    return json_true();
}

static void
test_quotas_of_the_trusted(void)
{
    g_autoptr(Store) store = open_store();
    int made = 0;

    while (made < 999 && set(store, TRUST_WAKE_TURN))
        made++;
    g_assert_cmpint(made, ==, 20);

    json_decref(call(store, copy_for_the_person, json_integer(set(store, TRUST_OWNER))));
    g_assert_true(set(store, TRUST_OWNER));
    g_assert_false(set(store, TRUST_USER_TURN));
}

/* Each is over before the next is set, so that only the day's quota can end the chain. */
static json_t *
set_a_chain(Database *database, const json_t *todo, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    int made = 0;

    for (; made < 999; made++) {
        g_autoptr(json_t) added = agenda_add(database, todo, &refusal);
        gint64 id = json_get_int(added, "id", 0);

        if (!added)
            break;
        g_assert_cmpint(database_remove(database, TABLE_TODOS, id, id, error), ==, 1);
    }
    assert_holds(refusal ? refusal->message : NULL, "100 todos for today");
    return json_integer(made);
}

static void
test_a_chain_of_todos_ends_for_the_day(void)
{
    g_autoptr(Store) store = open_store();
    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    g_autoptr(json_t) made =
        call(store, set_a_chain,
             todo_new("x", "in 2 days", NULL, TRUST_WAKE_TURN, 0, &(Now){ zone, now_ms }, NULL));

    assert_json(made, "100");
    g_assert_false(set(store, TRUST_WAKE_TURN));
    g_assert_true(set(store, TRUST_USER_TURN));
    now_ms += DAY_MS;
    g_assert_true(set(store, TRUST_WAKE_TURN));
}

int
main(int argc, char **argv)
{
    rig_init(&argc, &argv);
    ADD_IN_HOME("/agenda/who-may-change", NULL, test_who_may_change);
    ADD_IN_HOME("/agenda/quotas", NULL, test_quotas);
    ADD_IN_HOME("/agenda/pruning", NULL, test_pruning);
    g_test_add_func("/todo/only-the-trusted-recur", test_only_the_trusted_recur);
    g_test_add_func("/todo/long-request", test_a_long_request_is_never_cut_mid_sentence);
    ADD_IN_HOME("/letters/only-seen-go", NULL, test_only_seen_letters_go);
    ADD_IN_HOME("/letters/unseen-go-in-batches", NULL, test_unseen_letters_go_in_batches);
    ADD_IN_HOME("/agenda/quotas-of-the-trusted", NULL, test_quotas_of_the_trusted);
    ADD_IN_HOME("/agenda/chain", NULL, test_a_chain_of_todos_ends_for_the_day);
    return g_test_run();
}
