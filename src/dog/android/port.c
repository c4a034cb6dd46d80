/* The handler gets one end of a socket pair, and the other is joined to the shell. The shell is
 * also the failsafe, since it outlives the core. */
#include "base/error.h"
#include "base/framework.h"
#include "dog/android/android.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <sys/socket.h>

/* The person has 12 s to allow it, and the last port's failsafe may need 10. */
enum { OPEN_PATIENCE_MS = 25000, VOUCH_US = 100000 };

typedef struct {
    Port port;
    int far_end;
    json_int_t id;
    GThread *sender;
    gboolean may_be_moving;
    gint64 vouched_at;
} UsbPort;

/* There is one at most. */
static UsbPort *open_port;
G_LOCK_DEFINE_STATIC(open_port);

static void
set_open_port(UsbPort *port)
{
    G_LOCK(open_port);
    open_port = port;
    G_UNLOCK(open_port);
}

static void
pass_in(const UsbPort *self, const char *base64)
{
    gsize size;
    g_autofree guchar *bytes = g_base64_decode(base64, &size);

    if (send(self->far_end, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL) < 0)
        g_debug("dog: a reply was dropped: %s", g_strerror(errno));
}

void
android_port_hear(const char *kind, const json_t *data)
{
    G_LOCK(open_port);
    gboolean is_ours = open_port && json_get_int(data, "id", open_port->id) == open_port->id;

    if (is_ours && g_str_equal(kind, "dog.read"))
        pass_in(open_port, json_get_text(data, "bytes"));
    else if (is_ours && (g_str_equal(kind, "dog.lost") || g_str_equal(kind, "gone")))
        shutdown(open_port->far_end, SHUT_WR);
    G_UNLOCK(open_port);
}

/* A thread, so that a stop does not wait for the main loop. */
static gpointer
pass_out(gpointer data)
{
    const UsbPort *self = data;
    guchar bytes[64];

    for (gssize count; (count = read(self->far_end, bytes, sizeof bytes)) != 0;) {
        if (count < 0 && errno != EINTR)
            break;

        g_autofree char *text = g_base64_encode(bytes, (gsize)MAX(count, 0));
        framework_tell("dog.write", json_pack("{sI ss}", "id", self->id, "bytes", text));
    }
    return NULL;
}

static void
vouch(Port *port, gboolean may_be_moving)
{
    UsbPort *self = (UsbPort *)port;
    gint64 now = g_get_monotonic_time();

    if (may_be_moving == self->may_be_moving && now - self->vouched_at < VOUCH_US)
        return;
    self->may_be_moving = may_be_moving;
    self->vouched_at = now;
    framework_tell("dog.vouch", json_pack("{sI sb}", "id", self->id, "moving", may_be_moving));
}

static void
close_port(Port *port, gboolean has_stopped)
{
    g_autofree UsbPort *self = (UsbPort *)port;

    set_open_port(NULL);
    shutdown(port->fd, SHUT_WR);
    g_thread_join(self->sender);
    framework_tell("dog.close", json_pack("{sI sb}", "id", self->id, "stopped", has_stopped));
    close(port->fd);
    close(self->far_end);
}

static void
explain(const GError *cause, GError **error)
{
    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED))
        error_set(error, HOB_ERROR_UNAVAILABLE, "%s",
                  _("Hob may not use the dongle. Try again, and allow it when Android asks."));
    else
        error_set(error, HOB_ERROR_UNAVAILABLE, _("The dongle cannot be opened. %s"),
                  cause->message);
}

Port *
android_port_open(const json_t *device, GError **error)
{
    static json_int_t last_id;
    g_autoptr(GError) cause = NULL;
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return error_null(error, HOB_ERROR_FAILED, _("The dongle cannot be opened. %s"),
                          g_strerror(errno));
    g_unix_set_fd_nonblocking(ends[0], TRUE, NULL);

    UsbPort *self = g_new(UsbPort, 1);
    *self = (UsbPort){ { ends[0], TRUE, vouch, close_port }, ends[1], ++last_id };
    self->sender = g_thread_new("dog-usb", pass_out, self);
    set_open_port(self); /* The banner may come before the answer. */

    json_t *plan = bridge_plan(device);
    json_set_int(plan, "id", self->id);
    g_autoptr(json_t) opened = framework_call("dog.open", plan, OPEN_PATIENCE_MS, NULL, &cause);
    if (opened)
        return &self->port;
    close_port(&self->port, TRUE);
    explain(cause, error);
    return NULL;
}
