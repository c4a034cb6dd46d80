#include "voice/wake/listener.h"

#include "voice/wake/likeness.h"

#include <math.h>

enum {
    BACKGROUND_FRAMES = 12,
    PAUSE_FRAMES = 10,
    KEPT_FRAMES = BACKGROUND_FRAMES + HEARD_MOST_FRAMES,
    MOST_STARTS = 30, /* At once. Speech has far fewer, but a siren or a ringtone may not. */
};

/* Ratios of power. */
#define START_RISE 3
#define START_RISE_IN_BANDS 4 /* For a soft sound, in bands where the background is weak. */
#define LEAST_OVER_BACKGROUND 2.5F
#define PAUSE_RISE 2
#define PAUSE_DEPTH 300

/* Where something began to be said. */
typedef struct {
    guint age; /* In frames. */
    Frame background;
    float peak;  /* Of frame_rise(). */
    guint quiet; /* Frames since it was last near that. */
} Start;

struct WakeListener {
    Take *takes;
    float limit;
    guint shortest, longest; /* In frames heard. */

    Bands *bands;
    Frame frames[2 * KEPT_FRAMES];
    guint count;
    Start starts[MOST_STARTS]; /* Oldest first. */
    guint start_count;
    gboolean rising;
};

WakeListener *
wake_listener_new(const json_t *phrase, GError **error)
{
    Take *takes = takes_from_json(json_object_get(phrase, "takes"), error);

    if (!takes)
        return NULL;

    WakeListener *listener = g_new0(WakeListener, 1);
    guint length = 0;
    for (int i = 0; i < PHRASE_TAKES; i++)
        length += takes[i].length;
    length /= PHRASE_TAKES;
    listener->takes = takes;
    listener->limit = (float)json_number_value(json_object_get(phrase, "limit"));
    listener->shortest = PAUSE_FRAMES + length * 2 / 3;
    listener->longest = START_FRAMES + length * 3 / 2;
    listener->bands = bands_new();
    return listener;
}

void
wake_listener_free(WakeListener *listener)
{
    bands_free(listener->bands);
    g_free(listener->takes);
    g_free(listener);
}

void
wake_listener_reset(WakeListener *listener)
{
    listener->count = listener->start_count = 0;
    listener->rising = FALSE;
}

static const Frame *
latest(const WakeListener *listener, guint count)
{
    return listener->frames + listener->count - count;
}

static void
keep(WakeListener *listener, const Frame *frame)
{
    if (listener->count == G_N_ELEMENTS(listener->frames)) {
        memcpy(listener->frames, latest(listener, KEPT_FRAMES), KEPT_FRAMES * sizeof(Frame));
        listener->count = KEPT_FRAMES;
    }
    listener->frames[listener->count++] = *frame;
}

static gboolean
stands_out(const Frame *frame, const Frame *background)
{
    float rise = frame_power(frame) / frame_power(background);

    return rise > START_RISE || (rise > 1 && frame_rise(frame, background) > START_RISE_IN_BANDS);
}

/* The background is simply what came just before, so nothing has to adapt to a change in it. */
static void
notice_start(WakeListener *listener)
{
    if (listener->count < BACKGROUND_FRAMES + START_FRAMES)
        return;

    Frame background =
        frames_mean(latest(listener, BACKGROUND_FRAMES + START_FRAMES), BACKGROUND_FRAMES);
    Frame now = frames_mean(latest(listener, 2), 2);
    gboolean was_rising = listener->rising;

    listener->rising = stands_out(&now, &background);
    if (listener->rising && !was_rising && listener->start_count < MOST_STARTS)
        listener->starts[listener->start_count++] = (Start){ START_FRAMES - 1, background };
}

/* The mean distance from the takes, and the end according to the nearest. */
static Likeness
compare(const WakeListener *listener, const Start *start)
{
    Heard heard = { latest(listener, start->age), start->age, start->background };
    Frame mean = frames_mean(heard.frames, heard.length);
    Likeness best = { INFINITY };
    float sum = 0;

    if (frame_power(&mean) < LEAST_OVER_BACKGROUND * frame_power(&start->background))
        return best;
    for (int i = 0; i < PHRASE_TAKES; i++) {
        Likeness likeness = likeness_of(&heard, &listener->takes[i]);

        if (likeness.distance < best.distance)
            best = likeness;
        sum += likeness.distance;
    }
    return (Likeness){ sum / PHRASE_TAKES, best.length };
}

static gboolean
has_paused(Start *start, const Frame *frame)
{
    float rise = frame_rise(frame, &start->background);

    start->peak = MAX(start->peak, rise);
    start->quiet = rise > MAX(PAUSE_RISE, start->peak / PAUSE_DEPTH) ? 0 : start->quiet + 1;
    return start->quiet == PAUSE_FRAMES;
}

/* Returns whether the phrase was heard, and if so how many frames ago it ended. */
static gboolean
follow_starts(WakeListener *listener, guint *ago)
{
    for (guint i = 0; i < listener->start_count; i++) {
        Start *start = &listener->starts[i];
        gboolean paused = has_paused(start, latest(listener, 1));

        start->age++;
        if (start->age < (paused ? listener->shortest : listener->longest))
            continue;

        Likeness likeness = compare(listener, start);
        if (likeness.distance <= listener->limit) {
            *ago = start->age - likeness.length;
            listener->start_count = 0;
            return TRUE;
        }
    }
    if (listener->start_count > 0 && listener->starts[0].age >= listener->longest)
        memmove(listener->starts, listener->starts + 1, --listener->start_count * sizeof(Start));
    return FALSE;
}

gboolean
wake_listener_feed(WakeListener *listener, const gint16 *samples, gsize count, gsize *after)
{
    gboolean heard = FALSE;
    Frame frame;
    guint ago;

    while (bands_next(listener->bands, &samples, &count, &frame)) {
        keep(listener, &frame);
        notice_start(listener);
        if (follow_starts(listener, &ago) && !heard) {
            heard = TRUE;
            *after = (gsize)ago * FRAME_SAMPLES + count;
        }
    }
    return heard;
}
