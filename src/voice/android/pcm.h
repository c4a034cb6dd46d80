/* Sound as it crosses the line to the shell: in Base64, and little-endian. */
#pragma once

#include "base/json.h"

/* Sends {id, pcm}, in pieces that keep the line free for other messages. */
void pcm_tell(const char *kind, gint64 id, const gint16 *samples, gsize count);

/* Appends the bytes of an event's `pcm`. */
void pcm_take(GByteArray *bytes, const json_t *event);

/* Turns a stream of any of Android's encodings into 16-bit mono at one rate. It starts as zeros,
 * but for `rate`. */
typedef struct {
    guint rate;
    double phase;
    float recent[4];
} Resampler;

/* `format` is {rate, channels, bits}. It uses up the whole frames in `bytes`. NULL if the format is
 * none that Android has. */
GArray *resampler_run(Resampler *resampler, const json_t *format, GByteArray *bytes);
