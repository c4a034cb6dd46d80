#include "mind/mind.h"

#include "base/cancellation.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "mind/compaction.h"
#include "mind/journal.h"
#include "mind/said.h"
#include "mind/wish.h"

#include <glib/gi18n.h>

struct Mind {
    Faculties faculties;
    Aspects *aspects;
    Pager *pager;
    Rooms *rooms;
    const Reach *reach; /* May be NULL. */
    gpointer reach_self;
    Wish *current;
    GQueue requests; /* The person's, at most one from each device. They go before the wakes. */
    GQueue wakes;
    guint cut; /* The compaction's. */
    gulong listener;
    gboolean briefs_are_stale;
    const char *resting; /* Why wakes are turned down; NULL if they are not. */
    gboolean closed;
};

/* Between turns, since a turn's saves build on what it read at its start. */
static void
drop_stale_briefs(Mind *mind)
{
    if (!mind->briefs_are_stale || mind->current)
        return;
    mind->briefs_are_stale = FALSE;
    store_run(mind->faculties.store, journal_drop_briefs, NULL, NULL, NULL);
}

/* A note is not forgotten while the briefs of earlier turns still quote it. */
static void
on_event(const char *kind, json_t *data, gpointer user_data)
{
    Mind *mind = user_data;

    if (g_str_equal(kind, "tool.end") && !json_object_get(data, "error") &&
        g_strcmp0(json_get_string(data, "name"), "forget") == 0) {
        mind->briefs_are_stale = TRUE;
        drop_stale_briefs(mind);
    }
}

Mind *
mind_new(const Faculties *faculties)
{
    Mind *mind = g_new0(Mind, 1);

    mind->faculties = *faculties;
    mind->rooms = rooms_new(&mind->faculties);
    mind->aspects = aspects_open(faculties, mind);
    mind->pager = pager_new(faculties->registry);
    mind->listener = bus_listen(faculties->bus, on_event, mind);
    said_register(faculties);
    return mind;
}

void
mind_live(Mind *mind)
{
    aspects_live(mind->aspects);
}

void
mind_rest(Mind *mind, const char *reason)
{
    if (!mind->closed)
        mind->resting = reason;
    while (mind->resting && mind->wakes.head)
        wish_turn_down(g_queue_pop_head(&mind->wakes), mind->resting);
}

void
mind_close(Mind *mind)
{
    if (mind->closed)
        return;
    mind_rest(mind, _("Stopped: Hob is shutting down."));
    mind->closed = TRUE;
    bus_leave(mind->faculties.bus, mind->listener);
    aspects_close(mind->aspects);
}

void
mind_free(Mind *mind)
{
    g_assert(!mind_is_busy(mind));
    aspects_free(mind->aspects);
    pager_free(mind->pager);
    rooms_free(mind->rooms);
    g_free(mind);
}

gboolean
mind_is_busy(const Mind *mind)
{
    return mind->current != NULL;
}

gboolean
mind_is_in_background(const Mind *mind)
{
    return mind->current && (mind->current->trigger.trust != TRUST_USER_TURN ||
                             mind->current->trigger.device != DEVICE_HERE);
}

/* Steals the event. */
static void
announce(const Mind *mind, const char *kind, const Wish *wish, json_t *event)
{
    json_set_string(event, "caller", trust_name(wish->trigger.trust));
    if (wish->trigger.device != DEVICE_HERE)
        json_set_int(event, "device", wish->trigger.device);
    bus_emit(mind->faculties.bus, kind, event);
}

/* The one that waits, or NULL. */
static Wish *
request_of(const Mind *mind, gint64 device)
{
    for (const GList *link = mind->requests.head; link; link = link->next) {
        if (((const Wish *)link->data)->trigger.device == device)
            return link->data;
    }
    return NULL;
}

/* Only after an answer: a model that has just failed, or been stopped, is left alone. */
static gboolean
needs_compaction(const Mind *mind, const Wish *wish)
{
    const Conversation *conversation = wish->room->conversation;

    return wish->result && !wish_is_silent(wish) && !wish->stop_reason && !mind->resting &&
           !request_of(mind, wish->trigger.device) && conversation->patience == 0 &&
           compaction_cut(conversation->history, compaction_budget(wish->settings)) > 0;
}

static void begin(Mind *mind, Wish *wish);

static void
begin_next(Mind *mind)
{
    if (!mind->current && (mind->requests.head || mind->wakes.head))
        begin(mind, g_queue_pop_head(mind->requests.head ? &mind->requests : &mind->wakes));
}

static void
finish(gpointer data)
{
    Mind *mind = data;
    Wish *wish = g_steal_pointer(&mind->current);

    cancellation_unwatch(wish->cancellation);
    drop_stale_briefs(mind);
    if (needs_compaction(mind, wish))
        g_queue_push_head(&mind->wakes, wish_new_chore(wish->trigger.device, &compaction_chore,
                                                       &mind->cut, wish->settings));
    announce(mind, "turn.end", wish, wish_describe_end(wish));
    wish_settle(wish);
    begin_next(mind); /* Unless a listener has started one. */
}

/* The answer is handed over only once it is on disk. */
static void
on_turn_done(json_t *result, GError *error, gpointer data)
{
    Mind *mind = data;
    Wish *wish = mind->current;

    if (mind->reach)
        mind->reach->leave(mind->reach_self);
    wish_conclude(wish, result, error);
    conversation_save(wish->room->conversation, finish, mind);
}

static const Seat *
take_seat(const Mind *mind, const Wish *wish)
{
    static const Seat here = { NULL };

    return mind->reach ? mind->reach->enter(mind->reach_self, &wish->trigger) : &here;
}

