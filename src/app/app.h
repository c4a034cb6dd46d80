/* The one place where Hob's parts are made and joined. */
#pragma once

#include "body/sight.h"
#include "mind/mind.h"

typedef struct {
    Bus *bus;
    Registry *registry;
    Dispatcher *dispatcher;
    Lane *body_lane;
    Sight *sight; /* NULL with no body. */
    Model *model;
    Mind *mind;
    const char *caveat; /* What a person who asks for something should know is missing; or NULL. */
} App;

/* Quick: it starts no thread and opens no connection. */
App *app_new(const Settings *settings);

/* Ends the turn and every tool call. Returns whether anything was running. */
gboolean app_stop(App *app, const char *reason);

/* Stops it first, running the main loop for as long as that takes. */
void app_free(App *app);
