#include "tools/flight.h"

#include "base/cancellation.h"
#include "base/error.h"
#include "tools/gate.h"
#include "tools/lent.h"
#include "tools/record.h"

#include <glib/gi18n.h>

enum { DEFAULT_DEADLINE_MS = 60000, TIMEOUT_GRACE_MS = 10000 };

/* One call. It is held by its caller's wait, and by its handler or its clearance, either of which
 * may end after the caller was answered. */
typedef struct {
    Dispatcher *dispatcher;
    Lane *lane;
    Loan *loan;    /* Keeps a lent tool alive. */
    ToolCall call; /* The handler's alone while it runs. */
    GTask *answer; /* NULL once answered. */
    guint deadline;
    GSource *cancellation;
    json_t *entry; /* Of the record, once the call has needed clearance. */
    gboolean awaits_clearance;
} Flight;

static void
flight_clear(gpointer data)
{
    Flight *flight = data;

    tool_call_clear(&flight->call);
    loan_unref(flight->call.caller.body);
    loan_unref(flight->loan);
    json_decref(flight->entry);
}

static void
flight_release(gpointer flight)
{
    g_atomic_rc_box_release_full(flight, flight_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Flight, flight_release)

static json_t *
describe(const Flight *flight)
{
    const Tool *tool = flight->call.tool;

    return json_pack("{ss ss ss ss ss sb}", "name", tool->name, "method", tool->method, "doing",
                     tool->doing ? _(tool->doing) : tool->name, "effect", effect_name(tool->effect),
                     "caller", trust_name(flight->call.caller.trust), "driving",
                     !flight->call.caller.is_passenger);
}

/* Looking at the screen is not worth an entry. `call` is NULL while the handler has it. */
static void
record(Flight *flight, const ToolCall *call, const char *failure)
{
    const Tool *tool = flight->call.tool;
    g_autoptr(json_t) entry = g_steal_pointer(&flight->entry);

    if (!entry && tool->effect == EFFECT_READ)
        return;
    if (!entry)
        entry =
            record_entry_new(tool, flight->call.caller.trust, call ? call->passage.about : NULL);
    record_entry_close(entry,
                       !call     ? "interrupted"
                       : failure ? "failed"
                                 : "done",
                       call ? call->subject : NULL, failure);
    clearance_record(flight->dispatcher->clearance, entry);
}

/* Answers the caller. Steals `result` and `error`, of which one is set. `call` is as above. */
static void
answer_caller(Flight *flight, const ToolCall *call, json_t *result, GError *error)
{
    Dispatcher *dispatcher = flight->dispatcher;
    g_autoptr(GTask) answer = g_steal_pointer(&flight->answer);
    g_autoptr(json_t) event = describe(flight);
    const char *failure = error ? error->message : json_get_string(result, "error");

    g_queue_remove(&dispatcher->flights, flight);
    g_clear_handle_id(&flight->deadline, g_source_remove);
    cancellation_unwatch(flight->cancellation);
    g_cancellable_cancel(flight->call.cancel);

    g_autofree char *clean = g_strdup(failure);
    scrubber_clean(dispatcher->scrubber, &clean);
    if (!flight->awaits_clearance) /* Its entry may be half written. */
        record(flight, call, clean);
    json_set_string(event, "subject", call ? call->subject : NULL);
    json_set_string(event, "error", failure);
    bus_emit(dispatcher->bus, "tool.end", scrubber_clean_json(dispatcher->scrubber, event));

    if (error) {
        scrubber_clean(dispatcher->scrubber, &error->message);
        g_task_return_error(answer, error);
    } else {
        g_task_return_pointer(answer, result, json_release);
    }
    flight_release(flight);
}

static gboolean
on_deadline(gpointer data)
{
    Flight *flight = data;

    flight->deadline = 0;
    answer_caller(flight, NULL,
                  json_pack("{sb ss ss}", "timed_out", TRUE, "error",
                            "The tool did not finish in time.", "note",
                            "It may have had part of its effect. Look before you repeat it."),
                  NULL);
    return G_SOURCE_REMOVE;
}

static gboolean
on_cancelled(GCancellable *cancel, gpointer data)
{
    answer_caller(data, NULL, NULL,
                  g_error_new_literal(HOB_ERROR, HOB_ERROR_STOPPED, _("Stopped.")));
    return G_SOURCE_REMOVE;
}

static void
run_handler(GTask *work, gpointer source, gpointer data, GCancellable *cancel)
{
    Flight *flight = data;
    ToolCall *call = &flight->call;
    g_autoptr(json_t) result = NULL;
    GError *error = NULL;

    if (flight->lane)
        scrubber_refresh(call->scrubber, cancel);
    /* The main loop may not yet have passed the caller's cancellation on. */
    if (g_cancellable_is_cancelled(cancel) || g_cancellable_is_cancelled(call->errand))
        error_set(&error, HOB_ERROR_STOPPED, "%s", _("Stopped."));
    else if (flight->loan)
        result = lent_check(call, &error) ? json_null() : NULL;
    else if (call->tool->states_intent || gate_check_whole(call, &error))
        result = call->tool->run(call, &error);

    g_assert((result == NULL) != (error == NULL));
    if (result)
        g_task_return_pointer(work, scrubber_clean_json(call->scrubber, result), json_release);
    else
        g_task_return_error(work, error);
}

static void start_handler(Flight *flight);

static void
on_cleared(GObject *source, GAsyncResult *pending, gpointer data)
{
    g_autoptr(Flight) flight = data;
    g_autoptr(GError) error = NULL;
    gboolean cleared = clearance_seek_finish(pending, &error);

    flight->awaits_clearance = FALSE;
    flight->dispatcher->awaiting_clearance--;
    if (!flight->answer) {
        record(flight, NULL, NULL);
        return;
    }
    if (cleared) {
        start_handler(flight);
        return;
    }
    if (flight->call.steps_done > 0)
        g_prefix_error(&error, "Steps done before this one: %u. ", flight->call.steps_done);
    answer_caller(flight, &flight->call, NULL, g_steal_pointer(&error));
}

/* The time that the person takes is not the call's. */
static void
seek_clearance(Flight *flight)
{
    ToolCall *call = &flight->call;

    g_clear_handle_id(&flight->deadline, g_source_remove);
    if (flight->entry)
        record(flight, call, NULL);
    if (call->passage.need != NEED_ANSWER)
        flight->entry = record_entry_new(call->tool, call->caller.trust, call->passage.about);
    flight->awaits_clearance = TRUE;
    flight->dispatcher->awaiting_clearance++;
    clearance_seek(flight->dispatcher->clearance, call, flight->entry, on_cleared,
                   g_atomic_rc_box_acquire(flight));
}

/* Errors count too, since they quote what they found. */
static void
note_exposure(const ToolCall *call)
{
    Realm realm = call->tool->realm;

    if (realm == REALM_DEVICE || realm == REALM_MESSAGES || realm == REALM_LENT)
        exposure_add(call->caller.exposure, EXPOSED_TO_OUTSIDE_TEXT);
    if (call->tool->effect == EFFECT_PRIVATE_READ || (realm == REALM_LENT && lent_is_private(call)))
        exposure_add(call->caller.exposure, EXPOSED_TO_PRIVATE_DATA);
}

static void
on_lender_replied(GObject *source, GAsyncResult *reply, gpointer data)
{
    g_autoptr(Flight) flight = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) result = lent_call_finish(reply, &error);

    if (!flight->answer)
        return;
    note_exposure(&flight->call);
    answer_caller(flight, &flight->call,
                  result ? scrubber_clean_json(flight->call.scrubber, result) : NULL,
                  g_steal_pointer(&error));
}

