#include "app/face/leash.h"

#include "app/face/rein.h"
#include "base/companion.h"
#include "base/environment.h"
#include "base/error.h"
#include "base/framework.h"
#include "base/offspring.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <sys/socket.h>

enum { LINE_DESCRIPTOR = 3 };

struct Leash {
    GSubprocess *child;
    Channel *channel;
    Rein *rein; /* On the phone, in the place of all those. */
};

/* Steals `line`. */
static GSubprocess *
spawn(const char *path, const char *const *argv, int line, GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
    g_auto(GStrv) environment = environment_for_child();
    g_auto(GStrv) command = g_strdupv((char **)argv);

    g_free(command[0]);
    command[0] = g_strdup(path);
    g_subprocess_launcher_set_environ(launcher, environment);
    g_subprocess_launcher_take_fd(launcher, line, LINE_DESCRIPTOR);
    g_subprocess_launcher_set_child_setup(launcher, offspring_in_group, OFFSPRING_PARENT, NULL);
    return g_subprocess_launcher_spawnv(launcher, (const char *const *)command, error);
}

Leash *
leash_new(const char *const *argv, ChannelHandler handler, gpointer user_data, GError **error)
{
    if (framework_is_attached())
        return g_memdup2(&(Leash){ .rein = rein_new(argv[0], handler, user_data) }, sizeof(Leash));

    g_autofree char *path = companion_path(argv[0], error);
    int ends[2];

    if (!path)
        return NULL;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return error_null(error, HOB_ERROR_FAILED, _("Cannot start %s: %s."), argv[0],
                          g_strerror(errno));

    g_autoptr(GSocket) socket = g_socket_new_from_fd(ends[0], NULL);
    GSubprocess *child = spawn(path, argv, ends[1], error);
    if (!child)
        return NULL;
    return g_memdup2(&(Leash){ child, channel_new(socket, handler, user_data) }, sizeof(Leash));
}

void
leash_free(Leash *leash)
{
    if (leash->rein) {
        rein_free(leash->rein);
    } else {
        channel_free(leash->channel);
        g_subprocess_send_signal(leash->child, SIGTERM);
        g_object_unref(leash->child);
    }
    g_free(leash);
}

void
leash_kill(Leash *leash)
{
    if (leash->rein)
        rein_kill(leash->rein);
    else
        g_subprocess_force_exit(leash->child);
}

void
leash_send(Leash *leash, json_t *message)
{
    if (leash->rein)
        rein_send(leash->rein, message);
    else
        channel_send(leash->channel, message);
}
