#include "link/agents/sessions.h"

#include "base/clock.h"
#include "link/agents/session.h"
#include "link/protocol/limits.h"

struct Sessions {
    Board *board;
    TurnSink sink;
    gpointer sink_data;
    GPtrArray *all;
    json_t *waiting; /* From pill to state. */
    gint64 next_diff;
    guint alarm;
    gint64 alarm_at;
};

static void publish(Sessions *sessions);

static AgentSession *
find_pill(const Sessions *sessions, const char *pill)
{
    for (guint i = 0; i < sessions->all->len; i++) {
        AgentSession *session = sessions->all->pdata[i];

        if (g_strcmp0(session->pill, pill) == 0)
            return session;
    }
    return NULL;
}

static json_t *
find_diff(const char *pill, gint64 id, gpointer sessions)
{
    const AgentSession *session = find_pill(sessions, pill);

    return session ? agent_session_find_diff(session, id) : NULL;
}

static void
redraw(const Sessions *sessions, AgentSession *session)
{
    agent_session_redraw(session, json_get_string(sessions->waiting, session->pill));
}

static void
close_turn(const Sessions *sessions, AgentSession *session)
{
    if (session->stint.turn)
        sessions->sink(stint_close(&session->stint), sessions->sink_data);
}

static void
dismiss(Sessions *sessions, AgentSession *session)
{
    close_turn(sessions, session);
    if (session->agent != &agent_hob) {
        g_ptr_array_remove(sessions->all, session);
        return;
    }
    g_clear_pointer(&session->final_line, g_free);
    json_array_clear(session->steps);
    session->state = "idle";
    redraw(sessions, session);
}

static void
sweep(Sessions *sessions, gint64 now)
{
    for (guint i = sessions->all->len; i-- > 0;) {
        AgentSession *session = sessions->all->pdata[i];

        if (now >= agent_session_stale_at(session))
            dismiss(sessions, session);
        else if (agent_session_age(session, now))
            redraw(sessions, session);
    }
}

static gboolean
on_alarm(gpointer data)
{
    Sessions *sessions = data;

    sessions->alarm = 0;
    sweep(sessions, clock_now_ms());
    publish(sessions);
    return G_SOURCE_REMOVE;
}

static void
publish(Sessions *sessions)
{
    json_t *list = json_array();
    gint64 next = G_MAXINT64;

    for (guint i = 0; i < sessions->all->len; i++) {
        const AgentSession *session = sessions->all->pdata[i];

        json_array_append(list, session->shown);
        next = MIN(next, agent_session_due_at(session));
    }
    /* One that rings too early only sets the next. */
    if (next < (sessions->alarm ? sessions->alarm_at : G_MAXINT64)) {
        g_clear_handle_id(&sessions->alarm, g_source_remove);
        sessions->alarm = clock_alarm(next, on_alarm, sessions);
        sessions->alarm_at = next;
    }
    board_post(sessions->board, BOARD_SESSIONS, list);
}

/* The longest silent goes: one between turns if there is any, and never one that waits. */
static gboolean
make_room(Sessions *sessions)
{
    AgentSession *least = NULL;

    for (guint i = 0; i < sessions->all->len; i++) {
        AgentSession *each = sessions->all->pdata[i];

        if (each->agent == &agent_hob || json_object_get(sessions->waiting, each->pill))
            continue;
        if (!least || (!each->stint.turn == !least->stint.turn ? each->heard_at < least->heard_at
                                                               : !each->stint.turn))
            least = each;
    }
    if (least)
        dismiss(sessions, least);
    return least != NULL;
}

static char *
free_pill(const Sessions *sessions, const Agent *agent)
{
    char *pill = g_strdup(agent->pill);

    for (int number = 2; find_pill(sessions, pill); number++) {
        g_free(pill);
        pill = g_strdup_printf("%s#%d", agent->pill, number);
    }
    return pill;
}

static AgentSession *
enter(Sessions *sessions, const Agent *agent, const char *id)
{
    for (guint i = 0; i < sessions->all->len; i++) {
        AgentSession *session = sessions->all->pdata[i];

        if (session->agent == agent && g_str_equal(session->id, id))
            return session;
    }

    AgentSession *session = agent_session_new(agent, id, free_pill(sessions, agent));
    while (sessions->all->len >= LINK_SESSIONS && make_room(sessions))
        continue;
    g_ptr_array_add(sessions->all, session);
    return session;
}

char *
sessions_take(Sessions *sessions, News *news)
{
    gint64 now = clock_now_ms();

    sweep(sessions, now);

    AgentSession *session = enter(sessions, news->agent, news->session);
    char *pill = g_strdup(session->pill);
    agent_session_hear(session, news, now, &sessions->next_diff);
    if (news->kind == NEWS_TURN_END || news->kind == NEWS_TURN_LOST)
        close_turn(sessions, session);
    redraw(sessions, session);
    if (news->kind == NEWS_GOODBYE)
        dismiss(sessions, session);
    publish(sessions);
    return pill;
}

void
sessions_mark_waiting(Sessions *sessions, const json_t *pending)
{
    json_t *question;
    gsize i;

    json_object_clear(sessions->waiting);
    json_array_foreach(pending, i, question) {
        const char *pill = json_get_string(json_object_get(question, "agent"), "pillId");

        if (!g_str_equal(json_get_text(question, "kind"), "notice") &&
            !json_object_get(question, "computer"))
            json_object_set(sessions->waiting, pill ?: agent_hob.pill,
                            json_object_get(question, "kind"));
    }
    for (i = 0; i < sessions->all->len; i++)
        redraw(sessions, sessions->all->pdata[i]);
    publish(sessions);
}

void
sessions_settle(Sessions *sessions, const char *pill, const char *verdict)
{
    AgentSession *session = find_pill(sessions, pill);

    if (!session)
        return;
    if (verdict)
        stint_count(&session->stint, verdict, 1);
    if (g_str_equal(session->state, "approval") || g_str_equal(session->state, "question"))
        session->state = "working";
    redraw(sessions, session);
    publish(sessions);
}

gboolean
sessions_dismiss(Sessions *sessions, const char *pill)
{
    AgentSession *session = find_pill(sessions, pill);

    if (!session)
        return FALSE;
    dismiss(sessions, session);
    publish(sessions);
    return TRUE;
}

Sessions *
sessions_new(Board *board, TurnSink sink, gpointer user_data)
{
    Sessions *sessions = g_new(Sessions, 1);

    *sessions = (Sessions){ board, sink, user_data,
                            g_ptr_array_new_with_free_func(agent_session_free), json_object() };
    redraw(sessions, enter(sessions, &agent_hob, ""));
    board_set_diff_finder(board, find_diff, sessions);
    publish(sessions);
    return sessions;
}

void
sessions_free(Sessions *sessions)
{
    for (guint i = 0; i < sessions->all->len; i++)
        close_turn(sessions, sessions->all->pdata[i]);
    board_set_diff_finder(sessions->board, NULL, NULL);
    g_clear_handle_id(&sessions->alarm, g_source_remove);
    g_ptr_array_unref(sessions->all);
    json_decref(sessions->waiting);
    g_free(sessions);
}
