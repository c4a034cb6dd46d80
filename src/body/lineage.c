#include "body/lineage.h"

#include "base/text.h"
#include "body/vocabulary.h"

static gboolean
trace(const Node *from, const Node *to, GPtrArray *line)
{
    gboolean found = from == to;

    for (guint i = 0; !found && i < from->children->len; i++)
        found = trace(from->children->pdata[i], to, line);
    if (found)
        g_ptr_array_add(line, (gpointer)from);
    return found;
}

GPtrArray *
lineage_of(const Node *root, const Node *node)
{
    GPtrArray *line = g_ptr_array_new();

    if (root && node)
        trace(root, node, line);
    return line;
}

const Node *
lineage_find(const Node *root, const Node *node, NodeTest test)
{
    g_autoptr(GPtrArray) line = lineage_of(root, node);

    for (guint i = 0; i < line->len; i++) {
        if (test(line->pdata[i]))
            return line->pdata[i];
    }
    return NULL;
}

static void
gather(const Node *node, NodeTest test, GPtrArray *found)
{
    if (test(node))
        g_ptr_array_add(found, (gpointer)node);
    for (guint i = 0; i < node_open_children(node); i++)
        gather(node->children->pdata[i], test, found);
}

GPtrArray *
nodes_where(const Node *root, NodeTest test)
{
    GPtrArray *found = g_ptr_array_new();

    if (root)
        gather(root, test, found);
    return found;
}

gboolean
node_is(const Node *node, const char *role)
{
    return g_str_equal(node->role, role);
}

gboolean
node_is_any(const Node *node)
{
    return TRUE;
}

gboolean
node_is_document(const Node *node)
{
    return (node->flags & NODE_DOCUMENT) != 0;
}

gboolean
node_is_dialog(const Node *node)
{
    return node_is(node, "Dialog") || node_is(node, "Alert");
}

gboolean
node_is_form(const Node *node)
{
    return node_is(node, "Form");
}

gboolean
node_is_combo_box(const Node *node)
{
    return node_is(node, "ComboBox");
}

gboolean
node_is_field(const Node *node)
{
    return (node->flags & NODE_EDITABLE) != 0;
}

gboolean
node_scrolls(const Node *node)
{
    return (node->flags & NODE_SCROLLABLE) != 0;
}

gboolean
node_is_prose(const Node *node)
{
    static const char *const roles[] = {
        "Label", "Heading", "Cell", "Item", "Quote", "Form", NULL
    };

    return !text_is_blank(node->name) && g_strv_contains(roles, node->role);
}

gboolean
node_is_sum(const Node *node)
{
    return node_is_prose(node) && vocabulary_is_sum(node->name);
}

char *
node_caption(const Node *node)
{
    g_autofree char *inside =
        text_is_blank(node->name) && !node_is_field(node) ? node_to_text(node) : NULL;
    const char *caption = !text_is_blank(inside) ? inside : node_label(node) ?: node->id;

    return g_strdup(caption ? caption : "");
}

static void
gather_entries(const Node *node, GPtrArray *found)
{
    for (guint i = 0; i < node->children->len && !node_is_document(node); i++) {
        const Node *child = node->children->pdata[i];

        if (child->flags & NODE_CLICKABLE && !node_is(node, "MenuBar") &&
            (node_is(child, "MenuItem") || (node_is(child, "Menu") && node_is(node, "Menu"))))
            g_ptr_array_add(found, (gpointer)child);
        gather_entries(child, found);
    }
}

GPtrArray *
open_menu_entries(const Node *root)
{
    GPtrArray *found = g_ptr_array_new();

    if (root)
        gather_entries(root, found);
    return found;
}
