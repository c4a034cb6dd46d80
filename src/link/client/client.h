/* The state of the client's service, which `joining` and `service` share. Main thread only. */
#pragma once

#include "link/client/fetching.h"
#include "link/client/liaison.h"
#include "link/client/tidings.h"

typedef struct {
    const Household *household;
    Settings *settings; /* NULL unless Hob lives. */
    Tidings *tidings;
    Lane *lane;
    GCancellable *closing;
    guint works; /* That are on the lane. */
    GQueue quests;
    guint rest;
    DiffPace pace;

    gboolean is_loaded;
    char *problem;    /* With the keystore. */
    Liaison *liaison; /* NULL unless a computer is joined. */
    json_t *kept;     /* The sessions that the store has. */
} LinkClient;

extern const LiaisonEvents link_client_events;

/* Puts a liaison, or NULL, in the place of the last. */
void link_client_adopt(LinkClient *self, Liaison *liaison);

/* Posts the topic, and goes on with the quests that can. */
void link_client_proceed(LinkClient *self);
