#include "ball/line.h"

#include "base/language.h"

#include <fcntl.h>
#include <gdk/gdk.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>

enum { DESCRIPTOR = 3 };

static Channel *channel;

void
line_prepare(const char *program)
{
    struct stat status;

    if (fstat(DESCRIPTOR, &status) != 0 || !S_ISSOCK(status.st_mode)) {
        g_printerr("%s is started by Hob.\n", program);
        exit(2);
    }
    signal(SIGPIPE, SIG_IGN);
    language_apply(NULL);
    g_set_prgname(program);
    gdk_set_program_class(program);
}

void
line_hush(void)
{
    if (!g_getenv("G_MESSAGES_DEBUG") && !freopen("/dev/null", "w", stderr))
        _exit(1);
}

void
line_open(ChannelHandler handler, gpointer user_data)
{
    g_autoptr(GSocket) socket = g_socket_new_from_fd(DESCRIPTOR, NULL);

    /* WebKit's processes would inherit it, and hide this one's end from Hob. */
    fcntl(DESCRIPTOR, F_SETFD, FD_CLOEXEC);
    channel = channel_new(socket, handler, user_data);
}

void
line_close(void)
{
    g_clear_pointer(&channel, channel_free);
}

void
line_send(json_t *message)
{
    channel_send(channel, message);
}

void
line_say(const char *op)
{
    line_send(json_pack("{ss}", "op", op));
}
