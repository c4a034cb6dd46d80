#include "base/bus.h"

#include "base/advice.h"

/* Counted, since an event from a lane may still be queued when the bus is freed. */
struct Bus {
    GThread *main_thread;
    GHookList listeners;
};

typedef struct {
    Bus *bus;
    const char *kind;
    json_t *data;
} Event;

Bus *
bus_new(void)
{
    Bus *bus = g_atomic_rc_box_new0(Bus);

    bus->main_thread = g_thread_self();
    g_hook_list_init(&bus->listeners, sizeof(GHook));
    return bus;
}

void
bus_free(Bus *bus)
{
    g_hook_list_clear(&bus->listeners);
    g_atomic_rc_box_release(bus);
}

gulong
bus_listen(Bus *bus, BusListener listener, gpointer user_data)
{
    GHook *hook = g_hook_alloc(&bus->listeners);

    hook->func = listener;
    hook->data = user_data;
    g_hook_append(&bus->listeners, hook);
    return hook->hook_id;
}

void
bus_leave(Bus *bus, gulong id)
{
    g_hook_destroy(&bus->listeners, id);
}

static void
tell(GHook *hook, gpointer data)
{
    const Event *event = data;

    ((BusListener)hook->func)(event->kind, event->data, hook->data);
}

static gboolean
deliver(gpointer data)
{
    g_autofree Event *event = data;

    if (event->bus->listeners.is_setup)
        g_hook_list_marshal(&event->bus->listeners, TRUE, tell, event);
    json_decref(event->data);
    g_atomic_rc_box_release(event->bus);
    return G_SOURCE_REMOVE;
}

void
bus_emit(Bus *bus, const char *kind, json_t *data)
{
    Event *event = g_new(Event, 1);

    *event = (Event){ g_atomic_rc_box_acquire(bus), kind, data };
    if (g_thread_self() == bus->main_thread)
        deliver(event);
    else /* At a task's priority, so that a lane's events arrive before its result. */
        g_idle_add_full(G_PRIORITY_DEFAULT, deliver, event, NULL);
}

void
bus_notice(Bus *bus, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *fitted = advice_fit(text);
    bus_emit(bus, "notice", json_pack("{so}", "text", json_text(fitted)));
}

void
bus_progress(Bus *bus, const char *what, gint64 done, gint64 total)
{
    bus_emit(bus, "progress",
             json_pack("{so sI sI}", "text", json_text(what), "done", (json_int_t)done, "total",
                       (json_int_t)total));
}
