/* The loop is epoll's and not GLib's, each turn of which takes time for every idle socket. */
#include "link/relay/server/server.h"

#include "base/error.h"
#include "link/relay/server/rooms.h"
#include "wire/socket/tcp.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <unistd.h>

enum { EVENTS_IN_A_TURN = 64, RESPITE_MS = 100, OWN_DESCRIPTORS = 16 };

typedef struct {
    Guests guests;
    int listener, signals; /* Their events carry their addresses. */
    gboolean is_full, is_done;
} Server;

static GSocket *
listen_as_told(const RelayOptions *options, GError **error)
{
    g_autoptr(GSocketAddress) address =
        g_inet_socket_address_new_from_string(options->address, options->port);
    g_autoptr(GError) failure = NULL;

    if (!address)
        return error_null(error, HOB_ERROR_INVALID,
                          _("“%s” is no IP address. Give 0.0.0.0 or :: to listen on all."),
                          options->address);

    return tcp_listen(address, &failure)
               ?: error_null(error, HOB_ERROR_UNAVAILABLE,
                             _("The relay cannot listen (%s). Change --listen or --port."),
                             failure->message);
}

static void
watch(const Server *server, int *fd, int operation, guint32 events)
{
    epoll_ctl(server->guests.epoll, operation, *fd, &(struct epoll_event){ events, { fd } });
}

/* Out of descriptors, it would spin. Callers then wait in the backlog. */
static void
set_full(Server *server, gboolean is_full)
{
    if (server->is_full != is_full)
        watch(server, &server->listener, EPOLL_CTL_MOD, is_full ? 0 : EPOLLIN);
    server->is_full = is_full;
}

static void
accept_guest(Server *server)
{
    struct sockaddr_storage native;
    socklen_t size = sizeof native;
    int fd =
        accept4(server->listener, (struct sockaddr *)&native, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);

    if (fd < 0) {
        set_full(server, errno != EAGAIN && errno != ECONNABORTED);
        return;
    }

    g_autoptr(GSocketAddress) peer = g_socket_address_new_from_native(&native, size);
    guest_arrive(&server->guests, fd,
                 g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(peer)));
}

static void
take_signal(Server *server)
{
    struct signalfd_siginfo caught;
    g_autoptr(GError) error = NULL;

    if (read(server->signals, &caught, sizeof caught) != sizeof caught)
        return;
    if (caught.ssi_signo != SIGHUP)
        server->is_done = TRUE;
    else if (door_read_keys(server->guests.door, &error))
        guests_check_keys(&server->guests);
    else
        g_message(_("The relay keeps its access keys. %s"), error->message);
}

static void
take_turn(Server *server)
{
    struct epoll_event events[EVENTS_IN_A_TURN];
    int wait_ms = guests_settle(&server->guests);
    int count = epoll_wait(server->guests.epoll, events, EVENTS_IN_A_TURN,
                           server->is_full ? RESPITE_MS : wait_ms);

    set_full(server, FALSE);
    for (int i = 0; i < count; i++) {
        if (events[i].data.ptr == &server->listener)
            accept_guest(server);
        else if (events[i].data.ptr == &server->signals)
            take_signal(server);
        else if (events[i].events == EPOLLOUT)
            guest_unsettle(events[i].data.ptr);
        else
            guest_read(events[i].data.ptr);
    }
}

static int
catch_signals(void)
{
    sigset_t caught;

    sigemptyset(&caught);
    sigaddset(&caught, SIGHUP);
    sigaddset(&caught, SIGINT);
    sigaddset(&caught, SIGTERM);
    sigprocmask(SIG_BLOCK, &caught, NULL);
    return signalfd(-1, &caught, SFD_CLOEXEC);
}

/* Returns how many rooms that makes. */
static guint
raise_file_limit(void)
{
    struct rlimit files = { 0 };

    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    return (CLAMP(files.rlim_cur, OWN_DESCRIPTORS, G_MAXINT) - OWN_DESCRIPTORS) / 2;
}

gboolean
relay_serve(const RelayOptions *options, GError **error)
{
    g_autoptr(Door) door = door_new(options, error);
    g_autoptr(GSocket) socket = door ? listen_as_told(options, error) : NULL;

    if (!socket)
        return FALSE;

    g_autoptr(GHashTable) rooms = rooms_new();
    Server server = { { epoll_create1(EPOLL_CLOEXEC), door, rooms },
                      g_socket_get_fd(socket),
                      catch_signals() };
    if (server.guests.epoll < 0 || server.signals < 0)
        return error_set(error, HOB_ERROR_FAILED, "%s", g_strerror(errno));
    watch(&server, &server.listener, EPOLL_CTL_ADD, EPOLLIN);
    watch(&server, &server.signals, EPOLL_CTL_ADD, EPOLLIN);
    options->ready(tcp_port(socket), raise_file_limit());
    while (!server.is_done)
        take_turn(&server);
    guests_clear(&server.guests);
    close(server.signals);
    close(server.guests.epoll);
    return TRUE;
}
