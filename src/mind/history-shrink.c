/* How large a history is, and what it forgets: briefs, old results and turns, stale reasoning. */
#include "mind/history-private.h"

enum {
    IMAGE_WORTH_CHARS = 3000,
    ENVELOPE_CHARS = 30,
    LONG_RESULT_CHARS = 400,
};

static gsize
size_of(const Message *message)
{
    gsize size = ENVELOPE_CHARS + strlen(message->text) +
                 json_array_size(message->images) * IMAGE_WORTH_CHARS +
                 json_dumpb(message->replay, NULL, 0, JSON_COMPACT);

    for (guint i = 0; i < message->calls->len; i++) {
        const ModelCall *call = message->calls->pdata[i];

        size += strlen(call->name) + json_dumpb(call->args, NULL, 0, JSON_COMPACT);
    }
    return size;
}

gsize
history_size(const History *history, guint first)
{
    gsize size = 0;

    for (guint i = first; i < history_length(history); i++)
        size += size_of(at(history, i));
    return size;
}

static gsize
brief_size(const Line *line)
{
    return line->message->opens_turn ? strlen(line->message->text) - line->brief_at : 0;
}

static guint
last_turn_start(const History *history)
{
    return history_turn_start(history, MAX(history_length(history), 1) - 1);
}

void
history_drop_briefs(History *history, gsize allowance)
{
    guint end = history_is_mid_turn(history) ? last_turn_start(history) : history_length(history);
    gsize size = 0;

    for (guint i = 0; i < end; i++)
        size += brief_size(history_line(history, i));
    for (guint i = 0; i < end && size > allowance; i++) {
        const Line *line = history_line(history, i);

        if (brief_size(line) > 0) {
            g_autofree char *text = g_strndup(line->message->text, line->brief_at);

            history_reword(history, i, text);
        }
    }
}

static void
forget_results(History *history, guint end, gsize target, const char *note)
{
    gsize size = history_size(history, 0);

    for (guint i = 0; i < end && size > target; i++) {
        const Message *message = at(history, i);

        if ((message->role == ROLE_TOOL || history_is_attachment(message)) &&
            size_of(message) > LONG_RESULT_CHARS) {
            size -= size_of(message);
            size += size_of(history_reword(history, i, note));
        }
    }
}

static void
forget_turns(History *history, guint first, gsize target)
{
    gsize size = history_size(history, 0);
    guint end = first, last = last_turn_start(history);

    while (end < last && (size > target || !at(history, end)->opens_turn))
        size -= size_of(at(history, end++));
    history_remove(history, first, end);
}

static guint
summary_end(const History *history)
{
    const Line *first = history_line(history, 0);

    return first->trust == TRUST_SILENT_TURN && !first->topic ? history_turn_end(history, 0) : 0;
}

gboolean
history_shrink(History *history, gsize target, gboolean desperate)
{
    gsize before = history_size(history, 0);
    guint last_step = history_length(history);

    if (before <= target)
        return FALSE;
    while (last_step > 0 && at(history, last_step - 1)->role != ROLE_ASSISTANT)
        last_step--;
    history_drop_briefs(history, 0);
    forget_results(history, last_step, target, "{\"note\":\"Dropped to save room.\"}");
    forget_turns(history, summary_end(history), target);
    if (desperate && history_size(history, 0) == before)
        forget_results(history, history_length(history), target,
                       "{\"note\":\"This result was too long for your context.\"}");
    if (desperate && history_size(history, 0) == before)
        forget_turns(history, 0, target);
    return history_size(history, 0) < before;
}

/* DeepSeek refuses a reply that lacks its field, but takes it empty. */
static json_t *
emptied(const json_t *replay)
{
    return json_object_get(replay, "reasoning_content") ? json_pack("{ss}", "reasoning_content", "")
                                                        : NULL;
}

static void
drop_reasoning(History *history, guint index)
{
    const Message *message = at(history, index);
    g_autoptr(json_t) rest = emptied(message->replay);
    gboolean has_some = message->replay && !json_equal(message->replay, rest);

    for (guint i = 0; i < message->calls->len; i++)
        has_some = has_some || ((ModelCall *)message->calls->pdata[i])->replay;
    if (has_some)
        history_reword(history, index, message->text)->replay = g_steal_pointer(&rest);
}

void
history_enter_epoch(History *history, guint epoch, gboolean even_current)
{
    guint end = even_current ? history_length(history) : last_turn_start(history);

    if (history->epoch == epoch)
        return;
    for (guint i = 0; i < end; i++)
        drop_reasoning(history, i);
    history->epoch = epoch;
}
