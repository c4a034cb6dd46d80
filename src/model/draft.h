/* A reply while it streams in. Adapters fill it; what every API shares is settled here. */
#pragma once

#include "model/usage.h"

/* In one reply. Each is compared with all before it. */
enum { DRAFT_MAX_CALLS = 128 };

typedef struct {
    gint64 index; /* -1 if the server gave none. */
    char *id;
    GString *name;
    GString *arguments;
    json_t *replay;
} DraftCall;

typedef enum {
    DRAFT_OPEN,
    DRAFT_WHOLE,
    DRAFT_CUT,      /* It reached the length limit. */
    DRAFT_FILTERED, /* The provider withheld it. */
    DRAFT_BROKEN,   /* The server gave up on it. */
} DraftState;

typedef struct {
    DraftState state;
    GString *text;
    GString *reasoning;
    const char *reasoning_field; /* The name under which it came, and must go back. */
    json_t *replay;
    GPtrArray *calls; /* Of DraftCall. */
    Usage usage;      /* 0 where the server has not said. */
    gboolean ended;   /* The server has said that nothing follows. */

    /* For the APIs whose reply is a list of items. */
    json_t *items;                   /* In order. Of a call there is only its place. */
    gboolean keep_items;             /* They hold something that must go back. */
    gsize text_mark, reasoning_mark; /* Where the present item's words begin. */
} Draft;

Draft *draft_new(void);
void draft_free(Draft *draft);
DraftCall *draft_add_call(Draft *draft, gint64 index, const char *id);

/* Parts the text of a new item from what came before, and marks its start. */
void draft_start_paragraph(Draft *draft);

/* The bytes that the model has written. */
gsize draft_size(const Draft *draft);

/* The finished message. Its calls get ids that nothing in `history` has. */
Message *draft_finish(const Draft *draft, const GPtrArray *history);

/* Its text so far, borrowed, without any thinking aloud. */
const char *draft_answer(const Draft *draft);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)
