/* What other commands need of “hob link”. */
#pragma once

#include "base/json.h"

/* The rows of qr_encode(), on standard error. */
void link_draw_qr(const json_t *rows);

/* The questions of “pair” on a terminal: only about what has not been set up. The end of the input
 * skips the rest. */
gboolean link_offer_setup(GError **error);

/* Returns once a running Hob's link follows the settings, and says why if it cannot listen. FALSE
 * if no Hob runs. */
gboolean link_catch_up(void);
