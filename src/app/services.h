/* All the services at once. Main thread only. */
#pragma once

#include "mind/service.h"

typedef struct Services Services;

Services *services_open(const Household *household);

/* For a service that makes requests of another. `household` is the one that it was opened with. */
Services *services_of(const Household *household);

/* From now on they follow the settings. */
void services_live(Services *services);

/* Catches up with the settings file, if they live, and tells the bus of a change. */
void services_reconsider(Services *services);

/* The data of the event "settings", for a listener that has only just come. */
json_t *services_describe_manner(const Settings *settings);

/* What the service's `open` returned. */
gpointer services_find(const Services *services, const Service *service);

/* Whether requests with that "op" are a service's. */
gboolean services_take(const char *op);

/* The result is a GTask's pointer to JSON. */
void services_serve(Services *services, const json_t *request, GCancellable *cancel,
                    GAsyncReadyCallback done, gpointer user_data);

gboolean services_are_at_work(const Services *services);
void services_stop(Services *services);

/* It may be called again. */
void services_close(Services *services);
gboolean services_are_busy(const Services *services);
void services_free(Services *services);
