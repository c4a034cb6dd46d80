/* Notices that this device has changed network, or has slept. Main thread only. */
#pragma once

#include "link/client/redial.h"

typedef struct Sentry Sentry;

Sentry *sentry_new(void (*stirred)(Stir stir, gpointer user_data), gpointer user_data);
void sentry_free(Sentry *sentry);

/* For a platform that hears of networks itself: whether any is up, and Wi-Fi or a cable. */
void sentry_take_networks(gboolean is_up, gboolean is_local);

/* Whether Wi-Fi or a cable is up; and whether any of the pairing's routes has a network to use. */
gboolean sentry_sees_local_network(void);
gboolean sentry_sees_network_for(const json_t *pairing);
