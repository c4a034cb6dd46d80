/* Which parts of a window that was read earlier still hold, given what has happened since. Pure. */
#pragma once

#include "body/screen.h"

typedef struct {
    GHashTable *named;   /* The keys that events have come from. */
    GArray *damage;      /* The Rects of the screen that have been repainted. */
    GHashTable *doubted; /* The keys of further nodes to read again. May be NULL. */
} Changes;

/* Whether nothing in the tree can differ. A blinking caret is no change. */
gboolean unchanged_is_all(const Node *placed, const Changes *changes);

/* Maps keys to the largest subtrees of `raw` that need not be read again, which it borrows.
 * `placed` is the same tree in the screen's pixels, of which the window shows `view`. */
GHashTable *unchanged_subtrees(const Node *raw, const Node *placed, Rect view,
                               const Changes *changes);
