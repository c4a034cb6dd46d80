/* A tree does not say what lies over what, so a point that two controls share is avoided. Only if
 * there is no other does it matter which is on top. */
#include "body/target.h"

#include "base/error.h"
#include "base/text.h"
#include "base/wait.h"
#include "body/lineage.h"

enum {
    SAMPLES = 25,        /* Across an element, and down it. */
    LEAST_CLEARANCE = 2, /* In pixels. */
    /* A browser answers with a guess, and with its page's own answer once that has come. */
    SECOND_THOUGHTS_MS = 500,
    MAX_NAMED_CHARS = 80,
};

typedef struct {
    Element element;
    gboolean inside; /* The target holds it, as a row does its button. */
} Rival;

static gboolean
holds(const Node *outer, const Node *inner)
{
    return node_find_key(outer, inner->key) != NULL;
}

/* Some controls are made of others, such as a tab of a link with the same words. */
static gboolean
is_part_of(const Element *inner, const Element *outer)
{
    return !outer->label || node_is_combo_box(outer->node) || node_is_field(outer->node) ||
           (inner->label ? g_str_equal(inner->label, outer->label)
                         : !node_is(inner->node, "Button"));
}

static gboolean
takes_clicks(const Node *node)
{
    return node->flags & NODE_CLICKABLE || node_is(node, "Dialog");
}

static gboolean
comes_after(const Node *root, const Node *node, const Node *other)
{
    g_autoptr(GPtrArray) nodes = nodes_where(root, node_is_any);
    guint place = 0, others_place = 0;

    g_ptr_array_find(nodes, node, &place);
    g_ptr_array_find(nodes, other, &others_place);
    return place > others_place;
}

/* An app's menu does, and the options of a <select>, which Chromium's hit test looks through. */
static gboolean
lies_over_all(const Node *root, const Node *node)
{
    return node->flags & NODE_FLOATING && (!lineage_find(root, node, node_is_document) ||
                                           lineage_find(root, node, node_is_combo_box));
}

static GArray *
rivals_of(const Screen *screen, const Element *target)
{
    g_autoptr(GArray) elements = prune_screen(screen);
    GArray *rivals = g_array_new(FALSE, FALSE, sizeof(Rival));

    if (lies_over_all(screen->root, target->node))
        return rivals;
    for (guint i = 0; i < elements->len; i++) {
        const Element *other = &g_array_index(elements, Element, i);

        if (!takes_clicks(other->node) ||
            rect_is_empty(rect_intersect(other->visible, target->visible)) ||
            holds(other->node, target->node))
            continue;

        Rival rival = { *other, holds(target->node, other->node) };
        if (!rival.inside || !is_part_of(other, target))
            g_array_append_val(rivals, rival);
    }
    return rivals;
}

/* How far the point is outside the box; zero or less if it is inside. */
static int
distance(Rect box, Point point)
{
    return MAX(MAX(box.x - point.x, point.x - (box.x + box.width - 1)),
               MAX(box.y - point.y, point.y - (box.y + box.height - 1)));
}

static int
distance_to_rivals(const GArray *rivals, Point point)
{
    int least = G_MAXINT;

    for (guint i = 0; i < rivals->len; i++)
        least = MIN(least, distance(g_array_index(rivals, Rival, i).element.visible, point));
    return least;
}

/* The point that is furthest from both the rivals and the area's own edges. Of several, the most
 * central, since the corners of a round button's box are not the button. */
static gboolean
find_clearing(Rect area, const GArray *rivals, Point *point)
{
    Point centre = rect_centre(area);
    int best = LEAST_CLEARANCE, nearest = G_MAXINT;

    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        Point sample = { area.x + (2 * (i % SAMPLES) + 1) * area.width / (2 * SAMPLES),
                         area.y + (2 * (i / SAMPLES) + 1) * area.height / (2 * SAMPLES) };
        int clearance = MIN(1 - distance(area, sample), distance_to_rivals(rivals, sample));
        int offset = ABS(sample.x - centre.x) + ABS(sample.y - centre.y);

        if (clearance > best || (clearance == best && offset < nearest)) {
            best = clearance;
            nearest = offset;
            *point = sample;
        }
    }
    return nearest < G_MAXINT;
}

