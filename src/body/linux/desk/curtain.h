/* The card shows what some callers must ask to read. So wherever it is, in its own window or in the
 * person's browser, Hob does not read, picture or touch it. It is known by its title or address. */
#pragma once

#include "body/linux/desktop.h"

/* Empties a screen that shows the card, and returns whether it did. */
gboolean curtain_draw(const Desktop *desktop, Screen *screen);

/* Empties the card's documents in a tree, which may hold tabs that do not show. */
void curtain_tree(const Desktop *desktop, Node *root);

/* Fails for a window that shows the card. NULL is the window that was last read. */
gboolean curtain_check(const Desktop *desktop, const Window *window, GError **error);

/* The seat's picture, with the card blanked. */
Image *curtain_capture(const Desktop *desktop, Rect region, Size size, GCancellable *cancel,
                       GError **error);
