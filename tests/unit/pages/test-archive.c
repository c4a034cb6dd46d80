#include "app/moving/archive.h"
#include "store/rig.h"

#define START "{'format': 'hob-export', 'version': 1, "
#define SOUND START "'tables': {'notes': [{'id': 1, 'a': '}],\\\\'}, {'id': 2, 'b': [{}]}]}}"

typedef struct {
    const char *path, *text;
    const char *complaint; /* NULL if it has the rows of SOUND. */
} Case;

static const Case cases[] = {
    { "/archive/sound", SOUND },
    { "/archive/mark", "\xEF\xBB\xBF" SOUND "\r\n" },
    { "/archive/sorted-and-spaced",
      "{\r\n\t'tables' : { 'said':[ ],'notes' :[\r\n{'a':'}],\\\\','id':1} ,{'b':[{}],'id':2}\r\n]"
      "},\r\n'version' : 1\r\n,'format':'hob-export'}" },
    { "/archive/empty", "", "not an export" },
    { "/archive/array", "[]", "not an export" },
    { "/archive/other-json", "{'version': 9, 'tables': {}}", "not an export" },
    { "/archive/utf-16", "\xFF\xFE{", "UTF-16" },
    { "/archive/newer", "{'format': 'hob-export', 'version': 2, 'tables': 3}", "newer" },
    { "/archive/newer-at-the-end",
      "{'format': 'hob-export', 'tables': {'dreams': [{}]}, 'version': 2}", "newer" },
    { "/archive/no-version", "{'format': 'hob-export', 'tables': {}}", "must be a whole number" },
    { "/archive/no-tables", START "'x': 1}", "damaged" },
    { "/archive/tables-twice", START "'tables': {}, 'tables': {}}", "damaged" },
    { "/archive/trailing", SOUND "\n\n{}", "line 3" },
    { "/archive/broken-row", START "'tables': {'notes': [\n{'id': x,\n\n'a': 1}]}}", "line 2" },
    { "/archive/unknown-table", START "'tables': {'dreams': [\n{'id': 1}]}}", "row at line 2" },
    { "/archive/no-id", START "'tables': {'notes': [{}]}}", "no valid id" },
    { "/archive/huge-id", START "'tables': {'notes': [{'id': 9223372036854775807}]}}", "valid id" },
};

static gboolean
collect(Table table, json_t *row, gpointer rows, GError **error)
{
    return json_array_append(rows, row) == 0;
}

static json_t *
read_rows(const char *text, gsize length, GError **error)
{
    g_autofree char *path = g_build_filename(g_getenv("HOB_HOME"), "export", NULL);
    g_autoptr(json_t) rows = json_array();

    g_assert_true(g_file_set_contents_full(path, text, (gssize)length, 0, 0600, NULL));

    g_autoptr(Parcel) parcel = parcel_open(path, NULL);
    g_autoptr(json_t) members = archive_read(parcel, collect, rows, error);
    return members ? g_steal_pointer(&rows) : NULL;
}

static void
test_case(gpointer fixture, gconstpointer data)
{
    const Case *c = data;
    g_autofree char *text = requote(c->text);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) rows = read_rows(text, strlen(text), &error);

    if (c->complaint)
        assert_holds(error ? error->message : NULL, c->complaint);
    else
        assert_json(rows, "[{'id': 1, 'a': '}],\\\\'}, {'id': 2, 'b': [{}]}]");
}

static void
test_every_cut(void)
{
    g_autofree char *text = requote(SOUND);

    for (gsize length = 0; text[length]; length++)
        g_assert_null(read_rows(text, length, NULL));
}

/* Whatever is accepted, jansson reads in the same way. */
static void
test_mutations(void)
{
    static const char bytes[] = "{}[]\",:\\ 1x";
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);

    for (int i = 0; i < 2000; i++) {
        g_autofree char *text = requote(SOUND);
        gsize length = strlen(text);

        text[g_rand_int_range(rand, 0, (int)length)] = PICK(rand, bytes);

        g_autoptr(json_t) rows = read_rows(text, length, NULL);
        g_autoptr(json_t) whole = json_loadb(text, length, 0, NULL);
        g_assert_true(!rows ||
                      json_equal(rows, json_object_get(json_object_get(whole, "tables"), "notes")));
    }
}

/* A sealed file's text fills its last chunk exactly, and then the empty one after it is lost. */
static void
test_cut_between_chunks(void)
{
    g_autofree char *path = g_build_filename(g_getenv("HOB_HOME"), "export", NULL);
    g_autofree char *sound = requote(SOUND);
    g_autofree char *text = g_strdup_printf("%-65536s", sound);
    g_autoptr(json_t) rows = json_array();
    g_autoptr(GError) error = NULL;
    FILE *file = fopen(path, "we");
    g_autoptr(Parcel) out = parcel_create(file, "cafe\xCC\x81", NULL);

    parcel_write(out, text);

    long length = ftell(file);
    parcel_finish(out);
    fclose(file);

    g_autoptr(Parcel) in = parcel_open(path, NULL);
    g_assert_true(parcel_unlock(in, "caf\xC3\xA9", NULL));

    g_autoptr(json_t) members = archive_read(in, collect, rows, NULL);
    g_assert_nonnull(members);
    g_assert_no_errno(truncate(path, length));
    g_assert_null(archive_read(in, collect, rows, &error));
    assert_holds(error->message, "cut short");
}

int
main(int argc, char **argv)
{
    rig_init(&argc, &argv);
    ADD_ROWS_IN_HOMES(cases, test_case);
    ADD_IN_HOME("/archive/every-cut", NULL, test_every_cut);
    ADD_IN_HOME("/archive/mutations", NULL, test_mutations);
    ADD_IN_HOME("/archive/cut-between-chunks", NULL, test_cut_between_chunks);
    return g_test_run();
}