static void
on_handled(GObject *source, GAsyncResult *work, gpointer data)
{
    Flight *flight = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) result = g_task_propagate_pointer(G_TASK(work), &error);

    if (flight->loan)
        flight->dispatcher->on_lane--;
    if (!flight->answer)
        return;
    if (flight->call.passage.need != NEED_NOTHING) {
        seek_clearance(flight);
        return;
    }
    if (flight->loan && result) {
        lent_call(&flight->call, on_lender_replied, g_atomic_rc_box_acquire(flight));
        return;
    }
    note_exposure(&flight->call);
    if (error && clearance_keep(flight->dispatcher->clearance, &flight->call))
        g_prefix_error_literal(&error, "The person approved, but the menu has closed. Open it and "
                                       "choose the same entry again. ");
    answer_caller(flight, &flight->call, g_steal_pointer(&result), g_steal_pointer(&error));
}

/* A tool that waits for something takes "timeout_ms", and is given that long. */
static guint
deadline_ms(const Tool *tool, const json_t *args)
{
    gint64 asked = tool->realm == REALM_LENT ? 0 : json_get_int(args, "timeout_ms", 0);

    if (asked > 0)
        return (guint)MIN(asked, G_MAXINT) + TIMEOUT_GRACE_MS;
    return tool->deadline_ms ? tool->deadline_ms : DEFAULT_DEADLINE_MS;
}

static void
start_handler(Flight *flight)
{
    ToolCall *call = &flight->call;
    g_autoptr(GTask) work = g_task_new(NULL, call->cancel, on_handled, flight);

    call->passage.need = NEED_NOTHING;
    flight->deadline = g_timeout_add(deadline_ms(call->tool, call->args), on_deadline, flight);
    g_task_set_task_data(work, g_atomic_rc_box_acquire(flight), flight_release);
    if (flight->loan)
        flight->dispatcher->on_lane++;
    if (flight->lane)
        lane_run(flight->lane, work, run_handler);
    else
        run_handler(work, NULL, flight, call->cancel);
}

void
flight_start(Dispatcher *dispatcher, const Entry *entry, const Caller *caller, json_t *args,
             GTask *answer)
{
    g_autoptr(Flight) flight = g_atomic_rc_box_new(Flight);

    *flight = (Flight){
        .dispatcher = dispatcher,
        .lane = entry->loan ? dispatcher->lane : entry->lane,
        .loan = loan_ref(entry->loan),
        .call = { entry->tool, *caller, json_incref(args), g_cancellable_new(), entry->user_data,
                  dispatcher->scrubber },
        .answer = g_object_ref(answer),
    };
    exposure_ref(caller->exposure);
    loan_ref(caller->body);
    g_set_object(&flight->call.errand, g_task_get_cancellable(answer));
    flight->cancellation = cancellation_watch(g_task_get_cancellable(answer), on_cancelled, flight);
    g_queue_push_tail(&dispatcher->flights, g_atomic_rc_box_acquire(flight));
    bus_emit(dispatcher->bus, "tool.start", describe(flight));
    if (flight->answer) /* A listener may have stopped it. */
        start_handler(flight);
}

guint
flights_stop(Dispatcher *dispatcher, const char *reason)
{
    guint count = dispatcher->flights.length;

    /* All are cancelled before any is answered, or a queued one could start in between. */
    for (GList *link = dispatcher->flights.tail; link; link = link->prev)
        g_cancellable_cancel(((Flight *)link->data)->call.cancel);
    for (guint i = 0; i < count && dispatcher->flights.head; i++)
        answer_caller(dispatcher->flights.head->data, NULL, NULL,
                      g_error_new_literal(HOB_ERROR, HOB_ERROR_STOPPED, reason));
    return count;
}
