#include "link/client/diagnosis.h"

#include "link/client/evidence.h"
#include "link/client/probe.h"
#include "link/client/sentry.h"
#include "link/discovery/discovery.h"

enum { SEARCH_MS = 4000 };

typedef struct {
    Quest *quest;
    json_t *pairing, *state;
    gboolean cgnat;
    Evidence evidence;
    char *search_problem;
    Probe *probe;
    Search *search;
    GPtrArray *candidates; /* Their probes. */
} Diagnosis;

static void
conclude(const json_t *probed, Loss at_relay, const char *detail, gpointer data)
{
    Diagnosis *self = data;

    self->evidence.search_problem = self->search_problem;
    self->evidence.at_relay = at_relay;
    self->evidence.relay_detail = detail;
    quest_grant(self->quest, evidence_judge(&self->evidence));
}

static void
on_search_over(const GError *error, gpointer data)
{
    Diagnosis *self = data;

    self->search_problem = error ? g_strdup(error->message) : NULL;
    g_clear_pointer(&self->search, discovery_stop);
    g_ptr_array_set_size(self->candidates, 0);
    g_clear_pointer(&self->probe, probe_free);
    if (evidence_needs_relay_probe(&self->evidence))
        self->probe = probe_start(relay_route_open, self->pairing, conclude, self);
    else
        conclude(NULL, LOSS_NONE, NULL, self);
}

static void
on_candidate_probed(const json_t *probed, Loss loss, const char *detail, gpointer data)
{
    Diagnosis *self = data;

    self->evidence.has_moved = loss == LOSS_NONE;
    if (self->evidence.has_moved)
        on_search_over(NULL, self);
}

static void
on_candidate(const char *host, guint port, gpointer data)
{
    Diagnosis *self = data;

    self->evidence.is_announced = TRUE;
    if (self->evidence.at_address == LOSS_NONE)
        on_search_over(NULL, self);
    else
        g_ptr_array_add(self->candidates,
                        probe_address(self->pairing, host, port, on_candidate_probed, self));
}

static void
on_address_probed(const json_t *probed, Loss loss, const char *detail, gpointer data)
{
    static const SearchHandlers handlers = { on_candidate, on_search_over };
    Diagnosis *self = data;

    self->evidence.at_address = loss;
    if (self->evidence.has_local_network)
        self->search =
            discovery_search(json_get_text(probed, "fp"), self->cgnat, SEARCH_MS, &handlers, self);
    else
        on_search_over(NULL, self);
}

static void
drop(gpointer data)
{
    g_autofree Diagnosis *self = data;

    g_clear_pointer(&self->probe, probe_free);
    g_clear_pointer(&self->search, discovery_stop);
    g_ptr_array_unref(self->candidates);
    g_free(self->search_problem);
    json_decref(self->pairing);
    json_decref(self->state);
}

void
diagnosis_start(Quest *quest, json_t *pairing, json_t *state, gboolean cgnat)
{
    Diagnosis *self = g_new(Diagnosis, 1);

    *self = (Diagnosis){
        quest,
        json_incref(pairing),
        json_incref(state),
        cgnat,
        { state, sentry_sees_local_network(), sentry_sees_network_for(pairing) },
        .candidates = g_ptr_array_new_with_free_func(probe_free),
    };
    quest->work = self;
    quest->drop = drop;
    self->probe = probe_start(tls_route_open, pairing, on_address_probed, self);
}
