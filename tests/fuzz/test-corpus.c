/* Replays each fuzz target's corpus: one input a line, with awkward bytes written as %XX. */
#include "targets.h"

static void
test_corpus(gconstpointer data)
{
    const Target *target = data;
    g_autofree char *path = g_strdup_printf(SOURCE_ROOT "/tests/fuzz/corpus/%s.txt", target->name);
    g_autofree char *corpus = NULL;

    g_assert_true(g_file_get_contents(path, &corpus, NULL, NULL));

    g_auto(GStrv) lines = g_strsplit(corpus, "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), >, 1);
    for (char **line = lines; *line; line++) {
        g_autoptr(GBytes) input = g_uri_unescape_bytes(*line, -1, NULL, NULL);
        gsize length = g_bytes_get_size(input);

        if (g_test_verbose())
            g_test_message("%s", *line);
        target_run(target, g_bytes_get_data(input, NULL), length);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const Target *target = targets; target->name; target++) {
        g_autofree char *path = g_strconcat("/corpus/", target->name, NULL);

        g_test_add_data_func(path, target, test_corpus);
    }
    return g_test_run();
}
