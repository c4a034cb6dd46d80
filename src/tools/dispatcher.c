#include "tools/dispatcher.h"

#include "base/error.h"
#include "tools/groups.h"
#include "tools/schema.h"

#include <glib/gi18n.h>

enum { DEFAULT_DEADLINE_MS = 60000, TIMEOUT_GRACE_MS = 10000 };

struct Dispatcher {
    Registry *registry;
    Bus *bus;
    GQueue flights; /* The calls whose callers still wait. */
};

/* One call. It lives until its handler has returned, which may be after its caller was answered. */
typedef struct {
    Dispatcher *dispatcher;
    const Tool *tool;
    ToolCall call;                /* The handler's alone while it runs. */
    GTask *answer;                /* NULL once answered. */
    GCancellable *callers_cancel; /* May be NULL. */
    guint deadline;
    GSource *cancellation;
} Flight;

Dispatcher *
dispatcher_new(Registry *registry, Bus *bus)
{
    Dispatcher *dispatcher = g_new0(Dispatcher, 1);

    dispatcher->registry = registry;
    dispatcher->bus = bus;
    return dispatcher;
}

void
dispatcher_free(Dispatcher *dispatcher)
{
    dispatcher_stop(dispatcher, _("Hob is shutting down."));
    g_free(dispatcher);
}

static void
flight_free(gpointer data)
{
    Flight *flight = data;

    json_decref(flight->call.args);
    g_object_unref(flight->call.cancel);
    g_clear_object(&flight->callers_cancel);
    g_free(flight->call.subject);
    g_free(flight);
}

static json_t *
describe(const Flight *flight)
{
    const Tool *tool = flight->tool;

    return json_pack("{ss ss ss ss}", "name", tool->name, "doing",
                     tool->doing ? _(tool->doing) : tool->name, "effect", effect_name(tool->effect),
                     "caller", trust_name(flight->call.caller.trust));
}

/* Answers the caller. Steals `result` and `error`, of which one is set. */
static void
land(Flight *flight, const char *subject, json_t *result, GError *error)
{
    g_autoptr(GTask) answer = g_steal_pointer(&flight->answer);
    json_t *event = describe(flight);

    g_queue_remove(&flight->dispatcher->flights, flight);
    g_clear_handle_id(&flight->deadline, g_source_remove);
    g_source_destroy(flight->cancellation);
    g_source_unref(flight->cancellation);
    g_cancellable_cancel(flight->call.cancel);

    json_set_string(event, "subject", subject);
    json_set_string(event, "error", error ? error->message : json_get_string(result, "error"));
    bus_emit(flight->dispatcher->bus, "tool.end", event);

    if (error)
        g_task_return_error(answer, error);
    else
        g_task_return_pointer(answer, result, json_release);
}

static gboolean
on_deadline(gpointer data)
{
    Flight *flight = data;

    flight->deadline = 0;
    land(flight, NULL,
         json_pack("{sb ss ss}", "timed_out", TRUE, "error", "The tool did not finish in time.",
                   "note", "It may have had part of its effect. Look before you repeat it."),
         NULL);
    return G_SOURCE_REMOVE;
}

static gboolean
on_cancelled(GCancellable *cancel, gpointer data)
{
    land(data, NULL, NULL, g_error_new_literal(HOB_ERROR, HOB_ERROR_STOPPED, _("Stopped.")));
    return G_SOURCE_REMOVE;
}

static void
run_handler(GTask *work, gpointer source, gpointer data, GCancellable *cancel)
{
    Flight *flight = data;
    GError *error = NULL;
    json_t *result = NULL;

    /* The main loop may not yet have passed the caller's cancellation on. */
    if (g_cancellable_is_cancelled(cancel) || g_cancellable_is_cancelled(flight->callers_cancel))
        error_set(&error, HOB_ERROR_STOPPED, "%s", _("Stopped."));
    else
        result = flight->tool->run(&flight->call, &error);

    g_assert((result == NULL) != (error == NULL));
    if (result)
        g_task_return_pointer(work, result, json_release);
    else
        g_task_return_error(work, error);
}

