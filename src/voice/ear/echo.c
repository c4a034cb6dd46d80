#include "voice/ear/echo.h"

#include "voice/audio.h"

#include <math.h>

/* Times are in the microphone's frames. */
enum {
    BANDS = 16,
    FRAMES_PER_SECOND = AUDIO_RATE / AUDIO_FRAME,
    LAGS = 36,
    LEAD = 4,   /* How far ahead of its position the playback is followed, since that jitters. */
    SPREAD = 1, /* Around the lag that fits best. */
    FAR_BEHIND = 2 * LEAD, /* More than frames that come in batches ever are. */
    UNSURE_FRAMES = LAGS,  /* After a gap in the playback, until its lag is known again. */
    SLIP_BORNE = 15,       /* The slip that the lags still cover. */
    MOST_SLIP = 150,
    VOTES = 6,
    VOTES_NEEDED = 3,
};

/* Powers are mean squares, and gains their ratios. */
static const float lowest_hz = 200, band_step = 1.21F, sharpness = 6;
static const float audible = 400, first_gain = 2, least_gain = 1e-5F, most_gain = 100;
static const float least_live_pace = 0.8F;
static const float reverberation = 0.6F, margin = 2, foreign_share = 0.2F;

typedef struct {
    float power[BANDS];
} Spectrum;

typedef struct {
    struct {
        float gain, a1, a2, z1, z2;
    } filters[BANDS];
    Spectrum sum;
    guint filled, length;
} Bank;

struct Echo {
    Bank playing, hearing;
    GArray *written; /* Of Spectrum. */
    guint cursor, last_due;
    float pace;           /* The playback's frames for each of the microphone's, of late. */
    guint blurred_frames; /* Until `played` holds none that stands for many. */
    gboolean has_gap;
    Spectrum played[LAGS]; /* The newest is first. */
    guint quiet_frames, unsure_frames;
    guint slip; /* Grows while the microphone and the playback are out of step, and then fades. */

    float fits[LAGS];
    Spectrum gains, tail, noise, last_heard;
    guint votes; /* A bit for each of the newest frames that was not explained. */
};

static void
bank_init(Bank *bank, guint rate)
{
    *bank = (Bank){ .length = rate / FRAMES_PER_SECOND };
    for (int b = 0; rate && b < BANDS; b++) {
        float angle = 2 * (float)G_PI * lowest_hz * powf(band_step, (float)b) / (float)rate;
        float width = sinf(angle) / (2 * sharpness);

        bank->filters[b].gain = width / (1 + width);
        bank->filters[b].a1 = -2 * cosf(angle) / (1 + width);
        bank->filters[b].a2 = (1 - width) / (1 + width);
    }
}

/* Whether the sample completes a frame. */
static gboolean
bank_take(Bank *bank, float sample, Spectrum *frame)
{
    /* A filter that rang down in silence would reach the slow, subnormal numbers. */
    sample += bank->filled == 0 ? 0.01F : 0;
    for (int b = 0; b < BANDS; b++) {
        float in = bank->filters[b].gain * sample, out = in + bank->filters[b].z1;

        bank->filters[b].z1 = bank->filters[b].z2 - bank->filters[b].a1 * out;
        bank->filters[b].z2 = -in - bank->filters[b].a2 * out;
        bank->sum.power[b] += out * out / (float)bank->length;
    }
    if (++bank->filled < bank->length)
        return FALSE;
    *frame = bank->sum;
    bank->sum = (Spectrum){ 0 };
    bank->filled = 0;
    return TRUE;
}

Echo *
echo_new(void)
{
    Echo *echo = g_new0(Echo, 1);

    echo->written = g_array_new(FALSE, FALSE, sizeof(Spectrum));
    echo->quiet_frames = LAGS;
    bank_init(&echo->hearing, AUDIO_RATE);
    for (int b = 0; b < BANDS; b++)
        echo->gains.power[b] = first_gain;
    return echo;
}

void
echo_free(Echo *echo)
{
    g_array_unref(echo->written);
    g_free(echo);
}

void
echo_follow(Echo *echo, guint rate)
{
    bank_init(&echo->playing, rate);
    g_array_set_size(echo->written, 0);
    echo->cursor = echo->last_due = 0;
    echo->has_gap = TRUE;
}

void
echo_play(Echo *echo, const gint16 *samples, gsize count)
{
    Spectrum frame;

    for (gsize i = 0; i < count; i++) {
        if (bank_take(&echo->playing, samples[i], &frame))
            g_array_append_val(echo->written, frame);
    }
}

void
echo_forget(Echo *echo)
{
    memset(echo->played, 0, sizeof echo->played);
    echo->tail = (Spectrum){ 0 };
    echo->quiet_frames = LAGS;
    echo->slip = 0;
}

void
echo_raise(Echo *echo)
{
    for (int b = 0; b < BANDS; b++)
        echo->gains.power[b] = CLAMP(4 * echo->gains.power[b], first_gain, most_gain);
}

static void
spectrum_cover(Spectrum *spectrum, const Spectrum *other)
{
    for (int b = 0; b < BANDS; b++)
        spectrum->power[b] = MAX(spectrum->power[b], other->power[b]);
}

/* Whether the microphone's frames, which are behind the playback, will stay so. Those that were
 * only held up come faster than it goes, and to skip ahead for them would overshoot. */
