#include "link/client/tidings.h"

#include "base/clock.h"
#include "link/board.h"

#include <glib/gi18n.h>

enum { LAST_STEPS = 3 };

struct Tidings {
    const Household *household;
    void (*serve)(gpointer service, const json_t *request, GTask *reply);
    gpointer service;
    Lane *lane;
    gulong listener;
    int calls; /* Atomic. */
    gboolean is_joined, has_seen_agent, is_offered, says_waiting;
};

/* One call of the tool, which waits on the lane for the main loop. */
typedef struct {
    Tidings *tidings;
    GCancellable *cancel;
    GAsyncQueue *results;
} Inquiry;

static void
copy_members(json_t *to, const json_t *from, const char *const *keys)
{
    for (; *keys; keys++)
        json_object_set(to, *keys, json_object_get(from, *keys));
}

#define COPY(to, from, ...) copy_members(to, from, (const char *const[]){ __VA_ARGS__, NULL })

static gboolean
is_hob(const json_t *session)
{
    return g_str_equal(json_get_text(session, "pillId"), "agent_hob");
}

static json_t *
digest_session(const json_t *session)
{
    json_t *digest = json_object(), *steps = json_copy(json_object_get(session, "steps"));
    gint64 updated_ms = json_get_int(session, "updatedAt", 0);
    g_autofree char *updated = updated_ms > 0 ? clock_word(updated_ms) : NULL;

    COPY(digest, session, "pillId", "agent", "project", "state", "statusText", "stepCount",
         "finalLine");
    while (json_array_size(steps) > LAST_STEPS)
        json_array_remove(steps, 0);
    json_object_set_new(digest, "lastSteps", steps);
    json_set_string(digest, "updated", updated);
    if (json_object_get(session, "files"))
        json_set_int(digest, "edits", (gint64)json_array_size(json_object_get(session, "files")));
    return digest;
}

static json_t *
digest_sessions(const json_t *sessions, gboolean is_here)
{
    json_t *digests = json_array(), *session;
    gsize i;

    json_array_foreach(sessions, i, session) {
        if (!is_here || !is_hob(session))
            json_array_append_new(digests, digest_session(session));
    }
    return digests;
}

/* A model can neither read epoch times nor tell that a window is over, and so counts as unused. */
static json_t *
digest_usage(const json_t *usage)
{
    json_t *digest = json_deep_copy(usage), *plan, *window;
    const char *name, *span;

    json_object_foreach(digest, name, plan) {
        json_object_del(plan, "updatedAt");
        json_object_foreach(plan, span, window) {
            gint64 resets_ms = json_get_int(window, "resetsAt", 0);
            g_autofree char *resets = resets_ms > clock_now_ms() ? clock_word(resets_ms) : NULL;

            json_object_del(window, "resetsAt");
            if (resets)
                json_set_string(window, "resets", resets);
            else if (json_is_object(window))
                json_set_int(window, "pct", 0);
        }
    }
    return digest;
}

static json_t *
digest_joined(const json_t *state)
{
    json_t *waiting = json_array(), *request;
    json_t *digest =
        json_pack("{so so}", "sessions", digest_sessions(json_object_get(state, "sessions"), FALSE),
                  "waiting", waiting);
    gsize i;

    COPY(digest, state, "name", "connected");
    json_object_set_new(digest, "usage", digest_usage(json_object_get(state, "usage")));
    if (!json_get_bool(state, "connected"))
        json_set_printf(digest, "note", "The sessions may be out of date. %s",
                        json_get_text(json_object_get(state, "loss"), "text"));
    json_array_foreach(json_object_get(state, "requests"), i, request) {
        json_array_append_new(waiting, json_object());
        COPY(json_array_get(waiting, i), request, "pillId", "tool", "command", "truncated",
             "questions");
    }
    return digest;
}

static void
on_status(GObject *source, GAsyncResult *pending, gpointer data)
{
    const Inquiry *inquiry = data;
    const Board *board = inquiry->tidings->household->board;
    g_autoptr(json_t) state = g_task_propagate_pointer(G_TASK(pending), NULL);
    g_autoptr(json_t) result =
        json_pack("{s{so so*} so*}", "here", "sessions",
                  digest_sessions(board_get(board, BOARD_SESSIONS), TRUE), "usage",
                  digest_usage(board_get(board, BOARD_USAGE)), "other_computer",
                  json_get_bool(state, "joined") ? digest_joined(state) : NULL);

    g_async_queue_push(inquiry->results, json_deep_copy(result));
}

