/* A build is installed in FOLDER/BUILD.env, and the link FOLDER/BUILD is made when that has
 * finished. Conda writes the folder's path into its files, which rules out renaming it instead. */
#include "model/embedded/conda.h"

#include "base/environment.h"
#include "base/error.h"
#include "base/paths.h"
#include "base/wait.h"
#include "model/embedded/child.h"
#include "model/embedded/disk.h"
#include "model/embedded/download.h"
#include "model/embedded/micromamba.h"

#include <glib/gi18n.h>
#include <unistd.h>

#define NEEDED_BYTES ((gint64)1500 * 1000 * 1000)

enum { POLL_MS = 50, TIME_LIMIT_MS = 2 * 60 * 60 * 1000 };

typedef struct {
    const CondaPackage *package;
    const char *micromamba;
    const char *prefix;
    const char *cache; /* Micromamba's, kept until an install succeeds. */
    GCancellable *cancel;
} Installer;

static char *
path_of(const CondaPackage *package, const char *name, const char *file)
{
    g_autofree char *place = g_build_filename(package->folder, name, file, NULL);

    return paths_get(FOLDER_DOWNLOADS, place);
}

static char *
find_in(const CondaPackage *package, const char *name)
{
    g_autofree char *path = path_of(package, name, package->file);

    return g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) ? g_steal_pointer(&path) : NULL;
}

char *
conda_find(const CondaPackage *package)
{
    return find_in(package, package->build);
}

static Child *
spawn_micromamba(const Installer *installer, GError **error)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();

    g_strv_builder_add_many(command, installer->micromamba, "create", "--yes", NULL);
    g_strv_builder_add_many(command, "--root-prefix", installer->cache, NULL);
    g_strv_builder_add_many(command, "--prefix", installer->prefix, NULL);
    g_strv_builder_add_many(command, "--override-channels", "-c", "conda-forge", NULL);
    g_strv_builder_add(command, installer->package->spec);

    g_auto(GStrv) argv = g_strv_builder_end(command);
    g_auto(GStrv) environment = environment_for_child();
    return child_spawn(argv, environment, error);
}

static gboolean
await_micromamba(const Installer *installer, Child *child, GError **error)
{
    Deadline deadline = deadline_after_ms(TIME_LIMIT_MS);

    while (child_is_running(child)) {
        if (deadline_passed(deadline))
            return error_set(error, HOB_ERROR_TIMED_OUT,
                             _("Installing %s took too long. Check the network, then try again."),
                             installer->package->title);
        if (!wait_ms(POLL_MS, installer->cancel, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
explain_failure(const CondaPackage *package, Child *child, GError **error)
{
    g_autofree char *name = g_strconcat(package->folder, "-install.log", NULL);
    g_autofree char *log = paths_get(FOLDER_STATE, name);
    g_autofree char *output = child_output(child);
    g_autofree char *why = child_explain_end(child);

    paths_write_private(log, output, NULL);
    error_set(error, HOB_ERROR_UNAVAILABLE,
              _("micromamba could not install %s (%s). See %s. Check the network and try again."),
              package->title, why, log);
    return download_advise(error, package->advice);
}

static gboolean
publish(const CondaPackage *package, const char *target, GError **error)
{
    g_autofree char *link = path_of(package, package->build, NULL);

    unlink(link);
    return symlink(target, link) == 0 || disk_write_failed(link, error);
}

static void
announce(const CondaPackage *package, const char *folder, Bus *bus)
{
    g_autofree char *what = g_strdup_printf(_("Installing %s"), package->title);

    bus_notice(bus, _("Installing %s (%s build, %u MB or more) from conda-forge in %s."),
               package->title, package->build, package->megabytes, folder);
    bus_progress(bus, what, 0, 0);
}

static gboolean
install(const CondaPackage *package, const char *micromamba, Bus *bus, GCancellable *cancel,
        GError **error)
{
    g_autofree char *name = g_strconcat(package->build, ".env", NULL);
    g_autofree char *folder = path_of(package, NULL, NULL);
    g_autofree char *link = path_of(package, package->build, NULL);
    g_autofree char *prefix = path_of(package, name, NULL);
    g_autofree char *cache = path_of(package, "packages", NULL);
    const Installer installer = { package, micromamba, prefix, cache, cancel };

    disk_remove_tree(link);
    disk_remove_tree(prefix);
    if (!disk_check_space(folder, NEEDED_BYTES, error))
        return FALSE;
    announce(package, folder, bus);

    g_autoptr(Child) child = spawn_micromamba(&installer, error);
    if (!child || !await_micromamba(&installer, child, error))
        return FALSE;

    g_autofree char *installed = find_in(package, name);
    if (!child_succeeded(child) || !installed)
        return explain_failure(package, child, error);
    disk_remove_tree(cache);
    return publish(package, name, error);
}

char *
conda_get(const CondaPackage *package, Bus *bus, GCancellable *cancel, GError **error)
{
    char *found = conda_find(package);

    if (found)
        return found;

    g_autofree char *micromamba = micromamba_get(bus, cancel, error);
    if (!micromamba) {
        download_advise(error, package->advice);
        return NULL;
    }

    g_autofree char *folder = path_of(package, NULL, NULL);
    g_autoptr(FileLock) lock = disk_lock(folder, bus, cancel, error);
    if (!lock)
        return NULL;

    /* Whoever held the lock may have installed it. */
    found = conda_find(package);
    return found || !install(package, micromamba, bus, cancel, error) ? found : conda_find(package);
}

gboolean
conda_substitute(const CondaPackage *wanted, const CondaPackage *installed, GError **error)
{
    return publish(wanted, installed->build, error);
}
