#include "voice/android/pcm.h"

#include "base/framework.h"

#include <math.h>

enum { PIECE_SAMPLES = 16384, LEAST_RATE = 4000, MOST_RATE = 192000, MOST_CHANNELS = 2 };

void
pcm_tell(const char *kind, gint64 id, const gint16 *samples, gsize count)
{
    for (gsize at = 0; at < count; at += PIECE_SAMPLES) {
        g_autofree char *text = g_base64_encode((const guchar *)(samples + at),
                                                MIN(count - at, PIECE_SAMPLES) * sizeof *samples);

        framework_tell(kind, json_pack("{sI ss}", "id", (json_int_t)id, "pcm", text));
    }
}

void
pcm_take(GByteArray *bytes, const json_t *event)
{
    gsize size;
    g_autofree guchar *decoded = g_base64_decode(json_get_text(event, "pcm"), &size);

    g_byte_array_append(bytes, decoded, (guint)size);
}

/* On the scale of 16 bits. */
static float
read_sample(const guint8 *bytes, gint64 bits)
{
    gint16 whole;
    float real;

    if (bits == 8)
        return (float)(*bytes - 128) * 256;
    if (bits == 16) {
        memcpy(&whole, bytes, sizeof whole);
        return whole;
    }
    memcpy(&real, bytes, sizeof real);
    return isfinite(real) ? CLAMP(real, -1, 1) * G_MAXINT16 : 0;
}

/* A Catmull-Rom spline, between the middle two. */
static gint16
interpolate(const float *y, double t)
{
    double cubic = 3 * (y[1] - y[2]) + y[3] - y[0], square = 2 * y[0] - 5 * y[1] + 4 * y[2] - y[3];
    double value = y[1] + t * (y[2] - y[0] + t * (square + t * cubic)) / 2;

    return (gint16)lround(CLAMP(value, G_MININT16, G_MAXINT16));
}

static void
resample(Resampler *resampler, float sample, double step, GArray *out)
{
    memmove(resampler->recent, resampler->recent + 1, 3 * sizeof sample);
    resampler->recent[3] = sample;
    while (resampler->phase < 1) {
        g_array_append_vals(out, &(gint16){ interpolate(resampler->recent, resampler->phase) }, 1);
        resampler->phase += step;
    }
    resampler->phase--;
}

GArray *
resampler_run(Resampler *resampler, const json_t *format, GByteArray *bytes)
{
    gint64 rate = json_get_int(format, "rate", 0), bits = json_get_int(format, "bits", 0);
    gint64 channels = json_get_int(format, "channels", 0);

    if (rate < LEAST_RATE || rate > MOST_RATE || channels < 1 || channels > MOST_CHANNELS ||
        (bits != 8 && bits != 16 && bits != 32))
        return NULL;

    GArray *out = g_array_new(FALSE, FALSE, sizeof(gint16));
    guint used = 0;
    while (bytes->len - used >= channels * bits / 8) {
        float sum = 0;

        for (int i = 0; i < channels; i++, used += bits / 8)
            sum += read_sample(bytes->data + used, bits);
        resample(resampler, sum / (float)channels, (double)rate / resampler->rate, out);
    }
    if (used)
        g_byte_array_remove_range(bytes, 0, used);
    return out;
}
