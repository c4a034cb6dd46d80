/* The one bus of events. docs/events.md lists the kinds and their data. */
#pragma once

#include "base/json.h"

typedef struct Bus Bus;

/* Always called on the main thread. Both arguments are borrowed. */
typedef void (*BusListener)(const char *kind, json_t *data, gpointer user_data);

Bus *bus_new(void);
void bus_free(Bus *bus);

/* A listener may leave from inside its own call. */
gulong bus_listen(Bus *bus, BusListener listener, gpointer user_data);
void bus_leave(Bus *bus, gulong id);

/* From any thread. Steals `data`; `kind` must be a literal. One thread's events keep their order.
 */
void bus_emit(Bus *bus, const char *kind, json_t *data);

/* A "notice": one translated sentence for the person. */
void bus_notice(Bus *bus, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A "progress": what is being waited for, and for a download its bytes (otherwise 0 of 0). */
void bus_progress(Bus *bus, const char *what, gint64 done, gint64 total);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bus, bus_free)
