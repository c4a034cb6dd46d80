#include "tools/dispatcher.h"

#include "base/error.h"
#include "tools/flight.h"
#include "tools/groups.h"
#include "tools/lent.h"
#include "tools/policy.h"
#include "tools/record.h"
#include "tools/schema.h"

#include <glib/gi18n.h>

Dispatcher *
dispatcher_new(Registry *registry, Bus *bus, Clearance *clearance, Scrubber *scrubber)
{
    Dispatcher *dispatcher = g_new(Dispatcher, 1);

    *dispatcher = (Dispatcher){ registry, bus, clearance, scrubber, lane_new("lent") };
    return dispatcher;
}

void
dispatcher_free(Dispatcher *dispatcher)
{
    dispatcher_stop(dispatcher, _("Hob is shutting down."));
    lane_free(dispatcher->lane);
    g_free(dispatcher);
}

static void
record_barred(Dispatcher *dispatcher, const Caller *caller, const Tool *tool)
{
    const char *bar = tool ? policy_bar(caller, tool) : NULL;
    g_autoptr(json_t) entry = bar ? record_entry_new(tool, caller->trust, NULL) : NULL;

    if (entry) {
        record_entry_close(entry, "barred", NULL, bar);
        clearance_record(dispatcher->clearance, entry);
    }
}

static json_t *
fit_arguments(const Entry *entry, json_t *sent, GError **error)
{
    /* A stray argument does a reader no harm, but shows that an action was misunderstood. */
    json_t *args =
        entry->loan ? schema_pass(sent, error)
                    : schema_apply(entry->schema, sent, entry->tool->effect >= EFFECT_ACT, error);

    if (!args)
        g_prefix_error(error, "%s: ", entry->tool->name);
    return args;
}

const Tool *
dispatcher_rehearse(const Dispatcher *dispatcher, const Caller *caller, const char *name,
                    const json_t *args, GError **error)
{
    const Entry *entry = registry_find(dispatcher->registry, name, caller, error);
    g_autoptr(json_t) fitted = entry ? fit_arguments(entry, (json_t *)args, error) : NULL;

    return fitted ? entry->tool : NULL;
}

static gboolean
admit(Dispatcher *dispatcher, const Caller *caller, const char *name, json_t *sent, GTask *answer,
      GError **error)
{
    if (g_cancellable_is_cancelled(g_task_get_cancellable(answer)))
        return error_set(error, HOB_ERROR_STOPPED, "%s", _("Stopped."));

    const Entry *entry = registry_find(dispatcher->registry, name, caller, error);
    if (!entry) {
        record_barred(dispatcher, caller, registry_tool(dispatcher->registry, name));
        return FALSE;
    }

    g_autoptr(json_t) args = fit_arguments(entry, sent, error);
    if (!args)
        return FALSE;
    if (entry->tool->conduct)
        entry->tool->conduct(dispatcher, caller, args, answer, entry->user_data);
    else
        flight_start(dispatcher, groups_route(dispatcher->registry, caller, entry, args), caller,
                     args, answer);
    return TRUE;
}

/* A call that is not yet in flight. */
typedef struct {
    Dispatcher *dispatcher;
    Caller caller;
    char *name;
    json_t *args;
    GTask *answer;
} Booking;

static void
booking_free(Booking *booking)
{
    exposure_unref(booking->caller.exposure);
    loan_unref(booking->caller.body);
    g_free(booking->name);
    json_decref(booking->args);
    g_object_unref(booking->answer);
    g_free(booking);
}

/* Steals the booking, and the error if there is one already. */
static void
admit_or_refuse(Booking *booking, GError *error)
{
    if (error || !admit(booking->dispatcher, &booking->caller, booking->name, booking->args,
                        booking->answer, &error)) {
        scrubber_clean(booking->dispatcher->scrubber, &error->message);
        g_task_return_error(booking->answer, error);
    }
    booking_free(booking);
}

static void
on_fetched(GObject *source, GAsyncResult *pending, gpointer data)
{
    Booking *booking = data;
    GError *error = NULL;
    g_autoptr(json_t) loaded = dispatcher_call_finish(pending, &error);

    if (json_get_string(loaded, "error"))
        error_set(&error, HOB_ERROR_TIMED_OUT, "Not done: the tool could not be fetched in time.");
    admit_or_refuse(booking, error);
}

void
dispatcher_call(Dispatcher *dispatcher, const Caller *caller, const char *name, const json_t *args,
                GCancellable *cancel, GAsyncReadyCallback done, gpointer user_data)
{
    Booking *booking = g_new(Booking, 1);
    GError *error = NULL;

    *booking = (Booking){ dispatcher, *caller, g_strdup(name), json_deep_copy(args),
                          g_task_new(NULL, cancel, done, user_data) };
    exposure_ref(caller->exposure);
    loan_ref(caller->body);
    /* An action that finished is reported as finished, even if a stop came just after. */
    g_task_set_check_cancellable(booking->answer, FALSE);
    if (groups_unwrap(&booking->name, &booking->args, &error) &&
        groups_must_fetch(dispatcher->registry, caller, booking->name)) {
        g_autoptr(json_t) wanted = json_pack("{so}", "group", json_text(booking->name));

        dispatcher_call(dispatcher, caller, "load_tools", wanted, cancel, on_fetched, booking);
    } else {
        admit_or_refuse(booking, error);
    }
}

json_t *
dispatcher_call_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

gboolean
dispatcher_is_busy(const Dispatcher *dispatcher)
{
    return dispatcher->flights.length > 0;
}

gboolean
dispatcher_needs_store(const Dispatcher *dispatcher)
{
    return dispatcher->awaiting_clearance + dispatcher->on_lane > 0;
}

guint
dispatcher_stop(Dispatcher *dispatcher, const char *reason)
{
    clearance_forget(dispatcher->clearance);
    return flights_stop(dispatcher, reason);
}
