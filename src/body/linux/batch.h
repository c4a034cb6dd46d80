/* Many AT-SPI calls in flight at once. Waiting for each in turn is what makes other readers slow.
 * A handler may add further calls; batch_run() returns when none is left. */
#pragma once

#include "body/linux/atspi.h"

typedef struct Batch Batch;

/* `reply` is NULL if the call failed, as it does for an object that has just gone. A property's
 * reply is already inside its variant. */
typedef void (*BatchHandler)(sd_bus_message *reply, gpointer data);

/* Calls to `app` take its direct connection. `app` may be NULL. */
Batch *batch_new(Atspi *atspi, const AtspiApp *app);

/* Drops the calls that are still out, without their handlers. */
void batch_free(Batch *batch);

/* The arguments are those of sd_bus_message_append(). */
void batch_call(Batch *batch, const char *key, const char *interface, const char *method,
                BatchHandler handler, gpointer data, const char *types, ...);
void batch_get(Batch *batch, const char *key, const char *interface, const char *property,
               BatchHandler handler, gpointer data);

/* Fails with HOB_ERROR_TIMED_OUT, naming the app, if no reply comes for `silence_ms`. */
gboolean batch_run(Batch *batch, guint silence_ms, GCancellable *cancel, GError **error);

enum { BATCH_PATIENCE_MS = 3000 };

/* Handlers that store the reply in what `data` points to, and leave it alone on failure. */
void batch_ignore(sd_bus_message *reply, gpointer data);
void batch_store_text(sd_bus_message *reply, gpointer data);   /* char *, owned */
void batch_store_int(sd_bus_message *reply, gpointer data);    /* int, from "i", "u" or "b" */
void batch_store_double(sd_bus_message *reply, gpointer data); /* double */
void batch_store_states(sd_bus_message *reply, gpointer data); /* guint64 */
void batch_store_rect(sd_bus_message *reply, gpointer data);   /* Rect */
void batch_store_key(sd_bus_message *reply, gpointer data);    /* char *, owned */
void batch_store_keys(sd_bus_message *reply, gpointer data);   /* Appends to a GPtrArray. */

/* The next object in a reply; NULL if there is none, or it is the null object. */
char *batch_read_key(sd_bus_message *reply);

typedef struct {
    const char *name;
    BatchHandler store;
    gpointer data;
} BatchProperty;

/* Hands out the reply to GetAll. FALSE if the call failed. */
gboolean batch_read_properties(sd_bus_message *reply, const BatchProperty *wanted, gsize count);

#define HAS_STATE(states, name) (((states) >> ATSPI_STATE_##name & 1) != 0)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Batch, batch_free)
