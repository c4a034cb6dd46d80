#include "link/agents/asks.h"

#include "base/clock.h"
#include "base/text.h"
#include "link/agents/permit.h"
#include "tools/record.h"

#include <glib/gi18n.h>

/* Before the hook's own 120 s are up, so that the agent's prompt takes over in good order. */
enum { HAND_BACK_MS = 110000 };

enum { MAX_PENDING = 32, RECORDED_CHARS = 1000 };

typedef struct {
    Asks *asks;
    json_t *agent; /* As in the question. */
    char *call;
    json_t *input; /* Only of questions. */
    GTask *reply;  /* Its cancellable also withdraws the request. */
} Ask;

static void
record(const Ask *ask, const json_t *answer)
{
    const char *how = json_get_text(answer, "how");
    g_autofree char *command = text_one_line(json_get_text(ask->agent, "command"), RECORDED_CHARS);
    json_t *entry = json_pack(
        "{sI ss ss ss ss ss ss* s[s]}", "ts", (json_int_t)clock_now_ms(), "caller", "agent", "tool",
        json_get_text(ask->agent, "tool"), "effect", "commit", "outcome", how, "app",
        json_get_text(ask->agent, "name"), "approved_by",
        g_str_equal(how, "allowed") ? json_get_string(answer, "by") : NULL, "details", command);

    store_run(ask->asks->store, record_write, entry, NULL, NULL);
}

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
        record(ask, answer);
    /* A request that is handed back still waits, at the agent's own prompt. */
    if (ask->asks->sessions && (output || !answer))
        sessions_settle(ask->asks->sessions, json_get_text(ask->agent, "pillId"), verdict);
    json_decref(ask->agent);
    g_free(ask->call);
    json_decref(ask->input);
    g_object_unref(ask->reply);
}

static json_t *
word(const News *news)
{
    GString *text = g_string_new(NULL);
    json_t *question;
    gsize i;

    if (news->questions)
        g_string_printf(text, _("%s asks:"), news->agent->name);
    else
        g_string_printf(text, "%s · %s: %s", news->agent->name, news->tool, news->command);
    json_array_foreach(news->questions, i, question)
        g_string_append_printf(text, " %s", json_get_text(question, "question"));

    g_autofree char *whole = g_string_free(text, FALSE);
    return json_text(whole);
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
    approvals_ask(asks->approvals,
                  json_pack("{ss so ss sb sO sO* ss* si}", "kind",
                            news->questions ? "question" : "approval", "text", word(news), "caller",
                            "agent", "by_hand", TRUE, "agent", ask->agent, "questions",
                            news->questions, "ticket", ticket, "timeout_ms", HAND_BACK_MS),
                  cancel, on_answered, ask);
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
