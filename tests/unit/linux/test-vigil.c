/* What waits on a bus comes to an end: the display is never kept awake for good. */
#include "body/linux/desk/vigil.h"
#include "body/linux/private-bus.h"

/* How long the main loop would sleep, in milliseconds; -1 for ever. */
static int
next_wakeup(void)
{
    GMainContext *context = g_main_context_default();
    int priority, timeout;

    while (g_main_context_iteration(context, FALSE))
        continue;
    g_main_context_acquire(context);
    g_main_context_prepare(context, &priority);
    g_main_context_query(context, priority, &timeout, NULL, 0);
    g_main_context_release(context);
    return timeout;
}

static void
test_late_call(void)
{
    Bus *bus = bus_new();
    Vigil *vigil = vigil_new(bus);

    bus_emit(bus, "turn.start", json_object());
    bus_emit(bus, "tool.end", json_object());
    bus_emit(bus, "turn.end", json_object());
    g_assert_cmpint(next_wakeup(), ==, -1);

    vigil_keep(vigil, FALSE);
    g_assert_cmpint(next_wakeup(), >, 0);

    vigil_free(vigil);
    bus_free(bus);
}

typedef struct {
    PrivateBus bus;
    GCancellable *cancel;
    GThread *lane;
} Waiter;

static gpointer
await_nothing(gpointer data)
{
    Waiter *waiter = data;

    private_bus_await(&waiter->bus, &(gboolean){ FALSE }, G_MAXINT64, waiter->cancel);
    return NULL;
}

static void
join_lane(GCancellable *cancel, gpointer waiter)
{
    g_thread_join(((Waiter *)waiter)->lane);
}

static gboolean
note_waiting(gpointer waiting)
{
    g_async_queue_push(waiting, waiting);
    return G_SOURCE_REMOVE;
}

/* As under load: the lane is through before the main thread has finished cancelling. That must
 * neither hang nor leave anything for the leak checker. */
static void
test_slow_stop(void)
{
    g_autoptr(GCancellable) cancel = g_cancellable_new();
    g_autoptr(GAsyncQueue) waiting = g_async_queue_new();
    g_autoptr(GSource) first = g_idle_source_new();
    Waiter waiter = { .cancel = cancel };

    g_assert_false(private_bus_open(&waiter.bus, G_BUS_TYPE_SYSTEM, "a.b", NULL, NULL, NULL, NULL));
    g_source_set_callback(first, note_waiting, waiting, NULL);
    g_source_attach(first, waiter.bus.context);
    waiter.lane = g_thread_new("lane", await_nothing, &waiter);
    g_async_queue_pop(waiting);

    g_signal_connect(cancel, "cancelled", G_CALLBACK(join_lane), &waiter);
    g_cancellable_cancel(cancel);
    private_bus_close(&waiter.bus);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=/dev/null", TRUE);
    g_setenv("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=/dev/null", TRUE);
    g_test_add_func("/vigil/late-call", test_late_call);
    g_test_add_func("/private-bus/slow-stop", test_slow_stop);
    return g_test_run();
}
