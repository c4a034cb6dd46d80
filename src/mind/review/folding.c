#include "mind/review/folding.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"

enum {
    MIN_MESSAGES = 4,
    TITLE_CHARS = 60,
    SUMMARY_CHARS = 1200,
    PREVIEW_CHARS = 60,
    PAUSE_MINUTES = 15,
};

struct Folding {
    History *history;
    GArray *turns; /* The line that opens each of the person's. */
    GArray *folds;
    gint64 first_id;
    gboolean in_scene;
};

static void
fold_clear(gpointer fold)
{
    json_decref(((Fold *)fold)->topic);
}

Folding *
folding_new(const History *history, gint64 first_id, gboolean in_scene)
{
    Folding *folding = g_new(Folding, 1);

    *folding = (Folding){ history_new(), g_array_new(FALSE, FALSE, sizeof(guint)),
                          g_array_new(FALSE, FALSE, sizeof(Fold)), first_id, in_scene };
    g_array_set_clear_func(folding->folds, fold_clear);
    history_extend(folding->history, history, history_length(history));
    for (guint i = 0; i < history_length(history); i = history_turn_end(history, i)) {
        if (history_line(history, i)->trust == TRUST_USER_TURN)
            g_array_append_val(folding->turns, i);
    }
    return folding;
}

void
folding_free(Folding *folding)
{
    history_free(folding->history);
    g_array_unref(folding->turns);
    g_array_unref(folding->folds);
    g_free(folding);
}

static guint
start_of(const Folding *folding, gint64 turn)
{
    return g_array_index(folding->turns, guint, turn);
}

char *
folding_list_turns(const Folding *folding)
{
    GString *list = g_string_new(NULL);

    for (guint i = 0; i < folding->turns->len; i++) {
        const Line *line = history_line(folding->history, start_of(folding, i));
        const Line *before = history_line(folding->history, start_of(folding, i ? i - 1 : 0));
        gint64 pause = line->ts / 60000 - before->ts / 60000;
        g_autofree char *words = line_words(line);
        g_autofree char *preview = text_one_line(words, PREVIEW_CHARS);
        g_autofree char *time = clock_word(line->ts);

        if (pause >= PAUSE_MINUTES)
            g_string_append_printf(list, "(a pause of %lld minutes)\n", (long long)pause);
        g_string_append_printf(list, "%u) %s %s\n", i, time, preview);
    }
    return g_string_free(list, FALSE);
}

/* Further lines are indented, so that no text can pose as another speaker. */
static void
append_speech(GString *text, const char *speaker, const char *words)
{
    g_autoptr(GString) indented = g_string_new(words);

    g_string_replace(indented, "\n", "\n  ", 0);
    g_string_append_printf(text, "%s: %s\n", speaker, indented->str);
}

/* All that was said, and the calls. Their results, mostly screens long gone, are left out. */
static void
transcribe(const Line *line, GString *text)
{
    const Message *message = line->message;
    g_autofree char *words = line_words(line);

    if (message->opens_turn) {
        g_autofree char *time = clock_word(line->ts);

        g_string_append_printf(text, "[%s] ", time);
        append_speech(text,
                      line->trust == TRUST_USER_TURN   ? "Person"
                      : line->trust == TRUST_WAKE_TURN ? "Reminder"
                                                       : "Notification",
                      words);
    } else if (message->role == ROLE_ASSISTANT && !text_is_blank(words)) {
        append_speech(text, "Hob", words);
    }
    for (guint i = 0; i < message->calls->len; i++) {
        const ModelCall *call = message->calls->pdata[i];
        g_autofree char *args = json_to_text(call->args);

        g_string_append_printf(text, "Hob called %s %s\n", call->name, args);
    }
}

/* The versions that show_html made in the stretch, newest first. */
static json_t *
pages_made(const History *history, const Fold *fold)
{
    json_t *ids = json_array();

    for (guint i = fold->end; i-- > fold->first;) {
        const Message *message = history_line(history, i)->message;
        g_autoptr(json_t) result =
            message->role == ROLE_TOOL ? json_loads(message->text, 0, NULL) : NULL;

        if (json_get_bool(result, "shown") && json_get_int(result, "version", 0))
            json_array_append_new(ids, json_integer(json_get_int(result, "id", 0)));
    }
    return ids;
}

static json_t *
topic_of(const Folding *folding, const Fold *fold, const char *title, const char *summary)
{
    const History *history = folding->history;
    g_autofree char *short_title = text_one_line(title, TITLE_CHARS);
    g_autofree char *short_summary = text_shorten(summary, SUMMARY_CHARS);
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = fold->first; i < fold->end; i++)
        transcribe(history_line(history, i), text);
    return json_pack(
        "{sI ss ss ss sI sI si so}", "id", (json_int_t)folding->first_id + folding->folds->len,
        "title", short_title, "summary", short_summary, "text", text->str, "ts",
        (json_int_t)history_line(history, history_turn_start(history, fold->end - 1))->ts, "began",
        (json_int_t)history_line(history, fold->first)->ts, "messages",
        (int)(fold->end - fold->first), "page_ids", pages_made(history, fold));
}

static gboolean
overlaps(const Folding *folding, const Fold *fold)
{
    for (guint i = 0; i < folding->folds->len; i++) {
        const Fold *other = &g_array_index(folding->folds, Fold, i);

        if (fold->first < other->end && other->first < fold->end)
            return TRUE;
    }
    for (guint i = fold->first; i < fold->end; i = history_turn_end(folding->history, i)) {
        if (history_line(folding->history, i)->trust == TRUST_SILENT_TURN)
            return TRUE;
    }
    return FALSE;
}

#define REFUSE(...) error_null(error, HOB_ERROR_REFUSED, __VA_ARGS__)

const Fold *
folding_add(Folding *folding, gint64 from_turn, gint64 to_turn, const char *title,
            const char *summary, GError **error)
{
    int latest = (int)folding->turns->len - 1;

    if (folding->in_scene)
        return REFUSE("A scene is active, and nothing is folded until it ends.");
    if (folding->folds->len == FOLDING_MAX)
        return REFUSE("One review may fold %d topics, and this one has.", FOLDING_MAX);
    if (MIN(from_turn, to_turn) < 0 || MAX(from_turn, to_turn) > latest)
        return REFUSE("That turn is not in the list, which goes from 0 to %d.", latest);
    if (from_turn > to_turn)
        return REFUSE("The turns are reversed: from_turn comes after to_turn.");
    if (to_turn == latest)
        return REFUSE("Turn %d is the latest turn, and nothing shows yet that its topic is over.",
                      latest);

    Fold fold = { start_of(folding, from_turn),
                  history_turn_end(folding->history, start_of(folding, to_turn)) };
    if (overlaps(folding, &fold))
        return REFUSE("That stretch overlaps a topic that is already folded.");
    if (fold.end - fold.first < MIN_MESSAGES)
        return REFUSE("That stretch is too short: a topic has at least %d messages.", MIN_MESSAGES);
    if (text_is_blank(title) || text_is_blank(summary))
        return REFUSE("The %s is empty.", text_is_blank(title) ? "title" : "summary");

    fold.topic = topic_of(folding, &fold, title, summary);
    g_array_append_val(folding->folds, fold);
    return &g_array_index(folding->folds, Fold, folding->folds->len - 1);
}

static int
last_first(gconstpointer a, gconstpointer b)
{
    return (int)((const Fold *)b)->first - (int)((const Fold *)a)->first;
}

const GArray *
folding_folds(Folding *folding)
{
    g_array_sort(folding->folds, last_first);
    return folding->folds;
}
