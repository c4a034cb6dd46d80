/* What waits for the person, as notifications. */
#pragma once

#include "app/pocket/pocket.h"

void docket_show(const json_t *question);

/* It is not posted again, though it may go on waiting in the card. */
void docket_hide(const char *id);

/* For the shell's "notice.act". */
void docket_act(Pocket *self, const json_t *act);
