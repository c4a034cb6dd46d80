/* The conversations that are in memory: those of the few devices that last had a turn. The rest
 * are read from the store when their time comes. Main thread only. */
#pragma once

#include "mind/asides.h"

typedef struct {
    Conversation *conversation;
    Asides *asides;
} Room;

typedef struct Rooms Rooms;

Rooms *rooms_new(const Faculties *with);
void rooms_free(Rooms *rooms);

/* Good until the next call. */
Room *rooms_enter(Rooms *rooms, gint64 device);

/* Only the last that was closed on each device is kept. */
void rooms_note_closed_page(Rooms *rooms, gint64 device, const json_t *facts);

void rooms_note_interruption(Rooms *rooms, gint64 device);

/* What has happened there since the person's last request, for the model; or NULL. */
char *rooms_take_news(Rooms *rooms, gint64 device);
