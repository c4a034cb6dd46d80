#include "link/client/petitions.h"

#include "base/clock.h"
#include "base/reveal.h"
#include "link/agent-request.h"
#include "link/client/intake.h"

#include <glib/gi18n.h>

/* From its arrival, since the two clocks need not agree. */
enum { LIFETIME_MS = 120000, MAX_PETITIONS = 64 };

struct Petitions {
    Dialer *dialer;
    void (*changed)(gpointer user_data);
    gpointer user_data;
    const Household *household;
    GQueue all;
};

/* Counted, since the approvals hold it too. */
typedef struct {
    Petitions *petitions; /* NULL once it is withdrawn. */
    json_t *request, *agent;
    GCancellable *withdrawal;
    guint alarm;
    gboolean is_offered; /* On this connection. */
    json_t *decision;    /* Until it is known to have arrived. */
    guint receipt;       /* The ping that followed it on this connection. */
    gboolean is_decided, was_sent;
} Petition;

static guint asking;

static void
clear(gpointer data)
{
    Petition *petition = data;

    json_decref(petition->request);
    json_decref(petition->agent);
    json_decref(petition->decision);
    g_object_unref(petition->withdrawal);
}

static void
release(Petition *petition)
{
    g_rc_box_release_full(petition, clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Petition, release)

static const char *
computer_of(const Petitions *petitions)
{
    return json_get_text(dialer_pairing(petitions->dialer), "name");
}

static void
withdraw(Petition *petition)
{
    Petitions *petitions = g_steal_pointer(&petition->petitions);

    if (petition->decision && (!petition->was_sent || !petition->alarm))
        bus_notice(petitions->household->with.bus,
                   _("The link to %s was lost, and your answer may not have reached it."),
                   computer_of(petitions));
    g_queue_remove(&petitions->all, petition);
    g_clear_handle_id(&petition->alarm, g_source_remove);
    g_cancellable_cancel(petition->withdrawal);
    release(petition);
    petitions->changed(petitions->user_data);
}

static gboolean
on_expired(gpointer data)
{
    Petition *petition = data;

    petition->alarm = 0;
    withdraw(petition);
    return G_SOURCE_REMOVE;
}

static void
deliver(Petition *petition)
{
    Dialer *dialer = petition->petitions->dialer;

    if (!petition->decision || !petition->is_offered || petition->receipt)
        return;
    dialer_send(dialer, json_incref(petition->decision));
    petition->receipt = dialer_ping(dialer);
    petition->was_sent = TRUE;
}

/* The wire has no way to decline a question, so that leaves it to the computer. */
static json_t *
word_decision(const json_t *request, const json_t *answer)
{
    const char *how = json_get_text(answer, "how");
    json_t *fingerprint = json_object_get(request, "fingerprint");
    gboolean allows = g_str_equal(how, "allowed");

    if (g_str_equal(how, "picked"))
        return json_pack("{ss sO sO}", "type", "answer", "fingerprint", fingerprint, "picks",
                         json_object_get(answer, "picks"));
    if (json_object_get(request, "questions") || !(allows || g_str_equal(how, "denied")))
        return NULL;
    return json_pack("{ss sO ss}", "type", "decision", "fingerprint", fingerprint, "decision",
                     allows ? "allow" : "deny");
}

/* What was picked is kept nowhere. */
static void
record(const Petition *petition, const json_t *answer)
{
    const Faculties *with = &petition->petitions->household->with;
    g_autoptr(json_t) agent = scrubber_clean_json(with->scrubber, petition->agent);

    agent_request_record(with->store, agent, computer_of(petition->petitions), answer);
}

static void
on_answered(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(Petition) petition = data;
    g_autoptr(json_t) answer = approvals_ask_finish(result, NULL);

    asking--;
    if (!petition->petitions)
        return;
    petition->is_decided = TRUE;
    petition->decision = word_decision(petition->request, answer);
    deliver(petition);
    if (json_object_get(petition->decision, "decision"))
        record(petition, answer);
    petition->petitions->changed(petition->petitions->user_data);
}

static void
ask(gpointer data, gpointer unused)
{
    Petition *petition = data;
    json_t *request =
        agent_request_new(petition->agent, json_object_get(petition->request, "questions"));

    json_set_string(request, "computer", computer_of(petition->petitions));
    json_set_bool(request, "needs_presence", TRUE);
    json_set_bool(request, "deny_only", json_get_bool(petition->request, "truncated"));
    json_set_int(request, "timeout_ms", LIFETIME_MS);
    asking++;
    approvals_ask(petition->petitions->household->approvals, request, petition->withdrawal,
                  on_answered, g_rc_box_acquire(petition));
}

static json_t *
describe_agent(const json_t *request, const json_t *session)
{
    const char *pill = json_get_text(request, "pillId");
    g_autofree char *command = reveal(json_get_text(request, "command"));
    g_autofree char *tool = reveal(json_get_string(request, "tool") ?: "AskUserQuestion");

    return json_pack("{ss so ss ss* ss ss}", "pillId", pill, "name",
                     json_incref(json_object_get(session, "agent")) ?: intake_name_agent(pill),
                     "session", "", "project", json_get_string(session, "project"), "tool", tool,
                     "command", command);
}

static Petition *
find(const Petitions *petitions, const char *fingerprint)
{
    for (const GList *link = petitions->all.head; link; link = link->next) {
        Petition *petition = link->data;

        if (g_str_equal(json_get_text(petition->request, "fingerprint"), fingerprint))
            return petition;
    }
    return NULL;
}

void
petitions_add(Petitions *petitions, json_t *request, const json_t *session)
{
    Petition *petition = find(petitions, json_get_text(request, "fingerprint"));

    if (petition && json_equal(petition->request, request)) {
        petition->is_offered = TRUE;
        deliver(petition);
        return;
    }
    /* What the person is looking at must never come to stand for something else. */
    if (petition)
        withdraw(petition);
    if (petitions->all.length >= MAX_PETITIONS)
        withdraw(petitions->all.head->data);

    petition = g_rc_box_new(Petition);
    *petition = (Petition){ petitions,
                            json_incref(request),
                            describe_agent(request, session),
                            g_cancellable_new(),
                            clock_alarm(clock_now_ms() + LIFETIME_MS, on_expired, petition),
                            TRUE };
    g_queue_push_tail(&petitions->all, petition);
    if (petitions->household)
        ask(petition, NULL);
}

void
petitions_resolve(Petitions *petitions, const char *fingerprint)
{
    Petition *petition = find(petitions, fingerprint);

    if (petition)
        withdraw(petition);
}

void
petitions_take_pong(Petitions *petitions)
{
    for (const GList *link = petitions->all.head; link; link = link->next) {
        Petition *petition = link->data;

        if (petition->receipt && petition->receipt <= dialer_pongs(petitions->dialer))
            g_clear_pointer(&petition->decision, json_decref);
    }
}

void
petitions_doubt(Petitions *petitions)
{
    for (const GList *link = petitions->all.head; link; link = link->next) {
        Petition *petition = link->data;

        petition->is_offered = FALSE;
        petition->receipt = 0;
    }
}

void
petitions_sweep(Petitions *petitions, gboolean has_spoken)
{
    for (GList *link = petitions->all.head, *next; link; link = next) {
        Petition *petition = link->data;

        next = link->next;
        if (!petition->is_offered && (has_spoken || !petition->is_decided))
            withdraw(petition);
    }
}

json_t *
petitions_list(const Petitions *petitions)
{
    json_t *list = json_array();

    for (const GList *link = petitions->all.head; link; link = link->next) {
        const Petition *petition = link->data;

        if (!petition->is_decided)
            json_array_append(list, petition->request);
    }
    return list;
}

Petitions *
petitions_new(Dialer *dialer, void (*changed)(gpointer user_data), gpointer user_data)
{
    Petitions *petitions = g_new(Petitions, 1);

    *petitions = (Petitions){ dialer, changed, user_data };
    return petitions;
}

void
petitions_present(Petitions *petitions, const Household *household)
{
    if (petitions->household)
        return;
    petitions->household = household;
    g_queue_foreach(&petitions->all, ask, NULL);
}

void
petitions_free(Petitions *petitions)
{
    while (petitions->all.head)
        withdraw(petitions->all.head->data);
    g_free(petitions);
}

gboolean
petitions_are_busy(void)
{
    return asking > 0;
}
