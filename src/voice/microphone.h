/* The microphone's one owner. Of all claims only the highest hears it, and among equals the
 * oldest. It stays open while it changes hands, so that no frame is lost. Main thread only. */
#pragma once

#include "voice/audio.h"

typedef struct Microphone Microphone;
typedef struct Claim Claim;

typedef enum {
    CLAIM_WAKE,
    CLAIM_CONVERSATION,
    CLAIM_FLOOR,
    CLAIM_TEACHING,
    CLAIM_MEETING
} ClaimRank;

/* Any of these may claim or release. All but `frame` may be NULL. */
typedef struct {
    /* These two are as in CaptureListener. A new holder is told of trouble that began earlier. */
    void (*frame)(const gint16 *samples, gpointer user_data);
    void (*trouble)(const GError *error, gpointer user_data);
    /* A higher claim has displaced this one, or has handed the microphone back. It comes from the
     * main loop, never from inside a claim or a release. */
    void (*held)(gboolean held, gpointer user_data);
} ClaimListener;

Microphone *microphone_new(Audio *audio);
void microphone_free(Microphone *microphone);

/* The listener must outlive the claim. Fails as capture_open() does. */
Claim *microphone_claim(Microphone *microphone, ClaimRank rank, const ClaimListener *listener,
                        gpointer user_data, GError **error);

/* Whether there is a claim of this rank, holding or waiting. */
gboolean microphone_is_claimed(const Microphone *microphone, ClaimRank rank);

void claim_release(Claim *claim);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Microphone, microphone_free)
