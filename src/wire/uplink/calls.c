#include "wire/uplink/calls.h"

#include "base/socket/frame.h"
#include "base/text.h"
#include "dog/tools.h"
#include "mind/talk/aloud.h"

enum { MAX_NAME_CHARS = 200 };

typedef struct {
    Calls *calls;
    char *id;
    json_t *request;
    Trust trust; /* When it arrived. */
} Call;

struct Calls {
    const Faculties *with;
    Tether *tether;
    Trust trust;
    Exposure *exposure;
    GQueue waiting;
    Call *running;        /* NULL once it has been answered, */
    gboolean in_flight;   /* which may be before the dispatcher is done. */
    guint overtaking;     /* Stops of the dog, which wait for no other call. */
    GCancellable *errand; /* The same from one call to the next, since approvals are tied to it. */
};

Calls *
calls_new(const Faculties *with, Tether *tether)
{
    Calls calls = { with, tether, TRUST_GUEST, exposure_new(), .errand = g_cancellable_new() };

    return g_memdup2(&calls, sizeof calls);
}

void
calls_free(Calls *calls)
{
    g_assert(!calls_are_busy(calls));
    exposure_unref(calls->exposure);
    g_object_unref(calls->errand);
    g_free(calls);
}

gboolean
calls_are_busy(const Calls *calls)
{
    return calls->in_flight || calls->overtaking > 0;
}

static Caller
caller_of(const Calls *calls, Trust trust)
{
    return (Caller){ trust, PICTURES_ALWAYS, .exposure = calls->exposure, .is_guest = TRUE };
}

/* Andee's entries always have "required", so a hub may count on it. */
static json_t *
describe(const Entry *entry)
{
    json_t *description = entry_describe(entry);
    json_t *parameters = json_object_get(description, "parameters");

    if (!json_object_get(parameters, "required"))
        json_object_set_new(parameters, "required", json_array());
    return description;
}

/* A hub is told of every tool, so it needs no catalogue. */
json_t *
calls_describe_tools(const Calls *calls)
{
    Caller guest = caller_of(calls, TRUST_GUEST);
    g_autoptr(GPtrArray) offered = registry_offered(calls->with->registry, &guest);
    json_t *tools = json_array();

    for (guint i = 0; i < offered->len; i++) {
        const Entry *entry = offered->pdata[i];

        if (entry->tool->realm != REALM_CATALOGUE)
            json_array_append_new(tools, describe(entry));
    }
    return tools;
}

void
calls_hear(Calls *calls, const Trigger *trigger)
{
    exposure_add(calls->exposure, trigger->marks);
    if (trigger->trust == TRUST_USER_TURN) {
        exposure_hear(calls->exposure, trigger->words);
        calls->trust = TRUST_GUEST;
    } else if (trigger->trust < TRUST_GUEST) {
        calls->trust = TRUST_NOTIFICATION_TURN;
    }
}

guint
calls_marks(const Calls *calls)
{
    return exposure_marks(calls->exposure);
}

/* Steals the call, and `result` unless there is an `error` instead. */
static void
answer(const Calls *calls, Call *call, json_t *result, const char *error)
{
    tether_send(calls->tether,
                result ? frame_success(call->id, result) : frame_failure(call->id, error));
    json_decref(call->request);
    g_free(call->id);
    g_free(call);
}

static void proceed(Calls *calls);

static void
on_called(GObject *source, GAsyncResult *pending, gpointer data)
{
    Calls *calls = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) result = dispatcher_call_finish(pending, &error);

    calls->in_flight = FALSE;
    if (calls->running)
        answer(calls, g_steal_pointer(&calls->running), g_steal_pointer(&result),
               error ? error->message : NULL);
    proceed(calls);
}

static void
on_spoken(json_t *result, gpointer data)
{
    Calls *calls = data;

    calls->in_flight = FALSE;
    if (calls->running)
        answer(calls, g_steal_pointer(&calls->running), result, NULL);
    else
        json_decref(result);
    proceed(calls);
}

static void
speak(Calls *calls, Call *call)
{
    g_autoptr(GError) error = NULL;

    calls->running = call;
    calls->in_flight = TRUE;
    if (aloud_ask(calls->with->bus, frame_params(call->request), on_spoken, calls, &error))
        return;
    calls->in_flight = FALSE;
    answer(calls, g_steal_pointer(&calls->running), NULL, error->message);
}

