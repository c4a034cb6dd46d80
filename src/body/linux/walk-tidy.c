/* Turns what was read into the tree that the tools see. */
#include "base/text.h"
#include "body/linux/overflow.h"
#include "body/linux/visit.h"

static char *
without(const char *text, const char *mark)
{
    GString *plain = g_string_new(text);

    g_string_replace(plain, mark, "", 0);
    return g_string_free(plain, FALSE);
}

/* Firefox calls the list of a closed combo box showing. A field in the box does show. */
static void
drop_closed_list(Node *combo)
{
    for (guint i = combo->children->len; i-- > 0;) {
        if (!node_find_flagged(combo->children->pdata[i], NODE_EDITABLE))
            g_ptr_array_remove_index(combo->children, i);
    }
}

static void
word_content(Node *node, const Visit *self)
{
    const double *number = self->numbers;

    if (self->content == CONTENT_PROSE && node->value) {
        g_autofree char *own = without(node->value, EMBEDDED_OBJECT);

        /* A sentence keeps the words of its links. A box that only holds others has none. */
        g_free(node->name);
        node->name = NULL;
        if (!text_is_blank(own))
            node->name = node_to_text(node);
        if (!text_is_blank(node->name))
            node->flags &= ~NODE_LAYOUT;
        g_clear_pointer(&node->value, g_free);
    } else if (self->content == CONTENT_NUMBER) {
        node->value = values_word_number(number[0]);
    } else if (self->content == CONTENT_POSITION && number[2] > number[1]) {
        node->value =
            g_strdup_printf("%.0f%%", 100 * (number[0] - number[1]) / (number[2] - number[1]));
    }
    if (self->choice.combo && self->walk->toolkit == TOOLKIT_GECKO &&
        !(node->flags & NODE_EXPANDED))
        drop_closed_list(node);
    if (self->choice.combo && g_strcmp0(node->name, node->value) == 0)
        g_clear_pointer(&node->value, g_free);
    if (self->role == ATSPI_ROLE_TABLE_CELL && !node_label(node) && !(node->flags & NODE_CHECKABLE))
        node->flags = (node->flags & ~NODE_CLICKABLE) | NODE_LAYOUT;
}

/* Children that the app sifted out may be so too. */
static gboolean
has_scrolled_away(const Visit *self)
{
    const GPtrArray *children = self->node->children;

    for (guint i = 0; i < children->len; i++) {
        const Node *node = children->pdata[i];
        const Visit *child = g_hash_table_lookup(self->walk->visits, node->key);

        if (child && !node->role && HAS_STATE(child->states, VISIBLE))
            return TRUE;
    }
    return (int)children->len < self->child_count;
}

/* Drops what turned out not to show. */
void
walk_tidy(const Walk *walk, Node *node)
{
    const Visit *self = g_hash_table_lookup(walk->visits, node->key);
    guint kept = 0;

    /* An unchanged subtree is tidy already. */
    if (!self || self->node != node)
        return;
    if (walk->reuse->hiding && has_scrolled_away(self))
        g_hash_table_add(walk->reuse->hiding, g_strdup(node->key));
    if (walk->toolkit == TOOLKIT_GECKO && node->value) {
        g_autofree char *padded = node->value;

        node->value = without(padded, GECKO_PADDING);
    }
    /* Again, for a name that came from a label. */
    if (walk->toolkit == TOOLKIT_GTK4 && node->name && g_str_has_prefix(node->name, "Gtk"))
        roles_mend_gtk4_name(node);
    for (guint i = 0; i < node->children->len; i++) {
        Node *child = node->children->pdata[i];

        if (!child->role)
            continue;
        walk_tidy(walk, child);
        node->children->pdata[i] = node->children->pdata[kept];
        node->children->pdata[kept++] = child;
    }
    g_ptr_array_set_size(node->children, (int)kept);
    if (kept > 0 && !g_str_equal(node->role, "Table"))
        node->flags &= ~NODE_OPAQUE;
    if (!walk->whole)
        word_content(node, self);
    overflow_mark_pane(node);
}
