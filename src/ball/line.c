#include "ball/line.h"

#include <fcntl.h>
#include <sys/stat.h>

enum { DESCRIPTOR = 3 };

static Channel *channel;

gboolean
line_is_there(void)
{
    struct stat status;

    return fstat(DESCRIPTOR, &status) == 0 && S_ISSOCK(status.st_mode);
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
