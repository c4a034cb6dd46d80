/* A turn that is wanted, and then its course: resume, the turn itself, save. */
#pragma once

#include "mind/chore.h"
#include "mind/rooms.h"
#include "mind/turn.h"

typedef struct {
    GTask *task;
    Settings *settings; /* NULL: those in force when its time comes. */
    Trigger trigger;    /* Its texts, facts and photos are owned. */
    const Chore *chore; /* May be NULL. */
    gpointer chore_self;

    GCancellable *cancel;
    GSource *cancellation; /* Of the task. */
    char *stop_reason;
    gint64 began;
    Room *room;
    char *news;
    Conversation *scratch; /* Of a silent turn. */
    Conversation *aside;   /* Of a notification's turn. Borrowed. */
    Turn *turn;
    json_t *result;
    GError *error;
} Wish;

/* Steals the task. */
Wish *wish_new(GTask *task, Settings *settings, const Trigger *trigger);
Wish *wish_new_chore(gint64 device, const Chore *chore, gpointer self, Settings *settings);

gboolean wish_is_silent(const Wish *wish);

/* Where its turn is taken. */
Conversation *wish_conversation(const Wish *wish);

/* Once its room's conversation is resumed. Fails if the turn is not to be taken after all. */
gboolean wish_prepare(Wish *wish, Rooms *rooms, GError **error);

/* Steals the turn's result or error, and leaves in the room what is to be kept of it. */
void wish_conclude(Wish *wish, json_t *result, GError *error);

/* The data of "turn.end". */
json_t *wish_describe_end(const Wish *wish);

/* Hands over its result or its error, and frees it. */
void wish_settle(Wish *wish);

/* Settles one that has not begun. */
void wish_turn_down(Wish *wish, const char *reason);

/* One that has begun ends soon after. */
void wish_stop(Wish *wish, const char *reason);
