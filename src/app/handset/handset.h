/* What the handset's parts share. Main thread only. */
#pragma once

#include "mind/service.h"

typedef struct {
    const Household *household;
    GCancellable *closing;
    guint callbacks; /* Still to come. */
    gboolean hob_drives;
    GCancellable *prompt; /* Of the one that is up. */
} Handset;

/* A task whose `done` is counted among the callbacks until it calls handset_finish(). */
GTask *handset_task(Handset *self, GAsyncReadyCallback done, gpointer user_data);
json_t *handset_finish(Handset *self, GAsyncResult *result, GError **error);

/* Has the shell put up `method`, in the place of any other prompt. Steals `params`. The result, for
 * handset_finish(), is {confirmed}. It is never a yes that Hob could have pressed itself. */
void handset_prompt(Handset *self, const char *method, json_t *params, GCancellable *cancel,
                    GAsyncReadyCallback done, gpointer user_data);

/* Fails while Hob makes input, and for a little while after. */
gboolean handset_check_hands_off(const Handset *self, GError **error);

/* Steals a request to link/client. The result is for handset_finish(). */
void handset_ask_client(Handset *self, json_t *request, GAsyncReadyCallback done,
                        gpointer user_data);

/* Ends what a tap or a link has begun. `text`, which may be NULL, shows for a moment. */
void handset_conclude(const char *text);
