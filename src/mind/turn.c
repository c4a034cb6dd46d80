#include "mind/turn.h"

#include "base/error.h"
#include "base/text.h"
#include "mind/compaction.h"
#include "mind/narration.h"
#include "mind/retina.h"
#include "model/refusal.h"
#include "model/replay.h"
#include "model/written-call.h"
#include "tools/groups.h"
#include "tools/result.h"

#include <glib/gi18n.h>

enum {
    MAX_IDENTICAL_CALLS = 3,
    MAX_SILENT_STEPS = 10,
    /* Dropping old briefs costs the server's cache, so a few may gather first. */
    OLD_BRIEFS_SHARE = 12,
};

/* A reason to stop using tools, after which the model is asked once more, for its answer. */
typedef struct {
    const char *name;
    const char *instruction;
    const char *own_answer; /* For when it gives none. */
} Limit;

static const Limit step_cap = {
    "step_cap",
    "[You have used all the steps of this turn. Without tools, tell the person what you got done "
    "and what is left.]",
    N_("I reached my limit of steps before I finished. Tell me to go on, or raise max_steps."),
};

static const Limit repeating = {
    "repeating",
    "[You keep making the same call, and it changes nothing. Without tools, tell the person what "
    "you got done and what is in the way.]",
    N_("I stopped, because I kept repeating the same step and it changed nothing. The task is not "
       "finished."),
};

struct Turn {
    Stage on;
    History *history;
    TurnDone done;
    gpointer user_data;
    GCancellable *cancel;
    char *stop_reason;

    Narration *narration; /* While the model writes, unless the turn is silent. */
    guint steps;
    gint64 replied_at;
    const Limit *limit;
    gboolean nudged;        /* It has been told once that its reply was empty. */
    json_t *images;         /* Of this step. */
    gboolean action_failed; /* In this step. */
    json_t *last_call;      /* [name, arguments] */
    guint identical_calls;
    Retina retina;
};

static void ask(Turn *turn);
static void act(Turn *turn);

static gboolean
is_silent(const Turn *turn)
{
    return turn->on.trigger->trust == TRUST_SILENT_TURN;
}

static void
end(Turn *turn, json_t *result, GError *error)
{
    TurnDone done = turn->done;
    gpointer user_data = turn->user_data;

    model_rest(turn->on.with->model, turn->on.settings);
    pager_forget(turn->on.pager);
    g_object_unref(turn->cancel);
    g_free(turn->stop_reason);
    json_decref(turn->images);
    json_decref(turn->last_call);
    retina_clear(&turn->retina);
    g_free(turn);
    done(result, error, user_data);
}

/* Steals the error, which a stop overrules. */
static void
fail(Turn *turn, GError *error)
{
    if (turn->stop_reason) {
        g_clear_error(&error);
        error = g_error_new_literal(HOB_ERROR, HOB_ERROR_STOPPED, turn->stop_reason);
    }
    history_abandon_turn(turn->history, error->message);
    end(turn, NULL, error);
}

static void
answer(Turn *turn, Message *reply)
{
    if (reply->cut && !is_silent(turn))
        bus_notice(turn->on.with->bus, "%s",
                   _("The answer reached the model's length limit, and is cut off."));
    /* It may have been only tags, and some servers refuse an empty message. */
    history_add(turn->history, *reply->text || is_silent(turn) ? message_ref(reply)
                                                               : message_new(ROLE_ASSISTANT, "…"));
    end(turn,
        json_pack("{ss ss si}", "answer", reply->text, "ended",
                  turn->limit ? turn->limit->name : "answered", "steps", (int)turn->steps),
        NULL);
}

static gboolean
is_action(const Turn *turn, const ModelCall *call)
{
    const Tool *tool = stage_find_tool(&turn->on, call->name);

    return tool && tool->effect >= EFFECT_ACT;
}

static gboolean
turns_to_person(const Turn *turn, const ModelCall *call)
{
    const Tool *tool = stage_find_tool(&turn->on, call->name);

    return tool && tool->realm == REALM_PERSON;
}

/* What the person answers to a question is their own words too. */
static void
overhear(Turn *turn, const ModelCall *call, const json_t *result)
{
    if (turns_to_person(turn, call) && json_get_string(result, "heard"))
        conversation_hear(turn->on.conversation, json_get_string(result, "heard"));
}

static void
record_error(Turn *turn, const ModelCall *call, const char *message)
{
    g_autoptr(json_t) result = json_pack("{so}", "error", json_text(message));
    g_autofree char *text = pager_take(turn->on.pager, result, NULL);

    turn->action_failed = turn->action_failed || is_action(turn, call);
    history_add_result(turn->history, call, text);
}

