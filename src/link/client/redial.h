/* When a client connects again and searches. Pure. */
#pragma once

#include "link/client/route.h"

typedef enum { DIAL_CONNECTING, DIAL_CONNECTED, DIAL_WAITING, DIAL_STOPPED } DialState;

typedef enum {
    STIR_NETWORK, /* This device is on another network. */
    STIR_WAKE,    /* It has woken, or its heartbeat has come. */
    STIR_PERSON,
    STIR_NO_PONG, /* A ping that had to be answered soon was not. */
    STIR_DEATH,   /* The connection, or the attempt, has ended. */
    STIR_REFUSAL, /* The same, in a way that another attempt cannot mend. */
} Stir;

typedef enum { MOVE_NOTHING, MOVE_PING, MOVE_DIAL, MOVE_BACK_OFF, MOVE_STOP } Move;

Move redial_move(DialState state, Stir stir, gboolean has_network);
Stir redial_stir_of(Loss loss);

/* The waits after so many earlier failures, and so many earlier searches. */
guint redial_retry_ms(guint failures);
guint redial_search_pause_ms(guint searches);

const char *redial_state_name(DialState state);
