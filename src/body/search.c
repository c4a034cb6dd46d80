#include "body/search.h"

#include "base/text.h"
#include "body/lineage.h"

enum { MARGIN_PIXELS = 4, GRIPS_ACROSS = 5 };

typedef enum { MATCH_NONE, MATCH_PART, MATCH_WHOLE } Match;

/* Only ASCII is taken to make words, since Chinese has no spaces. */
static gboolean
splits_word(const char *text, const char *at)
{
    return at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(*at);
}

static Match
match_text(const char *given, const char *words)
{
    g_autofree char *text = text_fold(given ?: "");

    if (g_str_equal(text, words))
        return MATCH_WHOLE;
    for (const char *at = text; (at = strstr(at, words)); at++) {
        if (!splits_word(text, at) && !splits_word(text, at + strlen(words)))
            return MATCH_PART;
    }
    return MATCH_NONE;
}

static Match
match_element(const Element *element, const char *words)
{
    const Node *node = element->node;
    Match label = match_text(element->label, words);
    Match value = match_text(node->flags & NODE_SECRET ? NULL : node->value, words);

    return MAX(label, value);
}

GArray *
search_screen(const Screen *screen, const Search *search)
{
    g_autoptr(GArray) elements = prune_screen(screen);
    g_autofree char *words = text_fold(search->words);
    const Node *scope = search->within ? node_find_key(screen->root, search->within) : screen->root;
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Element));
    Match best = search->whole ? MATCH_WHOLE : MATCH_PART;

    /* The first is the window itself. */
    for (guint i = 1; *words && i < elements->len; i++) {
        const Element *element = &g_array_index(elements, Element, i);
        Match match = match_element(element, words);

        if (match < best || !node_find_key(scope, element->node->key))
            continue;
        if (match > best)
            g_array_set_size(found, 0);
        best = match;
        g_array_append_vals(found, element, 1);
    }
    return found;
}

static gint64
area_of(Rect rect)
{
    return (gint64)rect.width * rect.height;
}

static Element
largest_pane(const Node *node, Rect clip)
{
    Element largest = { 0 };

    for (guint i = 0; node && i < node->children->len; i++) {
        const Node *child = node->children->pdata[i];
        Element found = node_scrolls(child)
                            ? (Element){ child, .visible = rect_intersect(child->bounds, clip) }
                            : largest_pane(child, clip);

        if (area_of(found.visible) > area_of(largest.visible))
            largest = found;
    }
    return largest;
}

static gboolean
hides_some(const Node *node)
{
    return node_scrolls(node) || node->flags & (NODE_MORE_ABOVE | NODE_MORE_BELOW);
}

/* A web page does not say which of its boxes scroll. Unless one is seen to go on, any that holds
 * others is believed. */
static const Node *
pane_around(const Node *root, const Node *node)
{
    const Node *hider = lineage_find(root, node, hides_some);

    return !hider || (node_scrolls(hider) && node->children->len > 1) ? node : hider;
}

static Element
pane_at(const Node *root, const Node *node, Rect clip)
{
    g_autoptr(GPtrArray) lineage = lineage_of(root, node);
    const Node *pane = pane_around(root, node);

    for (guint i = 0; i < lineage->len; i++) {
        const Node *outer = lineage->pdata[i];

        if (outer == pane || node_scrolls(outer))
            clip = rect_intersect(outer->bounds, clip);
        if (outer->flags & NODE_POPOVER)
            break;
    }
    return (Element){ pane, .visible = clip };
}

Element
search_pane(const Screen *screen, const char *key)
{
    Rect whole = rect_of_size(screen->size), window = rect_intersect(screen->window, whole);

    if (key) {
        const Node *node = node_find_key(screen->root, key);

        return node ? pane_at(screen->root, node, node->flags & NODE_FLOATING ? whole : window)
                    : (Element){ 0 };
    }

    Element largest = largest_pane(screen->root, window);
    return largest.node ? largest : (Element){ .visible = window };
}

static gboolean
is_turned_by_wheel(const Node *node)
{
    return node_is(node, "Slider") || node_is(node, "Spinner") || node_is(node, "ComboBox") ||
           node_is(node, "Tab");
}

/* Of the things inside `node`, whether one would take the wheel at that point for itself. */
static gboolean
is_taken(const Node *node, Rect pane, Point point)
{
    for (guint i = 0; i < node->children->len; i++) {
        const Node *child = node->children->pdata[i];
        gboolean is_inner_pane =
            node_scrolls(child) && area_of(rect_intersect(child->bounds, pane)) * 2 < area_of(pane);

        if ((is_inner_pane || is_turned_by_wheel(child)) && rect_contains(child->bounds, point))
            return TRUE;
        if (is_taken(child, pane, point))
            return TRUE;
    }
    return FALSE;
}

gboolean
search_grip(const Screen *screen, const Element *pane, Point *point)
{
    const Node *holder = pane->node ?: screen->root;
    Rect area = pane->visible;

    *point = rect_centre(area);
    if (!holder || rect_is_empty(area) || is_turned_by_wheel(holder))
        return FALSE;
    for (int i = 0; is_taken(holder, area, *point); i++) {
        if (i == GRIPS_ACROSS)
            return FALSE;
        point->x = area.x + MARGIN_PIXELS + i * area.width / GRIPS_ACROSS;
    }
    return TRUE;
}

/* Toolkits reuse a row's widget for another row, so the label must be the same too. */
static const Element *
find_same(const GArray *elements, const Element *wanted)
{
    for (guint i = 0; i < elements->len; i++) {
        const Element *element = &g_array_index(elements, Element, i);

        if (g_str_equal(element->node->key, wanted->node->key) &&
            g_strcmp0(element->label, wanted->label) == 0)
            return element;
    }
    return NULL;
}

int
search_travel(const Screen *before, const Screen *after, Rect area)
{
    g_autoptr(GArray) old = prune_screen(before);
    g_autoptr(GArray) new = prune_screen(after);
    int travel = 0, fresh = 0, stayed = 0;

    for (guint i = 0; i < new->len; i++) {
        const Element *element = &g_array_index(new, Element, i);
        const Element *same = find_same(old, element);

        if (!rect_contains(area, rect_centre(element->visible)))
            continue;
        if (same)
            travel = MAX(travel, ABS(element->node->bounds.y - same->node->bounds.y));
        stayed += same && element->label;
        fresh += !same;
    }
    /* A clock that ticks is no movement. */
    return travel == 0 && fresh > stayed ? area.height : travel;
}

gboolean
search_is_blank(const Screen *screen, const Element *pane)
{
    g_autoptr(GArray) elements = prune_screen(screen);

    for (guint i = 0; i < elements->len; i++) {
        const Element *element = &g_array_index(elements, Element, i);

        if (element->label && !node_scrolls(element->node) &&
            node_find_key(pane->node, element->node->key))
            return FALSE;
    }
    return TRUE;
}

gboolean
search_says_more(const Node *pane, int way)
{
    guint side = way > 0 ? NODE_MORE_BELOW : NODE_MORE_ABOVE;

    /* Firefox has a pane and a box around the page, and only the page says. */
    while (pane && !(pane->flags & side) && pane->flags & NODE_LAYOUT && pane->children->len == 1)
        pane = pane->children->pdata[0];
    return pane && pane->flags & side;
}
