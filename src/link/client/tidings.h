/* How Hob itself tells of coding agents, here and on the joined computer: the tool `get_agents`,
 * and a spoken word when one waits. Main thread only. */
#pragma once

#include "mind/service.h"

typedef struct Tidings Tidings;

extern const Tool get_agents_tool;

/* `serve` answers a request to the client's service. */
Tidings *tidings_new(const Household *household,
                     void (*serve)(gpointer service, const json_t *request, GTask *reply),
                     gpointer service);

/* The tool is offered while a computer is joined, and from when an agent has a session here. */
void tidings_set_joined(Tidings *self, gboolean is_joined);

/* As a Service's. */
void tidings_live(Tidings *self, const Settings *settings);
void tidings_close(Tidings *self);
gboolean tidings_is_busy(const Tidings *self);
void tidings_free(Tidings *self);
