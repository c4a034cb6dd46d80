#include "app/face/ball.h"

#include "app/face/face.h"
#include "app/face/leash.h"
#include "app/face/overlay.h"
#include "base/environment.h"
#include "base/framework.h"
#include "base/paths.h"
#include "tools/wording.h"

#include <glib/gi18n.h>

enum { MAX_DEATHS = 5, DEATHS_FORGIVEN_S = 60, RESTART_MS = 250 };

struct Ball {
    App *app;
    gulong listener;
    Leash *leash; /* NULL between two lives. */
    Party party;
    gboolean is_shown;
    guint restart;
    guint deaths; /* In quick succession. */
    gint64 born;
    Lane *lane;    /* Writes the settings. */
    guint changes; /* That are on it. */
};

static void
tell(const Ball *ball, const char *kind, json_t *data)
{
    json_t *shown = framework_is_attached() ? overlay_describe(kind, data) : json_incref(data);

    leash_send(ball->leash, json_pack("{ss so}", "event", kind, "data", shown));
}

static void
tell_question(const Ball *ball, json_t *question)
{
    g_autoptr(json_t) worded = json_copy(question);

    json_set_string(worded, "asker", wording_of_caller(json_get_string(question, "caller")));
    tell(ball, "approval.open", worded);
}

static void
on_event(const char *kind, json_t *data, gpointer user_data)
{
    const Ball *ball = user_data;

    if (!ball->leash)
        return;
    if (g_str_equal(kind, "approval.open"))
        tell_question(ball, data);
    else if (g_str_equal(kind, "face") || g_str_equal(kind, "caption") ||
             g_str_equal(kind, "approval.close"))
        tell(ball, kind, data);
}

static void
send_message(json_t *message, gpointer ball)
{
    leash_send(((Ball *)ball)->leash, message);
}

static void
on_stuck(gpointer ball)
{
    leash_kill(((Ball *)ball)->leash);
}

static void
set_shown(Ball *ball, gboolean is_shown)
{
    if (is_shown && !ball->is_shown)
        board_enter(ball->app->board, ONLOOKER_DESK);
    else if (ball->is_shown && !is_shown)
        board_leave(ball->app->board, ONLOOKER_DESK);
    ball->is_shown = is_shown;
}

static void
let_go(Ball *ball)
{
    usher_dismiss(ball->app->usher, &ball->party);
    g_clear_pointer(&ball->leash, leash_free);
    set_shown(ball, FALSE);
}

static void
give_up(Ball *ball, const char *problem)
{
    let_go(ball);
    bus_emit(ball->app->bus, "ball", json_pack("{so}", "problem", json_text(problem)));
    bus_notice(ball->app->bus, "%s", problem);
}

/* On the phone it comes again whenever the person gives or withdraws the grant. */
static void
take_hello(Ball *ball, json_t *message)
{
    const char *shown = json_get_string(message, "shown");
    const char *problem = _("The ball cannot open the display.");

    set_shown(ball, shown != NULL);
    if (framework_is_attached())
        usher_admit(ball->app->usher, &ball->party);
    if (shown || framework_is_attached())
        bus_emit(ball->app->bus, "ball",
                 json_pack("{ss}", shown ? "shown" : "problem", shown ?: problem));
    else
        give_up(ball, problem);
}

static void
on_served(GObject *source, GAsyncResult *pending, gpointer bus)
{
    g_autoptr(GError) error = NULL;

    json_decref(g_task_propagate_pointer(G_TASK(pending), &error));
    if (error)
        bus_notice(bus, "%s", error->message);
}

static void
take_listen(Ball *ball, json_t *message)
{
    services_serve(ball->app->services, message, NULL, on_served, ball->app->bus);
}

static void
take_stop(Ball *ball, json_t *message)
{
    app_stop(ball->app, framework_is_attached() ? _("Stopped: you tapped the ball three times.")
                                                : _("Stopped: you clicked the ball three times."));
}

static void
take_card(Ball *ball, json_t *message)
{
    bus_emit(ball->app->bus, "card.open",
             json_pack("{ss*}", "view", json_get_string(message, "view")));
}

static void
take_touch(Ball *ball, json_t *message)
{
    bus_emit(ball->app->bus, "face.touch", json_object());
}

/* One that comes too late is dropped: the ball hears of the closing anyway. */
static void
take_answer(Ball *ball, json_t *message)
{
    json_set_string(message, "by", "prompt");
    if (!framework_is_attached()) {
        json_decref(approvals_answer(ball->app->approvals, message, NULL));
        return;
    }

    /* Whoever holds the phone can tap, so some answers need its lock. */
    g_autoptr(json_t) request = json_copy(message);
    json_set_string(request, "op", "pocket");
    json_set_string(request, "do", "answer");
    services_serve(ball->app->services, request, NULL, on_served, ball->app->bus);
}

