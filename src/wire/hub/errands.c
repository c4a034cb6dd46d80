#include "wire/hub/errands.h"

#include "base/clock.h"
#include "base/error.h"
#include "mind/journal.h"
#include "mind/notifications/notification.h"
#include "mind/notifications/wording.h"
#include "wire/hub/courier.h"
#include "wire/hub/helm.h"

#include <glib/gi18n.h>

enum { MAX_WAKES = 8, PULSE_MS = 60000 };

typedef struct {
    Hub *hub;
    gint64 device;
    Trust trust;
    json_t *facts;
    guint stops; /* Its link's, when it began. */
    guint pulse; /* Only for a body that numbers its turns, and so waits for their ends. */
} Errand;

static json_t *
frame_about(const char *type, Trust trust, const json_t *facts, const char *content)
{
    return json_pack("{ss so sb ss sO*}", "type", type, "content", json_text(content), "plain",
                     TRUE, "caller", trust_name(trust), "turn", json_object_get(facts, "turn"));
}

static json_t *
failure_new(Trust trust, const json_t *facts, const char *why)
{
    json_t *message = frame_about("message", trust, facts, why);

    json_set_bool(message, "failed", TRUE);
    return message;
}

static json_t *
outcome_new(const Errand *errand, json_t *result, const GError *error)
{
    if (error)
        return failure_new(errand->trust, errand->facts, error->message);

    json_t *message =
        frame_about("message", errand->trust, errand->facts, json_get_text(result, "answer"));
    json_object_set(message, "ended", json_object_get(result, "ended"));
    json_object_set(message, "steps", json_object_get(result, "steps"));
    return message;
}

/* Whoever stopped a turn needs no word of it. One that only asks, and has gone, gets none either:
 * the next to use its id would take the answer for its own. */
static void
on_done(GObject *source, GAsyncResult *pending, gpointer data)
{
    g_autofree Errand *errand = data;
    g_autoptr(json_t) facts = errand->facts;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) result = mind_ask_finish(pending, &error);
    Hub *hub = errand->hub;
    Member *member = roster_get(hub->roster, errand->device);
    const Link *link = link_find(hub, (guint)json_get_int(facts, "link", 0));
    gboolean was_stopped = g_error_matches(error, HOB_ERROR, HOB_ERROR_STOPPED);

    hub->callbacks--;
    g_clear_handle_id(&errand->pulse, g_source_remove);
    if (member && errand->trust != TRUST_USER_TURN)
        member->wakes--;
    if (link && !(was_stopped && link->stops != errand->stops))
        connection_send(link->connection, outcome_new(errand, result, error));
    else if (!link && !was_stopped && member && member_is_body(member))
        courier_tell(hub->courier, member, outcome_new(errand, result, error));
}

static json_t *
facts_of(const Link *link, const json_t *data)
{
    json_t *turn = json_object_get(data, "turn");

    return json_pack("{sI sO*}", "link", (json_int_t)link->serial, "turn",
                     json_is_integer(turn) ? turn : NULL);
}

static void
refuse(const Link *link, Trust trust, const json_t *data, const char *why)
{
    g_autoptr(json_t) facts = facts_of(link, data);

    connection_send(link->connection, failure_new(trust, facts, why));
}

static void
report(const Errand *errand, const char *text)
{
    const Link *link = link_find(errand->hub, (guint)json_get_int(errand->facts, "link", 0));

    if (link)
        connection_send(link->connection,
                        frame_about("progress", errand->trust, errand->facts, text));
}

/* A Hob gives up on a hub that says nothing, but the queue or a slow model may take any time. */
static gboolean
on_pulse(gpointer data)
{
    Errand *errand = data;

    errand->pulse = clock_alarm(clock_now_ms() + PULSE_MS, on_pulse, errand);
    report(errand, "");
    return G_SOURCE_REMOVE;
}

static Errand *
errand_new(Link *link, Trigger *trigger, const json_t *data)
{
    Errand *errand = g_new(Errand, 1);

    *errand = (Errand){ link->hub, link->member->number, trigger->trust, facts_of(link, data),
                        link->stops };
    if (trigger->kind != TRIGGER_NOTIFICATION && json_object_get(errand->facts, "turn"))
        errand->pulse = clock_alarm(clock_now_ms() + PULSE_MS, on_pulse, errand);
    trigger->facts = errand->facts;
    trigger->device = errand->device;
    link->hub->callbacks++;
    return errand;
}

