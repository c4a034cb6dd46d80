/* Finds an object's children, by the cheapest way that is safe. */
#include "body/linux/inventory.h"
#include "body/linux/sheets.h"
#include "body/linux/tables.h"
#include "body/linux/visit.h"

enum {
    /* A spreadsheet claims two thousand million, and freezes if asked for them. */
    MAX_CHILDREN = 10000,
    MAX_SIFTED_CHILDREN = 65536, /* ATK's bridge looks no further. */
    FEW_CHILDREN = 6,
    MANY_CHILDREN = 700, /* From here on, to winnow is quicker than to sift. */
    MAX_OBJECTS = 50000,
    MAX_DEPTH = 200,
};

static void
pass_over(Walk *walk, const Node *node)
{
    if (!g_hash_table_contains(walk->visits, node->key))
        g_hash_table_insert(walk->visits, g_strdup(node->key), NULL);
    for (guint i = 0; i < node->children->len; i++)
        pass_over(walk, node->children->pdata[i]);
}

static void
add_child(const Visit *parent, const char *key)
{
    Walk *walk = parent->walk;
    const Node *known =
        walk->reuse->unchanged ? g_hash_table_lookup(walk->reuse->unchanged, key) : NULL;

    if (g_hash_table_contains(walk->visits, key))
        return;
    if (g_hash_table_size(walk->visits) >= MAX_OBJECTS) {
        parent->node->flags |= NODE_PARTIAL;
    } else if (known) {
        g_ptr_array_add(parent->node->children, node_copy(known));
        pass_over(walk, known);
    } else {
        Node *child = node_new(key, NULL);

        child->flags = parent->node->flags & NODE_FLOATING;
        g_ptr_array_add(parent->node->children, child);

        Visit *visit = visit_begin(walk, child, parent->depth + 1);
        visit->parent_role = parent->role;
        visit->view = parent->view;
    }
}

static void
on_children(sd_bus_message *reply, gpointer data)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);

    batch_store_keys(reply, keys);
    for (guint i = 0; i < keys->len; i++)
        add_child(data, keys->pdata[i]);
}

static void
on_child(sd_bus_message *reply, gpointer data)
{
    g_autofree char *key = batch_read_key(reply);

    if (key)
        add_child(data, key);
}

static void
list_children(Visit *self)
{
    GHashTable *inventory = self->walk->inventory;
    const InventoryEntry *entry =
        inventory ? g_hash_table_lookup(inventory, self->node->key) : NULL;

    if (self->child_count > MAX_CHILDREN) {
        self->node->flags |= NODE_PARTIAL;
    } else if (entry && entry->children) {
        for (guint i = 0; i < entry->children->len; i++)
            add_child(self, entry->children->pdata[i]);
    } else {
        batch_call(self->walk->batch, self->node->key, ATSPI_ACCESSIBLE, "GetChildren", on_children,
                   self, "");
    }
}

static void
ask_for_child(Visit *self, int index)
{
    batch_call(self->walk->batch, self->node->key, ATSPI_ACCESSIBLE, "GetChildAtIndex", on_child,
               self, "i", index);
}

/* These two tell on which sides there is more. */
static void
ask_for_ends(Visit *self)
{
    ask_for_child(self, 0);
    ask_for_child(self, self->child_count - 1);
}

static void
on_showing_children(sd_bus_message *reply, gpointer data)
{
    Visit *self = data;

    if (!reply) {
        list_children(self);
        return;
    }
    on_children(reply, self);
    if (self->role != ATSPI_ROLE_MENU && (int)self->node->children->len != self->child_count)
        ask_for_ends(self);
}

/* Only ever one level down: a search of a whole tree would freeze a spreadsheet. */
static void
sift_children(Visit *self)
{
    enum { ALL = ATSPI_Collection_MATCH_ALL, UNLIMITED = 0 };

    batch_call(self->walk->batch, self->node->key, ATSPI_COLLECTION, "GetMatches",
               on_showing_children, self, "(aiia{ss}iaiiasib)uib", 2, 1 << ATSPI_STATE_SHOWING, 0,
               ALL, 0, ALL, 0, ALL, 0, ALL, FALSE, ATSPI_Collection_SORT_ORDER_CANONICAL, UNLIMITED,
               FALSE);
}

static void
on_winnowed(const GArray *indices, gpointer data)
{
    Visit *self = data;

    if (indices) {
        for (guint i = 0; i < indices->len; i++)
            ask_for_child(self, g_array_index(indices, int, i));
        ask_for_ends(self);
    } else if (self->child_count <= MAX_SIFTED_CHILDREN) {
        sift_children(self);
    } else {
        self->node->flags |= NODE_PARTIAL;
    }
}

/* The options of a <select> have no text in the page. */
static gboolean
is_worth_winnowing(const Visit *self)
{
    return self->walk->toolkit == TOOLKIT_CHROMIUM && self->child_count >= MANY_CHILDREN &&
           !rect_is_empty(self->view) && !(self->node->flags & NODE_FLOATING) &&
           self->role != ATSPI_ROLE_LIST_BOX;
}

static gboolean
is_worth_sifting(const Visit *self)
{
    const Walk *walk = self->walk;
    gboolean browser = TOOLKIT_IS_BROWSER(walk->toolkit);

    return !walk->whole && walk->toolkit != TOOLKIT_GTK4 && walk->toolkit != TOOLKIT_QT &&
           walk->toolkit != TOOLKIT_GTK2 && self->role != ATSPI_ROLE_SCROLL_PANE &&
           self->child_count > FEW_CHILDREN &&
           self->child_count <= (browser ? MAX_SIFTED_CHILDREN : MAX_CHILDREN);
}

static gboolean
is_long_table(const Visit *self)
{
    return !TOOLKIT_IS_BROWSER(self->walk->toolkit) &&
           table_is_long(self->role, self->states, self->child_count) &&
           (!self->walk->whole || self->child_count > MAX_CHILDREN);
}

void
visit_read_children(Visit *self)
{
    Walk *walk = self->walk;
    Node *node = self->node;

    /* What is inside a secret field may repeat its text. */
    if (self->child_count <= 0 || node->flags & NODE_SECRET ||
        (walk->whole && self->depth > 0 && node->flags & NODE_FLOATING))
        return;
    if (self->depth >= MAX_DEPTH)
        node->flags |= NODE_PARTIAL;
    else if (is_long_table(self))
        g_ptr_array_add(walk->long_tables, self);
    else if (is_worth_winnowing(self))
        self->winnow =
            winnow_begin(walk->batch, node->key, self->child_count, self->view, on_winnowed, self);
    else if (is_worth_sifting(self))
        sift_children(self);
    else
        list_children(self);
}

gboolean
visit_cells(const Visit *table, GCancellable *cancel, GError **error)
{
    Walk *walk = table->walk;

    if (table->parent_role == ATSPI_ROLE_DOCUMENT_SPREADSHEET)
        return sheet_add_cells(walk->batch, table->node, walk->whole, cancel, error);

    g_autoptr(GPtrArray) keys = table_list_cells(walk->batch, table->node, cancel, error);
    for (guint i = 0; keys && i < keys->len; i++)
        add_child(table, keys->pdata[i]);
    table->node->flags |= walk->whole ? NODE_PARTIAL : 0;
    return keys && batch_run(walk->batch, BATCH_PATIENCE_MS, cancel, error);
}
