/* Where a model is served. */
#pragma once

#include <glib.h>

typedef struct {
    char *base_url; /* Without a trailing slash. */
    char *model;
    char *key;      /* NULL if the server wants none. */
    gboolean blind; /* Known not to take images. */
} Endpoint;

void endpoint_clear(Endpoint *endpoint);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Endpoint, endpoint_clear)
