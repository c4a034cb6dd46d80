#include "base/framework.h"

#include "base/error.h"
#include "base/lines.h"
#include "base/socket/frame.h"

#include <fcntl.h>
#include <unistd.h>

enum { MAX_LINE_BYTES = 32 << 20 };

/* The pipes have a thread of their own, so that an answer never waits for the main loop. */
static struct {
    Bus *bus;
    GMainContext *context;
    int in, out;
    /* These belong to that thread. */
    Lines *lines;      /* NULL once the shell has gone. */
    GHashTable *calls; /* Of Call, by id. */
    guint64 last_id;
} line;

typedef struct {
    GTask *task;
    char *method, *id;
    json_t *params;
    int patience_ms;
    GSource *watch; /* For the deadline and the cancellable. */
} Call;

static void
run_there(GSourceFunc function, gpointer data)
{
    g_autoptr(GSource) source = g_idle_source_new();

    g_source_set_priority(source, G_PRIORITY_DEFAULT);
    g_source_set_callback(source, function, data, NULL);
    g_source_attach(source, line.context);
}

static gboolean
send_frame(gpointer frame)
{
    if (line.lines)
        lines_send(line.lines, frame);
    else
        json_decref(frame);
    return G_SOURCE_REMOVE;
}

static void
call_free(gpointer data)
{
    g_autofree Call *call = data;

    g_source_destroy(call->watch);
    g_source_unref(call->watch);
    g_object_unref(call->task);
    g_free(call->method);
    g_free(call->id);
}

/* The wire's failures have no code, so the shell begins the sentence with one. */
static GError *
read_failure(const char *text)
{
    if (g_str_has_prefix(text, "denied: "))
        return g_error_new_literal(G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED, strchr(text, ' ') + 1);
    if (g_str_has_prefix(text, "missing: "))
        return g_error_new_literal(G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, strchr(text, ' ') + 1);
    return g_error_new_literal(HOB_ERROR, HOB_ERROR_FAILED, text);
}

static void
take_response(json_t *frame)
{
    Call *call = g_hash_table_lookup(line.calls, json_get_text(frame, "id"));

    if (!call)
        return;
    if (json_object_get(frame, "error"))
        g_task_return_error(call->task, read_failure(json_get_text(frame, "error")));
    else
        g_task_return_pointer(call->task,
                              json_deep_copy(json_object_get(frame, "result")) ?: json_null(),
                              json_release);
    g_hash_table_remove(line.calls, call->id);
}

static gboolean
fail_as_gone(gpointer id, gpointer data, gpointer unused)
{
    Call *call = data;

    g_task_return_new_error(call->task, HOB_ERROR, HOB_ERROR_UNAVAILABLE,
                            "Android has ended Hob's app.");
    return TRUE;
}

static void
on_line(LineKind kind, json_t *frame, gpointer unused)
{
    if (kind == LINE_END) {
        g_clear_pointer(&line.lines, lines_free);
        g_hash_table_foreach_remove(line.calls, fail_as_gone, NULL);
        bus_emit(line.bus, "gone", json_object());
    } else if (frame_is(frame, "response")) {
        take_response(frame);
    } else if (frame_is(frame, "event")) {
        bus_emit(line.bus, g_intern_string(json_get_text(frame, "kind")),
                 json_deep_copy(json_object_get(frame, "data")) ?: json_object());
    }
}

static gboolean
give_up(gpointer data)
{
    Call *call = data;

    send_frame(frame_event("cancel", NULL, json_pack("{ss}", "id", call->id)));
    if (!g_task_return_error_if_cancelled(call->task))
        g_task_return_new_error(call->task, HOB_ERROR, HOB_ERROR_TIMED_OUT,
                                "Android did not answer %s in time. It may still have been done.",
                                call->method);
    g_hash_table_remove(line.calls, call->id);
    return G_SOURCE_REMOVE;
}

static gboolean
begin_call(gpointer data)
{
    Call *call = data;
    g_autoptr(json_t) params = g_steal_pointer(&call->params);
    g_autoptr(GSource) cancelled = g_cancellable_source_new(g_task_get_cancellable(call->task));

    call->id = g_strdup_printf("%" G_GUINT64_FORMAT, ++line.last_id);
    call->watch = g_timeout_source_new(call->patience_ms);
    if (g_task_return_error_if_cancelled(call->task) ||
        (!line.lines && fail_as_gone(NULL, call, NULL))) {
        call_free(call);
        return G_SOURCE_REMOVE;
    }
    g_source_set_dummy_callback(cancelled);
    g_source_add_child_source(call->watch, cancelled);
    g_source_set_callback(call->watch, give_up, call, NULL);
    g_source_attach(call->watch, line.context);
    g_hash_table_insert(line.calls, call->id, call);
    return send_frame(frame_request(call->id, call->method, json_incref(params)));
}

static gpointer
attend(gpointer unused)
{
    g_main_context_push_thread_default(line.context);
    line.calls = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, call_free);
    line.lines = lines_new(line.in, line.out, MAX_LINE_BYTES, on_line, NULL);
    for (;;)
        g_main_context_iteration(line.context, TRUE);
    return NULL;
}

void
framework_attach(void)
{
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);

    /* Neither a stray print nor a child may touch the pipes. */
    line.in = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3);
    line.out = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
    dup2(nothing, STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    close(nothing);

    line.bus = bus_new();
    line.context = g_main_context_new();
    g_thread_unref(g_thread_new("framework", attend, NULL));
}

gboolean
framework_is_attached(void)
{
    return line.bus != NULL;
}

Bus *
framework_bus(void)
{
    return line.bus;
}

void
framework_tell(const char *kind, json_t *data)
{
    run_there(send_frame, frame_event(kind, NULL, data));
}

void
framework_call_async(const char *method, json_t *params, int patience_ms, GCancellable *cancel,
                     GAsyncReadyCallback done, gpointer user_data)
{
    Call *call = g_new(Call, 1);

    *call = (Call){ .task = g_task_new(NULL, cancel, done, user_data),
                    .method = g_strdup(method),
                    .params = params,
                    .patience_ms = patience_ms };
    run_there(begin_call, call);
}

json_t *
framework_call_finish(GAsyncResult *pending, GError **error)
{
    return g_task_propagate_pointer(G_TASK(pending), error);
}

static void
keep_result(GObject *source, GAsyncResult *pending, gpointer place)
{
    *(GAsyncResult **)place = g_object_ref(pending);
}

json_t *
framework_call(const char *method, json_t *params, int patience_ms, GCancellable *cancel,
               GError **error)
{
    g_autoptr(GMainContext) context = g_main_context_new();
    g_autoptr(GAsyncResult) pending = NULL;

    g_main_context_push_thread_default(context);
    framework_call_async(method, params, patience_ms, cancel, keep_result, &pending);
    while (!pending)
        g_main_context_iteration(context, TRUE);
    g_main_context_pop_thread_default(context);
    return framework_call_finish(pending, error);
}
