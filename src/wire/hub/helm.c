#include "wire/hub/helm.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

#define OWN_BODY "hub" /* What the model calls the hub's own, if it has one. */

enum { MAX_LISTED = 50 };

struct Helm {
    Hub *hub;
    gulong listener;

    const Trigger *trigger; /* NULL between turns. */
    gint64 home;            /* The body that the turn began on. */
    gint64 body;            /* The one that it acts on now. Either may be DEVICE_HERE. */
    Seat seat;
};

static Link *
link_of(const Helm *helm, gint64 device)
{
    const Member *member = roster_get(helm->hub->roster, device);

    return member ? member->link : NULL;
}

/* A question goes to where the person is, whichever body is at work. */
static void
call_body(const char *name, const ToolCall *call, GTask *reply, gpointer data)
{
    const Helm *helm = data;
    const Tool *known = registry_tool(helm->hub->household->with.registry, name);
    Link *at_home = known && known->realm == REALM_PERSON ? link_of(helm, helm->home) : NULL;
    Link *link = at_home ?: link_of(helm, helm->body);

    if (link)
        link_call(link, name, call->args, &call->caller, reply);
    else
        g_task_return_new_error(reply, HOB_ERROR, HOB_ERROR_NETWORK,
                                "Not done: the body is no longer connected to the hub.");
}

static void
stand_up(Helm *helm)
{
    if (helm->seat.tools)
        loan_end(helm->seat.tools);
    loan_unref(helm->seat.tools);
    g_free((char *)helm->seat.title);
    helm->seat = (Seat){ NULL };
    helm->body = DEVICE_HERE;
}

/* The body chose these words, so they are quoted. */
static char *
title_of(const Member *member)
{
    const char *kind = json_get_text(member->row, "kind");
    g_autofree char *name = json_to_text(json_object_get(member->row, "name"));
    g_autofree char *quoted = json_to_text(json_object_get(member->row, "kind"));

    return g_strdup_printf("several devices, and right now on %s%s%s%s", name, *kind ? " (" : "",
                           *kind ? quoted : "", *kind ? ")" : "");
}

/* As far as the prompt cares. A screen without windows to choose from is a phone's. */
static guint
caps_of(const Loan *loan)
{
    if (!loan_find(loan, "get_screen_element"))
        return loan_find(loan, "launch_app") ? CAP_APPS : 0;
    return CAP_SCREEN | (loan_find(loan, "focus_window") ? 0 : CAP_TOUCH);
}

/* One that is away, or is no body, lends nothing; but nor does the turn get the hub's own. */
static void
sit_in(Helm *helm, const Member *member)
{
    Loan *loan = loan_new(call_body, helm);

    stand_up(helm);
    if (member->link)
        kit_lend(&member->link->kit, helm->hub->household->with.registry, helm->trigger->trust,
                 loan);
    helm->body = member->number;
    helm->seat = (Seat){ loan, title_of(member), caps_of(loan) };
}

/* Whether a stranger may have started it. Another body's gate need not know that. */
static gboolean
is_confined(Trust trust)
{
    return trust < TRUST_WAKE_TURN;
}

/* A device that only asks, or has been forgotten since it set a todo, borrows the body in use. */
static const Member *
home_of(const Helm *helm, const Trigger *trigger)
{
    const Member *member = roster_get(helm->hub->roster, trigger->device);

    if (trigger->device == DEVICE_HERE || (member && member_is_body(member)) ||
        is_confined(trigger->trust))
        return member;
    return roster_in_use(helm->hub->roster, TRUE);
}

static const Seat *
enter(gpointer self, const Trigger *trigger)
{
    Helm *helm = self;
    const Member *home = home_of(helm, trigger);

    helm->trigger = trigger;
    helm->home = home ? home->number : DEVICE_HERE;
    if (home)
        sit_in(helm, home);
    else if (trigger->device != DEVICE_HERE && is_confined(trigger->trust))
        helm->seat = (Seat){ loan_new(call_body, helm), g_strdup("a hub") };
    return &helm->seat;
}

static void
leave(gpointer self)
{
    Helm *helm = self;

    stand_up(helm);
    helm->trigger = NULL;
    helm->home = DEVICE_HERE;
}

