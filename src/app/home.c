#include "app/home.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/wait.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixsocketaddress.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>

#define SOCKET_NAME "control.sock"
#define RESTING_NAME "resting.sock"

enum { PATIENCE_MS = 1500, RETRY_MS = 10 };

struct Home {
    int folder; /* The lock is on the folder itself, so no file can be left stale. */
    GSocket *listener;
};

static int
open_folder(void)
{
    g_autofree char *path = paths_get(FOLDER_STATE, NULL);

    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

/* Through the folder's descriptor, because a socket's path may have only 107 bytes. */
static GSocketAddress *
address_in(int folder, const char *name)
{
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d/%s", folder, name);

    return g_unix_socket_address_new(path);
}

static GSocket *
new_socket(GError **error)
{
    return g_socket_new(G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT,
                        error);
}

static void
remove_sockets(int folder)
{
    unlinkat(folder, SOCKET_NAME, 0);
    unlinkat(folder, RESTING_NAME, 0);
}

static GSocket *
listen_in(int folder, GError **error)
{
    g_autoptr(GSocketAddress) address = address_in(folder, SOCKET_NAME);
    g_autoptr(GSocket) listener = new_socket(error);

    remove_sockets(folder);
    if (!listener || !g_socket_bind(listener, address, FALSE, error))
        return NULL;
    fchmodat(folder, SOCKET_NAME, 0600, 0);
    g_socket_set_blocking(listener, FALSE);
    g_socket_set_listen_backlog(listener, 128);
    return g_socket_listen(listener, error) ? g_steal_pointer(&listener) : NULL;
}

static void
ask_to_leave(int folder)
{
    g_autoptr(GSocketAddress) address = address_in(folder, RESTING_NAME);
    g_autoptr(GSocket) socket = new_socket(NULL);

    if (socket) {
        g_socket_set_blocking(socket, FALSE);
        g_socket_connect(socket, address, NULL, NULL);
    }
}

Home *
home_try(GError **error)
{
    g_autofree char *path = paths_get(FOLDER_STATE, NULL);

    if (!paths_make_folder(path, error))
        return NULL;

    Home home = { open_folder() };
    if (home.folder >= 0 && flock(home.folder, LOCK_EX | LOCK_NB) == 0)
        home.listener = listen_in(home.folder, error);
    else if (errno == EWOULDBLOCK)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_BUSY,
                    _("Another Hob is already running in %s. End it first, or set HOB_HOME."),
                    path);
    else
        error_set(error, HOB_ERROR_FAILED, _("Cannot lock %s: %s."), path, g_strerror(errno));

    if (home.listener)
        return g_memdup2(&home, sizeof home);
    if (home.folder >= 0) {
        ask_to_leave(home.folder);
        close(home.folder);
    }
    return NULL;
}

Home *
home_take(GError **error)
{
    Deadline deadline = deadline_after_ms(PATIENCE_MS);
    Home *home;

    while (!(home = home_try(NULL)) && !deadline_passed(deadline))
        wait_ms(RETRY_MS, NULL, NULL);
    return home ?: home_try(error);
}

void
home_leave(Home *home)
{
    remove_sockets(home->folder);
    g_socket_close(home->listener, NULL);
    g_object_unref(home->listener);
    close(home->folder);
    g_free(home);
}

void
home_set_resting(Home *home, gboolean resting)
{
    renameat(home->folder, resting ? SOCKET_NAME : RESTING_NAME, home->folder,
             resting ? RESTING_NAME : SOCKET_NAME);
}

GSocket *
home_listener(const Home *home)
{
    return home->listener;
}

GSocket *
home_knock(void)
{
    int folder = open_folder();

    if (folder < 0)
        return NULL;

    g_autoptr(GSocketAddress) address = address_in(folder, SOCKET_NAME);
    g_autoptr(GSocket) socket = new_socket(NULL);
    gboolean connected = socket && g_socket_connect(socket, address, NULL, NULL);

    close(folder);
    return connected ? g_steal_pointer(&socket) : NULL;
}

gboolean
home_is_occupied(void)
{
    g_autoptr(GSocket) answered = home_knock();

    return answered != NULL;
}

pid_t
home_tenant(void)
{
    g_autoptr(GSocket) running = home_knock();
    g_autoptr(GCredentials) peer = running ? g_socket_get_credentials(running, NULL) : NULL;

    if (!running)
        return 0;
    return peer ? g_credentials_get_unix_pid(peer, NULL) ?: -1 : -1;
}

GFileMonitor *
home_monitor(void)
{
    g_autofree char *folder = paths_get(FOLDER_STATE, NULL);
    g_autofree char *path = paths_get(FOLDER_STATE, SOCKET_NAME);
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);

    /* GLib would poll for a folder that is missing. */
    paths_make_folder(folder, NULL);
    return g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
}
