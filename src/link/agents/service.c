/* The core's end of the agents' hooks. A request is {agent, event, ticket} from a hook, {dismiss}
 * with a pill, or neither for a report. Events are read on a lane, which has the scrubber learn its
 * secrets and works out the diffs, and then take effect here in the order in which they came. */
#include "base/error.h"
#include "link/agents/asks.h"
#include "link/agents/own.h"
#include "link/agents/recap.h"
#include "link/protocol/request.h"
#include "link/services.h"

#include <glib/gi18n.h>

/* The lane may be waiting for a keyring to be unlocked. */
enum { MAX_QUEUED = 256 };

typedef struct {
    const Household *household;
    Lane *lane;
    GCancellable *closing;
    guint queued;
    gulong listener;
    gboolean phone_may_come;
    Own own;
    Asks asks; /* It also holds the sessions. */
    Recap *recap;
} Agents;

typedef struct {
    Agents *agents;
    const Agent *agent; /* NULL for a report, which only waits its turn. */
    json_t *event;
    char *ticket;
    GTask *reply; /* NULL if it has been answered. */
} Job;

static void
reply_nothing(GTask *reply)
{
    g_task_return_pointer(reply, json_object(), json_release);
}

static void
read_event(GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
    const Job *job = data;
    Scrubber *scrubber = job->agents->household->with.scrubber;

    if (job->agent)
        scrubber_refresh(scrubber, cancel);
    g_task_return_pointer(task, job->agent ? news_read(job->agent, job->event, scrubber) : NULL,
                          news_free);
}

static void
report(const Agents *agents, GTask *reply)
{
    const Board *board = agents->household->board;

    if (!agents->asks.sessions) {
        g_autoptr(Settings) settings = settings_load();

        recap_configure(agents->recap, settings);
    }
    recap_report(agents->recap,
                 json_pack("{so sO*}", "sessions",
                           json_incref(board_get(board, BOARD_SESSIONS)) ?: json_array(), "usage",
                           board_get(board, BOARD_USAGE)),
                 reply);
}

/* Not every phone takes questions. */
static gboolean
can_be_answered(const Board *board, const News *news)
{
    return !news->questions || json_get_int(board_get(board, BOARD_AUDIENCE), "desk", 0) > 0 ||
           (json_get_int(board_get(board, BOARD_PHONES), "answering", 0) > 0 &&
            request_questions_fit(news->questions));
}

/* Returns whether the reply is now the person's to give. */
static gboolean
take(Agents *agents, News *news, const Job *job)
{
    g_autofree char *pill = sessions_take(agents->asks.sessions, news);

    if (news->kind == NEWS_RESULT)
        asks_withdraw(&agents->asks, pill, news->call);
    else if (news->kind == NEWS_TURN_END || news->kind == NEWS_GOODBYE)
        asks_withdraw(&agents->asks, pill, NULL);
    return job->reply && can_be_answered(agents->household->board, news) &&
           asks_put(&agents->asks, news, pill, job->ticket, job->reply);
}

static void
on_read(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree Job *job = data;
    Agents *agents = job->agents;
    g_autoptr(News) news = g_task_propagate_pointer(G_TASK(result), NULL);

    if (!job->agent)
        report(agents, job->reply);
    else if (!(news && take(agents, news, job)) && job->reply)
        reply_nothing(job->reply);
    agents->queued--;
    json_decref(job->event);
    g_free(job->ticket);
    g_clear_object(&job->reply);
}

static void
enqueue(Agents *agents, const Agent *agent, json_t *event, const char *ticket, GTask *reply)
{
    Job *job = g_new(Job, 1);
    g_autoptr(GTask) task = g_task_new(NULL, agents->closing, on_read, job);

    *job = (Job){ agents, agent, json_incref(event), g_strdup(ticket) };
    g_set_object(&job->reply, reply);
    g_task_set_task_data(task, job, NULL);
    agents->queued++;
    lane_run(agents->lane, task, read_event);
}

static void
hear(Agents *agents, const Agent *agent, const json_t *request, GTask *reply)
{
    json_t *event = json_object_get(request, "event");
    gboolean is_heard = agents->asks.sessions && agents->queued < MAX_QUEUED;
    gboolean waits =
        is_heard && news_awaits_answer(agent, event) && board_is_watched(agents->household->board);

    if (is_heard)
        enqueue(agents, agent, event, json_get_string(request, "ticket"), waits ? reply : NULL);
    if (!waits)
        reply_nothing(reply);
}

