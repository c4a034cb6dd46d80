/* Shows on standard error what Hob is doing: a line for each step done and, on a terminal, one
 * more that keeps changing. */
#pragma once

#include "base/bus.h"

typedef struct Status Status;

/* If `quiet`, only notices show. */
Status *status_new(gboolean quiet);
void status_free(Status *status);

/* A BusListener. */
void status_listen(const char *kind, json_t *data, gpointer status);

/* Takes the changing line away, until the next event. */
void status_rest(Status *status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Status, status_free)
