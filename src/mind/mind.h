/* The mind keeps a conversation with each device, and takes one turn at a time. Main thread only.
 */
#pragma once

#include "mind/chore.h"
#include "mind/turn.h"

enum { MIND_MAX_WORDS_CHARS = 100000 };

Mind *mind_new(const Faculties *faculties);

/* Hob is here to stay: promises and notifications may start turns from now on. */
void mind_live(Mind *mind);

/* While another brain is in play: wakes and chores, waiting or new, are turned down with `reason`,
 * which must be static. NULL ends the rest. */
void mind_rest(Mind *mind, const char *reason);

/* Ends the turns that wait, and starts no more. It may be called again. */
void mind_close(Mind *mind);

/* It must not be busy: stop it, and run the main loop until it is not. */
void mind_free(Mind *mind);
gboolean mind_is_busy(const Mind *mind);

/* Whether the turn under way is one that the person did not ask for here. */
gboolean mind_is_in_background(const Mind *mind);

/* Fails if the words are blank or too many. */
gboolean mind_check_words(const char *words, GError **error);

/* A turn for the person's own words. It ends this device's turn, since the newest wish counts, and
 * waits behind the requests of other devices. */
void mind_ask(Mind *mind, Settings *settings, const Trigger *trigger, GCancellable *cancel,
              GAsyncReadyCallback done, gpointer user_data);

/* The same for their words on another device. Copies the trigger. */
void mind_ask_from(Mind *mind, const Trigger *trigger, GAsyncReadyCallback done,
                   gpointer user_data);

/* `facts` are {title, seconds}. Starts no turn: the model is told with that device's next request.
 */
void mind_note_closed_page(Mind *mind, gint64 device, const json_t *facts);

/* Likewise, that a spoken answer was cut short. */
void mind_note_interruption(Mind *mind);

/* A turn that nobody is waiting for. It queues behind the others, keeping its trust. Copies the
 * trigger; `done` may be NULL. A silent one leaves no trace in the conversation, and its events
 * carry no text. A notification's or a guest's is taken aside: see asides.h. */
void mind_wake(Mind *mind, const Trigger *trigger, GAsyncReadyCallback done, gpointer user_data);

/* The same for words from the person's phone, who may give up on them. */
void mind_ask_aside(Mind *mind, const Trigger *trigger, GCancellable *cancel,
                    GAsyncReadyCallback done, gpointer user_data);

/* Queues in the same way. `self` must outlive the mind's being busy. */
void mind_do_chore(Mind *mind, gint64 device, const Chore *chore, gpointer self);

/* For every mind_ask…() and mind_wake(). See TurnDone. */
json_t *mind_ask_finish(GAsyncResult *result, GError **error);

/* Ends the turn under way and the requests that wait: every device's, or that one's. Returns
 * whether there was any. */
gboolean mind_stop(Mind *mind, const char *reason);
gboolean mind_stop_device(Mind *mind, gint64 device, const char *reason);

/* Also ends the wakes and chores that wait for it. */
void mind_dismiss_device(Mind *mind, gint64 device, const char *reason);

/* From now on turns may be taken on other devices. Both must outlive the mind's being busy. */
void mind_reach(Mind *mind, const Reach *reach, gpointer self);

/* The devices whose promises must wait, as an array of numbers. */
json_t *mind_absentees(const Mind *mind);
