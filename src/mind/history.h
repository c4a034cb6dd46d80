/* The messages of a conversation. Pure.
 *
 * It only grows, which keeps a server's cache warm, except where a function here says otherwise.
 * Every call in it is followed by its result, whatever happens. */
#pragma once

#include "model/message.h"
#include "tools/tool.h"

typedef struct {
    Message *message;

    /* The rest is for a message that opens a turn. A silent one opens a digest: a summary or a
     * folded topic, which stands in for the turns that it replaced. */
    Trust trust;
    gint64 ts;
    gsize words_at, brief_at; /* Its text is the clock, the words, and the aspects' brief. */
    gint64 topic;             /* 0 unless it is a folded topic. */
} Line;

typedef struct {
    GArray *lines;
    guint intact; /* How many, from the first, are still as they were saved. */
    guint epoch;  /* See history_enter_epoch(); 0 once a message has been changed. */
} History;

#define HISTORY_INTERRUPTED                                                                        \
    "Interrupted: it may or may not have happened. Do not repeat it unasked."
#define HISTORY_OLD_PICTURE "[An older picture was here.]"

History *history_new(void);
void history_free(History *history);

static inline guint
history_length(const History *history)
{
    return history->lines->len;
}

static inline const Line *
history_line(const History *history, guint index)
{
    return &g_array_index(history->lines, Line, index);
}

/* For a request. */
GPtrArray *history_messages(const History *history);

/* Steals the message. */
void history_add(History *history, Message *message);

/* Appends the first `count` lines of another. */
void history_extend(History *history, const History *other, guint count);

void history_open_turn(History *history, Trust trust, gint64 ts, const char *clock,
                       const char *words, const char *brief);
void history_add_result(History *history, const ModelCall *call, const char *text);

/* The first call of the last reply that has no result yet, or NULL. */
const ModelCall *history_next_call(const History *history);

/* Adds a step's last two images as a user message, since a tool's result may hold only text.
 * Only the two newest such messages keep theirs. */
void history_add_images(History *history, const json_t *images);

/* The same for the person's photos, which screenshots do not push out. */
void history_add_photos(History *history, const json_t *photos);

/* What the person's documents say, as JSON. It is dropped to save room as a result is. */
void history_add_documents(History *history, const char *text);

/* Whether the last turn has no answer. */
gboolean history_is_mid_turn(const History *history);

/* Ends a turn that has no answer. One in which nothing happened is taken back. */
void history_abandon_turn(History *history, const char *reason);

/* Where the turn of that line starts, and where the next one does. */
guint history_turn_start(const History *history, guint index);
guint history_turn_end(const History *history, guint index);

/* What was said: an opening's words without the clock and the brief, or any other's text. */
char *line_words(const Line *line);

/* Roughly how many characters the lines from `first` on come to. */
gsize history_size(const History *history, guint first);

/* What follows changes old messages. */

/* Gives the newest result of that call another text, if it is still there. */
void history_replace_result(History *history, const char *call_id, const char *text);

/* These two take whole turns, from `first` up to `end`. */
void history_remove(History *history, guint first, guint end);
void history_digest(History *history, guint first, guint end, gint64 topic, const char *text);

/* Drops the briefs of earlier turns, all at once, if they come to more than `allowance`. */
void history_drop_briefs(History *history, gsize allowance);

/* Forgets, oldest first, long results and then whole earlier turns, until the size is at most
 * `target`. The summary and the last step's results go too only if `desperate` and nothing else
 * could. Returns whether anything went. */
gboolean history_shrink(History *history, gsize target, gboolean desperate);

/* Before each request. `epoch` is a hash of all that precedes the messages. Reasoning is bound to
 * what it followed, so if that or any message has changed, it is dropped: that of earlier turns,
 * and with `even_current` that of the turn under way. */
void history_enter_epoch(History *history, guint epoch, gboolean even_current);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)
