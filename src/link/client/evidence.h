/* What the “Can't connect?” checks have found, and what that means. Pure. */
#pragma once

#include "link/client/loss.h"

/* All is borrowed. */
typedef struct {
    const json_t *state; /* The topic `joined`, just after an attempt to connect. */
    gboolean has_local_network, has_network;
    Loss at_address;
    gboolean is_announced,
        has_moved;              /* The second: the certificate matched where it was announced. */
    const char *search_problem; /* Why this device cannot search, or NULL. */
    Loss at_relay;              /* These two count only if the relay was probed. */
    const char *relay_detail;
} Evidence;

/* A probe and the link would take each other's seat, so a link that uses the relay, or is about to
 * try it again, speaks for it. */
gboolean evidence_needs_relay_probe(const Evidence *evidence);

/* {checks: [{id, level, title, detail, fix}], report}. Its words hold no secret, name or full
 * address. */
json_t *evidence_judge(const Evidence *evidence);
