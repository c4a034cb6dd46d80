/* What the driver's streams share. */
#pragma once

#include "voice/audio.h"

/* What is asked of other apps' sound, from the least. */
typedef enum { FOCUS_NONE, FOCUS_DUCK, FOCUS_EXCLUSIVE } Focus;

typedef struct Driver Driver;
typedef struct Stream Stream;

/* It stands first in a recorder and in a player. */
struct Stream {
    /* The shell's events that bear its id, and "audio.ousted". It may close any stream. */
    void (*hear)(Stream *self, const char *kind, const json_t *data);
    Driver *driver;
    gint64 id;
    Focus focus;
    gboolean is_ousted; /* And has yet to hear of it. */
};

/* Gives it its id. */
void stream_join(Stream *stream, Driver *driver);
void stream_leave(Stream *stream);

/* Android keeps a focus for each request, so a second of Hob's would displace the first. There is
 * one, for the most that any stream wants. */
void stream_want(Stream *stream, Focus focus);

/* Sends {id}. */
void stream_tell(const Stream *stream, const char *kind);

gpointer recorder_android_open(gpointer driver, AudioSource source, const CaptureListener *listener,
                               gpointer user_data);
void recorder_android_intend(gpointer capture, CaptureIntent intent);
void recorder_android_close(gpointer capture);

gpointer player_android_open(gpointer driver, guint rate, PlaybackEnded ended, gpointer user_data);
void player_android_write(gpointer playback, const gint16 *samples, gsize count);
guint64 player_android_position(gpointer playback);
void player_android_drain(gpointer playback);
void player_android_close(gpointer playback);
