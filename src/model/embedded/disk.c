#include "model/embedded/disk.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/wait.h"

#include <errno.h>
#include <ftw.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/statvfs.h>

enum { LOCK_POLL_MS = 200, WALK_DESCRIPTORS = 16 };

/* It polls, since a blocking wait could not be cancelled. */
FileLock *
disk_lock(const char *folder, Bus *bus, GCancellable *cancel, GError **error)
{
    g_autofree char *path = g_build_filename(folder, ".lock", NULL);
    g_autoptr(GError) failure = NULL;
    FileLock *lock;

    if (!paths_make_folder(folder, error))
        return NULL;
    while (!(lock = file_lock_try(path, &failure)) &&
           g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_BUSY)) {
        g_clear_error(&failure);
        bus_progress(bus, _("Waiting for another Hob's download"), 0, 0);
        if (!wait_ms(LOCK_POLL_MS, cancel, error))
            return NULL;
    }
    if (!lock)
        g_propagate_error(error, g_steal_pointer(&failure));
    return lock;
}

gboolean
disk_check_space(const char *folder, gint64 bytes, GError **error)
{
    struct statvfs disk;

    /* Some network file systems give no figures; there, a failed write will tell. */
    if (statvfs(folder, &disk) != 0 || disk.f_blocks == 0)
        return TRUE;

    guint64 available = (guint64)disk.f_bavail * disk.f_frsize;
    if (bytes <= 0 || available >= (guint64)bytes)
        return TRUE;

    g_autofree char *needed = g_format_size((guint64)bytes);
    g_autofree char *left = g_format_size(available);
    return error_set(error, HOB_ERROR_UNAVAILABLE,
                     _("The download needs %s in %s, and only %s is free. Make room, set "
                       "XDG_CACHE_HOME to a folder on another disk, or run `hob setup`."),
                     needed, folder, left);
}

static int
remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    (void)remove(path);
    return 0;
}

void
disk_remove_tree(const char *path)
{
    nftw(path, remove_entry, WALK_DESCRIPTORS, FTW_DEPTH | FTW_PHYS);
}

gboolean
disk_write_failed(const char *path, GError **error)
{
    const char *cause = g_strerror(errno);

    return error_set(error, HOB_ERROR_FAILED, _("Cannot write %s: %s."), path, cause);
}