static void
dismiss(Agents *agents, const char *pill, GTask *reply)
{
    if (!agents->asks.sessions || !sessions_dismiss(agents->asks.sessions, pill)) {
        g_task_return_new_error(reply, HOB_ERROR, HOB_ERROR_NOT_FOUND,
                                _("There is no session “%s”. “hob agents” lists them."), pill);
        return;
    }
    asks_withdraw(&agents->asks, pill, NULL);
    reply_nothing(reply);
}

static void
serve(gpointer self, const json_t *request, GTask *reply)
{
    const Agent *agent = agent_find(json_get_string(request, "agent"));
    const json_t *event = json_object_get(request, "event");

    if (json_get_string(request, "dismiss"))
        dismiss(self, json_get_string(request, "dismiss"), reply);
    else if (!event)
        enqueue(self, NULL, NULL, NULL, reply);
    else if (agent && json_get_string(event, "hook_event_name"))
        hear(self, agent, request, reply);
    else
        reply_nothing(reply);
}

/* A request outlasts a phone's dropping out, but not the last chance of its coming back. */
static void
follow_phones(Agents *agents)
{
    const Board *board = agents->household->board;
    const json_t *link = board_get(board, BOARD_PHONES);
    gboolean could_come = agents->phone_may_come;

    agents->phone_may_come =
        json_get_bool(link, "on") && json_array_size(json_object_get(link, "phones")) > 0;
    if (could_come && !agents->phone_may_come &&
        json_get_int(board_get(board, BOARD_AUDIENCE), "desk", 0) == 0)
        asks_hand_back(&agents->asks);
}

/* A tool's start and end quote nobody, so they need the lane only to keep their place. */
static void
hear_own(Agents *agents, json_t *event, gboolean is_of_tool)
{
    if (is_of_tool && agents->queued == 0) {
        g_autoptr(News) news = news_read(&agent_hob, event, agents->household->with.scrubber);

        take(agents, news, &(Job){ 0 });
    } else if (agents->queued < MAX_QUEUED) {
        enqueue(agents, &agent_hob, event, NULL, NULL);
    }
}

static void
on_event(const char *kind, json_t *data, gpointer self)
{
    Agents *agents = self;
    g_autoptr(json_t) event = own_translate(&agents->own, kind, data);

    if (event)
        hear_own(agents, event, g_str_has_prefix(kind, "tool."));
    if (g_str_equal(kind, "board"))
        follow_phones(agents);
    if (g_str_has_prefix(kind, "approval.")) {
        g_autoptr(json_t) pending = approvals_list(agents->household->approvals);

        sessions_mark_waiting(agents->asks.sessions, pending);
    }
}

static void
keep_turn(json_t *turn, gpointer recap)
{
    recap_add(recap, turn);
}

static gpointer
open_agents(const Household *household)
{
    Agents *agents = g_new(Agents, 1);

    *agents = (Agents){ household, lane_new("agents"), g_cancellable_new(),
                        .asks = { household->approvals, household->with.store },
                        .recap = recap_new(household->with.store, household->board) };
    return agents;
}

static void
live(gpointer self, Settings *settings)
{
    Agents *agents = self;

    recap_configure(agents->recap, settings);
    if (agents->asks.sessions)
        return;
    agents->asks.sessions = sessions_new(agents->household->board, keep_turn, agents->recap);
    agents->listener = bus_listen(agents->household->with.bus, on_event, agents);
}

static void
close_agents(gpointer self)
{
    Agents *agents = self;

    if (agents->asks.sessions)
        bus_leave(agents->household->with.bus, agents->listener);
    g_cancellable_cancel(agents->closing);
    asks_withdraw(&agents->asks, NULL, NULL);
    g_clear_pointer(&agents->asks.sessions, sessions_free);
    recap_close(agents->recap);
}

static gboolean
is_busy(gpointer self)
{
    const Agents *agents = self;

    return agents->queued > 0 || agents->asks.pending.length > 0;
}

static void
free_agents(gpointer self)
{
    Agents *agents = self;

    lane_free(agents->lane);
    g_object_unref(agents->closing);
    recap_free(agents->recap);
    g_free(agents);
}

const Service agents_service = {
    "agents", open_agents, live, serve, close_agents, is_busy, free_agents,
};
