/* Why a client has no link, and how that is told. */
#pragma once

#include "base/json.h"

typedef enum {
    LOSS_NONE,
    LOSS_UNREACHABLE, /* Nothing took the connection, or the computer is not in the relay's room. */
    LOSS_CERTIFICATE, /* Something did, but it is not the computer. */
    LOSS_RELAY,       /* The relay cannot be reached, or has refused. */
    LOSS_NETWORK,     /* The connection broke. */
    LOSS_CLOSED,      /* The computer closed it. */
    LOSS_SILENT,      /* The computer stopped answering. */
    LOSS_PROTOCOL,    /* A line was too long, or a frame was faulty. */
    LOSS_AUTH,        /* The token was refused. Trying again cannot mend this one or the next. */
    LOSS_VERSION,
} Loss;

const char *loss_name(Loss loss);
const char *loss_words(Loss loss); /* Translated. */

/* The time without a link, and the most telling of its losses. All zero is none. */
typedef struct {
    Loss cause;
    char *detail;
    gint64 since_ms;
} Outage;

/* `detail` may be NULL. */
void outage_note(Outage *outage, Loss loss, const char *detail);
void outage_clear(Outage *outage);

/* {why, at, text} in the language of the moment, or NULL if there is none. */
json_t *outage_describe(const Outage *outage);
