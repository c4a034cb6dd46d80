#include "mind/talk/ears.h"

#include "mind/talk/dictation.h"
#include "voice/ear/endpointer.h"
#include "voice/level.h"

/* Times are in frames. */
enum {
    FRAME_MS = 1000 * AUDIO_FRAME / AUDIO_RATE,
    LEAD = ENDPOINTER_LEAD_MS / FRAME_MS,
    NOISE_FRAMES = 1000 / FRAME_MS, /* From which the endpointer learns the room. */
    KEPT = WAKE_MOST_LATE_SAMPLES / AUDIO_FRAME + NOISE_FRAMES,
    PHRASE_TAIL = 100 / FRAME_MS, /* Its end is known only so well. */
    ECHO_FRAMES = 600 / FRAME_MS,
    LONGEST = 60000 / FRAME_MS,
};

typedef struct {
    gint16 samples[AUDIO_FRAME];
    gboolean is_echo;
} Frame;

struct Ears {
    Voice *voice;
    Bus *bus;
    Mouth *mouth;
    const EarsListener *listener;
    gpointer user_data;
    Settings *settings;
    WakeListener *wake;
    gboolean rests, is_open, has_prepared;
    Claim *claim;
    ClaimRank rank;

    Frame *frames; /* A ring. */
    guint64 count; /* Of all frames so far. */
    guint64 fresh; /* No frame before this one may go to a recogniser. */
    guint64 quiet; /* The first that cannot hold an echo of words. */
    guint64 phrase_end;
    Endpointer *endpointer;
    guint patience; /* What is left of the wait; 0 if there is none. */

    Dictation *dictation;
    gboolean is_lent; /* The microphone, to a recogniser that listens alone. */
    guint64 began;
    gboolean overlaps; /* With Hob's own words, */
    gboolean is_late;  /* or only with the echo of their end. */
};

static void
drop_speech(Ears *ears)
{
    ears->is_lent = FALSE;
    dictation_clear(ears->dictation);
    endpointer_restart(ears->endpointer);
}

static void
fail(Ears *ears, const GError *error)
{
    g_autoptr(GError) kept = g_error_copy(error);

    drop_speech(ears);
    if (ears->is_open)
        ears->listener->failed(kept, ears->user_data);
}

static void
on_dictated(const char *text, const GError *error, gpointer data)
{
    Ears *ears = data;

    if (error) {
        fail(ears, error);
        return;
    }
    endpointer_restart(ears->endpointer);
    ears->listener->heard(ears->overlaps ? mouth_disown(ears->mouth, text, ears->is_late) : text,
                          ears->user_data);
    if (ears->is_lent) { /* It had its own patience. */
        ears_await(ears, 0);
        ears->listener->waited(ears->user_data);
    }
}

/* It would miss the first word if it began only with speech, so it hears only what is awaited. */
static void
lend_if_awaited(Ears *ears)
{
    if (ears->is_lent || ears->patience == 0)
        return;
    drop_speech(ears);
    ears->is_lent = TRUE;
    ears->overlaps = FALSE;
    dictation_begin(ears->dictation, ears->settings, TRUE);
    ears->listener->began(ears->user_data);
}

static void
begin_stretch(Ears *ears, guint64 now)
{
    gboolean is_first = dictation_is_empty(ears->dictation);

    dictation_begin(ears->dictation, ears->settings, FALSE);
    for (guint64 i = MAX(ears->fresh, MAX(now, LEAD) - LEAD); i <= now; i++)
        dictation_feed(ears->dictation, ears->frames[i % KEPT].samples);
    if (!is_first)
        return;
    ears->began = now;
    ears->overlaps = now < ears->quiet;
    ears->is_late = mouth_has_finished(ears->mouth);
    ears->listener->began(ears->user_data);
}

static void
go_on(Ears *ears, guint64 now, Voicing voicing)
{
    dictation_feed(ears->dictation, ears->frames[now % KEPT].samples);
    if (voicing == VOICING_GOES_ON)
        return;
    ears->fresh = now + 1;
    if (voicing == VOICING_ENDED)
        dictation_finish(ears->dictation);
    else
        dictation_retract(ears->dictation);
}

static Voicing
voicing_of(Ears *ears, guint64 index, gboolean is_masked)
{
    const Frame *frame = &ears->frames[index % KEPT];

    endpointer_mask(ears->endpointer, is_masked || frame->is_echo);
    return endpointer_feed(ears->endpointer, frame->samples, AUDIO_FRAME);
}

static void
attend(Ears *ears, guint64 now, gboolean is_masked)
{
    if (ears->is_lent || voice_listens_alone(ears->voice, ears->settings)) {
        lend_if_awaited(ears);
        return;
    }

    Voicing voicing = voicing_of(ears, now, is_masked);
    gboolean is_too_long = !dictation_is_empty(ears->dictation) && now - ears->began >= LONGEST;

    if (dictation_is_live(ears->dictation))
        go_on(ears, now, is_too_long ? VOICING_ENDED : voicing);
    else if (voicing == VOICING_GOES_ON && !is_too_long)
        begin_stretch(ears, now);
    else if (dictation_is_empty(ears->dictation) && ears->patience > 0 && --ears->patience == 0)
        ears->listener->waited(ears->user_data);
}

void
ears_catch_up(Ears *ears)
{
    guint64 first = MAX(ears->phrase_end, MAX(ears->count, KEPT) - KEPT);

    for (guint64 i = MAX(first, NOISE_FRAMES) - NOISE_FRAMES; i < first; i++)
        voicing_of(ears, i, TRUE);
    ears->fresh = first;
    for (guint64 i = first; ears->is_open && i < ears->count; i++)
        attend(ears, i, i < first + PHRASE_TAIL);
}

