#include "body/linux/batch.h"

#include "base/error.h"
#include "body/geometry.h"

#define NULL_PATH "/org/a11y/atspi/null"

enum { MAX_IN_FLIGHT = 128 };

struct Batch {
    Atspi *atspi;
    const AtspiApp *app;
    GQueue waiting, flying; /* Of Call. */
    gint64 heard_at;
    gboolean disconnected;
};

typedef struct {
    GList link;
    Batch *batch;
    sd_bus_message *message; /* NULL if it could not be made. */
    sd_bus_slot *slot;
    BatchHandler handler;
    gpointer data;
} Call;

static void
call_free(Call *call)
{
    sd_bus_slot_unref(call->slot);
    sd_bus_message_unref(call->message);
    g_free(call);
}

Batch *
batch_new(Atspi *atspi, const AtspiApp *app)
{
    Batch *batch = g_new0(Batch, 1);

    batch->atspi = atspi;
    batch->app = app;
    return batch;
}

void
batch_free(Batch *batch)
{
    while (batch->waiting.head)
        call_free(g_queue_pop_head_link(&batch->waiting)->data);
    while (batch->flying.head)
        call_free(g_queue_pop_head_link(&batch->flying)->data);
    g_free(batch);
}

static sd_bus *
peer_of(const Batch *batch)
{
    return batch->app && sd_bus_is_open(batch->app->peer) > 0 ? batch->app->peer : NULL;
}

void
batch_call(Batch *batch, const char *key, const char *interface, const char *method,
           BatchHandler handler, gpointer data, const char *types, ...)
{
    g_autofree char *destination = atspi_bus_name(key);
    const char *path = key + strlen(destination);
    /* A tree may hold objects of other processes, which only the bus reaches. */
    gboolean direct =
        peer_of(batch) && g_hash_table_lookup(batch->atspi->apps, destination) == batch->app;
    Call *call = g_new(Call, 1);
    va_list arguments;

    *call = (Call){ .link.data = call, .batch = batch, .handler = handler, .data = data };
    va_start(arguments, types);
    if (sd_bus_message_new_method_call(direct ? peer_of(batch) : batch->atspi->bus, &call->message,
                                       destination, path, interface, method) < 0 ||
        sd_bus_message_appendv(call->message, types, arguments) < 0)
        call->message = sd_bus_message_unref(call->message);
    va_end(arguments);
    g_queue_push_tail_link(&batch->waiting, &call->link);
}

void
batch_get(Batch *batch, const char *key, const char *interface, const char *property,
          BatchHandler handler, gpointer data)
{
    batch_call(batch, key, "org.freedesktop.DBus.Properties", "Get", handler, data, "ss", interface,
               property);
}

static int
on_reply(sd_bus_message *reply, void *data, sd_bus_error *unused)
{
    Call *call = data;
    gboolean failed = sd_bus_message_is_method_error(reply, NULL);

    g_queue_unlink(&call->batch->flying, &call->link);
    call->batch->heard_at = g_get_monotonic_time();
    if (sd_bus_message_is_method_error(reply, SD_BUS_ERROR_NO_REPLY))
        call->batch->disconnected = TRUE;
    if (!failed && sd_bus_message_has_signature(reply, "v"))
        sd_bus_message_enter_container(reply, SD_BUS_TYPE_VARIANT, NULL);
    call->handler(failed ? NULL : reply, call->data);
    call_free(call);
    return 0;
}

static void
send_waiting(Batch *batch)
{
    while (batch->waiting.head && batch->flying.length < MAX_IN_FLIGHT) {
        Call *call = g_queue_pop_head_link(&batch->waiting)->data;

        if (call->message &&
            sd_bus_call_async(NULL, &call->slot, call->message, on_reply, call, G_MAXUINT64) >= 0) {
            g_queue_push_tail_link(&batch->flying, &call->link);
        } else {
            call->handler(NULL, call->data);
            call_free(call);
        }
    }
}

/* Whether anything was done. A connection that is closing still owes its calls their errors. */
static gboolean
process(Batch *batch)
{
    sd_bus *peer = batch->app ? batch->app->peer : NULL;

    return (peer && sd_bus_process(peer, NULL) > 0) || sd_bus_process(batch->atspi->bus, NULL) > 0;
}

