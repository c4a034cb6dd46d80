/* The one path by which a trigger reaches whichever brain is in play: the local mind, or a remote
 * one. Main thread only.
 *
 * Whichever it is, the brain announces "brain.event", {kind, data}, with the wire's `asr.final`,
 * `task.stop`, `page.closed` or `notification`, before the call that caused it returns. */
#pragma once

#include "mind/mind.h"

typedef struct {
    /* It is in play under these settings, which may be the same as before. NULL: it is not, and
     * ends its turns. */
    void (*choose)(gpointer self, Settings *settings);
    /* `event` is the trigger as the wire has it. `turn` is borrowed, takes what TurnDone does, and
     * is NULL for a trigger that starts none. */
    void (*take)(gpointer self, const Trigger *trigger, const json_t *event, GTask *turn);
    /* Returns whether there was anything to stop. */
    gboolean (*stop)(gpointer self, const char *reason);
    /* Whose turn is under way. FALSE if there is none. */
    gboolean (*has_turn)(gpointer self, Trust *trust);
} RemoteBrain;

/* The mind's aspects need the brain, so it is made first, and given the other two before use. */
Brain *brain_new(Bus *bus);
void brain_seat(Brain *brain, Mind *mind);
void brain_plug(Brain *brain, const RemoteBrain *remote, gpointer self);
void brain_free(Brain *brain);

/* Hob is here to stay, so these settings choose the brain, and a request's no longer do. A change
 * of brain ends the turn under way. */
void brain_live(Brain *brain, Settings *settings);

gboolean brain_is_remote(const Brain *brain);
gboolean brain_is_busy(const Brain *brain);

/* Whether the turn under way is one that the person did not ask for. */
gboolean brain_is_in_background(const Brain *brain);

/* A turn for the person's own words, which ends the one under way. `settings` may be NULL for
 * those in force, and `done` too. */
void brain_ask(Brain *brain, Settings *settings, const char *words, GCancellable *cancel,
               GAsyncReadyCallback done, gpointer user_data);

/* The same for words that were spoken. */
void brain_hear(Brain *brain, Settings *settings, const char *words, GCancellable *cancel,
                GAsyncReadyCallback done, gpointer user_data);

/* The same for a `request` of {text, photos, documents}. Trigger describes the last two, which
 * may be missing. */
void brain_show(Brain *brain, Settings *settings, const json_t *request, GCancellable *cancel,
                GAsyncReadyCallback done, gpointer user_data);

/* A turn for a promise, a notification or a guest's words, behind the one under way. `done` may be
 * NULL. */
void brain_wake(Brain *brain, const Trigger *trigger, GAsyncReadyCallback done, gpointer user_data);

/* A turn for words from a linked phone, behind the one under way and apart from the conversation.
 * It sees the last turns of the same `thread`. It fails while a hub is the brain, since a hub need
 * not keep to a phone's rights. */
void brain_ask_from_phone(Brain *brain, const char *words, const char *thread, GCancellable *cancel,
                          GAsyncReadyCallback done, gpointer user_data);

/* For those that start a turn. See TurnDone. */
json_t *brain_finish(GAsyncResult *result, GError **error);

/* Each asks for a summary. Others spoke in it, so its turn has only a notification's rights.
 * `title` and `scene` may be NULL. */
void brain_meeting_ended(Brain *brain, const char *title, const char *transcript);
void brain_call_ended(Brain *brain, const char *scene, const char *transcript);

/* Starts no turn: the local mind learns of it with the person's next request. */
void brain_page_closed(Brain *brain, const char *title, gint64 seconds);

/* Likewise, that the person cut a spoken answer short. A remote brain has no word for it. */
void brain_interrupted(Brain *brain);

/* The person stops the task. Returns whether there was one. */
gboolean brain_stop(Brain *brain, const char *reason);
