/* The dog's place in Hob: offers its tools while there is a dongle, and passes on every stop.
 * Main thread only. Without a dongle it holds next to nothing. */
#pragma once

#include "base/bus.h"
#include "dog/hardware.h"
#include "dog/order.h"
#include "store/settings.h"
#include "tools/approvals.h"
#include "tools/registry.h"

typedef struct Kennel Kennel;

/* All four are borrowed. */
Kennel *kennel_new(const Hardware *hardware, Registry *registry, Approvals *approvals, Bus *bus);

/* Call it once at first, and whenever the settings may have changed. */
void kennel_configure(Kennel *kennel, const Settings *settings);

/* Hob is here to stay, and follows the plugging of dongles from now on. Otherwise that begins after
 * a second, since ending a watch costs a quick command some milliseconds. */
void kennel_live(Kennel *kennel);

/* It waits for nothing, and also voids the motions that are queued or await approval. `answer` is
 * as for handler_stop(). */
void kennel_stop(Kennel *kennel, GTask *answer);

/* Whether a motion is under way. The main loop is woken when it is over. */
gboolean kennel_is_at_work(const Kennel *kennel);

/* From a motion until its stop is acknowledged. */
gboolean kennel_may_be_moving(const Kennel *kennel);

/* As a service's. */
void kennel_close(Kennel *kennel);
gboolean kennel_is_busy(const Kennel *kennel);
void kennel_free(Kennel *kennel);

/* For the tools, on their lane. */
json_t *kennel_obey(ToolCall *call, const Order *order, GError **error);