/* Hob may say its own phrase. */
static gboolean
was_own_voice(const Ears *ears)
{
    for (guint64 i = MAX(ears->phrase_end, LEAD) - LEAD; i < ears->phrase_end; i++) {
        if (!ears->frames[i % KEPT].is_echo)
            return FALSE;
    }
    return TRUE;
}

static gboolean
hears_phrase(Ears *ears, const gint16 *samples)
{
    gsize after;

    if (!wake_listener_feed(ears->wake, samples, AUDIO_FRAME, &after))
        return FALSE;
    ears->phrase_end = ears->count - MIN(ears->count, after / AUDIO_FRAME);
    return !was_own_voice(ears);
}

static void
on_frame(const gint16 *samples, gpointer data)
{
    Ears *ears = data;
    Frame *frame = &ears->frames[ears->count++ % KEPT];

    memcpy(frame->samples, samples, sizeof frame->samples);
    frame->is_echo = mouth_explains(ears->mouth, samples);
    if (mouth_is_speaking(ears->mouth))
        ears->quiet = ears->count + ECHO_FRAMES;
    if (!ears->has_prepared && !settings_is(ears->settings, "mute", "on")) {
        ears->has_prepared = TRUE;
        voice_prepare_speech(ears->voice, &(VoiceRequest){ ears->settings });
    }
    if (ears->count == 1) /* So that the engine knows by the time that it matters. */
        voice_listens_alone(ears->voice, ears->settings);
    if (ears->is_open && !frame->is_echo && ears->count % LEVEL_FRAMES == 0)
        level_announce(ears->bus, "person", samples, AUDIO_FRAME);

    if (ears->wake && !ears->rests && !ears->is_lent && hears_phrase(ears, samples))
        ears->listener->woke(ears->user_data);
    else if (ears->is_open && (!ears->rests || ears->patience > 0))
        attend(ears, ears->count - 1, FALSE);
}

static void
mind_the_break(Ears *ears)
{
    ears->fresh = ears->count;
    if (ears->wake)
        wake_listener_reset(ears->wake);
}

static void
on_trouble(const GError *error, gpointer data)
{
    Ears *ears = data;

    mind_the_break(ears);
    if (error)
        fail(ears, error);
    else
        mouth_mind_gap(ears->mouth);
}

static void
on_held(gboolean held, gpointer data)
{
    Ears *ears = data;

    mind_the_break(ears);
    drop_speech(ears);
    if (!held && ears->is_open)
        ears->listener->waited(ears->user_data);
}

/* The new claim comes first, so that the microphone stays open between the two. */
static void
claim_as_needed(Ears *ears)
{
    static const ClaimListener listener = { on_frame, on_trouble, on_held };
    ClaimRank rank = ears->is_open ? CLAIM_CONVERSATION : CLAIM_WAKE;
    Claim *old = ears->claim;
    g_autoptr(GError) error = NULL;

    if (!ears->is_open && !ears->wake)
        ears->claim = NULL;
    else if (!old || rank != ears->rank)
        ears->claim =
            microphone_claim(voice_microphone(ears->voice), rank, &listener, ears, &error);
    ears->rank = rank;
    if (old && old != ears->claim)
        claim_release(old);
    if (ears->claim && !old)
        mouth_mind_gap(ears->mouth);
    if (!ears->claim && old) {
        memset(ears->frames, 0, KEPT * sizeof(Frame));
        ears->fresh = ears->count;
        ears->quiet = 0;
    }
    if (error)
        fail(ears, error);
}

Ears *
ears_new(Voice *voice, Bus *bus, Mouth *mouth, const EarsListener *listener, gpointer user_data)
{
    Ears *ears = g_new(Ears, 1);

    *ears = (Ears){ voice,
                    bus,
                    mouth,
                    listener,
                    user_data,
                    .frames = g_new0(Frame, KEPT),
                    .endpointer = endpointer_new(ENDPOINTER_PAUSE_MS),
                    .dictation = dictation_new(voice, bus, on_dictated, ears) };
    return ears;
}

void
ears_free(Ears *ears)
{
    dictation_free(ears->dictation);
    g_clear_pointer(&ears->claim, claim_release);
    g_clear_pointer(&ears->wake, wake_listener_free);
    g_clear_pointer(&ears->settings, settings_unref);
    endpointer_free(ears->endpointer);
    g_free(ears->frames);
    g_free(ears);
}

void
ears_use(Ears *ears, Settings *settings)
{
    /* Another look has another voice, which only preparing fetches. */
    ears->has_prepared = ears->has_prepared && settings_are_equal(ears->settings, settings);
    g_clear_pointer(&ears->settings, settings_unref);
    ears->settings = settings_ref(settings);
}

void
ears_teach(Ears *ears, WakeListener *wake)
{
    g_clear_pointer(&ears->wake, wake_listener_free);
    ears->wake = wake;
    claim_as_needed(ears);
}

gboolean
ears_is_taught(const Ears *ears)
{
    return ears->wake != NULL;
}

void
ears_rest(Ears *ears, gboolean rests)
{
    if (ears->rests && !rests && ears->wake)
        wake_listener_reset(ears->wake);
    if (rests && ears->patience == 0)
        drop_speech(ears);
    ears->rests = rests;
}

void
ears_open(Ears *ears, gboolean is_open)
{
    if (ears->is_open == is_open)
        return;
    ears->is_open = is_open;
    ears->patience = 0;
    ears->fresh = ears->count;
    drop_speech(ears);
    claim_as_needed(ears);
}

void
ears_await(Ears *ears, guint ms)
{
    drop_speech(ears);
    ears->patience = ms / FRAME_MS;
}
