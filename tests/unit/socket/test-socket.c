/* Both ends of the WebSocket layer, against each other. */
#include "base/error.h"
#include "base/socket/frame.h"
#include "wire/socket/awaited.h"
#include "wire/socket/dial.h"
#include "wire/socket/listener.h"

#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#define WAIT_UNTIL(condition)                                                                      \
    while (!(condition))                                                                           \
    g_main_context_iteration(NULL, TRUE)

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>

size_t __sanitizer_get_current_allocated_bytes(void);
#define HEAP_BYTES() __sanitizer_get_current_allocated_bytes()

/* GCC 12's leak check misreads the thread-local data of the TLS module, and crashes. */
const char *
__asan_default_options(void)
{
    return "intercept_tls_get_addr=0";
}
#elif defined(__GLIBC__)
#include <malloc.h>
#define HEAP_BYTES() (mallinfo2().uordblks + mallinfo2().hblkhd)
#endif

enum { LONG_MS = 600000 };

typedef struct {
    Connection *connection;
    json_t *last;
    guint code;
    char *why;
} End;

typedef struct {
    Listener *listener;
    char *home, *token, *url;
    End server, client;
} Pair;

static void
on_frame(Connection *connection, json_t *frame, gpointer data)
{
    End *end = data;

    json_decref(end->last);
    end->last = json_incref(frame);
}

static void
on_end(Connection *connection, guint code, const char *why, gpointer data)
{
    End *end = data;

    end->connection = NULL;
    end->code = code;
    end->why = g_strdup(why);
}

static void
attend(End *end, Connection *connection)
{
    static const ConnectionHandlers handlers = { on_frame, on_end };

    end->connection = connection;
    connection_attend(connection, &handlers, end);
}

static void
end_clear(End *end)
{
    if (end->connection)
        connection_close(end->connection, SOUP_WEBSOCKET_CLOSE_NORMAL, NULL);
    json_decref(end->last);
    g_free(end->why);
}

static void
welcome(Connection *connection, const Visitor *visitor, gpointer pair)
{
    attend(&((Pair *)pair)->server, connection);
}

static void
keep_result(GObject *source, GAsyncResult *result, gpointer place)
{
    *(GAsyncResult **)place = g_object_ref(result);
}

static void
set_up(Pair *pair, gconstpointer host)
{
    static const Reception reception = { SCOPE_BODY, CONNECTION_LARGE_MESSAGE, 1, welcome };

    pair->home = g_dir_make_tmp("hob-XXXXXX", NULL);
    g_setenv("HOB_HOME", pair->home, TRUE);
    pair->token = token_add("phone", SCOPE_BODY, NULL);
    pair->listener = listener_new(host, 0, &reception, pair, NULL);
    pair->url =
        g_strdup_printf("%s://127.0.0.1%s", listener_fingerprint(pair->listener) ? "wss" : "ws",
                        strrchr(listener_url(pair->listener), ':'));
}

static void
tear_down(Pair *pair, gconstpointer host)
{
    end_clear(&pair->client);
    end_clear(&pair->server);
    listener_free(pair->listener);
    g_assert_true(g_spawn_sync(NULL, (char **)(const char *[]){ "rm", "-r", pair->home, NULL },
                               NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL));
    g_free(pair->home);
    g_free(pair->token);
    g_free(pair->url);
}

static Connection *
dial(const char *url, const char *token, const char *pin, GError **error)
{
    g_autoptr(GAsyncResult) result = NULL;

    dial_start(&(Dial){ url, token, pin, CONNECTION_SMALL_MESSAGE }, NULL, keep_result, &result);
    WAIT_UNTIL(result);
    return dial_finish(result, error);
}

static void
join(Pair *pair)
{
    g_autoptr(GError) error = NULL;
    Connection *connection =
        dial(pair->url, pair->token, listener_fingerprint(pair->listener), &error);

    g_assert_no_error(error);
    attend(&pair->client, connection);
    WAIT_UNTIL(pair->server.connection);
}

static void
assert_refused(const char *url, const char *token, const char *pin, int code, const char *words)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(dial(url, token, pin, &error));
    g_assert_error(error, HOB_ERROR, code);
    g_assert_nonnull(strstr(error->message, words));
}

static json_t *
filler(gsize size)
{
    g_autofree char *text = g_strnfill(size, 'x');

    return json_pack("{ss}", "text", text);
}

