/* Trees as the shell reads them, without what is Hob's own. */
#pragma once

#include "body/android/handset.h"
#include "body/android/windows.h"

typedef struct {
    Screen *screen;
    GArray *kept;       /* Of Rect: the places that are Hob's own. */
    gboolean curtained; /* All of it is. */
} Tree;

/* `pane` is one of the windows, or NULL for the one in front with its pop-ups. */
gboolean tree_read(Tree *tree, const Handset *handset, const Pane *pane, GCancellable *cancel,
                   GError **error);

/* The element of the last tree with that key, and all that it holds. FALSE if it has gone. */
gboolean tree_read_whole(Tree *tree, const Handset *handset, const char *key, GCancellable *cancel);

void tree_clear(Tree *tree);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tree, tree_clear)
