/* The text that a model reads in place of the screen: one numbered line for each element. Pure.
 *
 *   e8*|Entry|Passenger|[410,280]|focused value="Zoë"
 */
#pragma once

#include "body/numbering.h"
#include "body/screen.h"

enum {
    OUTLINE_MAX_LINES = 300,
    OUTLINE_MAX_BYTES = 18000,
    OUTLINE_LABEL_CHARS = 120,
    OUTLINE_VALUE_CHARS = 200,
};

typedef struct {
    char *text;
    guint total;   /* Nodes in the tree. */
    guint kept;    /* Lines. */
    guint useful;  /* Lines with words of their own. */
    guint dropped; /* Lines that did not fit. */
} Outline;

Outline outline_render(const Screen *screen, Numbering *numbering);
void outline_clear(Outline *outline);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outline, outline_clear)
