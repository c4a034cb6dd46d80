/* Controls that have a value but no text of their own: combo boxes, sliders and a sheet's cells. */
#pragma once

#include "body/body.h"
#include "body/linux/batch.h"
#include "body/linux/desktop.h"

/* Must last until its batch has run. */
typedef struct {
    Batch *batch;
    Node *combo;
} Choice;

/* Asks for the chosen option, which becomes the combo box's value. */
void values_read_choice(Choice *choice, Toolkit toolkit);

/* Chromium leaves a spinner's text stale or empty. For one, this asks what it really shows, and
 * stores that in `text` if it is told. */
void values_read_spinner(Batch *batch, Toolkit toolkit, const Node *node, char **text);

/* As a slider shows it. */
char *values_word_number(double number);

/* Types into a NODE_SETTABLE. */
gboolean values_set(Desktop *desktop, const Typing *typing, Typed *typed, GCancellable *cancel,
                    GError **error);
