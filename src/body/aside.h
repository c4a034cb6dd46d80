/* How a body has Hob's own windows make way. The app supplies it, and the body's lane calls it. */
#pragma once

#include "base/aside.h"

#include <gio/gio.h>

#define ASIDE_ACTING (ASIDE_DRIVING | ASIDE_FOLDED | ASIDE_DEAF)

/* The card is known by this in its page's title, which ends in an invisible separator. A stranger's
 * page that borrows it only hides itself. */
#define CARD_TITLE_MARK "Hob\xe2\x81\xa3"

typedef struct Aside Aside;

struct Aside {
    /* Returns once all of `flags` are so, and sets `changed` to those for which a window had to do
     * something. Fails, holding none of them, if one does not answer. */
    gboolean (*hold)(Aside *self, guint flags, guint *changed, GCancellable *cancel,
                     GError **error);
    /* Does not wait. Each lasts a little longer, for input that is still on its way. */
    void (*release)(Aside *self, guint flags);
    /* Atomic: where on loopback the card is served, or 0. */
    int card_port;
};
