#include "wire/uplink/dialogue.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/socket/frame.h"
#include "base/text.h"
#include "mind/narration.h"
#include "wire/uplink/hearsay.h"
#include "wire/uplink/minutes.h"

#include <glib/gi18n.h>

enum {
    SILENCE_MINUTES = 5,
    SECOND_CHANCE_MS = 1000, /* For a hub that was away, and may have come back. */
};

typedef struct {
    Trigger trigger; /* Its words are the event's. */
    json_t *event;
    GTask *answer;
    gint64 number;
    enum { BEING_NOTED, AWAITING_HUB, WITH_HUB } stage;
    GSource *cancellation;
    guint timer;
    gint64 heard_at;
    int steps;
    gboolean is_narrated; /* The hub sends its replies in pieces too. */
} Bid;

struct Dialogue {
    const Faculties *with;
    Tether *tether;
    Calls *calls;
    Hearsay *hearsay;
    Bid *current;
    GQueue waiting;
    gint64 last_number;
    guint unnoted; /* Requests that are on their way to the store. */
    gboolean is_deaf;
};

Dialogue *
dialogue_new(const Faculties *with, Tether *tether, Calls *calls)
{
    return g_memdup2(&(Dialogue){ with, tether, calls, hearsay_new(with) }, sizeof(Dialogue));
}

void
dialogue_free(Dialogue *dialogue)
{
    hearsay_free(dialogue->hearsay);
    g_free(dialogue);
}

/* Steals all three, of which one of the last two is set. */
static void
settle(Bid *bid, json_t *result, GError *error)
{
    if (result)
        g_task_return_pointer(bid->answer, result, json_release);
    else
        g_task_return_error(bid->answer, error);
    g_object_unref(bid->answer);
    json_decref(bid->event);
    g_free(bid);
}

static void proceed(Dialogue *dialogue);

static void
finish(Dialogue *dialogue, json_t *result, GError *error)
{
    Bid *bid = g_steal_pointer(&dialogue->current);
    json_t *end = error ? json_pack("{so}", "error", json_text(error->message)) : json_copy(result);

    g_source_destroy(bid->cancellation);
    g_source_unref(bid->cancellation);
    g_clear_handle_id(&bid->timer, g_source_remove);
    json_set_string(end, "caller", trust_name(bid->trigger.trust));
    json_set_int(end, "marks", calls_marks(dialogue->calls));
    json_set_bool(end, "remote", TRUE);
    if (g_error_matches(error, HOB_ERROR, HOB_ERROR_STOPPED))
        json_set_bool(end, "stopped", TRUE);
    bus_emit(dialogue->with->bus, "turn.end", end);
    settle(bid, result, error);
    proceed(dialogue);
}

static void
fail(Dialogue *dialogue, HobError code, const char *why)
{
    if (dialogue->current)
        finish(dialogue, NULL, g_error_new_literal(HOB_ERROR, (int)code, why));
}

static void
succeed(Dialogue *dialogue, const char *answer, const char *ended)
{
    finish(dialogue,
           json_pack("{ss ss si}", "answer", answer, "ended", ended ?: "answered", "steps",
                     dialogue->current->steps),
           NULL);
}

static gboolean
on_silence(gpointer data)
{
    Dialogue *dialogue = data;
    Bid *bid = dialogue->current;
    gint64 now = clock_now_ms();
    gint64 due = (calls_are_busy(dialogue->calls) ? now : bid->heard_at) + SILENCE_MINUTES * 60000;
    g_autofree char *why = g_strdup_printf(
        _("The hub has said nothing for %d minutes. If it answers after all, see: hob inbox"),
        SILENCE_MINUTES);

    bid->timer = due > now ? clock_alarm(due, on_silence, dialogue) : 0;
    if (!bid->timer)
        fail(dialogue, HOB_ERROR_TIMED_OUT, why);
    return G_SOURCE_REMOVE;
}

static void
send_bid(Dialogue *dialogue)
{
    Bid *bid = dialogue->current;
    json_t *data = json_object_get(bid->event, "data");

    g_clear_handle_id(&bid->timer, g_source_remove);
    bid->stage = WITH_HUB;
    bid->heard_at = clock_now_ms();
    dialogue->is_deaf = FALSE;
    calls_hear(dialogue->calls, &bid->trigger);
    json_set_int(data, "turn", bid->number);
    hearsay_expect(dialogue->hearsay, &bid->trigger, data);
    tether_tell(dialogue->tether, json_get_string(bid->event, "kind"),
                scrubber_clean_json(dialogue->with->scrubber, data));
    /* A hub owes no answer to a notification, so nothing may wait for one. */
    if (bid->trigger.kind == TRIGGER_NOTIFICATION)
        succeed(dialogue, "", NULL);
    else
        on_silence(dialogue);
}