static gboolean
inquire(gpointer data)
{
    const Inquiry *inquiry = data;
    g_autoptr(json_t) request = json_pack("{ss}", "do", "status");
    g_autoptr(GTask) reply = g_task_new(NULL, inquiry->cancel, on_status, data);

    inquiry->tidings->serve(inquiry->tidings->service, request, reply);
    return G_SOURCE_REMOVE;
}

static json_t *
get_agents(ToolCall *call, GError **error)
{
    Tidings *self = call->user_data;
    g_autoptr(GAsyncQueue) results = g_async_queue_new();
    Inquiry inquiry = { self, call->cancel, results };

    g_atomic_int_inc(&self->calls);
    g_idle_add(inquire, &inquiry);

    json_t *result = g_async_queue_pop(results);
    g_atomic_int_add(&self->calls, -1);
    g_main_context_wakeup(NULL);
    return result;
}

const Tool get_agents_tool = {
    .name = "get_agents",
    .method = "agents.get",
    .summary = "How the person's coding agents are getting on, here and on their other computer, "
               "and what they wait for. Only the person can answer them.",
    .doing = N_("Checking on the agents"),
    .effect = EFFECT_PRIVATE_READ,
    .local_only = TRUE,
    .run = get_agents,
};

static void
reconsider(Tidings *self)
{
    Registry *registry = self->household->with.registry;
    gboolean is_wanted = self->is_joined || self->has_seen_agent;

    if (is_wanted && !self->is_offered)
        registry_add(registry, &get_agents_tool, self->lane, self);
    else if (!is_wanted && self->is_offered)
        registry_remove(registry, &get_agents_tool);
    self->is_offered = is_wanted;
}

/* The tool then stays, so that the request's prefix does not change with every session. */
static void
look_for_agents(Tidings *self)
{
    json_t *session;
    gsize i;

    json_array_foreach(board_get(self->household->board, BOARD_SESSIONS), i, session)
        self->has_seen_agent |= !is_hob(session);
    reconsider(self);
}

/* Only for the first of those that wait, and never what it asks: anyone may be listening. */
static void
say_waiting(const Tidings *self, const json_t *question)
{
    g_autoptr(json_t) pending = approvals_list(self->household->approvals);
    const char *name = json_get_string(json_object_get(question, "agent"), "name");
    const char *computer = json_get_string(question, "computer");
    gsize first = 0;

    while (first < json_array_size(pending) &&
           !json_object_get(json_array_get(pending, first), "agent"))
        first++;
    if (!name || json_array_get(pending, first) != question)
        return;

    g_autofree char *text = computer
                                ? g_strdup_printf(_("%s is waiting for you on %s."), name, computer)
                                : g_strdup_printf(_("%s is waiting for you."), name);
    bus_emit(self->household->with.bus, "speak.offer", json_pack("{ss}", "text", text));
}

static void
on_event(const char *kind, json_t *data, gpointer user_data)
{
    Tidings *self = user_data;

    if (g_str_equal(kind, "board") && !self->has_seen_agent)
        look_for_agents(self);
    else if (g_str_equal(kind, "approval.open") && self->says_waiting)
        say_waiting(self, data);
}

Tidings *
tidings_new(const Household *household,
            void (*serve)(gpointer service, const json_t *request, GTask *reply), gpointer service)
{
    Tidings *self = g_new(Tidings, 1);

    *self = (Tidings){ household, serve, service, lane_new("tidings") };
    return self;
}

void
tidings_set_joined(Tidings *self, gboolean is_joined)
{
    self->is_joined = is_joined;
    reconsider(self);
}

void
tidings_live(Tidings *self, const Settings *settings)
{
    self->says_waiting = settings_is(settings, "say_waiting", "on");
    if (!self->listener)
        self->listener = bus_listen(self->household->with.bus, on_event, self);
}

void
tidings_close(Tidings *self)
{
    if (self->listener)
        bus_leave(self->household->with.bus, self->listener);
    self->listener = 0;
    self->has_seen_agent = FALSE;
    tidings_set_joined(self, FALSE);
}

gboolean
tidings_is_busy(const Tidings *self)
{
    return g_atomic_int_get(&self->calls) > 0;
}

void
tidings_free(Tidings *self)
{
    lane_free(self->lane);
    g_free(self);
}
