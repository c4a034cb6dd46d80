/* A build is installed in engine/BUILD.env, and the link engine/BUILD is made when that has
 * finished. Conda writes the folder's path into its files, which rules out renaming it instead. */
#include "model/embedded/install.h"

#include "base/environment.h"
#include "base/error.h"
#include "base/paths.h"
#include "base/wait.h"
#include "model/embedded/child.h"
#include "model/embedded/disk.h"
#include "model/embedded/micromamba.h"

#include <glib/gi18n.h>
#include <unistd.h>

#define CPU_BUILD "cpu"
#define OLDEST_VERSION "9222"
#define NEEDED_BYTES ((gint64)1500 * 1000 * 1000)

enum { POLL_MS = 50, TIME_LIMIT_MS = 2 * 60 * 60 * 1000 };

typedef struct {
    const char *folder;
    const char *micromamba;
    const char *packages; /* Micromamba's cache, kept until an install succeeds. */
    Bus *bus;
    GCancellable *cancel;
} Installer;

static char *
find_build(const char *name)
{
    g_autofree char *place = g_build_filename("engine", name, "bin/llama-server", NULL);
    g_autofree char *path = paths_get(FOLDER_DOWNLOADS, place);

    return g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) ? g_steal_pointer(&path) : NULL;
}

static gboolean
has_build(const char *name)
{
    g_autofree char *path = find_build(name);

    return path != NULL;
}

char *
install_find_server(const Gpu *gpu)
{
    char *on_path = g_find_program_in_path("llama-server");

    return on_path ? on_path : find_build(gpu ? gpu->build : CPU_BUILD);
}

gboolean
install_has_basic_kernels(const Gpu *gpu)
{
#ifdef __x86_64__
    g_autofree char *on_path = g_find_program_in_path("llama-server");

    return !gpu && !on_path;
#else
    return FALSE;
#endif
}

static Child *
spawn_micromamba(const Installer *installer, const char *build, const char *prefix, GError **error)
{
    g_autofree char *package = g_strdup_printf("llama.cpp >=" OLDEST_VERSION " %s*", build);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();

    g_strv_builder_add_many(command, installer->micromamba, "create", "--yes", NULL);
    g_strv_builder_add_many(command, "--root-prefix", installer->packages, NULL);
    g_strv_builder_add_many(command, "--prefix", prefix, NULL);
    g_strv_builder_add_many(command, "--override-channels", "-c", "conda-forge", package, NULL);

    g_auto(GStrv) argv = g_strv_builder_end(command);
    g_auto(GStrv) environment = environment_for_child();
    return child_spawn(argv, environment, error);
}

static gboolean
await_micromamba(Child *child, GCancellable *cancel, GError **error)
{
    Deadline deadline = deadline_after_ms(TIME_LIMIT_MS);

    while (child_is_running(child)) {
        if (deadline_passed(deadline))
            return error_set(error, HOB_ERROR_TIMED_OUT,
                             _("Installing llama.cpp took too long. Check the network, then try "
                               "again."));
        if (!wait_ms(POLL_MS, cancel, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
explain_failure(Child *child, GError **error)
{
    g_autofree char *log = paths_get(FOLDER_STATE, "engine-install.log");
    g_autofree char *output = child_output(child);
    g_autofree char *why = child_explain_end(child);

    paths_write_private(log, output, NULL);
    return error_set(error, HOB_ERROR_UNAVAILABLE,
                     _("micromamba could not install llama.cpp (%s). See %s. Check the network and "
                       "try again, put llama-server on PATH, or run `hob setup`."),
                     why, log);
}

static gboolean
publish(const Installer *installer, const char *build, const char *target, GError **error)
{
    g_autofree char *link = g_build_filename(installer->folder, build, NULL);

    unlink(link);
    return symlink(target, link) == 0 || disk_write_failed(link, error);
}

static gboolean
install_build(const Installer *installer, const char *build, GError **error)
{
    if (has_build(build))
        return TRUE;

    g_autofree char *link = g_build_filename(installer->folder, build, NULL);
    g_autofree char *name = g_strconcat(build, ".env", NULL);
    g_autofree char *prefix = g_build_filename(installer->folder, name, NULL);

    disk_remove_tree(link);
    disk_remove_tree(prefix);
    if (!disk_check_space(installer->folder, NEEDED_BYTES, error))
        return FALSE;

    bus_notice(installer->bus,
               _("Installing llama.cpp (%s build, 200 MB or more) from conda-forge in %s."), build,
               installer->folder);
    bus_progress(installer->bus, _("Installing llama.cpp"), 0, 0);

    g_autoptr(Child) child = spawn_micromamba(installer, build, prefix, error);
    if (!child || !await_micromamba(child, installer->cancel, error))
        return FALSE;
    if (!child_succeeded(child) || !has_build(name))
        return explain_failure(child, error);

    disk_remove_tree(installer->packages);
    return publish(installer, build, name, error);
}

static gboolean
install_for_gpu(const Installer *installer, const Gpu *gpu, GError **error)
{
    if (install_build(installer, gpu->build, NULL))
        return TRUE;
    if (g_cancellable_set_error_if_cancelled(installer->cancel, error))
        return FALSE;

    bus_notice(installer->bus,
               _("The %s build of llama.cpp could not be installed, so Hob uses the plain one."),
               gpu->build);
    /* The link remembers this, so that later starts need no network. */
    return install_build(installer, CPU_BUILD, error) &&
           publish(installer, gpu->build, CPU_BUILD, error);
}

char *
install_get_server(const Gpu *gpu, Bus *bus, GCancellable *cancel, GError **error)
{
    char *found = install_find_server(gpu);

    if (found)
        return found;

    g_autofree char *micromamba = micromamba_get(bus, cancel, error);
    if (!micromamba)
        return NULL;

    g_autofree char *folder = paths_get(FOLDER_DOWNLOADS, "engine");
    g_autoptr(DiskLock) lock = disk_lock(folder, bus, cancel, error);
    if (!lock)
        return NULL;

    g_autofree char *packages = g_build_filename(folder, "packages", NULL);
    const Installer installer = { folder, micromamba, packages, bus, cancel };
    gboolean installed =
        gpu ? install_for_gpu(&installer, gpu, error) : install_build(&installer, CPU_BUILD, error);

    return installed ? install_find_server(gpu) : NULL;
}
