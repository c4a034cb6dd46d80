/* The self-check on the phone. It has one process, so the checks run on a thread of the living Hob.
 * They may call framework_call(), and must not turn the main loop or run a command. */
#pragma once

#include "app/app.h"
#include "app/checks/checks.h"

/* Main thread only. The checks can ask this App's services until it is replaced, or by NULL. */
void android_checks_attend(App *app);

/* As health_check(). */
void android_checks_run(const char *part, GCancellable *cancel, GAsyncReadyCallback done,
                        gpointer user_data);

/* For a check: a service's answer to {op, ...}. Steals the request. */
json_t *checks_ask_service(json_t *request, GError **error);

/* Gives the last finding a button, by the name of a row in fixes.c. */
void checks_offer_fix(json_t *findings, const char *name);

/* Gives it a button that opens a view of the card. `label` is translated. */
void checks_offer_view(json_t *findings, const char *view, const char *label);

/* Has the shell carry out that fix. `reply` is a card's request. */
void android_fix(const char *name, GTask *reply);

/* The checks that only the phone has. */
void checks_android_keystore(json_t *findings, Settings *settings);
void checks_android_grants(json_t *findings, Settings *settings);
void checks_android_screen(json_t *findings, Settings *settings);
void checks_android_device(json_t *findings, Settings *settings);
void checks_android_link(json_t *findings, Settings *settings);
void checks_android_sound(json_t *findings, Settings *settings);
void checks_android_speech(json_t *findings, Settings *settings);
void checks_android_dog(json_t *findings, Settings *settings);
