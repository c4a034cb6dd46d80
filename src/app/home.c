#include "app/home.h"

#include "base/error.h"
#include "base/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixsocketaddress.h>
#include <glib/gi18n.h>
#include <sys/file.h>
#include <sys/stat.h>

#define SOCKET_NAME "control.sock"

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
address_in(int folder)
{
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d/" SOCKET_NAME, folder);

    return g_unix_socket_address_new(path);
}

static GSocket *
new_socket(GError **error)
{
    return g_socket_new(G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT,
                        error);
}

static GSocket *
listen_in(int folder, GError **error)
{
    g_autoptr(GSocketAddress) address = address_in(folder);
    g_autoptr(GSocket) listener = new_socket(error);

    unlinkat(folder, SOCKET_NAME, 0);
    if (!listener || !g_socket_bind(listener, address, FALSE, error))
        return NULL;
    fchmodat(folder, SOCKET_NAME, 0600, 0);
    g_socket_set_blocking(listener, FALSE);
    g_socket_set_listen_backlog(listener, 128);
    return g_socket_listen(listener, error) ? g_steal_pointer(&listener) : NULL;
}

Home *
home_take(GError **error)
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
    if (home.folder >= 0)
        close(home.folder);
    return NULL;
}

void
home_leave(Home *home)
{
    unlinkat(home->folder, SOCKET_NAME, 0);
    g_socket_close(home->listener, NULL);
    g_object_unref(home->listener);
    close(home->folder);
    g_free(home);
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

    g_autoptr(GSocketAddress) address = address_in(folder);
    g_autoptr(GSocket) socket = new_socket(NULL);
    gboolean connected = socket && g_socket_connect(socket, address, NULL, NULL);

    close(folder);
    return connected ? g_steal_pointer(&socket) : NULL;
}