static void
start(Calls *calls, Call *call)
{
    const char *name = json_get_text(call->request, "method");
    const Tool *tool = registry_tool(calls->with->registry, name);
    Caller caller = caller_of(calls, MIN(call->trust, calls->trust));

    if (g_str_equal(name, ALOUD_METHOD)) {
        speak(calls, call);
        return;
    }
    if (!tool || !g_str_equal(tool->name, name) || tool->realm == REALM_CATALOGUE) {
        g_autofree char *shown = text_shorten(name, MAX_NAME_CHARS);
        g_autofree char *refusal = g_strconcat("unknown tool: ", shown, NULL);

        answer(calls, call, NULL, refusal);
        return;
    }

    g_autoptr(json_t) request = json_incref(call->request); /* A listener may stop the call. */
    calls->running = call;
    calls->in_flight = TRUE;
    dispatcher_call(calls->with->dispatcher, &caller, name, frame_params(request), calls->errand,
                    on_called, calls);
}

static void
proceed(Calls *calls)
{
    while (!calls->in_flight && calls->waiting.head)
        start(calls, g_queue_pop_head(&calls->waiting));
}

static void
end_errand(Calls *calls, const char *reason)
{
    g_autoptr(GCancellable) errand = calls->errand;

    calls->errand = g_cancellable_new();
    g_cancellable_cancel(errand);
    if (calls->running)
        answer(calls, g_steal_pointer(&calls->running), NULL, reason);
}

static void
on_overtaken(GObject *source, GAsyncResult *pending, gpointer data)
{
    Call *call = data;
    g_autoptr(GError) error = NULL;
    json_t *result = dispatcher_call_finish(pending, &error);

    call->calls->overtaking--;
    answer(call->calls, call, result, error ? error->message : NULL);
}

/* The motions that it passes would undo it. */
static void
overtake(Calls *calls, Call *stop)
{
    static const char reason[] = "Not done: a stop came first.";
    Caller caller = caller_of(calls, MIN(stop->trust, calls->trust));

    calls->overtaking++;
    dispatcher_call(calls->with->dispatcher, &caller, json_get_text(stop->request, "method"), NULL,
                    NULL, on_overtaken, stop);
    for (GList *link = calls->waiting.head, *next; link; link = next) {
        Call *call = link->data;

        next = link->next;
        if (dog_tool_moves(json_get_text(call->request, "method"))) {
            g_queue_delete_link(&calls->waiting, link);
            answer(calls, call, NULL, reason);
        }
    }
    if (calls->running && dog_tool_moves(json_get_text(calls->running->request, "method")))
        end_errand(calls, reason);
}

void
calls_take(Calls *calls, json_t *request)
{
    /* A hub may own up to fewer rights and to more exposure, but not to the opposite. */
    gboolean is_strangers =
        g_str_equal(json_get_text(request, "caller"), trust_name(TRUST_NOTIFICATION_TURN));
    Trust trust = is_strangers ? TRUST_NOTIFICATION_TURN : calls->trust;
    Call *call = g_new(Call, 1);

    *call = (Call){ calls, frame_id(request), json_incref(request), trust };
    exposure_add(calls->exposure, (guint)json_get_int(request, "marks", 0) & EXPOSED_TO_BOTH);
    if (dog_tool_stops(json_get_text(request, "method")) && calls->overtaking < CALLS_MAX_WAITING) {
        overtake(calls, call);
        return;
    }
    if (calls->waiting.length == CALLS_MAX_WAITING) {
        answer(calls, call, NULL, "Too many requests are waiting. Wait for their answers first.");
        return;
    }
    g_queue_push_tail(&calls->waiting, call);
    proceed(calls);
}

static int
compare_id(gconstpointer call, gconstpointer id)
{
    return strcmp(((const Call *)call)->id, id);
}

void
calls_cancel(Calls *calls, const json_t *cancellation)
{
    static const char reason[] = "The hub cancelled it.";
    g_autofree char *id = frame_id(cancellation);
    GList *link = g_queue_find_custom(&calls->waiting, id, compare_id);

    if (calls->running && g_str_equal(calls->running->id, id)) {
        end_errand(calls, reason);
    } else if (link) {
        answer(calls, link->data, NULL, reason);
        g_queue_delete_link(&calls->waiting, link);
    }
}

gboolean
calls_stop(Calls *calls, const char *reason)
{
    gboolean any = calls->running || calls->waiting.head;

    end_errand(calls, reason);
    while (calls->waiting.head)
        answer(calls, g_queue_pop_head(&calls->waiting), NULL, reason);
    return any;
}