static json_t *
absentees(gpointer self)
{
    const GPtrArray *members = roster_members(((const Helm *)self)->hub->roster);
    json_t *numbers = json_array();

    for (guint i = 0; i < members->len; i++) {
        const Member *member = members->pdata[i];

        if (!member->link && member_is_body(member))
            json_array_append_new(numbers, json_integer(member->number));
    }
    return numbers;
}

static json_t *
overview(const Helm *helm, const Member *member)
{
    const char *kind = json_get_text(member->row, "kind");

    return json_pack("{ss ss ss* sb sb}", "name", member_name(member), "id",
                     json_get_text(member->row, "device_id"), "kind", *kind ? kind : NULL,
                     "connected", member->link != NULL, "in_use", member->number == helm->body);
}

static void
list_some(const Helm *helm, gboolean connected, json_t *bodies)
{
    const GPtrArray *members = roster_members(helm->hub->roster);

    for (guint i = 0; i < members->len && json_array_size(bodies) <= MAX_LISTED; i++) {
        const Member *member = members->pdata[i];

        if (member_is_body(member) && (member->link != NULL) == connected)
            json_array_append_new(bodies, overview(helm, member));
    }
}

static json_t *
list_bodies(ToolCall *call, GError **error)
{
    const Helm *helm = call->user_data;
    const Body *own = helm->hub->household->with.body;
    json_t *bodies = json_array();

    if (own)
        json_array_append_new(bodies,
                              json_pack("{ss ss sb sb}", "name", OWN_BODY, "kind", own->kind,
                                        "connected", TRUE, "in_use", !helm->seat.tools));
    list_some(helm, TRUE, bodies);
    list_some(helm, FALSE, bodies);
    exposure_add(call->caller.exposure, EXPOSED_TO_OUTSIDE_TEXT);
    return json_pack("{so sb}", "bodies", bodies, "more",
                     json_array_remove(bodies, MAX_LISTED) == 0);
}

static gboolean
move_to(Helm *helm, const char *name, GError **error)
{
    if (helm->hub->household->with.body && g_str_equal(name, OWN_BODY)) {
        stand_up(helm);
        return TRUE;
    }

    const Member *member = roster_named(helm->hub->roster, name, error);
    if (!member)
        return FALSE;
    if (!member->link || !member_is_body(member))
        return error_set(error, HOB_ERROR_UNAVAILABLE,
                         "That is no body that is connected now. Tell the person.");
    sit_in(helm, member);
    return TRUE;
}

static json_t *
use_body(ToolCall *call, GError **error)
{
    Helm *helm = call->user_data;
    const char *name = json_get_string(call->args, "name");

    if (!helm->trigger || call->caller.trust != helm->trigger->trust)
        return error_null(error, HOB_ERROR_REFUSED, "Only a turn can move to another body.");
    if (is_confined(call->caller.trust))
        return error_null(error, HOB_ERROR_REFUSED,
                          "A turn that a notification started stays on the body that it came "
                          "from. Tell the person instead.");
    if (!move_to(helm, name, error))
        return NULL;
    tool_call_set_subject(call, name);
    exposure_add(call->caller.exposure, EXPOSED_TO_OUTSIDE_TEXT); /* Its tools' descriptions. */
    return json_pack("{ss ss}", "in_use", name, "note",
                     "Your tools are now that body's, until this turn ends. Element numbers from "
                     "another screen mean nothing here.");
}

/* clang-format off */
const Tool helm_tools[] = {
    {
        .name = "list_bodies",
        .method = "hub.bodies",
        .summary = "List the devices that you can act on.",
        .doing = N_("Listing bodies"),
        .effect = EFFECT_READ,
        .realm = REALM_MIND,
        .local_only = TRUE,
        .run = list_bodies,
    },
    {
        .name = "use_body",
        .method = "hub.use",
        .summary = "Act on another of the person's devices for the rest of this turn.",
        .doing = N_("Moving to another body"),
        .schema = JSON({ "required": ["name"], "properties": { "name": { "type": "string" } } }),
        .effect = EFFECT_ACT, /* So that if it fails, the actions after it are not run here. */
        .realm = REALM_MIND,
        .local_only = TRUE,
        .run = use_body,
    },
    { NULL },
};
/* clang-format on */

