#include "base/watch.h"

#include "base/paths.h"

typedef struct {
    WatchHandler changed;
    gpointer user_data;
} Watcher;

static void
on_file_changed(GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event,
                gpointer data)
{
    const Watcher *watcher = data;

    if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT || event == G_FILE_MONITOR_EVENT_DELETED)
        watcher->changed(watcher->user_data);
}

static GFileMonitor *
watch_name(const char *path, WatchHandler changed, gpointer user_data)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);

    /* GLib would poll for a folder that is missing. */
    paths_make_folder(folder, NULL);

    GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (monitor) {
        Watcher *watcher = g_memdup2(&(Watcher){ changed, user_data }, sizeof(Watcher));

        g_object_set_data_full(G_OBJECT(monitor), "watcher", watcher, g_free);
        g_signal_connect(monitor, "changed", G_CALLBACK(on_file_changed), watcher);
    }
    return monitor;
}

/* People link their files into a repository. A change may then replace the link or its target. */
GFileMonitor *
watch_file(const char *path, WatchHandler changed, gpointer user_data)
{
    GFileMonitor *monitor = watch_name(path, changed, user_data);
    g_autofree char *target =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? realpath(path, NULL) : NULL;

    if (monitor && target)
        g_object_set_data_full(G_OBJECT(monitor), "target", watch_name(target, changed, user_data),
                               (GDestroyNotify)watch_end);
    return monitor;
}

void
watch_end(GFileMonitor *monitor)
{
    g_object_set_data(G_OBJECT(monitor), "target", NULL);
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}