static void
on_resumed(gboolean has_store, gpointer data)
{
    Mind *mind = data;
    Wish *wish = mind->current;

    if (wish_prepare(wish, mind->rooms, &wish->error))
        wish->turn =
            turn_start(&(Stage){ &mind->faculties, mind->aspects, mind->pager,
                                 wish_conversation(wish), wish->settings, &wish->trigger, has_store,
                                 take_seat(mind, wish), wish->news, wish->began },
                       on_turn_done, mind);
    else
        finish(mind);
}

static gboolean
on_cancelled(GCancellable *cancel, gpointer wish)
{
    wish_stop(wish, _("Stopped: the command that asked was interrupted."));
    return G_SOURCE_REMOVE;
}

static void
begin(Mind *mind, Wish *wish)
{
    mind->current = wish;
    wish->began = clock_now_ms();
    wish->room = rooms_enter(mind->rooms, wish->trigger.device);
    if (!wish->settings)
        wish->settings = settings_load();
    wish->cancellation = cancellation_watch(g_task_get_cancellable(wish->task), on_cancelled, wish);
    conversation_resume(wish->room->conversation, wish->cancel, on_resumed, mind);
    announce(mind, "turn.start", wish,
             json_pack("{so}", "text", json_text(wish_is_silent(wish) ? "" : wish->trigger.words)));
}

gboolean
mind_check_words(const char *words, GError **error)
{
    if (text_is_blank(words))
        return error_set(error, HOB_ERROR_INVALID, "%s", _("Say what you would like Hob to do."));
    if (g_utf8_strlen(words, -1) > MIND_MAX_WORDS_CHARS)
        return error_set(error, HOB_ERROR_INVALID, _("A request may have at most %d characters."),
                         MIND_MAX_WORDS_CHARS);
    return TRUE;
}

/* A request goes to the back even when it replaces one, so that no device can keep the mind. */
static void
request(Mind *mind, Wish *wish)
{
    if (!mind_check_words(wish->trigger.words, &wish->error)) {
        wish_settle(wish);
        return;
    }
    mind_stop_device(mind, wish->trigger.device, _("Stopped: a newer request took its place."));
    g_queue_push_tail(&mind->requests, wish);
    begin_next(mind);
}

void
mind_ask(Mind *mind, Settings *settings, const Trigger *trigger, GCancellable *cancel,
         GAsyncReadyCallback done, gpointer user_data)
{
    request(mind, wish_new(g_task_new(NULL, cancel, done, user_data), settings, trigger));
}

void
mind_ask_from(Mind *mind, const Trigger *trigger, GAsyncReadyCallback done, gpointer user_data)
{
    request(mind, wish_new(g_task_new(NULL, NULL, done, user_data), NULL, trigger));
}

void
mind_note_closed_page(Mind *mind, gint64 device, const json_t *facts)
{
    rooms_note_closed_page(mind->rooms, device, facts);
}

void
mind_note_interruption(Mind *mind)
{
    rooms_note_interruption(mind->rooms, DEVICE_HERE);
}

static void
enqueue(Mind *mind, Wish *wish)
{
    if (mind->resting)
        wish_turn_down(wish, mind->resting);
    else if (mind->current || mind->requests.head || mind->wakes.head)
        g_queue_push_tail(&mind->wakes, wish);
    else
        begin(mind, wish);
}

void
mind_wake(Mind *mind, const Trigger *trigger, GAsyncReadyCallback done, gpointer user_data)
{
    mind_ask_aside(mind, trigger, NULL, done, user_data);
}

void
mind_ask_aside(Mind *mind, const Trigger *trigger, GCancellable *cancel, GAsyncReadyCallback done,
               gpointer user_data)
{
    enqueue(mind, wish_new(g_task_new(NULL, cancel, done, user_data), NULL, trigger));
}

void
mind_do_chore(Mind *mind, gint64 device, const Chore *chore, gpointer self)
{
    enqueue(mind, wish_new_chore(device, chore, self, NULL));
}

json_t *
mind_ask_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

gboolean
mind_stop(Mind *mind, const char *reason)
{
    while (mind->requests.head)
        wish_turn_down(g_queue_pop_head(&mind->requests), reason);
    if (mind->current)
        wish_stop(mind->current, reason);
    return mind->current != NULL;
}

gboolean
mind_stop_device(Mind *mind, gint64 device, const char *reason)
{
    Wish *waiting = request_of(mind, device);
    gboolean under_way = mind->current && mind->current->trigger.device == device;

    if (under_way)
        wish_stop(mind->current, reason);
    if (g_queue_remove(&mind->requests, waiting))
        wish_turn_down(waiting, reason);
    return under_way || waiting;
}

void
mind_dismiss_device(Mind *mind, gint64 device, const char *reason)
{
    GQueue dismissed = G_QUEUE_INIT;

    mind_stop_device(mind, device, reason);
    for (guint left = mind->wakes.length; left > 0; left--) {
        Wish *wish = g_queue_pop_head(&mind->wakes);

        g_queue_push_tail(wish->trigger.device == device ? &dismissed : &mind->wakes, wish);
    }
    while (dismissed.head)
        wish_turn_down(g_queue_pop_head(&dismissed), reason);
}

void
mind_reach(Mind *mind, const Reach *reach, gpointer self)
{
    mind->reach = reach;
    mind->reach_self = self;
}

json_t *
mind_absentees(const Mind *mind)
{
    return mind->reach ? mind->reach->absentees(mind->reach_self) : json_array();
}
