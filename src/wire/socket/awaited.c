#include "wire/socket/awaited.h"

#include "base/error.h"
#include "base/socket/frame.h"

struct Awaited {
    Connection *connection;
    GHashTable *requests; /* By id. */
};

typedef struct {
    Awaited *awaited;
    char *id;
    GTask *task;
    guint timeout_ms;
    GSource *deadline; /* It also wakes when the task is cancelled. */
    json_t *result;
    GError *error;
} Request;

static gboolean
deliver(gpointer data)
{
    g_autofree Request *request = data;
    g_autoptr(GTask) task = request->task;

    if (request->error)
        g_task_return_error(task, request->error);
    else
        g_task_return_pointer(task, request->result, json_release);
    return G_SOURCE_REMOVE;
}

/* Its outcome is set, and it has left the table. */
static void
settle(gpointer data)
{
    Request *request = data;

    g_source_destroy(request->deadline);
    g_source_unref(request->deadline);
    g_free(request->id);
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver, request, NULL);
}

Awaited *
awaited_new(Connection *connection)
{
    Awaited *awaited = g_new(Awaited, 1);

    *awaited =
        (Awaited){ connection, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, settle) };
    return awaited;
}

static void
fail(gpointer id, gpointer data, gpointer why)
{
    Request *request = data;

    error_set(&request->error, HOB_ERROR_NETWORK, "%s", (const char *)why);
}

void
awaited_free(Awaited *awaited, const char *why)
{
    g_hash_table_foreach(awaited->requests, fail, (gpointer)why);
    g_hash_table_unref(awaited->requests);
    g_free(awaited);
}

static gboolean
on_deadline(gpointer data)
{
    Request *request = data;

    if (!g_cancellable_set_error_if_cancelled(g_task_get_cancellable(request->task),
                                              &request->error))
        error_set(&request->error, HOB_ERROR_TIMED_OUT,
                  "No answer came within %g seconds. It may still have been done: check before "
                  "trying again.",
                  request->timeout_ms / 1000.0);
    g_hash_table_remove(request->awaited->requests, request->id);
    return G_SOURCE_REMOVE;
}

static GSource *
start_deadline(Request *request, GCancellable *cancel)
{
    GSource *deadline = g_timeout_source_new(request->timeout_ms);
    g_autoptr(GSource) cancelled = g_cancellable_source_new(cancel);

    g_source_set_dummy_callback(cancelled);
    g_source_add_child_source(deadline, cancelled);
    g_source_set_callback(deadline, on_deadline, request, NULL);
    g_source_attach(deadline, NULL);
    return deadline;
}

void
awaited_send(Awaited *awaited, json_t *frame, guint timeout_ms, GCancellable *cancel,
             GAsyncReadyCallback done, gpointer user_data)
{
    g_autoptr(json_t) stolen = frame;
    Request *request = g_new(Request, 1);

    *request = (Request){ awaited, frame_id(frame), g_task_new(NULL, cancel, done, user_data),
                          timeout_ms };
    request->deadline = start_deadline(request, cancel);
    g_hash_table_insert(awaited->requests, request->id, request);
    if (!g_cancellable_is_cancelled(cancel))
        connection_send(awaited->connection, g_steal_pointer(&stolen));
}

void
awaited_ask(Awaited *awaited, const char *method, json_t *params, guint timeout_ms,
            GCancellable *cancel, GAsyncReadyCallback done, gpointer user_data)
{
    g_autofree char *id = g_uuid_string_random();

    awaited_send(awaited, frame_request(id, method, json_incref(params)), timeout_ms, cancel, done,
                 user_data);
}

json_t *
awaited_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

void
awaited_answer(Awaited *awaited, const json_t *response)
{
    Request *request = g_hash_table_lookup(awaited->requests, json_get_text(response, "id"));
    const json_t *failure = json_object_get(response, "error");

    if (!request)
        return;
    if (failure && !json_is_null(failure)) {
        g_autofree char *as_json = json_to_text(failure);

        error_set(&request->error, HOB_ERROR_FAILED, "%s", json_string_value(failure) ?: as_json);
    } else {
        request->result = json_incref(json_object_get(response, "result") ?: json_null());
    }
    g_hash_table_remove(awaited->requests, request->id);
}