static void
wake(Link *link, Trigger trigger, const json_t *data)
{
    if (link->member->wakes >= MAX_WAKES) {
        refuse(link, trigger.trust, data,
               _("The hub has too many of this body's notifications and todos waiting, and passed "
                 "over this one."));
        return;
    }

    Errand *errand = errand_new(link, &trigger, data);
    link->member->wakes++;
    mind_wake(link->hub->household->mind, &trigger, on_done, errand);
}

static json_t *
clear_conversation(Database *database, const json_t *device, GError **error)
{
    return journal_clear(database, json_integer_value(device), error) ? json_object() : NULL;
}

static void
ask(Link *link, Trigger trigger, const json_t *data)
{
    const Household *household = link->hub->household;

    link->stops++;
    json_set_int(link->member->row, "spoke", clock_now_ms());
    if (json_get_bool(data, "fresh"))
        store_run(household->with.store, clear_conversation, json_integer(link->member->number),
                  NULL, NULL);

    Errand *errand = errand_new(link, &trigger, data);
    if (errand->pulse && helm_serves_another(link->hub->helm, link->member))
        report(errand, _("Waiting for the hub to finish another device's task"));
    mind_ask_from(household->mind, &trigger, on_done, errand);
}

/* A caller that is not known has the least. */
static Trust
trust_of(const json_t *data)
{
    const json_t *caller = json_object_get(data, "caller");
    Trust trust = TRUST_USER_TURN;

    while (caller && trust > TRUST_NOTIFICATION_TURN &&
           g_strcmp0(json_string_value(caller), trust_name(trust)) != 0)
        trust--;
    return trust;
}

static void
take_words(Link *link, const json_t *data)
{
    Trigger trigger = { trust_of(data), json_get_text(data, "text"),
                        .is_spoken = json_get_bool(data, "spoken") };
    g_autoptr(GError) error = NULL;

    if (!mind_check_words(trigger.words, &error)) {
        refuse(link, trigger.trust, data, error->message);
    } else if (trigger.trust == TRUST_USER_TURN) {
        ask(link, trigger, data);
    } else {
        trigger.marks = (guint)(json_get_int(data, "marks", EXPOSED_TO_BOTH) & EXPOSED_TO_BOTH);
        wake(link, trigger, data);
    }
}

static void
take_notification(Link *link, const json_t *data)
{
    g_autoptr(json_t) notification = notification_new(data, link->hub->household->with.scrubber);

    if (!notification) {
        g_autoptr(json_t) facts = facts_of(link, data);

        connection_send(link->connection,
                        frame_about("message", TRUST_NOTIFICATION_TURN, facts, ""));
        return;
    }
    json_set_int(notification, "count", json_get_int(data, "count", 1));

    g_autofree char *words = wording_for_turn(notification, FALSE);
    wake(link,
         (Trigger){ TRUST_NOTIFICATION_TURN, words, EXPOSED_TO_BOTH,
                    json_get_string(notification, "pkg"), json_get_string(notification, "title"),
                    TRIGGER_NOTIFICATION },
         data);
}

/* The person may also be watching this body at work for another device's turn. */
static void
take_stop(Link *link)
{
    const Member *member = link->member;
    Mind *mind = link->hub->household->mind;
    g_autofree char *reason = g_strdup_printf(_("Stopped on “%s”."), member_name(member));
    gint64 driver;

    link->stops++;
    if (helm_is_on(link->hub->helm, member, &driver))
        mind_stop_device(mind, driver, reason);
    mind_stop_device(mind, member->number, reason);
}

void
errands_take(Link *link, const char *kind, const json_t *data)
{
    if (g_str_equal(kind, "asr.final"))
        take_words(link, data);
    else if (g_str_equal(kind, "notification"))
        take_notification(link, data);
    else if (g_str_equal(kind, "task.stop"))
        take_stop(link);
    else if (g_str_equal(kind, "page.closed"))
        mind_note_closed_page(link->hub->household->mind, link->member->number, data);
}
