/* What the parts of the service `pocket` share. Main thread only. */
#pragma once

#include "mind/service.h"

enum { POCKET_PROMPT_MS = 120000 };

typedef struct {
    const Household *household;
    GCancellable *closing;
    guint callbacks; /* Still to come. */
    gboolean hob_drives;
    GCancellable *prompt; /* Of the one that is up. */
} Pocket;

/* A task whose `done` is counted among the callbacks until it calls pocket_finish(). */
GTask *pocket_task(Pocket *self, GAsyncReadyCallback done, gpointer user_data);
json_t *pocket_finish(Pocket *self, GAsyncResult *result, GError **error);

/* Has the shell put up `method`, in the place of any other prompt. Steals `params`. The result, for
 * pocket_finish(), is {confirmed}. It is never a yes that Hob could have pressed itself. */
void pocket_prompt(Pocket *self, const char *method, json_t *params, GCancellable *cancel,
                   GAsyncReadyCallback done, gpointer user_data);

/* Fails while Hob makes input, and for a little while after. */
gboolean pocket_check_hands_off(const Pocket *self, GError **error);

/* Steals a request to link/client. The result is for pocket_finish(). */
void pocket_ask_client(Pocket *self, json_t *request, GAsyncReadyCallback done, gpointer user_data);

/* Ends what a tap or a link has begun. `text`, which may be NULL, shows for a moment. */
void pocket_conclude(const char *text);
