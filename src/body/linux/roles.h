/* What AT-SPI's roles and states mean to Hob. Pure. */
#pragma once

#include "body/screen.h"

#include <atspi/atspi-constants.h>

typedef enum {
    CONTENT_NONE,
    CONTENT_PROSE,    /* Its text is its label. */
    CONTENT_FIELD,    /* Its text is its value. */
    CONTENT_NUMBER,   /* It has a number for a value. */
    CONTENT_POSITION, /* It has a place between two ends. */
} Content;

/* Sets the node's role and adds to its flags. Returns what else is worth reading of it. */
Content roles_apply(Node *node, int role, guint64 states);

/* GTK 4 names a widget that has no name after its class, and says a button's label twice. */
void roles_mend_gtk4_name(Node *node);
