#include "voice/microphone.h"

struct Microphone {
    Audio *audio;
    Capture *capture;
    GError *trouble;
    GList *claims; /* The holder is first. */
    guint settling;
};

struct Claim {
    Microphone *microphone;
    ClaimRank rank;
    const ClaimListener *listener;
    gpointer user_data;
    gboolean told_held, told_trouble;
};

Microphone *
microphone_new(Audio *audio)
{
    return g_memdup2(&(Microphone){ audio }, sizeof(Microphone));
}

static void
close_capture(Microphone *microphone)
{
    g_clear_pointer(&microphone->capture, capture_close);
    g_clear_error(&microphone->trouble);
}

void
microphone_free(Microphone *microphone)
{
    g_assert(!microphone->claims);
    g_clear_handle_id(&microphone->settling, g_source_remove);
    close_capture(microphone);
    g_free(microphone);
}

static gboolean
claim_is_held(const Claim *claim)
{
    return claim->microphone->claims->data == claim;
}

/* Tells it one thing that it does not know yet, if there is any. */
static gboolean
tell_news(Claim *claim)
{
    const GError *trouble = claim->microphone->trouble;
    gboolean held = claim_is_held(claim);

    if (claim->told_held != held) {
        claim->told_held = held;
        if (claim->listener->held)
            claim->listener->held(held, claim->user_data);
        return TRUE;
    }
    if (held && claim->told_trouble != (trouble != NULL)) {
        claim->told_trouble = trouble != NULL;
        if (claim->listener->trouble)
            claim->listener->trouble(trouble, claim->user_data);
        return TRUE;
    }
    return FALSE;
}

/* A listener may change the list, so each piece of news starts the walk again. */
static void
settle(Microphone *microphone)
{
    for (GList *link = g_list_last(microphone->claims); link;)
        link = tell_news(link->data) ? g_list_last(microphone->claims) : link->prev;
}

static CaptureIntent
intent_of(const Claim *claim)
{
    return claim->rank == CLAIM_WAKE       ? CAPTURE_TO_WAKE
           : claim->rank >= CLAIM_TEACHING ? CAPTURE_TO_RECORD
                                           : CAPTURE_TO_TALK;
}

static gboolean
on_settling(gpointer data)
{
    Microphone *microphone = data;

    microphone->settling = 0;
    settle(microphone);
    if (microphone->claims)
        capture_intend(microphone->capture, intent_of(microphone->claims->data));
    else
        close_capture(microphone);
    return G_SOURCE_REMOVE;
}

static void
settle_soon(Microphone *microphone)
{
    if (!microphone->settling)
        microphone->settling = g_idle_add_full(G_PRIORITY_DEFAULT, on_settling, microphone, NULL);
}

static void
on_frame(const gint16 *samples, gpointer data)
{
    Microphone *microphone = data;

    settle(microphone);
    if (microphone->claims) {
        const Claim *holder = microphone->claims->data;

        holder->listener->frame(samples, holder->user_data);
    }
}

static void
on_trouble(const GError *error, gpointer data)
{
    Microphone *microphone = data;

    g_clear_error(&microphone->trouble);
    microphone->trouble = error ? g_error_copy(error) : NULL;
    settle(microphone);
}

static gint
by_rank(gconstpointer new, gconstpointer old)
{
    return ((const Claim *)new)->rank > ((const Claim *)old)->rank ? -1 : 1;
}

Claim *
microphone_claim(Microphone *microphone, ClaimRank rank, const ClaimListener *listener,
                 gpointer user_data, GError **error)
{
    static const CaptureListener own = { on_frame, on_trouble };

    if (!microphone->capture)
        microphone->capture =
            capture_open(microphone->audio, AUDIO_MICROPHONE, &own, microphone, error);
    if (!microphone->capture)
        return NULL;

    Claim *claim = g_memdup2(&(Claim){ microphone, rank, listener, user_data }, sizeof(Claim));
    microphone->claims = g_list_insert_sorted(microphone->claims, claim, by_rank);
    claim->told_held = claim_is_held(claim);
    settle_soon(microphone);
    return claim;
}

gboolean
microphone_is_claimed(const Microphone *microphone, ClaimRank rank)
{
    for (const GList *link = microphone->claims; link; link = link->next) {
        if (((const Claim *)link->data)->rank == rank)
            return TRUE;
    }
    return FALSE;
}

void
claim_release(Claim *claim)
{
    Microphone *microphone = claim->microphone;

    microphone->claims = g_list_remove(microphone->claims, claim);
    settle_soon(microphone);
    g_free(claim);
}
