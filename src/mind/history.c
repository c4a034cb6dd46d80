#include "mind/history.h"

enum {
    IMAGES_PER_STEP = 2,
    IMAGE_MESSAGES = 2,
    IMAGE_WORTH_CHARS = 3000,
    LONG_RESULT_CHARS = 400,
};

static Message *
at(const GPtrArray *history, guint index)
{
    return history->pdata[index];
}

/* A message is never changed, since a request on another thread may be reading it. */
static void
reword(GPtrArray *history, guint index, const char *text)
{
    g_autoptr(Message) old = at(history, index);
    Message *new = message_new(old->role, text);

    new->call_id = g_strdup(old->call_id);
    history->pdata[index] = new;
}

void
history_open_turn(GPtrArray *history, const char *text)
{
    Message *message = message_new(ROLE_USER, text);

    message->opens_turn = TRUE;
    g_ptr_array_add(history, message);
}

void
history_add_result(GPtrArray *history, const ModelCall *call, const char *text)
{
    Message *message = message_new(ROLE_TOOL, text);

    message->call_id = g_strdup(call->id);
    g_ptr_array_add(history, message);
}

const ModelCall *
history_next_call(const GPtrArray *history)
{
    guint answered = 0;

    while (answered < history->len && at(history, history->len - 1 - answered)->role == ROLE_TOOL)
        answered++;
    if (answered == history->len)
        return NULL;

    const GPtrArray *calls = at(history, history->len - 1 - answered)->calls;
    return answered < calls->len ? calls->pdata[answered] : NULL;
}

void
history_add_images(GPtrArray *history, const json_t *images)
{
    gsize count = json_array_size(images);
    guint kept = 0;

    if (count == 0)
        return;

    Message *message = message_new(ROLE_USER, "[The pictures from the results above. They are not "
                                              "words from the person.]");
    message->images = json_array();
    for (gsize i = count - MIN(count, IMAGES_PER_STEP); i < count; i++)
        json_array_append(message->images, json_array_get(images, i));
    g_ptr_array_add(history, message);

    for (guint i = history->len; i-- > 0;) {
        if (at(history, i)->images && ++kept > IMAGE_MESSAGES)
            reword(history, i, "[An older picture was here.]");
    }
}

void
history_abandon_turn(GPtrArray *history, const char *reason)
{
    if (at(history, history->len - 1)->opens_turn) {
        g_ptr_array_set_size(history, (int)history->len - 1);
        return;
    }
    for (const ModelCall *call; (call = history_next_call(history));)
        history_add_result(history, call, "{\"error\":\"Not run: the turn ended first.\"}");

    g_autofree char *note = g_strdup_printf(
        "[I did not finish this, and will not take it up again unless asked. %s]", reason);
    g_ptr_array_add(history, message_new(ROLE_ASSISTANT, note));
}

static gsize
size_of(const Message *message)
{
    gsize size = strlen(message->text) + json_array_size(message->images) * IMAGE_WORTH_CHARS +
                 json_dumpb(message->replay, NULL, 0, JSON_COMPACT);

    for (guint i = 0; i < message->calls->len; i++) {
        const ModelCall *call = message->calls->pdata[i];

        size += strlen(call->name) + json_dumpb(call->args, NULL, 0, JSON_COMPACT);
    }
    return size;
}

gsize
history_size(const GPtrArray *history)
{
    gsize size = 0;

    for (guint i = 0; i < history->len; i++)
        size += size_of(at(history, i));
    return size;
}

static void
forget_results(GPtrArray *history, guint end, gsize target, const char *note)
{
    gsize size = history_size(history);

    for (guint i = 0; i < end && size > target; i++) {
        const Message *message = at(history, i);

        if ((message->role == ROLE_TOOL || message->images) &&
            size_of(message) > LONG_RESULT_CHARS) {
            size -= size_of(message) - strlen(note);
            reword(history, i, note);
        }
    }
}

static void
forget_turns(GPtrArray *history, gsize target)
{
    gsize size = history_size(history);
    guint first_kept = 0;

    for (guint i = 0; i < history->len; i++) {
        if (at(history, i)->opens_turn) {
            first_kept = i;
            if (size <= target)
                break;
        }
        size -= size_of(at(history, i));
    }
    g_ptr_array_remove_range(history, 0, first_kept);
}

gboolean
history_shrink(GPtrArray *history, gsize target, gboolean desperate)
{
    gsize before = history_size(history);
    guint last_step = history->len;

    while (last_step > 0 && at(history, last_step - 1)->role != ROLE_ASSISTANT)
        last_step--;
    forget_results(history, last_step, target, "{\"note\":\"Dropped to save room.\"}");
    forget_turns(history, target);
    if (desperate && history_size(history) == before)
        forget_results(history, history->len, target,
                       "{\"note\":\"This result was too long for your context.\"}");
    return history_size(history) < before;
}