static void
on_handled(GObject *source, GAsyncResult *work, gpointer data)
{
    Flight *flight = data;
    GError *error = NULL;

    if (!flight->answer)
        return;

    json_t *result = g_task_propagate_pointer(G_TASK(work), &error);
    land(flight, flight->call.subject, result, error);
}

/* A tool that waits for something takes "timeout_ms", and is given that long. */
static guint
deadline_ms(const Tool *tool, const json_t *args)
{
    gint64 asked = json_get_int(args, "timeout_ms", 0);

    if (asked > 0)
        return (guint)MIN(asked, G_MAXINT) + TIMEOUT_GRACE_MS;
    return tool->deadline_ms ? tool->deadline_ms : DEFAULT_DEADLINE_MS;
}

static void
take_off(Dispatcher *dispatcher, const Entry *entry, const Caller *caller, json_t *args,
         GTask *answer)
{
    Flight *flight = g_new(Flight, 1);
    Lane *lane = entry->lane;

    *flight = (Flight){
        .dispatcher = dispatcher,
        .tool = entry->tool,
        .call = { *caller, json_incref(args), g_cancellable_new(), entry->user_data },
        .answer = g_object_ref(answer),
        .deadline = g_timeout_add(deadline_ms(entry->tool, args), on_deadline, flight),
        .cancellation = g_cancellable_source_new(g_task_get_cancellable(answer)),
    };
    g_set_object(&flight->callers_cancel, g_task_get_cancellable(answer));
    g_source_set_callback(flight->cancellation, G_SOURCE_FUNC(on_cancelled), flight, NULL);
    g_source_attach(flight->cancellation, NULL);
    g_queue_push_tail(&dispatcher->flights, flight);

    g_autoptr(GTask) work = g_task_new(NULL, flight->call.cancel, on_handled, flight);
    g_task_set_task_data(work, flight, flight_free);
    bus_emit(dispatcher->bus, "tool.start", describe(flight));
    if (lane)
        lane_run(lane, work, run_handler);
    else
        run_handler(work, NULL, flight, flight->call.cancel);
}

static gboolean
admit(Dispatcher *dispatcher, const Caller *caller, const char *called, const json_t *given,
      GTask *answer, GError **error)
{
    g_autofree char *name = g_strdup(called);
    g_autoptr(json_t) sent = json_deep_copy(given);

    if (g_cancellable_is_cancelled(g_task_get_cancellable(answer)))
        return error_set(error, HOB_ERROR_STOPPED, "%s", _("Stopped."));
    if (!groups_unwrap(&name, &sent, error))
        return FALSE;

    const Entry *entry = registry_find(dispatcher->registry, name, caller, error);
    if (!entry)
        return FALSE;

    /* A stray argument does a reader no harm, but shows that an action was misunderstood. */
    g_autoptr(json_t) args =
        schema_apply(entry->schema, sent, entry->tool->effect >= EFFECT_ACT, error);
    if (!args) {
        g_prefix_error(error, "%s: ", entry->tool->name);
        return FALSE;
    }
    take_off(dispatcher, entry, caller, args, answer);
    return TRUE;
}

void
dispatcher_call(Dispatcher *dispatcher, const Caller *caller, const char *name, const json_t *args,
                GCancellable *cancel, GAsyncReadyCallback done, gpointer user_data)
{
    g_autoptr(GTask) answer = g_task_new(NULL, cancel, done, user_data);
    GError *error = NULL;

    /* An action that finished is reported as finished, even if a stop came just after. */
    g_task_set_check_cancellable(answer, FALSE);
    if (!admit(dispatcher, caller, name, args, answer, &error))
        g_task_return_error(answer, error);
}

json_t *
dispatcher_call_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

guint
dispatcher_stop(Dispatcher *dispatcher, const char *reason)
{
    guint count = dispatcher->flights.length;

    /* All are cancelled before any is answered, or a queued one could start in between. */
    for (GList *link = dispatcher->flights.tail; link; link = link->prev)
        g_cancellable_cancel(((Flight *)link->data)->call.cancel);
    for (guint i = 0; i < count && dispatcher->flights.head; i++)
        land(dispatcher->flights.head->data, NULL, NULL,
             g_error_new_literal(HOB_ERROR, HOB_ERROR_STOPPED, reason));
    return count;
}