/* A row, a field or a picture that comes later is often only what the target floats over. */
static gboolean
is_likely_cover(const Element *rival, const Element *target)
{
    const Node *node = rival->node;

    return (node_is(node, "Button") || node_is(node, "Toggle") || node_is(node, "Link")) &&
           rival->label && g_strcmp0(rival->label, target->label) != 0;
}

static gboolean
may_cover(const Rival *rival, Point point)
{
    return !rival->inside && rect_contains(rival->element.visible, point);
}

static gboolean
is_contested(const GArray *rivals, Point point)
{
    for (guint i = 0; i < rivals->len; i++) {
        if (may_cover(&g_array_index(rivals, Rival, i), point))
            return TRUE;
    }
    return FALSE;
}

/* Such as a question about the camera. It lies over the page, which knows nothing of it. */
static gboolean
is_browsers_bubble(const Node *root, const Node *rival, const Node *target)
{
    const Node *dialog = lineage_find(root, rival, node_is_dialog);

    return dialog && !holds(dialog, target) && !lineage_find(root, rival, node_is_document) &&
           lineage_find(root, target, node_is_document);
}

/* `topmost` is the key of what the app says is at the point, or NULL if it does not say. */
static const Element *
find_cover(const Screen *screen, const Element *target, const GArray *rivals, Point point,
           const char *topmost)
{
    for (guint i = rivals->len; i-- > 0;) {
        const Rival *rival = &g_array_index(rivals, Rival, i);
        const Element *other = &rival->element;

        if (!may_cover(rival, point))
            continue;
        if (is_browsers_bubble(screen->root, other->node, target->node))
            return other;
        if (topmost ? node_find_key(other->node, topmost) != NULL
                    : is_likely_cover(other, target) &&
                          comes_after(screen->root, other->node, target->node))
            return other;
    }
    return NULL;
}

static gboolean
check_on_top(Body *body, const Screen *screen, const Element *target, const GArray *rivals,
             Point point, GCancellable *cancel, GError **error)
{
    Deadline deadline = deadline_after_ms(SECOND_THOUGHTS_MS);
    const Element *cover;
    gboolean told;

    do {
        g_autofree char *topmost =
            body->ops->key_at ? body->ops->key_at(body, screen->root, target->node, point, cancel)
                              : NULL;

        told = topmost != NULL;
        cover = find_cover(screen, target, rivals, point, topmost);
    } while (cover && told && !deadline_passed(deadline));
    if (!cover)
        return TRUE;

    g_autofree char *name = text_one_line(cover->label ?: "", MAX_NAMED_CHARS);
    return error_set(
        error, HOB_ERROR_REFUSED,
        "The %s \"%s\" lies over that element and would be pressed instead, so nothing "
        "was touched. Deal with it first, scroll, or use the keyboard.",
        cover->node->role, name);
}

/* A page does not say which of its boxes hide what sticks out of them, so any may. */
static Rect
surely_showing(const Node *root, const Element *element)
{
    g_autoptr(GPtrArray) line = lineage_of(root, element->node);
    Rect area = element->visible;

    for (guint i = 1; i < line->len && lineage_find(root, line->pdata[i], node_is_document); i++) {
        const Node *box = line->pdata[i];
        Rect inside = rect_intersect(area, box->bounds);

        if (-distance(box->bounds, rect_centre(area)) < LEAST_CLEARANCE &&
            MIN(inside.width, inside.height) > LEAST_CLEARANCE)
            area = inside;
    }
    return area;
}

gboolean
target_aim(Body *body, const Screen *screen, const Element *element, Point *point,
           GCancellable *cancel, GError **error)
{
    g_autoptr(GArray) rivals = rivals_of(screen, element);
    Rect area = surely_showing(screen->root, element);

    *point = rect_centre(area);
    return distance_to_rivals(rivals, *point) >= LEAST_CLEARANCE ||
           find_clearing(area, rivals, point) || !is_contested(rivals, *point) ||
           check_on_top(body, screen, element, rivals, *point, cancel, error);
}