gboolean
batch_run(Batch *batch, guint silence_ms, GCancellable *cancel, GError **error)
{
    const char *name = !batch->app        ? "The accessibility bus"
                       : batch->app->name ? batch->app->name
                                          : "The app";

    batch->heard_at = g_get_monotonic_time();
    for (send_waiting(batch); batch->flying.length > 0; send_waiting(batch)) {
        gboolean busy = process(batch);
        Deadline deadline = batch->heard_at + silence_ms * G_TIME_SPAN_MILLISECOND;

        if (g_cancellable_set_error_if_cancelled(cancel, error))
            return FALSE;
        if (deadline_passed(deadline))
            return error_set(error, HOB_ERROR_TIMED_OUT,
                             "%s is not responding. Wait and look again, or tell the person.",
                             name);
        if (busy)
            continue;

        GPollFD fds[] = { atspi_poll_fd(batch->atspi->bus), atspi_poll_fd(peer_of(batch)) };
        if (!wait_for_fds(fds, G_N_ELEMENTS(fds), deadline, cancel, error))
            return FALSE;
    }
    if (batch->disconnected)
        return error_set(error, HOB_ERROR_NOT_FOUND, "%s closed while it was being read.", name);
    return TRUE;
}

void
batch_ignore(sd_bus_message *reply, gpointer data)
{
}

void
batch_store_text(sd_bus_message *reply, gpointer data)
{
    char **target = data;
    const char *text;

    if (reply && sd_bus_message_read_basic(reply, 's', &text) > 0) {
        g_free(*target);
        *target = g_strdup(text);
    }
}

void
batch_store_int(sd_bus_message *reply, gpointer data)
{
    char type;

    if (reply && sd_bus_message_peek_type(reply, &type, NULL) > 0 && strchr("iub", type))
        sd_bus_message_read_basic(reply, type, data);
}

void
batch_store_double(sd_bus_message *reply, gpointer data)
{
    if (reply)
        sd_bus_message_read_basic(reply, 'd', data);
}

void
batch_store_states(sd_bus_message *reply, gpointer data)
{
    const void *array;
    size_t bytes;

    if (reply && sd_bus_message_read_array(reply, 'u', &array, &bytes) > 0 && bytes >= 8) {
        const guint32 *halves = array;

        *(guint64 *)data = (guint64)halves[1] << 32 | halves[0];
    }
}

void
batch_store_rect(sd_bus_message *reply, gpointer data)
{
    Rect *box = data;

    if (reply)
        sd_bus_message_read(reply, "(iiii)", &box->x, &box->y, &box->width, &box->height);
}

char *
batch_read_key(sd_bus_message *reply)
{
    const char *bus_name, *path;

    if (!reply || sd_bus_message_read(reply, "(so)", &bus_name, &path) <= 0 ||
        g_str_equal(path, NULL_PATH))
        return NULL;
    return g_strconcat(bus_name, path, NULL);
}

void
batch_store_key(sd_bus_message *reply, gpointer data)
{
    char **target = data, *key = batch_read_key(reply);

    if (key) {
        g_free(*target);
        *target = key;
    }
}

void
batch_store_keys(sd_bus_message *reply, gpointer data)
{
    const char *bus_name, *path;

    if (!reply || sd_bus_message_enter_container(reply, 'a', "(so)") <= 0)
        return;
    while (sd_bus_message_read(reply, "(so)", &bus_name, &path) > 0) {
        if (!g_str_equal(path, NULL_PATH))
            g_ptr_array_add(data, g_strconcat(bus_name, path, NULL));
    }
    sd_bus_message_exit_container(reply);
}

static void
read_property(sd_bus_message *reply, const BatchProperty *wanted, gsize count)
{
    const char *name = "";

    sd_bus_message_read_basic(reply, 's', &name);
    for (gsize i = 0; i < count; i++) {
        if (g_str_equal(name, wanted[i].name) &&
            sd_bus_message_enter_container(reply, SD_BUS_TYPE_VARIANT, NULL) > 0) {
            wanted[i].store(reply, wanted[i].data);
            sd_bus_message_exit_container(reply);
            return;
        }
    }
    sd_bus_message_skip(reply, "v");
}

gboolean
batch_read_properties(sd_bus_message *reply, const BatchProperty *wanted, gsize count)
{
    if (!reply || sd_bus_message_enter_container(reply, 'a', "{sv}") <= 0)
        return FALSE;
    while (sd_bus_message_enter_container(reply, 'e', "sv") > 0) {
        read_property(reply, wanted, count);
        if (sd_bus_message_exit_container(reply) < 0)
            return FALSE;
    }
    return TRUE;
}