static void
on_result(GObject *source, GAsyncResult *pending, gpointer data)
{
    Turn *turn = data;
    const ModelCall *call = history_next_call(turn->history);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) result = dispatcher_call_finish(pending, &error);

    if (result) {
        g_autofree char *text = pager_take(
            turn->on.pager, result, model_is_blind(turn->on.with->model) ? NULL : turn->images);

        /* Scrolling on, or pressing 0 four times, is progress and no loop. */
        if (json_get_bool(result, "screen_changed"))
            turn->identical_calls = 0;
        if (tool_result_has_failed(result) && is_action(turn, call))
            turn->action_failed = TRUE;
        overhear(turn, call, result);
        retina_add_result(&turn->retina, turn->history, call, is_action(turn, call), result, text);
    } else {
        record_error(turn, call,
                     g_error_matches(error, HOB_ERROR, HOB_ERROR_STOPPED) ? HISTORY_INTERRUPTED
                                                                          : error->message);
    }
    act(turn);
}

/* Why the call must not be made, or NULL. */
static const char *
objection(Turn *turn, const ModelCall *call)
{
    g_autoptr(json_t) signature = json_pack("[sO]", call->name, call->args);

    turn->identical_calls = json_equal(signature, turn->last_call) ? turn->identical_calls + 1 : 1;
    json_decref(turn->last_call);
    turn->last_call = g_steal_pointer(&signature);
    if (turn->identical_calls > MAX_IDENTICAL_CALLS)
        turn->limit = &repeating;

    if (turn->limit)
        return "Not run: the same call has been made three times already.";
    if (turn->action_failed && is_action(turn, call))
        return "Not run, because an action before it failed.";
    return call->problem;
}

/* The call is on disk by now, so after a crash the model learns that it may have happened. */
static void
make_call(gpointer data)
{
    Turn *turn = data;
    Caller caller = stage_caller(&turn->on, turn->replied_at);
    const ModelCall *call = history_next_call(turn->history);

    if (turn->stop_reason)
        fail(turn, NULL);
    else
        dispatcher_call(turn->on.with->dispatcher, &caller, call->name, call->args, turn->cancel,
                        on_result, turn);
}

static void
ask_again(gpointer data)
{
    Turn *turn = data;

    if (turn->stop_reason)
        fail(turn, NULL);
    else
        ask(turn);
}

static guint
most_steps(const Turn *turn)
{
    return MIN(settings_get_number(turn->on.settings, "max_steps"),
               is_silent(turn) ? MAX_SILENT_STEPS : G_MAXUINT);
}

static void
act(Turn *turn)
{
    if (turn->stop_reason) {
        fail(turn, NULL);
        return;
    }
    for (const ModelCall *call; (call = history_next_call(turn->history));) {
        const char *why_not = objection(turn, call);

        if (!why_not) {
            conversation_save(turn->on.conversation, make_call, turn);
            return;
        }
        record_error(turn, call, why_not);
    }

    history_add_images(turn->history, turn->images);
    json_array_clear(turn->images);
    turn->action_failed = FALSE;
    if (!turn->limit && turn->steps >= most_steps(turn))
        turn->limit = &step_cap;
    if (turn->limit)
        history_add(turn->history, message_new(ROLE_USER, turn->limit->instruction));
    conversation_save(turn->on.conversation, ask_again, turn);
}

static gboolean
is_known(const char *name, gpointer stage)
{
    return stage_knows_tool(stage, name);
}

/* Only the narration carries the moods. What is shown and kept has none, and no Markdown. */
static void
narrate(const Turn *turn, Narration *narration, Message *reply)
{
    if (!narration)
        return;
    narration_finish(narration, reply->text);
    replay_reword(reply, plain_text(reply->text));
    for (guint i = 0; i < reply->calls->len; i++) {
        const ModelCall *call = reply->calls->pdata[i];

        if (turns_to_person(turn, call))
            narration_clean_words(call->args);
    }
}