static gboolean
on_still_away(gpointer data)
{
    Dialogue *dialogue = data;

    dialogue->current->timer = 0;
    fail(dialogue, HOB_ERROR_NETWORK, tether_problem(dialogue->tether));
    return G_SOURCE_REMOVE;
}

/* A bid waits for one attempt to connect, and never for the next. */
static void
reach(Dialogue *dialogue)
{
    if (tether_is_open(dialogue->tether)) {
        send_bid(dialogue);
        return;
    }
    dialogue->current->stage = AWAITING_HUB;
    if (tether_problem(dialogue->tether))
        dialogue->current->timer = g_timeout_add(SECOND_CHANCE_MS, on_still_away, dialogue);
    tether_reach(dialogue->tether);
}

static void
on_noted(GObject *source, GAsyncResult *result, gpointer data)
{
    Dialogue *dialogue = data;

    if (--dialogue->unnoted == 0 && dialogue->current && dialogue->current->stage == BEING_NOTED)
        reach(dialogue);
}

static gboolean
on_cancelled(GCancellable *cancel, gpointer dialogue)
{
    dialogue_stop(dialogue, _("Stopped: the command that asked was interrupted."));
    return G_SOURCE_REMOVE;
}

static void
proceed(Dialogue *dialogue)
{
    Bid *bid = dialogue->current ? NULL : g_queue_pop_head(&dialogue->waiting);

    if (!bid)
        return;
    dialogue->current = bid;
    bid->stage = bid->trigger.trust == TRUST_USER_TURN ? BEING_NOTED : AWAITING_HUB;
    bid->cancellation = g_cancellable_source_new(g_task_get_cancellable(bid->answer));
    g_source_set_callback(bid->cancellation, G_SOURCE_FUNC(on_cancelled), dialogue, NULL);
    g_source_attach(bid->cancellation, NULL);
    bus_emit(dialogue->with->bus, "turn.start",
             json_pack("{ss ss sb}", "text", bid->trigger.words ?: "", "caller",
                       trust_name(bid->trigger.trust), "remote", TRUE));
    if (dialogue->current != bid) /* A listener has stopped it. */
        return;
    if (bid->stage == BEING_NOTED) {
        dialogue->unnoted++;
        minutes_note(dialogue->with, ROLE_USER, TRUST_USER_TURN, bid->trigger.words, 0, on_noted,
                     dialogue);
    } else {
        reach(dialogue);
    }
}

/* The newest wish counts, but a guest's only against a guest's. */
static gboolean
replaces(const Trigger *trigger, const Bid *current)
{
    return trigger->trust == TRUST_USER_TURN ||
           (trigger->trust == TRUST_GUEST && current && current->trigger.trust == TRUST_GUEST);
}

static void
make_way(Dialogue *dialogue)
{
    const char *reason = _("Stopped: a newer request took its place.");

    calls_stop(dialogue->calls, reason);
    if (dialogue->current && dialogue->current->trigger.kind == TRIGGER_WORDS)
        hearsay_ignore(dialogue->hearsay, dialogue->current->number);
    fail(dialogue, HOB_ERROR_STOPPED, reason);
}

void
dialogue_take(Dialogue *dialogue, const Trigger *trigger, json_t *event, GTask *answer)
{
    const char *words = trigger->kind == TRIGGER_NOTIFICATION
                            ? NULL
                            : json_get_string(json_object_get(event, "data"), "text");
    Bid bid = { { trigger->trust, words, trigger->marks, .kind = trigger->kind },
                event,
                g_object_ref(answer),
                ++dialogue->last_number };

    if (replaces(trigger, dialogue->current)) {
        g_queue_push_head(&dialogue->waiting, g_memdup2(&bid, sizeof bid));
        make_way(dialogue);
    } else {
        g_queue_push_tail(&dialogue->waiting, g_memdup2(&bid, sizeof bid));
    }
    proceed(dialogue);
}

gboolean
dialogue_has_turn(const Dialogue *dialogue, Trust *trust)
{
    if (dialogue->current)
        *trust = dialogue->current->trigger.trust;
    return dialogue->current != NULL;
}

