#include "base/companion.h"

#include "base/error.h"

#include <dlfcn.h>
#include <glib/gi18n.h>
#include <unistd.h>

/* What the kernel adds to the path of a program whose file has gone. */
#define GONE " (deleted)"

char *
companion_program(GError **error)
{
    char *program = g_file_read_link("/proc/self/exe", error);

    if (program && g_str_has_suffix(program, GONE))
        program[strlen(program) - strlen(GONE)] = '\0';
    return program;
}

gboolean
companion_is_outdated(GPid process)
{
    g_autofree char *link = g_strdup_printf("/proc/%d/exe", process);
    g_autofree char *program = g_file_read_link(link, NULL);

    return program && g_str_has_suffix(program, GONE);
}

char *
companion_path(const char *file, GError **error)
{
    static const char *const places[] = { ".", "../lib/hob" };
    g_autofree char *program = companion_program(NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "/");

    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *path = g_build_filename(folder, places[i], file, NULL);

        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_canonicalize_filename(path, NULL);
    }
    return error_null(error, HOB_ERROR_UNAVAILABLE,
                      _("A part of Hob, %s, is missing. Build or install Hob again."), file);
}

gpointer
companion_load(const char *name, const char *symbol, GError **error)
{
    g_autofree char *file = g_strdup_printf("hob-%s.so", name);
    g_autofree char *path = companion_path(file, error);

    if (!path)
        return NULL;

    /* A module shares its structures with the program, so one of another build could corrupt it. */
    int only_if_loaded = companion_is_outdated(getpid()) ? RTLD_NOLOAD : 0;
    void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL | only_if_loaded);
    if (!module && only_if_loaded)
        return error_null(error, HOB_ERROR_UNAVAILABLE, "%s",
                          _("Hob has been updated while it ran, and must start anew for this. End "
                            "it with “hob quit”, and start it again."));

    void *address = module ? dlsym(module, symbol) : NULL;
    if (!address)
        error_set(error, HOB_ERROR_UNAVAILABLE, _("A part of Hob cannot be loaded: %s"), dlerror());
    return address;
}
