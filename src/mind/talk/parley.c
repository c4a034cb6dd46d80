#include "mind/talk/parley.h"

#include "base/error.h"
#include "mind/brain.h"
#include "mind/talk/answer.h"
#include "mind/talk/question.h"
#include "voice/ear/words.h"

#include <glib/gi18n.h>

enum {
    PATIENCE_MS = 6000,
    MAX_INTERRUPTIONS = 2, /* In a row. More may be an echo that passes for the person. */
};

struct Parley {
    Talk *talk;
    gboolean is_on;
    const char *state;
    GError *failure;

    gboolean awaits;     /* Whatever is said now is meant for Hob. */
    gboolean is_hearing; /* Something is being said, or turned into text, */
    gboolean is_for_hob; /* and it is a request. Otherwise only "stop" counts. */
    guint interruptions;
    guint next_window_ms; /* For which to await, once Hob has finished speaking. */

    Answer *answer; /* To the newest request. */
    guint turns;    /* That have not called back. */
    GCancellable *cancel;
    json_t *question; /* That was spoken, and is still open. */
};

Parley *
parley_new(Talk *talk)
{
    return g_memdup2(&(Parley){ talk, .state = "idle", .cancel = g_cancellable_new() },
                     sizeof(Parley));
}

void
parley_free(Parley *parley)
{
    g_clear_error(&parley->failure);
    g_clear_pointer(&parley->answer, answer_free);
    g_object_unref(parley->cancel);
    json_decref(parley->question);
    g_free(parley);
}

gboolean
parley_is_busy(const Parley *parley)
{
    return parley->turns > 0;
}

gboolean
parley_is_on(const Parley *parley)
{
    return parley->is_on;
}

gboolean
parley_is_listening(const Parley *parley)
{
    return parley->awaits || (parley->is_hearing && parley->is_for_hob);
}

const GError *
parley_failure(const Parley *parley)
{
    return parley->failure;
}

static guint
follow_up_ms(const Parley *parley)
{
    return 1000 * settings_get_number(parley->talk->settings, "follow_up_seconds");
}

/* A question can be answered aloud, so it waits even where no terminal is open. */
static void
begin(Parley *parley)
{
    if (parley->is_on)
        return;
    parley->is_on = TRUE;
    g_clear_error(&parley->failure);
    approvals_attend(parley->talk->household->approvals);
}

static void
end(Parley *parley)
{
    parley->is_on = FALSE;
    g_clear_pointer(&parley->answer, answer_free);
    ears_open(parley->talk->ears, FALSE);
    approvals_leave(parley->talk->household->approvals);
    bus_emit(parley->talk->bus, "talk.end", json_object());
}

static void
await(Parley *parley, guint ms)
{
    parley->awaits = TRUE;
    parley->interruptions = 0;
    parley->is_hearing = FALSE;
    parley->next_window_ms = 0;
    ears_open(parley->talk->ears, TRUE);
    ears_await(parley->talk->ears, ms);
}

static void
announce_state(Parley *parley)
{
    const char *state = mouth_is_speaking(parley->talk->mouth) ? "speaking"
                        : parley_is_listening(parley)          ? "listening"
                        : parley->is_on                        ? "thinking"
                                                               : "idle";

    if (g_str_equal(state, parley->state))
        return;
    parley->state = state;
    bus_emit(parley->talk->bus, "voice.state", json_pack("{ss}", "state", state));
}

void
parley_settle(Parley *parley)
{
    Talk *talk = parley->talk;
    gboolean rests = talk->in_call || talk->in_meeting;

    if (talk_silence(talk) && mouth_backlog(talk->mouth) > 0) {
        answer_lose(parley->answer);
        mouth_hush(talk->mouth, talk_silence(talk));
    }
    if (talk_silence(talk) || rests)
        parley->next_window_ms = 0;
    if (parley->next_window_ms && !parley->is_hearing && mouth_backlog(talk->mouth) == 0)
        await(parley, parley->next_window_ms);

    parley->is_hearing &= parley->awaits || !rests;
    ears_rest(talk->ears, rests);
    ears_open(talk->ears, parley->is_on);
    mouth_pause(talk->mouth, parley->is_hearing && parley->is_for_hob);
    mouth_expect(talk->mouth, !talk_silence(talk) && ((parley->is_hearing && parley->is_for_hob) ||
                                                      answer_is_coming(parley->answer)));
    if (parley->is_on && !parley_is_listening(parley) && !parley->next_window_ms &&
        !parley->turns && mouth_backlog(talk->mouth) == 0)
        end(parley);
    announce_state(parley);
}