static void
test_each_end_has_its_limit(Pair *pair, gconstpointer host)
{
    join(pair);
    connection_send(pair->client.connection, filler(3 << 20));
    WAIT_UNTIL(pair->server.last);
    g_assert_cmpuint(strlen(json_get_text(pair->server.last, "text")), ==, 3 << 20);

    connection_send(pair->server.connection, json_incref(pair->server.last));
    WAIT_UNTIL(pair->client.why && pair->server.why);
    g_assert_null(pair->client.last);
    g_assert_cmpuint(pair->server.code, ==, SOUP_WEBSOCKET_CLOSE_TOO_BIG);
    g_assert_nonnull(strstr(pair->server.why, "1 MiB"));
}

static void
test_refusals(Pair *pair, gconstpointer host)
{
    g_autofree char *guest = token_for_guest(NULL);
    g_autofree char *pin = g_strnfill(64, 'a');

    assert_refused(pair->url, NULL, NULL, HOB_ERROR_REFUSED, "wants a token");
    assert_refused(pair->url, "wrong", NULL, HOB_ERROR_REFUSED, "does not know");
    assert_refused(pair->url, guest, NULL, HOB_ERROR_REFUSED, "scope");
    assert_refused(pair->url, "a\r\nX: y", NULL, HOB_ERROR_INVALID, "character");
    assert_refused(pair->url, pair->token, pin, HOB_ERROR_INVALID, "wss://");
    assert_refused("http://localhost", NULL, NULL, HOB_ERROR_INVALID, "ws://HOST");
    join(pair);
    assert_refused(pair->url, pair->token, NULL, HOB_ERROR_FAILED, "busy");
}

static void
test_pin(Pair *pair, gconstpointer host)
{
    const char *real = listener_fingerprint(pair->listener);
    g_autofree char *other = g_strnfill(64, 'a');

    join(pair);
    assert_refused(pair->url, pair->token, other, HOB_ERROR_UNAVAILABLE, real);
    assert_refused(pair->url, pair->token, NULL, HOB_ERROR_UNAVAILABLE, real);
}

static void
test_revoking(Pair *pair, gconstpointer host)
{
    join(pair);
    g_assert_true(token_revoke("phone", NULL));
    WAIT_UNTIL(pair->client.why && pair->server.why);
    g_assert_cmpuint(pair->client.code, ==, SOUP_WEBSOCKET_CLOSE_POLICY_VIOLATION);
    g_assert_nonnull(strstr(pair->client.why, "revoked"));
}

static void
assert_fails(GAsyncResult **result, GQuark domain, int code)
{
    g_autoptr(GError) error = NULL;

    WAIT_UNTIL(*result);
    g_assert_null(awaited_finish(*result, &error));
    g_assert_error(error, domain, code);
    g_clear_object(result);
}

static char *
take_id(End *end)
{
    WAIT_UNTIL(end->last);

    g_autoptr(json_t) request = g_steal_pointer(&end->last);
    return frame_id(request);
}

static void
test_awaited_answers(Pair *pair, gconstpointer host)
{
    g_autoptr(GAsyncResult) first = NULL, second = NULL;

    join(pair);

    Awaited *awaited = awaited_new(pair->server.connection);
    awaited_ask(awaited, "one", NULL, LONG_MS, NULL, keep_result, &first);
    g_autofree char *first_id = take_id(&pair->client);
    awaited_ask(awaited, "two", NULL, LONG_MS, NULL, keep_result, &second);
    g_autofree char *second_id = take_id(&pair->client);
    g_autoptr(json_t) no = frame_failure(second_id, "no");
    g_autoptr(json_t) seven = frame_success(first_id, json_integer(7));

    awaited_answer(awaited, no);
    awaited_answer(awaited, no);
    awaited_answer(awaited, seven);
    awaited_free(awaited, "gone");
    assert_fails(&second, HOB_ERROR, HOB_ERROR_FAILED);
    WAIT_UNTIL(first);
    g_autoptr(json_t) result = awaited_finish(first, NULL);
    g_assert_cmpint(json_integer_value(result), ==, 7);
}

