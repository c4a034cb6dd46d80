#include "link/agents/asks.h"

#include "link/agent-request.h"
#include "link/agents/permit.h"

/* Before the hook's own 120 s are up, so that the agent's prompt takes over in good order. */
enum { HAND_BACK_MS = 110000 };

enum { MAX_PENDING = 32 };

typedef struct {
    Asks *asks;
    json_t *agent; /* As in the question. */
    char *call;
    json_t *input; /* Only of questions. */
    GTask *reply;  /* Its cancellable also withdraws the request. */
} Ask;

static void
on_answered(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree Ask *ask = data;
    g_autoptr(json_t) answer = approvals_ask_finish(result, NULL);
    g_autofree char *output = permit_output(answer, ask->input);
    /* What was picked is kept nowhere. */
    const char *verdict = output && !ask->input ? json_get_string(answer, "how") : NULL;

    g_queue_remove(&ask->asks->pending, ask);
    g_task_return_pointer(ask->reply, json_pack("{ss*}", "output", output), json_release);
    if (verdict)
        agent_request_record(ask->asks->store, ask->agent, NULL, answer);
    /* A request that is handed back still waits, at the agent's own prompt. */
    if (ask->asks->sessions && (output || !answer))
        sessions_settle(ask->asks->sessions, json_get_text(ask->agent, "pillId"), verdict);
    json_decref(ask->agent);
    g_free(ask->call);
    json_decref(ask->input);
    g_object_unref(ask->reply);
}

gboolean
asks_put(Asks *asks, const News *news, const char *pill, const char *ticket, GTask *reply)
{
    GCancellable *cancel = g_task_get_cancellable(reply);

    if (!news->command || asks->pending.length >= MAX_PENDING || !cancel ||
        g_cancellable_is_cancelled(cancel))
        return FALSE;

    Ask *ask = g_new(Ask, 1);
    *ask = (Ask){ asks,
                  json_pack("{ss ss ss ss* ss ss}", "pillId", pill, "name", news->agent->name,
                            "session", news->session, "project", news->project, "tool", news->tool,
                            "command", news->command),
                  g_strdup(news->call), json_incref(news->input), g_object_ref(reply) };
    g_queue_push_tail(&asks->pending, ask);

    json_t *request = agent_request_new(ask->agent, news->questions);
    json_set_string(request, "ticket", ticket);
    json_set_int(request, "timeout_ms", HAND_BACK_MS);
    approvals_ask(asks->approvals, request, cancel, on_answered, ask);
    return TRUE;
}

void
asks_withdraw(Asks *asks, const char *pill, const char *call)
{
    for (const GList *link = asks->pending.head; link; link = link->next) {
        const Ask *ask = link->data;
        GCancellable *cancel = g_task_get_cancellable(ask->reply);

        if ((pill && !g_str_equal(pill, json_get_text(ask->agent, "pillId"))) ||
            (call && !g_str_equal(call, ask->call)) || g_cancellable_is_cancelled(cancel))
            continue;
        g_cancellable_cancel(cancel);
        if (call)
            return;
    }
}

static gboolean
is_of_this_computer(const json_t *question)
{
    return json_object_get(question, "agent") && !json_object_get(question, "computer");
}

void
asks_hand_back(Asks *asks)
{
    approvals_withdraw(asks->approvals, is_of_this_computer, "handed_back");
}