/* The hub's own todos were asked for by no connection. */
static const Link *
asker_of(const Helm *helm)
{
    const json_t *facts = helm->trigger->facts;

    return facts ? link_find(helm->hub, (guint)json_get_int(facts, "link", 0))
                 : link_of(helm, helm->home);
}

/* Steals `more`. */
static void
send_progress(const Helm *helm, const char *text, json_t *more)
{
    const Trigger *trigger = helm->trigger;
    json_t *turn =
        trigger->facts ? json_incref(json_object_get(trigger->facts, "turn")) : json_integer(0);
    json_t *frame = json_pack("{ss so sb ss so*}", "type", "progress", "content", json_text(text),
                              "plain", TRUE, "caller", trust_name(trigger->trust), "turn", turn);

    json_object_update_new(frame, more);
    connection_send(asker_of(helm)->connection, frame);
}

static void
report(const Helm *helm, const char *text, gboolean is_step)
{
    if (!text_is_blank(text))
        send_progress(helm, text, json_pack("{so*}", "step", is_step ? json_true() : NULL));
}

/* A body with a gate is a Hob, which shows the calls that it serves by itself. */
static gboolean
is_seen_anyway(const Helm *helm, const json_t *start)
{
    const Link *link = link_of(helm, helm->body);

    return helm->body == helm->trigger->device && link && link->kit.has_gate &&
           loan_find(helm->seat.tools, json_get_text(start, "name"));
}

static const char *
doing_of(const Helm *helm, const json_t *start)
{
    const Tool *known =
        registry_tool(helm->hub->household->with.registry, json_get_text(start, "name"));

    return known && known->doing ? _(known->doing) : json_get_text(start, "doing");
}

static void
on_event(const char *kind, json_t *event, gpointer data)
{
    const Helm *helm = data;
    const Trigger *trigger = helm->trigger;

    if (!trigger || trigger->device == DEVICE_HERE || trigger->trust == TRUST_SILENT_TURN ||
        !asker_of(helm))
        return;
    if (g_str_equal(kind, "turn.text") && asker_of(helm)->kit.takes_pieces &&
        trigger->trust == TRUST_USER_TURN)
        send_progress(helm, "", json_pack("{sO}", "piece", event));
    else if (g_str_equal(kind, "turn.say") || g_str_equal(kind, "notice"))
        report(helm, json_get_text(event, "text"), FALSE);
    else if (g_str_equal(kind, "tool.start") &&
             g_str_equal(json_get_text(event, "caller"), trust_name(trigger->trust)) &&
             !is_seen_anyway(helm, event))
        report(helm, doing_of(helm, event), TRUE);
}

Helm *
helm_new(Hub *hub)
{
    static const Reach reach = { enter, leave, absentees };
    const Faculties *with = &hub->household->with;
    Helm *helm = g_new(Helm, 1);

    *helm = (Helm){ hub, bus_listen(with->bus, on_event, helm) };
    for (const Tool *tool = helm_tools; tool->name; tool++)
        registry_add(with->registry, tool, NULL, helm);
    mind_reach(hub->household->mind, &reach, helm);
    return helm;
}

void
helm_free(Helm *helm)
{
    bus_leave(helm->hub->household->with.bus, helm->listener);
    g_free(helm);
}

gboolean
helm_is_on(const Helm *helm, const Member *member, gint64 *device)
{
    if (!helm->trigger || helm->trigger->trust == TRUST_SILENT_TURN || helm->body != member->number)
        return FALSE;
    *device = helm->trigger->device;
    return TRUE;
}

gboolean
helm_serves_another(const Helm *helm, const Member *member)
{
    return helm->trigger && helm->trigger->trust != TRUST_SILENT_TURN &&
           helm->trigger->device != member->number;
}

Link *
helm_find_person(const Helm *helm)
{
    const Member *in_use = roster_in_use(helm->hub->roster, TRUE);
    Link *at_home = link_of(helm, helm->home);

    if (helm->trigger && helm->trigger->device == DEVICE_HERE &&
        helm->trigger->trust == TRUST_USER_TURN)
        return NULL;
    return at_home && at_home->kit.tools ? at_home : in_use ? in_use->link : NULL;
}