/* The model would otherwise take all that it wrote for heard. */
static void
cut_short(const Parley *parley, const char *why)
{
    Talk *talk = parley->talk;

    if (parley->answer && !parley->question && mouth_backlog(talk->mouth) > 0)
        brain_interrupted(talk->household->with.brain);
    mouth_hush(talk->mouth, why);
}

void
parley_summon(Parley *parley)
{
    Talk *talk = parley->talk;

    begin(parley);
    talk->is_voiceless = FALSE;
    cut_short(parley, "The person interrupted.");
    await(parley, PATIENCE_MS);
    if (parley->awaits && !talk_silence(talk))
        mouth_chime(talk->mouth);
    parley_settle(parley);
}

static void
stop_listening(Parley *parley)
{
    parley->awaits = parley->is_hearing = FALSE;
    parley->next_window_ms = 0;
    ears_await(parley->talk->ears, 0);
}

void
parley_dismiss(Parley *parley)
{
    stop_listening(parley);
    cut_short(parley, "The person said to stop.");
    parley_settle(parley);
}

void
parley_cancel(Parley *parley)
{
    g_autoptr(GCancellable) cancel = parley->cancel;

    parley->cancel = g_cancellable_new();
    g_clear_pointer(&parley->answer, answer_free);
    g_cancellable_cancel(cancel);
    parley_dismiss(parley);
}

static void
keep_failure(Parley *parley, const GError *error)
{
    g_clear_error(&parley->failure);
    parley->failure = error ? g_error_copy(error) : NULL;
}

static void
on_answered(GObject *source, GAsyncResult *pending, gpointer data)
{
    Parley *parley = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) result = brain_finish(pending, &error);

    if (--parley->turns > 0) /* A newer request has taken its place. */
        return;
    if (!parley->answer || g_error_matches(error, HOB_ERROR, HOB_ERROR_STOPPED)) {
        g_clear_pointer(&parley->answer, answer_free);
        mouth_hush(parley->talk->mouth, "The task was stopped.");
    } else {
        keep_failure(parley, error);
        if (answer_conclude(parley->answer, result, error))
            parley->next_window_ms = follow_up_ms(parley);
    }
    parley_settle(parley);
}

static void
ask(Parley *parley, const char *words)
{
    Talk *talk = parley->talk;

    g_clear_pointer(&parley->answer, answer_free);
    parley->answer = answer_new(talk, words);
    parley->turns++;
    brain_hear(talk->household->with.brain, talk->settings, words, parley->cancel, on_answered,
               parley);
}

static void
stop_all(const Parley *parley)
{
    const Faculties *with = &parley->talk->household->with;
    const char *reason = _("Stopped: you said to stop.");

    brain_stop(with->brain, reason);
    dispatcher_stop(with->dispatcher, reason);
}

static void
take_words(Parley *parley, const char *words)
{
    Talk *talk = parley->talk;

    stop_listening(parley);
    cut_short(parley, "The person interrupted.");
    bus_emit(
        talk->bus, "subtitle",
        json_pack("{so sb ss}", "text", json_text(words), "is_final", TRUE, "speaker", "person"));
    if (words_say_stop(words) && !question_button(parley->question, words))
        stop_all(parley);
    else if (parley->question)
        question_answer(talk, parley->question, words);
    else
        ask(parley, words);
}

