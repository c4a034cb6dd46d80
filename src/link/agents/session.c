#include "link/agents/session.h"

#include "base/clock.h"
#include "link/agents/diff.h"
#include "link/agents/steps.h"
#include "link/protocol/limits.h"

enum { MAX_DIFFS = 50, MAX_DIFF_BYTES = 1 << 20 };
enum { FINISHED_MS = 5200, HOUR_MS = 3600 * 1000 };

#define NEVER G_MAXINT64

AgentSession *
agent_session_new(const Agent *agent, const char *id, char *pill)
{
    AgentSession *session = g_new(AgentSession, 1);

    *session = (AgentSession){
        .agent = agent,
        .id = g_strdup(id),
        .pill = pill,
        .state = "idle",
        .steps = json_array(),
        .diffs = g_ptr_array_new_with_free_func(diff_free),
    };
    return session;
}

void
agent_session_free(gpointer data)
{
    AgentSession *session = data;

    g_free(session->id);
    g_free(session->pill);
    g_free(session->project);
    g_free(session->final_line);
    json_decref(session->steps);
    g_ptr_array_unref(session->diffs);
    json_decref(session->shown);
    g_free(session);
}

static void
add_step(const AgentSession *session, const char *step)
{
    if (step)
        json_array_append_new(session->steps, json_text(step));
    if (json_array_size(session->steps) > LINK_STEPS)
        json_array_remove(session->steps, 0);
}

static gsize
weigh(const GPtrArray *diffs)
{
    gsize bytes = 0;

    for (guint i = 0; i < diffs->len; i++) {
        const Diff *diff = diffs->pdata[i];

        bytes += diff->lines ? diff->lines->len : 0;
    }
    return bytes;
}

/* Steals the diff. */
static void
add_diff(AgentSession *session, Diff *diff, gint64 id)
{
    g_autofree char *name = steps_base_name(diff->path);

    add_step(session, name);
    diff->id = id;
    session->edited_at = session->heard_at;
    g_ptr_array_add(session->diffs, diff);
    while (session->diffs->len > MAX_DIFFS || weigh(session->diffs) > MAX_DIFF_BYTES)
        g_ptr_array_remove_index(session->diffs, 0);
}

/* Claude Code reminds of a question in the words that it has for a permission. */
static gboolean
is_reminder(const AgentSession *session, const News *news)
{
    return news->kind == NEWS_REMARK && g_str_equal(news->state, "approval") &&
           g_str_equal(session->state, "question");
}

void
agent_session_hear(AgentSession *session, News *news, gint64 now, gint64 *next_diff)
{
    session->heard_at = now;
    /* The folder follows the agent's shell about, so the first is kept. */
    if (!session->project)
        session->project = g_strdup(news->project);
    if (session->agent != &agent_hob)
        stint_follow(&session->stint, news, session->project, session->heard_at);
    if (news->state && !is_reminder(session, news)) {
        session->state = news->state;
        session->stated_at = session->heard_at;
    }
    if (news->final_line || news->kind == NEWS_HELLO || news_is_work(news)) {
        g_free(session->final_line);
        session->final_line = g_strdup(news->final_line);
    }
    add_step(session, news->step);

    gsize length = 0;
    g_autofree gpointer *diffs = news->diffs ? g_ptr_array_steal(news->diffs, &length) : NULL;
    for (gsize i = 0; i < length; i++)
        add_diff(session, diffs[i], (*next_diff)++);
}

void
agent_session_redraw(AgentSession *session, const char *waits_for)
{
    json_t *shown = json_pack(
        "{ss ss ss si ss* ss* ss}", "pillId", session->pill, "agent", session->agent->name, "state",
        waits_for ?: session->state, "stepCount", (int)json_array_size(session->steps), "finalLine",
        session->final_line, "project", session->project, "color", session->agent->color);

    if (json_array_size(session->steps) > 0)
        json_object_set_new(shown, "steps", json_copy(session->steps));
    if (session->diffs->len > 0)
        json_object_set_new(shown, "files", json_array());
    for (guint i = 0; i < session->diffs->len; i++)
        json_array_append_new(json_object_get(shown, "files"),
                              diff_describe(session->diffs->pdata[i]));
    json_object_set(shown, "updatedAt", json_object_get(session->shown, "updatedAt"));
    if (!json_equal(shown, session->shown))
        json_set_int(shown, "updatedAt", clock_now_ms());
    json_decref(session->shown);
    session->shown = shown;
}

json_t *
agent_session_find_diff(const AgentSession *session, gint64 id)
{
    for (guint i = 0; i < session->diffs->len; i++) {
        const Diff *diff = session->diffs->pdata[i];

        if (diff->id == id)
            return diff_unfold(diff);
    }
    return NULL;
}

static gint64
idle_at(const AgentSession *session)
{
    return g_str_equal(session->state, "finished") ? session->stated_at + FINISHED_MS : NEVER;
}

static gint64
diffs_go_at(const AgentSession *session)
{
    return session->diffs->len > 0 ? session->edited_at + HOUR_MS : NEVER;
}

gboolean
agent_session_age(AgentSession *session, gint64 now)
{
    gboolean idles = now >= idle_at(session), forgets = now >= diffs_go_at(session);

    if (idles)
        session->state = "idle";
    if (forgets)
        g_ptr_array_set_size(session->diffs, 0);
    return idles || forgets;
}

gint64
agent_session_stale_at(const AgentSession *session)
{
    if (session->agent == &agent_hob && json_array_size(session->steps) == 0 &&
        g_str_equal(session->state, "idle"))
        return NEVER;
    return session->heard_at + (session->stint.turn ? 2 * HOUR_MS : HOUR_MS);
}

gint64
agent_session_due_at(const AgentSession *session)
{
    gint64 ages_at = MIN(idle_at(session), diffs_go_at(session));

    return MIN(ages_at, agent_session_stale_at(session));
}
