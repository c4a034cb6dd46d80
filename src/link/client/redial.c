#include "link/client/redial.h"

/* clang-format off */
static const Move moves[][4] = {
    /*                 connecting     connected      waiting       stopped */
    [STIR_NETWORK] = { MOVE_NOTHING,  MOVE_PING,     MOVE_DIAL,    MOVE_NOTHING },
    [STIR_WAKE]    = { MOVE_NOTHING,  MOVE_PING,     MOVE_DIAL,    MOVE_NOTHING },
    [STIR_PERSON]  = { MOVE_NOTHING,  MOVE_PING,     MOVE_DIAL,    MOVE_DIAL    },
    [STIR_NO_PONG] = { MOVE_NOTHING,  MOVE_DIAL,     MOVE_NOTHING, MOVE_NOTHING },
    [STIR_DEATH]   = { MOVE_BACK_OFF, MOVE_BACK_OFF, MOVE_NOTHING, MOVE_NOTHING },
    [STIR_REFUSAL] = { MOVE_STOP,     MOVE_STOP,     MOVE_NOTHING, MOVE_NOTHING },
};
/* clang-format on */

Move
redial_move(DialState state, Stir stir, gboolean has_network)
{
    Move move = moves[stir][state];

    return move == MOVE_DIAL && !has_network && stir != STIR_PERSON ? MOVE_NOTHING : move;
}

Stir
redial_stir_of(Loss loss)
{
    return loss == LOSS_AUTH || loss == LOSS_VERSION ? STIR_REFUSAL : STIR_DEATH;
}

guint
redial_retry_ms(guint failures)
{
    static const guint seconds[] = { 1, 2, 4, 8, 16, 30 };

    return 1000 * seconds[MIN(failures, G_N_ELEMENTS(seconds) - 1)];
}

guint
redial_search_pause_ms(guint searches)
{
    static const guint seconds[] = { 20, 60, 180, 300 };

    return 1000 * seconds[MIN(searches, G_N_ELEMENTS(seconds) - 1)];
}

const char *
redial_state_name(DialState state)
{
    static const char *const names[] = { "connecting", "connected", "waiting", "stopped" };

    return names[state];
}