static void
refuse_for_lock(Parley *parley)
{
    g_clear_error(&parley->failure);
    error_set(&parley->failure, HOB_ERROR_REFUSED, "%s",
              _("Hob takes no spoken request while the screen is locked."));
    stop_listening(parley);
}

static void
on_heard(const char *words, gpointer data)
{
    Parley *parley = data;
    gboolean is_request = parley->is_for_hob && !parley->talk->is_locked &&
                          (parley->awaits || follow_up_ms(parley) > 0);

    parley->is_hearing = FALSE;
    if (!words_are_none(words) && (is_request || words_say_stop(words)))
        take_words(parley, words);
    else if (parley->awaits && parley->talk->is_locked)
        refuse_for_lock(parley);
    parley_settle(parley);
}

/* Talk in the room must not replace a task that is under way. */
static void
on_began(gpointer data)
{
    Parley *parley = data;

    parley->is_hearing = TRUE;
    parley->is_for_hob = parley->awaits || (mouth_is_speaking(parley->talk->mouth) &&
                                            parley->interruptions++ < MAX_INTERRUPTIONS);
    talk_check_lock(parley->talk, NULL, NULL, NULL);
    parley_settle(parley);
}

static void
on_waited(gpointer data)
{
    Parley *parley = data;

    parley->awaits = parley->is_hearing = FALSE;
    parley_settle(parley);
}

static void
on_deaf(const GError *error, gpointer data)
{
    Parley *parley = data;

    if (parley_is_listening(parley)) {
        keep_failure(parley, error);
        talk_show(parley->talk, error->message, 0);
        talk_say(parley->talk, _("I could not hear you. The reason is on the screen."));
    }
    stop_listening(parley);
    parley_settle(parley);
}

static void
wake_up(json_t *unused, gpointer data)
{
    Parley *parley = data;

    parley_summon(parley);
    ears_catch_up(parley->talk->ears);
}

static void
on_woke(gpointer data)
{
    Parley *parley = data;

    talk_check_lock(parley->talk, wake_up, NULL, parley);
}

const EarsListener parley_ears_listener = { on_woke, on_began, on_heard, on_waited, on_deaf };

void
parley_mind_mouth(const GError *error, gpointer data)
{
    Parley *parley = data;

    if (error) {
        parley->talk->is_voiceless = TRUE;
        if (parley->answer)
            bus_notice(parley->talk->bus, _("Hob could not speak. %s"), error->message);
        answer_lose(parley->answer);
    }
    parley_settle(parley);
}

static void
put_question(json_t *question, gpointer data)
{
    Parley *parley = data;

    if (parley->question || !question_is_for_the_room(parley->talk, question))
        return;

    /* The person may read what Hob could not say, and answer that with the key. */
    gboolean is_said = question_put(parley->talk, question);
    if (!is_said && !answer_is_under_way(parley->answer))
        return;
    if (answer_is_under_way(parley->answer) || question_takes_speech(question))
        parley->question = json_incref(question);
    if (is_said && question_takes_speech(question)) {
        begin(parley);
        parley->next_window_ms = MAX(PATIENCE_MS, follow_up_ms(parley));
    }
    parley_settle(parley);
}

void
parley_take_event(const char *kind, json_t *data, gpointer user_data)
{
    Parley *parley = user_data;

    if (parley->answer)
        answer_take_event(parley->answer, kind, data);
    if (g_str_equal(kind, "turn.text")) {
        parley_settle(parley);
    } else if (g_str_equal(kind, "approval.open")) {
        if (answer_is_under_way(parley->answer))
            put_question(data, parley);
        else if (talk_may_volunteer(parley->talk))
            talk_check_lock(parley->talk, put_question, data, parley);
    } else if (g_str_equal(kind, "approval.close") &&
               json_equal(json_object_get(data, "id"), json_object_get(parley->question, "id"))) {
        json_decref(g_steal_pointer(&parley->question));
        parley_dismiss(parley);
    } else if (g_str_equal(kind, "brain.event") &&
               g_str_equal(json_get_text(data, "kind"), "task.stop")) {
        parley_cancel(parley);
    }
}
