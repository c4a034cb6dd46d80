/* time-outline FILE ROUNDS: prints the median microseconds from a dump's bytes to its outline. */
#include "body/outline.h"
#include "body/phone/dump/dump.h"

static gboolean
outline_once(const char *bytes, gsize length, GError **error)
{
    g_autoptr(Screen) screen = dump_read(bytes, length, (Size){ 0 }, 0, error);
    g_autoptr(Numbering) numbering = numbering_new(NULL);

    if (!screen)
        return FALSE;

    g_auto(Outline) outline = outline_render(screen, numbering);
    return outline.text != NULL;
}

static int
compare(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

int
main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *bytes = NULL;
    guint64 rounds;
    gsize length;

    if (argc != 3 || !g_ascii_string_to_unsigned(argv[2], 10, 1, G_MAXINT, &rounds, NULL))
        return 2;
    if (!g_file_get_contents(argv[1], &bytes, &length, &error) ||
        !outline_once(bytes, length, &error)) {
        g_printerr("%s\n", error->message);
        return 1;
    }

    g_autofree int *times = g_new(int, rounds);
    for (guint64 i = 0; i < rounds; i++) {
        gint64 start = g_get_monotonic_time();

        outline_once(bytes, length, NULL);
        times[i] = (int)(g_get_monotonic_time() - start);
    }
    qsort(times, rounds, sizeof *times, compare);
    g_print("%d\n", times[rounds / 2]);
    return 0;
}
