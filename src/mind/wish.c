#include "mind/wish.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"

Wish *
wish_new(GTask *task, Settings *settings, const Trigger *trigger)
{
    Wish wish = {
        task,
        settings ? settings_ref(settings) : NULL,
        { trigger->trust, g_strdup(trigger->words), trigger->marks, g_strdup(trigger->app),
          g_strdup(trigger->sender), trigger->kind, json_deep_copy(trigger->facts), trigger->device,
          json_deep_copy(trigger->photos), json_deep_copy(trigger->documents), trigger->is_spoken },
        .cancel = g_cancellable_new()
    };

    g_task_set_check_cancellable(task, FALSE);
    return g_memdup2(&wish, sizeof wish);
}

Wish *
wish_new_chore(gint64 device, const Chore *chore, gpointer self, Settings *settings)
{
    Wish *wish = wish_new(g_task_new(NULL, NULL, NULL, NULL), settings,
                          &(Trigger){ TRUST_SILENT_TURN, .device = device });

    wish->chore = chore;
    wish->chore_self = self;
    return wish;
}

gboolean
wish_is_silent(const Wish *wish)
{
    return wish->trigger.trust == TRUST_SILENT_TURN;
}

Conversation *
wish_conversation(const Wish *wish)
{
    return wish->scratch ?: wish->aside ?: wish->room->conversation;
}

json_t *
wish_describe_end(const Wish *wish)
{
    json_t *event = wish->result ? json_copy(wish->result)
                                 : json_pack("{so}", "error", json_text(wish->error->message));

    if (wish->result && wish_is_silent(wish))
        json_set_string(event, "answer", "");
    if (g_error_matches(wish->error, HOB_ERROR, HOB_ERROR_STOPPED))
        json_set_bool(event, "stopped", TRUE);
    json_set_int(event, "marks", exposure_marks(wish_conversation(wish)->exposure));
    return event;
}

static void
note_what_was_said(Conversation *conversation, const Wish *wish)
{
    Trust trust = wish->trigger.trust;

    if (trust == TRUST_USER_TURN) {
        json_t *row =
            conversation_note(conversation, ROLE_USER, trust, wish->began, wish->trigger.words);

        if (json_array_size(wish->trigger.photos) > 0)
            json_set_int(row, "photos", (gint64)json_array_size(wish->trigger.photos));
        if (json_array_size(wish->trigger.documents) > 0)
            json_set_int(row, "documents", (gint64)json_array_size(wish->trigger.documents));
    }
    if (!text_is_blank(json_get_string(wish->result, "answer")))
        conversation_note(conversation, ROLE_ASSISTANT, trust, clock_now_ms(),
                          json_get_string(wish->result, "answer"));
}

gboolean
wish_prepare(Wish *wish, Rooms *rooms, GError **error)
{
    Conversation *conversation = wish->room->conversation;
    guint shown = history_length(conversation->history);

    if (wish->stop_reason)
        return error_set(error, HOB_ERROR_STOPPED, "%s", wish->stop_reason);
    if (!settings_check(wish->settings, error))
        return FALSE;
    if (wish->chore)
        wish->trigger.words =
            wish->chore->instruct(wish->chore_self, conversation, wish->settings, &shown);
    if (!wish->trigger.words)
        return error_set(error, HOB_ERROR_STOPPED, "There was nothing to do.");

    if (wish_is_silent(wish))
        wish->scratch = conversation_fork(conversation, shown);
    if (asides_take(wish->trigger.trust))
        wish->aside = asides_enter(wish->room->asides, &wish->trigger);
    if (wish->trigger.trust == TRUST_USER_TURN) {
        conversation_hear(conversation, wish->trigger.words);
        wish->news = rooms_take_news(rooms, wish->trigger.device);
    }
    return TRUE;
}

void
wish_conclude(Wish *wish, json_t *result, GError *error)
{
    Conversation *conversation = wish->room->conversation;

    wish->turn = NULL;
    wish->result = result;
    wish->error = error;
    if (wish->chore) {
        wish->chore->conclude(wish->chore_self, conversation, result, error,
                              exposure_marks(wish->scratch->exposure));
    } else if (!wish_is_silent(wish)) {
        if (wish->aside)
            asides_leave(wish->room->asides, json_get_string(result, "answer"));
        else
            note_what_was_said(conversation, wish);
        conversation->patience -= conversation->patience > 0;
    }
}

void
wish_settle(Wish *wish)
{
    if (wish->result)
        g_task_return_pointer(wish->task, wish->result, json_release);
    else
        g_task_return_error(wish->task, wish->error);
    g_object_unref(wish->task);
    g_clear_pointer(&wish->settings, settings_unref);
    g_free((char *)wish->trigger.words);
    g_free((char *)wish->trigger.app);
    g_free((char *)wish->trigger.sender);
    json_decref((json_t *)wish->trigger.facts);
    json_decref((json_t *)wish->trigger.photos);
    json_decref((json_t *)wish->trigger.documents);
    g_object_unref(wish->cancel);
    g_free(wish->stop_reason);
    g_free(wish->news);
    g_clear_pointer(&wish->scratch, conversation_free);
    g_free(wish);
}

void
wish_turn_down(Wish *wish, const char *reason)
{
    wish->error = g_error_new_literal(HOB_ERROR, HOB_ERROR_STOPPED, reason);
    wish_settle(wish);
}

void
wish_stop(Wish *wish, const char *reason)
{
    if (!wish->stop_reason)
        wish->stop_reason = g_strdup(reason);
    g_cancellable_cancel(wish->cancel);
    if (wish->turn)
        turn_stop(wish->turn, reason);
}
