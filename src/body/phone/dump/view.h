/* One element of a dump, in Android's own terms, and the Node that it becomes. Pure. */
#pragma once

#include "body/screen.h"

/* Borrows from the XML parser. A text that is absent is "". */
typedef struct {
    const char *class, *package, *resource_id, *text, *content_desc, *hint, *bounds;
    const char *checkable, *checked, *clickable, *long_clickable, *focused, *scrollable;
    const char *password, *selected, *enabled, *displayed;

    /* From the helper, and some of them from Appium. */
    const char *key, *editable, *multiline, *showing_hint, *heading, *content_invalid;
    const char *input_type, *partial, *value, *window_title, *floating;
} View;

/* `attributes` are names and values in turn. */
View view_read(const char *tag, const char **attributes);

/* The node as far as the view alone tells. Its key is a draft, for keys_assign(). */
Node *view_to_node(const View *view);
