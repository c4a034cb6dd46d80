/* The sealed index: what it finds, in which order, and what it leaves on disk. */
#include "store/database-file.h"
#include "store/rig.h"
#include "store/tokens.h"

#define MUST(call) g_assert_true((call) && !error)

static GError *error;

/* In an open transaction. */
static Database *
open_database(void)
{
    g_autoptr(Settings) settings = settings_load();
    Database *database = database_open(settings, &error);

    MUST(database && database_begin(database, &error));
    return database;
}

static void
commit(Database *database)
{
    database_end(database, TRUE, &error);
    g_assert_no_error(error);
    MUST(database_begin(database, &error));
}

static void
put(Database *database, gint64 id, const char *name, const char *content)
{
    g_autoptr(json_t) row = json_pack("{ss ss}", "name", name, "content", content);

    database_put(database, TABLE_NOTES, id, row, &error);
    g_assert_no_error(error);
}

/* Steals the rows. */
static void
assert_ids(json_t *rows, const char *expected)
{
    g_autoptr(json_t) ids = json_array();
    json_t *row;
    gsize i;

    g_assert_no_error(error);
    json_array_foreach(rows, i, row)
        json_array_append(ids, json_object_get(row, "id"));
    assert_json(ids, expected);
    json_decref(rows);
}

static void
assert_finds(Database *database, const char *query, const char *ids)
{
    assert_ids(database_search(database, TABLE_NOTES, query, 4, &error), ids);
}

typedef struct {
    const char *path, *query, *ids;
} Query;

static const Query queries[] = {
    { "/finds/any-word", "dentist passport unicorn", "[3,1,2]" },
    { "/finds/more-words-first", "dentist friday", "[2,1]" },
    { "/finds/heading-first", "dentist", "[1,2]" },
    { "/finds/without-fillers", "where is the passport", "[3]" },
    { "/finds/only-fillers", "the", "[3,2]" },
    { "/finds/folded", "ZOE bookings", "[2,1]" },
    { "/finds/two-characters", "北京", "[4]" },
    { "/finds/one-character", "猫", "[5]" },
    { "/finds/chinese-question", "我的猫叫什么", "[5]" },
    { "/finds/no-syntax", "\"passport* OR (NEAR \xff", "[3]" },
    { "/finds/nothing", "?!", "[]" },
};

static void
test_query(gpointer fixture, const Query *query)
{
    g_autoptr(Database) database = open_database();

    put(database, 1, "dentist", "Dr Zoë Lang");
    put(database, 2, "week", "Booked the dentist for Friday");
    put(database, 3, "drawer", "The passport is there");
    put(database, 4, "住址", "住在北京朝阳区");
    put(database, 5, "宠物", "从东北带回一只猫");
    assert_finds(database, query->query, query->ids);
}

static void
test_tables(void)
{
    g_autoptr(Database) database = open_database();
    g_autoptr(json_t) row = parse("{'title':'Lisbon','summary':'flights','text':'hotel'}");

    MUST(database_add(database, TABLE_TOPICS, row, &error));
    MUST(database_put(database, TABLE_SAID, 70000, row, &error));
    g_assert_cmpint(database_add(database, TABLE_SAID, row, &error), ==, 70001);
    assert_ids(database_search(database, TABLE_TOPICS, "flight", 9, &error), "[1]");
    assert_ids(database_search(database, TABLE_SAID, "hotel", 9, &error), "[70001,70000]");
    assert_ids(database_search(database, TABLE_SAID, "Lisbon", 9, &error), "[]");
    assert_finds(database, "hotel", "[]");
    g_assert_cmpint(database_count(database, TABLE_SAID, &error), ==, 2);

    g_autoptr(GError) refusal = NULL;
    g_assert_false(database_put(database, TABLE_SAID, G_MAXINT64, row, &refusal));
    assert_holds(refusal->message, "too high");
}

static void
test_keys(void)
{
    g_autoptr(Database) database = open_database();
    g_autoptr(json_t) name = parse("{'name':' HOME  town'}");
    g_autoptr(json_t) type = parse("{'type':'way'}");
    g_autoptr(json_t) row = parse("{'name':'route','type':'way','content':'to town'}");

    put(database, 1, "Home town", "");
    put(database, 2, "home", "town");
    MUST(database_add(database, TABLE_NOTES, row, &error));
    assert_ids(database_find(database, TABLE_NOTES, name, 9, &error), "[1]");
    assert_ids(database_search_like(database, TABLE_NOTES, type, "town", 9, &error), "[3]");
}

static void
test_common(void)
{
    g_autoptr(Database) database = open_database();

    put(database, 1, "", "red green rare");
    put(database, 2, "", "rare");
    put(database, 3, "", "red green");
    for (gint64 id = 4; id <= 3300; id++)
        put(database, id, "", id % 3 ? "green" : "red");
    assert_finds(database, "red rare", "[1,2]");
    assert_finds(database, "red", "[3300,3297,3294,3291]");
    /* Both, however old; and then the rarer. */
    assert_finds(database, "red green", "[3,1,3300,3297]");
}

static void
test_undone(void)
{
    g_autoptr(Database) database = open_database();

    put(database, 1, "kept", "");
    commit(database);
    put(database, 1, "changed", "");
    put(database, 50000, "changed", "");
    g_assert_false(database_end(database, FALSE, &error));
    MUST(database_begin(database, &error));
    assert_finds(database, "changed", "[]");
    assert_finds(database, "kept", "[1]");
}

/* Through another process, since closing a file here would drop SQLite's locks on it. */
static gboolean
is_on_disk(const char *text)
{
    g_autofree char *folder = paths_get(FOLDER_DATA, NULL);
    const char *command[] = { "grep", "-rqaF", text, folder, NULL };
    int status;

    MUST(g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                      &status, &error));
    return status == 0;
}

