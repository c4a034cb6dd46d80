#include "base/paths.h"

#include "base/environment.h"
#include "base/error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>

static const struct {
    const char *(*xdg)(void);
    const char *under_home;
} folders[] = {
    [FOLDER_CONFIG] = { g_get_user_config_dir, "config" },
    [FOLDER_DATA] = { g_get_user_data_dir, "data" },
    [FOLDER_STATE] = { g_get_user_state_dir, "state" },
    [FOLDER_DOWNLOADS] = { g_get_user_cache_dir, NULL },
};

char *
paths_get(Folder folder, const char *name)
{
    const char *home = environment_get("HOB_HOME");
    g_autofree char *path = home && folders[folder].under_home
                                ? g_build_filename(home, folders[folder].under_home, name, NULL)
                                : g_build_filename(folders[folder].xdg(), "hob", name, NULL);

    return g_canonicalize_filename(path, NULL);
}

gboolean
paths_make_folder(const char *path, GError **error)
{
    if (g_mkdir_with_parents(path, 0700) != 0)
        return error_set(error, HOB_ERROR_FAILED, _("Cannot make the folder %s: %s."), path,
                         g_strerror(errno));
    return TRUE;
}

gboolean
paths_write_private(const char *path, const char *text, GError **error)
{
    /* People link their settings into a repository; replace the file and keep the link. */
    g_autofree char *resolved = realpath(path, NULL);
    const char *target = resolved ? resolved : path;
    g_autofree char *folder = g_path_get_dirname(target);

    if (!paths_make_folder(folder, error))
        return FALSE;
    /* Newer GLib carries an existing file's mode over to its replacement. */
    if (resolved)
        g_chmod(resolved, 0600);
    return g_file_set_contents_full(target, text, -1,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    0600, error);
}

FileLock *
paths_lock(Folder folder, GError **error)
{
    g_autofree char *path = paths_get(folder, NULL);

    return paths_make_folder(path, error) ? file_lock_take(path, error) : NULL;
}
