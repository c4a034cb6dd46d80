#include "body/linux/unchanged.h"

#include "body/lineage.h"

/* With the margins that toolkits repaint, at 200%. Text that changes there sends an event. */
enum { CARET_WIDTH = 20, CARET_HEIGHT = 100 };

typedef struct {
    const Changes *changes;
    GArray *areas; /* Of Rect. Whatever touches one may have changed. */
    GHashTable *found;
} Search;

static gboolean
overlap(Rect a, Rect b)
{
    return !rect_is_empty(rect_intersect(a, b));
}

static gboolean
is_caret(const Node *field, Rect area)
{
    return field && area.width <= CARET_WIDTH && area.height <= CARET_HEIGHT &&
           area.height > area.width && rect_contains(field->bounds, rect_centre(area));
}

static void
add_named_areas(const Node *node, GHashTable *named, GArray *areas)
{
    if (g_hash_table_contains(named, node->key))
        g_array_append_val(areas, node->bounds);
    for (guint i = 0; i < node->children->len; i++)
        add_named_areas(node->children->pdata[i], named, areas);
}

/* An event speaks for all that lies where its object does: what that holds, and what holds it. */
static GArray *
suspect_areas(const Node *placed, const Changes *changes)
{
    const Node *field = node_find_flagged(placed, NODE_FOCUSED | NODE_EDITABLE);
    GArray *areas = g_array_new(FALSE, FALSE, sizeof(Rect));

    for (guint i = 0; i < changes->damage->len; i++) {
        Rect area = g_array_index(changes->damage, Rect, i);

        if (!is_caret(field, area))
            g_array_append_val(areas, area);
    }
    add_named_areas(placed, changes->named, areas);
    return areas;
}

gboolean
unchanged_is_all(const Node *placed, const Changes *changes)
{
    g_autoptr(GArray) areas = suspect_areas(placed, changes);

    return areas->len == 0;
}

static gboolean
is_suspect(const Search *search, const Node *node)
{
    const Changes *changes = search->changes;

    if (g_hash_table_contains(changes->named, node->key) ||
        (changes->doubted && g_hash_table_contains(changes->doubted, node->key)))
        return TRUE;
    for (guint i = 0; i < search->areas->len; i++) {
        if (overlap(node->bounds, g_array_index(search->areas, Rect, i)))
            return TRUE;
    }
    for (guint i = 0; i < node->children->len; i++) {
        if (is_suspect(search, node->children->pdata[i]))
            return TRUE;
    }
    return FALSE;
}

static void
search_children(const Search *search, const Node *raw, const Node *placed, Rect view)
{
    /* Toolkits lend one cell's object to another cell. */
    if (node_is(placed, "Table") || node_is(placed, "Tree"))
        return;
    if (placed->flags & NODE_SCROLLABLE)
        view = rect_intersect(view, placed->bounds);

    for (guint i = 0; i < placed->children->len; i++) {
        const Node *child = placed->children->pdata[i];

        /* What is out of view changes without being repainted. */
        if (is_suspect(search, child) || !overlap(child->bounds, view))
            search_children(search, raw->children->pdata[i], child, view);
        else
            g_hash_table_insert(search->found, child->key, raw->children->pdata[i]);
    }
}

GHashTable *
unchanged_subtrees(const Node *raw, const Node *placed, Rect view, const Changes *changes)
{
    g_autoptr(GArray) areas = suspect_areas(placed, changes);
    Search search = { changes, areas, g_hash_table_new(g_str_hash, g_str_equal) };

    search_children(&search, raw, placed, view);
    return search.found;
}
