#include "base/language.h"

#include <glib/gi18n.h>
#include <locale.h>

static const char *systems;

/* Beside the program, so that it is found in the build folder and under any prefix. */
static char *
catalogue_folder(void)
{
    static const char *const places[] = { "po", "../share/locale" };
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "/");

    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *path = g_build_filename(folder, places[i], NULL);

        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            return g_steal_pointer(&path);
    }
    return g_strdup(HOB_LOCALE_DIR);
}

/* gettext translates nothing in the C locale, and any other will do. */
static void
leave_c_locale(void)
{
    static const char *const locales[] = { "zh_CN.UTF-8", "en_US.UTF-8", "C.UTF-8" };
    const char *current = setlocale(LC_MESSAGES, NULL);

    if (!g_str_equal(current, "C") && !g_str_has_prefix(current, "C."))
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(locales) && !setlocale(LC_MESSAGES, locales[i]); i++)
        continue;
}

/* Returns the system's LANGUAGE, where "" is none. */
static const char *
start_gettext(void)
{
    g_autofree char *folder = catalogue_folder();

    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, folder);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    return g_intern_string(g_getenv("LANGUAGE") ?: "");
}

void
language_apply(const char *lang)
{
    gboolean is_first = !systems;
    gboolean is_chinese = g_strcmp0(lang, "zh") == 0;

    if (is_first)
        systems = start_gettext();

    const char *wanted = is_chinese ? "zh_CN" : lang ? "en" : systems;
    if (!is_first && g_strcmp0(wanted, g_getenv("LANGUAGE")) == 0)
        return;
    /* The first call always sets the variable. A later one then only swaps a pointer, to a string
     * that the C library never frees, so other threads may go on reading the environment. */
    g_setenv("LANGUAGE", wanted, TRUE);
    if (is_chinese)
        leave_c_locale();
    /* This also makes gettext forget what it has looked up. */
    textdomain(GETTEXT_PACKAGE);
}

void
language_note_system(const char *name)
{
    systems = g_intern_string(name);
    leave_c_locale();
}

const char *
language_current(void)
{
    /* Only a catalogue has an entry for the empty message: its header. */
    const char *empty = "";

    return *gettext(empty) ? "zh" : "en";
}

GBytes *
language_catalogue(void)
{
    g_autofree char *folder = catalogue_folder();
    g_autofree char *path =
        g_build_filename(folder, "zh_CN", "LC_MESSAGES", GETTEXT_PACKAGE ".mo", NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);

    return file ? g_mapped_file_get_bytes(file) : NULL;
}
