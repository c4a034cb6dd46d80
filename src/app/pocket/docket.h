/* What waits for the person, as notifications. */
#pragma once

#include "app/pocket/pocket.h"

/* For the events "approval.open" and "approval.close". */
void docket_show(const json_t *question);
void docket_hide(const json_t *question);

/* For the shell's "notice.act". */
void docket_act(Pocket *self, const json_t *act);
