#include "body/files/converter.h"
#include "body/files/grounds.h"
#include "body/files/office.h"
#include "body/files/prose.h"
#include "store/setting-forms.h"
#include "table.h"

#include <sys/mman.h>

#define BYTES(literal) literal, sizeof(literal) - 1

typedef struct {
    const char *path, *bytes;
    gsize length;
    const char *text, *refusal;
} Saved;

static const Saved texts[] = {
    { "/text/empty", BYTES(""), "" },
    { "/text/mark-and-crlf", BYTES("\xEF\xBB\xBFZoë\r\n好\r\n"), "Zoë\n好\n" },
    { "/text/old-mac", BYTES("a\rb"), "a\nb" },
    { "/text/utf-16le", BYTES("\xFF\xFEH\0\x7D\x59\r\0\n\0"), "H好\n" },
    { "/text/utf-16be", BYTES("\xFE\xFF\0H\x59\x7D"), "H好" },
    { "/text/utf-16-unmarked", BYTES("H\0i\0 \0\xE9\0!\0"), "Hi é!" },
    { "/text/utf-16-cut-off", BYTES("\xFF\xFEH\0i"), "H" },
    { "/text/utf-32", BYTES("\xFF\xFE\0\0H\0\0\0"), "H" },
    { "/text/windows", BYTES("Le caf\xE9 est d\xE9j\xE0 pay\xE9, \x93merci\x94 : 5 \x80"),
      "Le café est déjà payé, “merci” : 5 €" },
    { "/text/gbk", BYTES("\xC4\xE3\xBA\xC3, world"), "你好, world" },
    { "/text/stray-byte", BYTES("明天下午 \xFF"), "明天下午 \uFFFD" },
    { "/text/binary", BYTES("\177ELF\2\1\1\0\0\0\0\0"), NULL, "no text" },
    { "/text/key", BYTES("-----BEGIN OPENSSH PRIVATE KEY-----\n"), NULL, "private key" },
    { "/text/key-in-json",
      BYTES("{\"key\": \"-----BEGIN PRIVATE KEY-----\\n"
            "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef\\n\"}"),
      NULL, "private key" },
    { "/text/talk-of-keys", BYTES("Paste -----BEGIN PRIVATE KEY----- here"),
      "Paste -----BEGIN PRIVATE KEY----- here" },
};

static Fd
file_of(const char *bytes, gsize length)
{
    Fd file = memfd_create("test", 0);

    g_assert_cmpint(write(file, bytes, length), ==, length);
    return file;
}

static void
test_text(gconstpointer data)
{
    const Saved *row = data;
    g_auto(Fd) file = file_of(row->bytes, row->length);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = prose_read(file, NULL, &error);

    g_assert_cmpstr(text, ==, row->text);
    if (row->refusal)
        assert_holds(error->message, row->refusal);
}

typedef struct {
    const char *path, *command, *refusal;
} Failing;

static const Failing converters[] = {
    { "/converter/missing", "no-such-converter -x", "takes the program no-such-converter." },
    { "/converter/failing", "false", "may be damaged" },
    { "/converter/endless", "yes", "over 16 MB" },
};

static void
test_converter(gconstpointer data)
{
    const Failing *row = data;
    g_auto(Fd) file = file_of(BYTES(""));
    g_autoptr(GError) error = NULL;

    g_assert_null(converter_run(row->command, file, NULL, &error));
    assert_holds(error->message, row->refusal);
}

static void
test_converter_is_stopped(void)
{
    g_auto(Fd) file = file_of(BYTES(""));
    g_autoptr(GCancellable) cancel = g_cancellable_new();
    g_autoptr(GError) error = NULL;

    g_cancellable_cancel(cancel);
    g_assert_null(converter_run("sleep 600", file, cancel, &error));
    g_assert_true(error_is_cancelled(error));
}

static void
test_sheets(void)
{
    g_autofree char *text = office_text(
        "<?xml version='1.0'?><table:table table:name='Q1'><table:table-row>"
        "<table:table-cell table:number-columns-repeated='2'><text:p>7</text:p></table:table-cell>"
        "<table:table-cell/><table:table-cell><text:p>R&amp;D</text:p></table:table-cell>"
        "<table:table-cell table:number-columns-repeated='16000'/></table:table-row>"
        "<table:table-row table:number-rows-repeated='1048575'><table:table-cell/>"
        "</table:table-row></table:table>");

    g_assert_cmpstr(text, ==, "[sheet Q1]\n7\t7\t\tR&D\n");
}

static void
test_word(void)
{
    g_autofree char *text = office_text(
        "\xEF\xBB\xBF<w:body><w:p><w:r><w:t>€5 </w:t><w:delText>gone</w:delText><w:t>½</w:t></w:r></w:p>"
        "<w:tr><w:tc><w:p><w:t>a</w:t></w:p></w:tc><w:tc><w:p><w:t>b</w:t></w:p></w:tc></w:tr>"
        "</w:body>");

    g_assert_cmpstr(text, ==, "€5 ½\na\tb\n");
}

static void
test_folder_list(void)
{
    g_autofree char *stored = setting_parse_folders(" /a/./b/ , /Smith\\, J,,", NULL);
    g_autoptr(GPtrArray) paths = setting_split_paths(stored);

    g_assert_cmpstr(stored, ==, "/a/b,/Smith\\, J");
    g_assert_cmpstr(paths->pdata[1], ==, "/Smith, J");
    g_assert_null(setting_parse_folders("/a,b", NULL));
    g_assert_null(setting_parse_folders(",", NULL));
}

/* dd asks for its buffer, and with nothing to read never touches it. */
static void
test_converter_memory(void)
{
    g_auto(Fd) file = file_of(BYTES(""));
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) within = converter_run("dd bs=1950M", file, NULL, NULL);

    g_assert_nonnull(within);
    g_assert_null(converter_run("dd bs=2000M", file, NULL, &error));
    assert_holds(error->message, "too complex");
}

static void
test_repeats(void)
{
    g_autofree char *text = office_text(
        "<table:table-row table:number-rows-repeated='300'>"
        "<table:table-cell table:number-columns-repeated='300'><text:p>7</text:p></table:table-cell>"
        "<table:table-cell table:number-columns-repeated='257'/>"
        "<table:table-cell><text:p>8</text:p></table:table-cell></table:table-row>");
    g_autofree char *sevens = repeat("7\t", 300), *gap = repeat("\t", 256);
    g_autofree char *row = g_strconcat(sevens, gap, "8\n", NULL), *rows = repeat(row, 300);

    g_assert_true(g_str_equal(text, rows));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(texts, test_text);
    ADD_ROWS(converters, test_converter);
    g_test_add_func("/converter/stopped", test_converter_is_stopped);
    g_test_add_func("/office/sheets", test_sheets);
    g_test_add_func("/office/word", test_word);
    g_test_add_func("/setting/folders", test_folder_list);
    g_test_add_func("/converter/memory", test_converter_memory);
    g_test_add_func("/office/repeats", test_repeats);
    return g_test_run();
}
