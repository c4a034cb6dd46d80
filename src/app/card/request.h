/* What the card may ask of Hob. Each view has a table of requests, listed in requests.c. */
#pragma once

#include "app/app.h"

/* It has one of the last five. */
typedef struct {
    const char *op;
    /* It may be served while Hob drives the screen, when a click may be Hob's own. */
    gboolean is_harmless;
    gboolean only_waits; /* For its cancellation, so nothing need wait for it. */

    /* For a tool or a service that also does harm: the arguments, as JSON, in place of the tab's.
     * Of those, only the member that `takes` names is passed on. */
    const char *fixed, *takes;

    const char *tool;    /* Is called as the owner, with the arguments. */
    const char *service; /* Is served with the arguments. */
    StoreWork work;
    /* Blocks, on a thread of its own. */
    json_t *(*run)(App *app, const json_t *args, GCancellable *cancel, GError **error);
    /* On the main thread. `reply` is borrowed, and is for card_reply(); that must come soon after
     * its cancellable is cancelled. */
    void (*serve)(App *app, const json_t *args, GTask *reply);
} CardRequest;

/* Steals the error, or else the result, for which NULL means {}. */
void card_reply(GTask *reply, json_t *result, GError *error);

/* For a GAsyncReadyCallback whose result is JSON: `data` is a reply, which it steals and answers.
 */
void card_pass_on(GObject *source, GAsyncResult *result, gpointer data);

/* NULL if there is none. */
const CardRequest *card_request_find(const char *op);
void card_request_serve(const CardRequest *request, App *app, const json_t *args, GTask *reply);

/* Each ends with a NULL op. */
extern const CardRequest card_shell_requests[];
extern const CardRequest card_chat_requests[];
extern const CardRequest card_pages_requests[];
extern const CardRequest card_meetings_requests[];
extern const CardRequest card_files_requests[];
extern const CardRequest card_notebook_requests[];
extern const CardRequest card_todos_requests[];
extern const CardRequest card_scenes_requests[];
extern const CardRequest card_vault_requests[];
extern const CardRequest card_trust_requests[];
extern const CardRequest card_agents_requests[];
extern const CardRequest card_phone_requests[];
extern const CardRequest card_computer_requests[];
extern const CardRequest card_hub_requests[];
extern const CardRequest card_scanning_requests[];
extern const CardRequest card_looks_requests[];
extern const CardRequest card_wake_requests[];
extern const CardRequest card_settings_requests[];
extern const CardRequest card_check_requests[];
extern const CardRequest card_data_requests[];
extern const CardRequest card_android_requests[];
