#include "body/installed-app.h"
#include "table.h"

static const char *const installed[][4] = {
    { "org.gnome.Calculator", "Calculator", "计算器", "math" },
    { "localc", "LibreOffice Calc", "", "math,calculator" },
    { "lowriter", "LibreOffice Writer", "", "text" },
    { "mousepad", "Éditeur", "", "" },
    { "fake", "Mousepad", "text", "" },
};

typedef struct {
    const char *path, *words, *id;
    const char *complaint;
} FindCase;

static const FindCase cases[] = {
    { "/id-before-label", "Mousepad", "mousepad" },
    { "/label-before-keyword", " CALCULATOR ", "org.gnome.Calculator" },
    { "/alias-before-keyword", "text", "fake" },
    { "/translated", "计算器", "org.gnome.Calculator" },
    { "/decomposed", "e\u0301diteur", "mousepad" },
    { "/part", "writer", "lowriter" },
    { "/several", "math", NULL, "org.gnome.Calculator (Calculator), localc (LibreOffice Calc)." },
    { "/too-short", "wr", NULL, "No installed app" },
    { "/blank", "", NULL, "No installed app" },
};

static void
test_find(gconstpointer data)
{
    const FindCase *c = data;
    g_autoptr(GPtrArray) apps = g_ptr_array_new_with_free_func((GDestroyNotify)installed_app_free);
    g_autoptr(GError) error = NULL;

    for (gsize i = 0; i < G_N_ELEMENTS(installed); i++) {
        InstalledApp app = { g_strdup(installed[i][0]), g_strdup(installed[i][1]),
                             g_strsplit(installed[i][2], ",", -1),
                             g_strsplit(installed[i][3], ",", -1) };

        g_ptr_array_add(apps, g_memdup2(&app, sizeof app));
    }

    const InstalledApp *found = installed_app_find(apps, c->words, &error);
    g_assert_cmpstr(found ? found->id : NULL, ==, c->id);
    if (c->complaint)
        assert_holds(error->message, c->complaint);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(cases, test_find);
    return g_test_run();
}
