/* The view of the coding agents: the board, and their hooks. */
#include "app/card/request.h"
#include "link/hook/install.h"

static void
serve_board(App *app, const json_t *args, GTask *reply)
{
    json_t *topics = json_object();

    for (BoardTopic topic = 0; topic < BOARD_TOPICS; topic++)
        json_object_set(topics, board_topic_name(topic), board_get(app->board, topic));
    card_reply(reply, topics, NULL);
}

/* {pill, file}. One that is no longer kept is {gone}. */
static void
serve_diff(App *app, const json_t *args, GTask *reply)
{
    json_t *diff =
        board_find_diff(app->board, json_get_text(args, "pill"), json_get_int(args, "file", -1));

    card_reply(reply, diff ?: json_pack("{sb}", "gone", TRUE), NULL);
}

static gboolean
on_left(GCancellable *cancel, gpointer reply)
{
    board_leave(g_task_get_task_data(reply), ONLOOKER_DESK);
    card_reply(reply, NULL, NULL);
    return G_SOURCE_REMOVE;
}

/* It lasts until it is cancelled, which a tab that closes does too. */
static void
serve_look_on(App *app, const json_t *args, GTask *reply)
{
    g_autoptr(GSource) leaving = g_cancellable_source_new(g_task_get_cancellable(reply));

    g_task_set_task_data(reply, app->board, NULL);
    g_task_attach_source(reply, leaving, G_SOURCE_FUNC(on_left));
    board_enter(app->board, ONLOOKER_DESK);
}

static json_t *
list_hooks(App *app, const json_t *args, GCancellable *cancel, GError **error)
{
    return hooks_list();
}

static json_t *
install(App *app, const json_t *args, GCancellable *cancel, GError **error)
{
    return hooks_install(json_get_text(args, "agent"), error);
}

static json_t *
uninstall(App *app, const json_t *args, GCancellable *cancel, GError **error)
{
    return hooks_uninstall(json_get_text(args, "agent"), error);
}

const CardRequest card_agents_requests[] = {
    { "agents.board", .is_harmless = TRUE, .serve = serve_board },
    { "agents.diff", .is_harmless = TRUE, .serve = serve_diff },
    { "agents.history", .is_harmless = TRUE, .service = "agents", .fixed = "{}" },
    { "agents.look_on", .is_harmless = TRUE, .only_waits = TRUE, .serve = serve_look_on },
    { "agents.hooks", .is_harmless = TRUE, .run = list_hooks },
    { "agents.install", .run = install },
    { "agents.uninstall", .run = uninstall },
    { "agents", .service = "agents" },
    { NULL },
};
