#include "body/phone/dump/blank.h"

#include "body/lineage.h"

static gboolean
has_words(const Node *node)
{
    return !rect_is_empty(node->bounds) && (node_label(node) || node_is_field(node));
}

gboolean
blank_is_wordless(const Screen *screen)
{
    g_autoptr(GPtrArray) worded = nodes_where(screen->root, has_words);

    /* A window's title says nothing of what is in it. */
    g_ptr_array_remove(worded, screen->root);
    return worded->len == 0;
}

static Blank
diagnose(const Screen *screen, BlankSigns signs)
{
    const Node *root = screen->root;

    if (signs.asleep || signs.locked)
        return BLANK_LOCKED;
    if (signs.covered)
        return BLANK_COVERED;
    if (signs.stale)
        return BLANK_STALE;
    if (signs.secure)
        return BLANK_SECURE;
    return !root || (rect_is_empty(root->bounds) && root->children->len == 0) ? BLANK_WITHHELD
                                                                              : BLANK_DRAWN;
}

Blank
blank_explain(Screen *screen, BlankSigns signs)
{
    static const char *const hints[] = {
        [BLANK_LOCKED] = "The phone is locked or its screen is off. Ask the person to unlock it. "
                         "Never guess a PIN or a pattern.",
        [BLANK_SECURE] = "This window names nothing in it and forbids screenshots, as those for "
                         "payments and passwords do. Do not tap blindly: ask the person to do this "
                         "step, or go back.",
        [BLANK_WITHHELD] = "This app keeps its elements from accessibility tools. Nothing is "
                           "broken, and no setting that the person could look for changes it. Work "
                           "from screenshots.",
        [BLANK_DRAWN] = "This window names nothing in it: it draws itself, as a game, a map or a "
                        "mini-program does, or it is still loading. If there is another way to the "
                        "goal, go back and take that.",
        [BLANK_COVERED] = "Hob's own card covers the screen, and is only for the person. Nothing "
                          "is broken. Wait for them to close it, or use system_action home.",
        [BLANK_STALE] = "Android gives Hob nothing of this screen, though it should. The app may "
                        "be busy: look once more. If it stays so, the connection has gone stale: "
                        "work from screenshots, or ask the person to turn Hob off and on again in "
                        "Android's Accessibility settings.",
    };
    Blank blank = diagnose(screen, signs);

    g_free(screen->hint);
    screen->hint = g_strdup(hints[blank]);
    screen->no_picture = blank == BLANK_LOCKED || blank == BLANK_SECURE || blank == BLANK_COVERED;
    if (blank == BLANK_DRAWN && !node_find_flagged(screen->root, NODE_OPAQUE))
        screen->root->flags |= NODE_OPAQUE;
    return blank;
}
