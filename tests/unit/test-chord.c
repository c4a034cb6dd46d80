#include "body/chord.h"
#include "table.h"

typedef struct {
    const char *path, *text;
    const char *chords; /* In Emacs's notation; NULL if refused. */
} ChordCase;

static const ChordCase cases[] = {
    { "/as-in-menus", "Ctrl+S", "C-s" },
    { "/spaced", "Control + Shift + PgDn", "C-S-Page_Down" },
    { "/hyphens", "alt-f4", "M-F4" },
    { "/other-systems", "cmd+c win+d", "C-c s-d" },
    { "/joint-as-key", "ctrl++ ctrl+- ctrl+,", "C-+ C-- C-," },
    { "/sum", "1 + 2 - 3 enter", "1 + 2 - 3 Return" },
    { "/list", "Tab, esc,\n,", "Tab Escape ," },
    { "/case-kept", "A É 好", "A É 好" },
    { "/modifier-alone", "super", "Super_L" },
    { "/refuse/blank", " \n" },
    { "/refuse/text", "Tab hello" },
    { "/refuse/no-key", "ctrl+" },
    { "/refuse/unknown-modifier", "hyper+a" },
};

static void
test_chords(gconstpointer data)
{
    const ChordCase *c = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) chords = chords_parse(c->text, &error);
    g_autoptr(GString) seen = g_string_new(NULL);

    for (guint i = 0; chords && i < chords->len; i++) {
        const Chord *chord = &g_array_index(chords, Chord, i);
        guint held = chord->modifiers;

        g_string_append_printf(seen, "%s%s%s%s%s", i ? " " : "", held & MODIFIER_CTRL ? "C-" : "",
                               held & MODIFIER_SHIFT ? "S-" : "", held & MODIFIER_ALT ? "M-" : "",
                               held & MODIFIER_SUPER ? "s-" : "");
        if (chord->name)
            g_string_append(seen, chord->name);
        else
            g_string_append_unichar(seen, chord->character);
    }
    g_assert_cmpstr(chords ? seen->str : NULL, ==, c->chords);
    g_assert_cmpint(g_error_matches(error, HOB_ERROR, HOB_ERROR_INVALID), ==, !c->chords);
}

static void
test_limit(void)
{
    g_autofree char *text = repeat("a ", MAX_CHORDS + 1);
    g_autoptr(GArray) most = chords_parse(text + 2, NULL);

    g_assert_cmpuint(most->len, ==, MAX_CHORDS);
    g_assert_null(chords_parse(text, NULL));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(cases, test_chords);
    g_test_add_func("/limit", test_limit);
    return g_test_run();
}