static void
take_reply(Turn *turn, Narration *narration, Message *reply)
{
    gboolean is_empty = text_is_blank(reply->text);

    narrate(turn, narration, reply);
    if (reply->calls->len > 0) {
        if (!text_is_blank(reply->text) && !is_silent(turn))
            bus_emit(turn->on.with->bus, "turn.say", json_pack("{ss}", "text", reply->text));
        history_add(turn->history, message_ref(reply));
        act(turn);
    } else if (!is_empty || is_silent(turn)) {
        answer(turn, reply);
    } else if (!turn->nudged) {
        turn->nudged = TRUE;
        history_add(
            turn->history,
            message_new(ROLE_USER, "[Your reply was empty. Call a tool, or answer the person.]"));
        ask(turn);
    } else {
        fail(turn,
             g_error_new_literal(MODEL_ERROR, MODEL_ERROR_REPLY,
                                 _("The model gave an empty reply, twice. Try again, or choose "
                                   "another model with: hob setup")));
    }
}

static gboolean
shrink(Turn *turn, gsize target, gboolean desperate)
{
    retina_detach(&turn->retina, turn->history);
    return history_shrink(turn->history, target, desperate);
}

static void
on_reply(GObject *source, GAsyncResult *pending, gpointer data)
{
    Turn *turn = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(Message) reply = model_ask_finish(pending, &error);
    g_autoptr(Narration) narration = g_steal_pointer(&turn->narration);

    if (reply)
        written_call_adopt(reply, is_known, &turn->on);

    if (turn->stop_reason) {
        fail(turn, NULL);
    } else if (g_error_matches(error, MODEL_ERROR, MODEL_ERROR_OVERFLOW) &&
               shrink(turn, history_size(turn->history, 0) / 2, TRUE)) {
        ask(turn);
    } else if (turn->limit) {
        g_autoptr(Message) own = message_new(ROLE_ASSISTANT, _(turn->limit->own_answer));
        Message *last =
            reply && reply->calls->len == 0 && !text_is_blank(reply->text) ? reply : own;

        narrate(turn, narration, last);
        answer(turn, last);
    } else if (reply) {
        turn->steps++;
        turn->replied_at = g_get_monotonic_time();
        take_reply(turn, narration, reply);
    } else {
        fail(turn, g_steal_pointer(&error));
    }
}

static guint
epoch_of(const char *system, const json_t *tools)
{
    g_autofree char *declared = json_to_text(tools);

    return (g_str_hash(system) * 31 + g_str_hash(declared)) | 1;
}

static void
ask(Turn *turn)
{
    Caller caller = stage_caller(&turn->on, turn->replied_at);
    gsize budget = compaction_budget(turn->on.settings);
    g_autoptr(GString) system = stage_system_prompt(&turn->on);
    g_autoptr(json_t) tools = groups_declare(turn->on.with->registry, &caller);

    history_drop_briefs(turn->history, budget / OLD_BRIEFS_SHARE);
    /* Well under the budget, since each shrinking costs the server's cache. */
    if (history_size(turn->history, 0) > budget)
        shrink(turn, budget / 2, FALSE);
    /* Anthropic refuses any thought that followed another prefix. The others refuse a turn that
     * lacks its own. */
    history_enter_epoch(turn->history, epoch_of(system->str, tools),
                        settings_is(turn->on.settings, "llm_api", "anthropic"));

    g_autoptr(GPtrArray) messages = history_messages(turn->history);
    bus_emit(turn->on.with->bus, "turn.step", json_pack("{si}", "step", (int)turn->steps + 1));
    turn->narration = is_silent(turn) ? NULL : narration_new(turn->on.with->bus);
    model_ask(turn->on.with->model,
              &(ModelRequest){ system->str, tools, messages, turn->limit != NULL }, turn->cancel,
              on_reply, turn);
}

static void
on_prepared(GObject *source, GAsyncResult *pending, gpointer data)
{
    Turn *turn = data;
    GError *error = NULL;

    if (model_prepare_finish(pending, &error) && stage_attach(&turn->on, &error))
        ask(turn);
    else
        fail(turn, error);
}

static void
on_briefed(GObject *source, GAsyncResult *pending, gpointer data)
{
    Turn *turn = data;
    g_autoptr(json_t) brief = aspects_begin_finish(pending);

    stage_open_turn(&turn->on, brief);
    model_prepare(turn->on.with->model, turn->on.settings, turn->cancel, on_prepared, turn);
}

Turn *
turn_start(const Stage *stage, TurnDone done, gpointer user_data)
{
    Turn *turn = g_new(Turn, 1);

    *turn = (Turn){ *stage,    stage->conversation->history, done,
                    user_data, g_cancellable_new(),          .images = json_array() };
    aspects_begin(stage->aspects, stage->trigger, stage->has_store, on_briefed, turn);
    return turn;
}

void
turn_stop(Turn *turn, const char *reason)
{
    if (!turn->stop_reason)
        turn->stop_reason = g_strdup(reason);
    g_cancellable_cancel(turn->cancel);
}