gboolean
dialogue_stop(Dialogue *dialogue, const char *reason)
{
    gboolean had_turn = dialogue->current != NULL;

    tether_tell(dialogue->tether, "task.stop", json_pack("{sI}", "ts", (json_int_t)clock_now_ms()));
    dialogue->is_deaf = TRUE;
    if (had_turn)
        hearsay_ignore(dialogue->hearsay, dialogue->current->number);

    gboolean had_calls = calls_stop(dialogue->calls, reason);
    fail(dialogue, HOB_ERROR_STOPPED, reason);
    return had_turn || had_calls;
}

void
dialogue_abandon(Dialogue *dialogue, const char *reason)
{
    while (dialogue->waiting.head)
        settle(g_queue_pop_head(&dialogue->waiting), NULL,
               g_error_new_literal(HOB_ERROR, HOB_ERROR_STOPPED, reason));
    if (dialogue->current)
        dialogue_stop(dialogue, reason);
    calls_stop(dialogue->calls, reason);
    dialogue->is_deaf = FALSE;
}

void
dialogue_opened(Dialogue *dialogue)
{
    if (dialogue->current && dialogue->current->stage == AWAITING_HUB)
        send_bid(dialogue);
}

void
dialogue_lost(Dialogue *dialogue, const char *why)
{
    calls_stop(dialogue->calls, why);
    if (dialogue->current && dialogue->current->stage != BEING_NOTED)
        fail(dialogue, HOB_ERROR_NETWORK, why);
}

static void
take_answer(Dialogue *dialogue, const json_t *message, const char *text)
{
    if (json_get_bool(message, "failed")) {
        g_autofree char *why = g_strdup_printf(_("The hub failed, and says: %s"), text);

        fail(dialogue, HOB_ERROR_FAILED, why);
        return;
    }
    if (!dialogue->current->is_narrated)
        narration_give(dialogue->with->bus, json_get_text(message, "content"));
    if (*text)
        minutes_note(dialogue->with, ROLE_ASSISTANT, dialogue->current->trigger.trust, text,
                     calls_marks(dialogue->calls), NULL, NULL);
    dialogue->current->steps = (int)json_get_int(message, "steps", dialogue->current->steps);
    succeed(dialogue, text, json_get_string(message, "ended"));
}

static void
take_piece(const Dialogue *dialogue, const json_t *piece)
{
    g_autofree char *text = text_printable(json_get_text(piece, "text"));

    dialogue->current->is_narrated = TRUE;
    bus_emit(dialogue->with->bus, "turn.text",
             json_pack("{ss ss}", "kind", json_get_text(piece, "kind"), "text", text));
}

/* Cleaning a text twice would damage the code that had been fenced in it. */
static char *
text_of(const json_t *frame)
{
    const char *content = json_get_text(frame, "content");

    return json_get_bool(frame, "plain") ? text_printable(content) : plain_text(content);
}

void
dialogue_hear(Dialogue *dialogue, const json_t *frame)
{
    Bid *bid = dialogue->current && dialogue->current->stage == WITH_HUB ? dialogue->current : NULL;
    gint64 number = json_get_int(frame, "turn", HEARSAY_UNNUMBERED);
    gboolean is_awaited = bid && (number == bid->number || number == HEARSAY_UNNUMBERED);
    gboolean is_message = frame_is(frame, "message");

    if (bid) {
        bid->heard_at = clock_now_ms();
        bid->steps += frame_is(frame, "request");
    }
    if ((!is_message && !frame_is(frame, "progress")) ||
        (dialogue->is_deaf && number != HEARSAY_UNASKED) ||
        (text_is_blank(json_get_string(frame, "content")) && number == HEARSAY_UNNUMBERED))
        return;

    g_autofree char *text = text_of(frame);
    if (is_message && is_awaited)
        take_answer(dialogue, frame, text);
    else if (is_awaited && json_object_get(frame, "piece"))
        take_piece(dialogue, json_object_get(frame, "piece"));
    else if (is_message)
        hearsay_take(dialogue->hearsay, frame, text, calls_marks(dialogue->calls));
    else if (*text && (is_awaited || !dialogue->current))
        bus_emit(dialogue->with->bus, "turn.say",
                 json_pack("{ss sb}", "text", text, "step", json_get_bool(frame, "step")));
}