static void
test_awaited_silence(Pair *pair, gconstpointer host)
{
    g_autoptr(GCancellable) cancel = g_cancellable_new();
    GAsyncResult *late = NULL, *cancelled = NULL, *lost = NULL;

    join(pair);

    Awaited *awaited = awaited_new(pair->server.connection);
    awaited_ask(awaited, "late", NULL, 1, NULL, keep_result, &late);
    awaited_ask(awaited, "cancelled", NULL, LONG_MS, cancel, keep_result, &cancelled);
    awaited_ask(awaited, "lost", NULL, LONG_MS, NULL, keep_result, &lost);
    assert_fails(&late, HOB_ERROR, HOB_ERROR_TIMED_OUT);
    g_cancellable_cancel(cancel);
    assert_fails(&cancelled, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    awaited_free(awaited, "gone");
    g_assert_null(lost);
    assert_fails(&lost, HOB_ERROR, HOB_ERROR_NETWORK);
}

static void
attend_descriptor(End *end, int fd, SoupWebsocketConnectionType side)
{
    g_autoptr(GSocket) socket = g_socket_new_from_fd(fd, NULL);
    g_autoptr(GSocketConnection) stream = g_socket_connection_factory_create_connection(socket);

    attend(end, connection_new(G_IO_STREAM(stream), socket, side, CONNECTION_SMALL_MESSAGE, 1));
}

static void
test_only_a_silent_peer_is_dropped(void)
{
    End server = { 0 }, client = { 0 }, lonely = { 0 };
    int live[2], dead[2];

    g_assert_no_errno(socketpair(AF_UNIX, SOCK_STREAM, 0, live));
    g_assert_no_errno(socketpair(AF_UNIX, SOCK_STREAM, 0, dead));
    attend_descriptor(&server, live[0], SOUP_WEBSOCKET_CONNECTION_SERVER);
    attend_descriptor(&client, live[1], SOUP_WEBSOCKET_CONNECTION_CLIENT);
    attend_descriptor(&lonely, dead[0], SOUP_WEBSOCKET_CONNECTION_SERVER);
    WAIT_UNTIL(lonely.why);
    g_assert_nonnull(strstr(lonely.why, "stopped answering"));

    g_assert_null(client.why);
    connection_send(client.connection, filler(1));
    WAIT_UNTIL(server.last || server.why);
    g_assert_null(server.why);
    close(dead[1]);
    end_clear(&server);
    end_clear(&client);
    end_clear(&lonely);
}

static void
test_a_large_message_leaves_no_buffer(void)
{
#ifndef HEAP_BYTES
    g_test_skip("musl cannot tell the heap's size");
#else
    End server = { 0 }, client = { 0 };
    int ends[2];

    g_assert_no_errno(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
    attend_descriptor(&server, ends[0], SOUP_WEBSOCKET_CONNECTION_SERVER);
    attend_descriptor(&client, ends[1], SOUP_WEBSOCKET_CONNECTION_CLIENT);

    gsize before = HEAP_BYTES();
    for (int round = 0; round < 2; round++) {
        connection_send(client.connection, filler(900000));
        WAIT_UNTIL(server.last);
        g_clear_pointer(&server.last, json_decref);
        WAIT_UNTIL(HEAP_BYTES() < before + 300000);
    }
    connection_send(server.connection, filler(1));
    WAIT_UNTIL(client.last);
    end_clear(&server);
    end_clear(&client);
#endif
}

/* TLS takes an address that is not loopback, which no real network should see. */
static gboolean
leave_the_network(void)
{
    struct ifreq loopback = { .ifr_name = "lo", .ifr_flags = IFF_UP };

    if (unshare(CLONE_NEWNET) != 0)
        return FALSE;

    g_autoptr(GSocket) socket = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_DATAGRAM, 0, NULL);
    g_assert_no_errno(ioctl(g_socket_get_fd(socket), SIOCSIFFLAGS, &loopback));
    return TRUE;
}

int
main(int argc, char **argv)
{
    const char *plain = "127.0.0.1", *secure = "0.0.0.0";

    g_test_init(&argc, &argv, NULL);
    g_test_add("/socket/limits", Pair, plain, set_up, test_each_end_has_its_limit, tear_down);
    g_test_add("/socket/refusals", Pair, plain, set_up, test_refusals, tear_down);
    g_test_add("/socket/revoking", Pair, plain, set_up, test_revoking, tear_down);
    g_test_add("/socket/awaited/answers", Pair, plain, set_up, test_awaited_answers, tear_down);
    g_test_add("/socket/awaited/silence", Pair, plain, set_up, test_awaited_silence, tear_down);
    g_test_add_func("/socket/keep-alive", test_only_a_silent_peer_is_dropped);
    g_test_add_func("/socket/shrinking", test_a_large_message_leaves_no_buffer);
    if (leave_the_network()) {
        g_test_add("/socket/limits-tls", Pair, secure, set_up, test_each_end_has_its_limit,
                   tear_down);
        g_test_add("/socket/pin", Pair, secure, set_up, test_pin, tear_down);
    }
    return g_test_run();
}