static const char *
look_beside(const char *look, int step)
{
    const char *const *looks = setting_find("ball", NULL)->choices;
    int count = (int)g_strv_length((char **)looks), at = 0;

    while (at < count - 1 && !g_str_equal(looks[at], look))
        at++;
    return looks[(at + count + step) % count];
}

static void
change_look(GTask *task, gpointer source, gpointer step, GCancellable *cancel)
{
    g_autoptr(Settings) settings = settings_load();
    SettingChange change = { "ball",
                             look_beside(settings_get(settings, "ball"), GPOINTER_TO_INT(step)) };
    GError *error = NULL;

    if (settings_source(settings, "ball") == SOURCE_ENVIRONMENT)
        g_task_return_new_error(task, G_IO_ERROR, G_IO_ERROR_READ_ONLY, "%s",
                                _("The look is fixed by HOB_BALL. Start Hob without it."));
    else if (settings_change(&change, 1, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void
on_look_changed(GObject *source, GAsyncResult *pending, gpointer data)
{
    Ball *ball = data;
    g_autoptr(GError) error = NULL;

    ball->changes--;
    if (g_task_propagate_boolean(G_TASK(pending), &error))
        services_reconsider(ball->app->services);
    else
        bus_notice(ball->app->bus, "%s", error->message);
}

static void
take_look(Ball *ball, json_t *message)
{
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_look_changed, ball);

    ball->changes++;
    g_task_set_task_data(task, GINT_TO_POINTER(json_get_int(message, "step", 1) < 0 ? -1 : 1),
                         NULL);
    lane_run(ball->lane, task, change_look);
}

static void start(gpointer data);

static void
mourn(Ball *ball)
{
    if (g_get_monotonic_time() - ball->born > (gint64)DEATHS_FORGIVEN_S * G_USEC_PER_SEC)
        ball->deaths = 0;
    if (++ball->deaths == MAX_DEATHS) {
        give_up(ball, _("The ball kept ending, so Hob goes on without it."));
        return;
    }
    let_go(ball);
    ball->restart = g_timeout_add_once(RESTART_MS * ball->deaths, start, ball);
}

static void
on_message(json_t *message, gpointer data)
{
    static const struct {
        const char *op;
        void (*take)(Ball *ball, json_t *message);
    } operations[] = {
        { "hello", take_hello }, { "listen", take_listen }, { "stop", take_stop },
        { "card", take_card },   { "touch", take_touch },   { "answer", take_answer },
        { "look", take_look },
    };
    Ball *ball = data;

    if (!message)
        mourn(ball);
    else if (usher_hear(ball->app->usher, &ball->party, message))
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(operations); i++) {
        if (g_str_equal(operations[i].op, json_get_text(message, "op")))
            operations[i].take(ball, message);
    }
}

static void
catch_up(Ball *ball)
{
    g_autoptr(json_t) face = face_current(ball->app);
    g_autoptr(json_t) questions = approvals_list(ball->app->approvals);

    if (!framework_is_attached())
        usher_admit(ball->app->usher, &ball->party);
    tell(ball, "face", face);
    for (gsize i = 0; i < json_array_size(questions); i++)
        tell_question(ball, json_array_get(questions, i));
}

static void
start(gpointer data)
{
    Ball *ball = data;
    g_autofree char *place = paths_get(FOLDER_STATE, BALL_PLACE_FILE);
    g_autoptr(GError) error = NULL;

    ball->restart = 0;
    ball->born = g_get_monotonic_time();
    ball->leash = leash_new((const char *[]){ "hob-ball", place, NULL }, on_message, ball, &error);
    if (!ball->leash) {
        give_up(ball, error->message);
        return;
    }
    catch_up(ball);
    if (ball->deaths > 0)
        bus_notice(ball->app->bus, _("The ball had ended, so Hob started it again."));
}

gboolean
ball_has_display(void)
{
    return framework_is_attached() || environment_get("DISPLAY") ||
           environment_get("WAYLAND_DISPLAY");
}

Ball *
ball_new(App *app)
{
    Ball *ball = g_new0(Ball, 1);

    ball->app = app;
    ball->party =
        (Party){ ASIDE_DEAF | ASIDE_PERMEABLE | ASIDE_UNSEEN, send_message, on_stuck, ball };
    ball->listener = bus_listen(app->bus, on_event, ball);
    ball->lane = lane_new("ball");
    if (ball_has_display()) {
        bus_emit(app->bus, "ball", json_object());
        start(ball);
    }
    return ball;
}

void
ball_free(Ball *ball)
{
    bus_leave(ball->app->bus, ball->listener);
    g_clear_handle_id(&ball->restart, g_source_remove);
    let_go(ball);
    while (ball->changes > 0)
        g_main_context_iteration(NULL, TRUE);
    lane_free(ball->lane);
    g_free(ball);
}