static gboolean
stays_behind(Echo *echo, guint due, gboolean is_behind)
{
    guint stride = due - MIN(echo->last_due, due);

    echo->last_due = due;
    echo->pace = stride > FAR_BEHIND ? 0 : (echo->pace + (float)MIN(stride, 2)) / 2;
    if (is_behind && due - echo->cursor > FAR_BEHIND)
        echo->blurred_frames = LAGS;
    else
        echo->blurred_frames -= echo->blurred_frames > 0;
    return is_behind && (!echo->blurred_frames || echo->pace > least_live_pace);
}

/* One frame of the playback for each of the microphone's, so that the lag between them holds. */
static void
advance(Echo *echo, guint64 position)
{
    guint due = echo->playing.length ? (guint)(position / echo->playing.length) : 0;
    gboolean sounds = echo->cursor < echo->written->len && echo->cursor <= due + LEAD;
    gboolean is_behind = sounds && echo->cursor < due;
    gboolean must_skip = stays_behind(echo, due, is_behind);

    if (must_skip || (!sounds && echo->cursor < echo->written->len))
        echo->slip = MIN(echo->slip + 2, MOST_SLIP);
    else if (!is_behind)
        echo->slip -= echo->slip > 0;
    memmove(echo->played + 1, echo->played, (LAGS - 1) * sizeof(Spectrum));
    echo->played[0] = (Spectrum){ 0 };
    /* The microphone's frames are late, or some were lost: this one may be any of several. */
    for (guint i = echo->cursor; sounds && i <= MAX(echo->cursor, due) && i < echo->written->len;
         i++)
        spectrum_cover(&echo->played[0], &g_array_index(echo->written, Spectrum, i));
    echo->has_gap |= is_behind;
    echo->cursor = MIN(echo->cursor + (guint)sounds + (guint)must_skip, echo->written->len);
    echo->quiet_frames = sounds ? 0 : MIN(echo->quiet_frames + 1, LAGS);
    echo->unsure_frames =
        sounds && echo->has_gap ? UNSURE_FRAMES : echo->unsure_frames - (echo->unsure_frames > 0);
    echo->has_gap = !sounds;
}

/* From -1 to 1. */
static float
rise(float now, float before)
{
    return (now - before) / (now + before + audible);
}

/* The lag at which the microphone rises and falls most like the playback. */
static int
best_lag(Echo *echo, const Spectrum *heard)
{
    int best = 0;

    for (int lag = 0; lag < LAGS - 1; lag++) {
        float fit = 0;

        for (int b = 0; b < BANDS; b++)
            fit += rise(heard->power[b], echo->last_heard.power[b]) *
                   rise(echo->played[lag].power[b], echo->played[lag + 1].power[b]);
        if (!echo->blurred_frames)
            echo->fits[lag] = 0.98F * echo->fits[lag] + fit;
        best = echo->fits[lag] > echo->fits[best] ? lag : best;
    }
    echo->last_heard = *heard;
    return best;
}

static float
loudest(const Echo *echo, int band, int first_lag, int last_lag)
{
    float most = 0;

    for (int lag = MAX(first_lag, 0); lag <= MIN(last_lag, LAGS - 1); lag++)
        most = MAX(most, echo->played[lag].power[band]);
    return most;
}

static gboolean
is_foreign(Echo *echo, const Spectrum *heard, int lag)
{
    float total = 0, unexplained = 0;

    for (int b = 0; b < BANDS; b++) {
        float *tail = &echo->tail.power[b], *noise = &echo->noise.power[b];

        *tail = MAX(*tail * reverberation, loudest(echo, b, lag - SPREAD, lag + SPREAD));
        *noise = MIN(heard->power[b], 1.1F * *noise + 1);

        float source = MAX(*tail, echo->unsure_frames ? loudest(echo, b, 0, LAGS) : 0);
        float expected = echo->gains.power[b] * source + 2 * *noise;
        total += heard->power[b];
        unexplained += MAX(0, heard->power[b] - margin * expected);
    }
    return unexplained > foreign_share * total + audible;
}

/* Each gain settles near the top of what it sees while its band sounds, and is slow to take the
 * person for echo. */
static void
learn(Echo *echo, const Spectrum *heard, int lag, gboolean is_doubtful)
{
    for (int b = 0; b < BANDS; b++) {
        float *gain = &echo->gains.power[b];

        if (echo->played[lag].power[b] < MAX(25 * audible, echo->tail.power[b] / 2))
            continue;
        if (heard->power[b] <= *gain * echo->tail.power[b])
            *gain = MAX(*gain * 0.93F, least_gain);
        else
            *gain = MIN(*gain * (is_doubtful ? 1.03F : 1.15F), most_gain);
    }
}

gboolean
echo_explains(Echo *echo, const gint16 *frame, guint64 position)
{
    gboolean was_quiet = echo->quiet_frames == LAGS;
    Spectrum heard = { 0 };

    advance(echo, position);
    /* On a machine so busy that frames come seconds late, it is better deaf than talking to itself.
     */
    if (echo->slip > SLIP_BORNE)
        return TRUE;
    if (echo->quiet_frames == LAGS)
        return FALSE;
    for (int i = 0; i < AUDIO_FRAME; i++)
        bank_take(&echo->hearing, frame[i], &heard);
    if (was_quiet)
        echo->votes = 0;

    int lag = best_lag(echo, &heard);
    gboolean foreign = is_foreign(echo, &heard, lag);
    echo->votes = (echo->votes << 1 | (guint)foreign) & ((1U << VOTES) - 1);
    if (!echo->unsure_frames)
        learn(echo, &heard, lag, echo->votes != 0);
    return __builtin_popcount(echo->votes) < VOTES_NEEDED;
}