/* The end of its token: FTS5 leaves out the start that it shares with the one before. */
static char *
trace_of(const char *term)
{
    g_autoptr(Settings) settings = settings_load();
    g_autoptr(GString) token = g_string_new(NULL);
    DatabaseFile file = { 0 };

    MUST(database_file_open(&file, settings, &error));
    tokens_of_term(token, file.seal, TABLE_NOTES, TOKEN_ANYWHERE, term);
    database_file_clear(&file);
    return g_strndup(token->str + 4, 8);
}

typedef struct {
    const char *path;
    gint64 neighbours;
} Crowd;

static const Crowd crowds[] = { { "/gone/alone", 0 }, { "/gone/few", 3 }, { "/gone/many", 3000 } };

static void
test_gone(gpointer fixture, const Crowd *crowd)
{
    g_autofree char *trace = trace_of("zanzibar");
    g_autoptr(Database) database = open_database();

    for (gint64 id = 2; id < 2 + crowd->neighbours; id++) {
        g_autofree char *word = g_strdup_printf("word%d", (int)id);

        put(database, id, word, "neighbour");
    }
    for (int round = 0; round < 6; round++) {
        put(database, 1, "trip", "zanzibar 桑给巴尔");
        commit(database);
        g_assert_true(is_on_disk(trace));
        g_assert_false(is_on_disk("zanzibar") || is_on_disk("桑给") || is_on_disk("trip"));
        if (round < 4)
            MUST(database_remove(database, TABLE_NOTES, 1, 1, &error) == 1);
        else
            put(database, 1, "trip", "elsewhere");
        commit(database);
        g_assert_false(is_on_disk(trace));
    }
}

/* SQLite 3.40 alone would take the index for corrupt after 2,000 merges. */
static void
test_levels(void)
{
    g_autoptr(Database) database = open_database();

    for (gint64 id = 1; id <= 700; id++) {
        g_autofree char *word = g_strdup_printf("word%d", (int)id);

        put(database, id, word, "");
    }
    for (gint64 id = 1; id <= 300; id++) {
        commit(database);
        MUST(database_remove(database, TABLE_NOTES, id, id, &error) == 1);
    }

    g_autoptr(sqlite3) db = open_raw();
    g_autoptr(sqlite3_stmt) size =
        sql_query(db, "SELECT length(block) FROM notes_index_0_data WHERE id = 10", &error);
    g_assert_cmpint(sqlite3_column_int(size, 0), <=, 512);
}

static void
test_damaged(void)
{
    g_autofree char *trace = trace_of("zanzibar");
    g_autoptr(Database) database = open_database();

    put(database, 1, "trip", "zanzibar");
    put(database, 2, "trip", "");
    MUST(database_end(database, TRUE, &error));
    run_raw("UPDATE notes SET sealed = x'00' WHERE id = 1");
    MUST(database_begin(database, &error));
    MUST(database_remove(database, TABLE_NOTES, 1, 1, &error) == 1);
    commit(database);
    assert_finds(database, "trip", "[2]");
    g_assert_false(is_on_disk(trace));
}

/* After any changes, across shards, a word finds just the rows that have it. */
static void
test_in_step(void)
{
    enum { SLOTS = 40, SPACING = 2000 };
    static const char *const words[] = { "ant", "bee", "cat", "dog" };
    const char *held[SLOTS] = { 0 };
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    g_autoptr(Database) database = open_database();

    for (int round = 0; round < 400; round++) {
        gint64 slot = g_rand_int_range(rand, 0, SLOTS - 2), count = g_rand_int_range(rand, -9, 3);
        const char *wanted = PICK(rand, words);
        g_autoptr(GString) ids = g_string_new(NULL);

        if (count > 0) {
            database_remove(database, TABLE_NOTES, slot * SPACING, (slot + count) * SPACING - 1,
                            &error);
            held[slot] = held[slot + count - 1] = NULL;
        } else {
            held[slot] = PICK(rand, words);
            put(database, slot * SPACING, "", held[slot]);
        }
        if (g_rand_boolean(rand))
            commit(database);
        for (int i = SLOTS; i-- > 0;) {
            if (held[i] == wanted)
                g_string_append_printf(ids, "%s%d", ids->len ? "," : "", i * SPACING);
        }
        g_string_append_c(g_string_prepend_c(ids, '['), ']');
        assert_ids(database_search(database, TABLE_NOTES, wanted, SLOTS, &error), ids->str);
    }
}

static void
test_the_first_32_terms_count(void)
{
    g_autoptr(Database) database = open_database();
    g_autoptr(GString) query = g_string_new("w1 the w1");

    put(database, 1, "n", "w32");
    put(database, 2, "n", "w33");
    commit(database);
    for (int i = 2; i <= 33; i++)
        g_string_append_printf(query, " w%d", i);
    assert_finds(database, query->str, "[1]");
    assert_finds(database, "w33", "[2]");
}

int
main(int argc, char **argv)
{
    rig_init(&argc, &argv);
    ADD_ROWS_IN_HOMES(queries, test_query);
    ADD_ROWS_IN_HOMES(crowds, test_gone);
    ADD_IN_HOME("/index/tables", NULL, test_tables);
    ADD_IN_HOME("/index/most-terms", NULL, test_the_first_32_terms_count);
    ADD_IN_HOME("/index/keys", NULL, test_keys);
    ADD_IN_HOME("/index/common", NULL, test_common);
    ADD_IN_HOME("/index/undone", NULL, test_undone);
    ADD_IN_HOME("/index/levels", NULL, test_levels);
    ADD_IN_HOME("/index/damaged", NULL, test_damaged);
    ADD_IN_HOME("/index/in-step", NULL, test_in_step);
    return g_test_run();
}
