/* Placing a toolkit's bounds, the sides on which a box goes on, the order of reading, and where
 * reading ends. */
#include "body/linux/overflow.h"
#include "body/linux/place.h"
#include "body/linux/roles.h"
#include "body/linux/survey.h"
#include "body/linux/walk.h"
#include "body/prune.h"
#include "pretended-app.h"

static Node *
add(Node *parent, const char *role, const char *name, Rect bounds)
{
    Node *node = node_new("key", role);

    node->name = g_strdup(name);
    node->bounds = bounds;
    if (parent)
        g_ptr_array_add(parent->children, node);
    return node;
}

static void
assert_rect(Rect got, Rect wanted)
{
    g_assert_cmpmem(&got, sizeof got, &wanted, sizeof wanted);
}

typedef struct {
    const char *path;
    Toolkit toolkit;
    double local_scale; /* 0 on X11. */
    Rect window, told, content, expected;
} PlaceCase;

/* clang-format off */
static const PlaceCase places[] = {
    { "/place/gtk3-doubled", TOOLKIT_OTHER, 0, { 200, 100, 800, 600 },
      { 99, 40, 402, 312 }, { 100, 50, 400, 300 }, { 200, 100, 800, 600 } },
    { "/place/gtk4-moved", TOOLKIT_GTK4, 0, { 400, 300, 410, 310 },
      { 0, 0, 400, 300 }, { 0, 0, 400, 300 }, { 405, 305, 400, 300 } },
    { "/place/qt-second-monitor", TOOLKIT_QT, 0, { 2070, 150, 600, 450 },
      { 2020, 100, 400, 300 }, { 2020, 100, 400, 300 }, { 2070, 150, 600, 450 } },
    { "/place/wayland-shadow", TOOLKIT_OTHER, 1.5, { 800, 500, 600, 450 },
      { 0, 0, 452, 352 }, { 26, 23, 400, 300 }, { 800, 500, 600, 450 } },
    { "/place/wayland-pixels", TOOLKIT_GECKO, 2, { 800, 500, 800, 600 },
      { 0, 0, 800, 600 }, { 0, 100, 800, 500 }, { 800, 600, 800, 500 } },
};
/* clang-format on */

static void
test_place(gconstpointer data)
{
    const PlaceCase *c = data;
    Window window = { .bounds = c->window,
                      .content = c->window,
                      .local = c->local_scale > 0,
                      .scale = c->local_scale };
    g_autoptr(Node) root = add(NULL, "Window", NULL, c->told);
    Node *content = add(root, "Group", NULL, c->content);

    place_on_screen(NULL, &window, c->toolkit, root);
    assert_rect(content->bounds, c->expected);
}

static void
test_office(void)
{
    Rect whole = { 0, 0, 1280, 900 };
    g_autoptr(Node) root = add(NULL, "Window", NULL, whole);
    Node *own = add(add(root, "Group", NULL, (Rect){ 0, 44, 1280, 856 }), "Group", NULL,
                    (Rect){ 0, 19, 1280, 856 });
    Node *cell = add(own, "Cell", "A1", (Rect){ 41, 157, 82, 17 });
    Node *gtk = add(add(own, "Group", NULL, (Rect){ 4, 99, 162, 34 }), "Entry", NULL,
                    (Rect){ 4, 124, 162, 34 });

    place_on_screen(NULL, &(Window){ .bounds = whole, .content = whole }, TOOLKIT_OFFICE, root);
    g_assert_cmpint(cell->bounds.y, ==, 182);
    g_assert_cmpint(gtk->bounds.y, ==, 124);
}

static void
test_overflow(void)
{
    g_autoptr(Node) page = add(NULL, "Page", NULL, (Rect){ 0, 0, 500, 500 });
    Node *box = add(page, "Group", NULL, (Rect){ 0, 100, 200, 100 });
    Node *list = add(box, "List", NULL, (Rect){ 0, 100, 200, 900 });

    page->flags = NODE_SCROLLABLE;
    add(list, NULL, NULL, (Rect){ 0, 900, 200, 20 });
    add(page, NULL, NULL, (Rect){ -9999, -50, 100, 20 });
    overflow_mark_hidden(page);
    g_assert_cmpuint(box->flags, ==, NODE_MORE_BELOW);
    g_assert_cmpuint(list->flags, ==, 0);
    g_assert_cmpuint(page->flags, ==, NODE_SCROLLABLE);

    g_ptr_array_set_size(page->children, 0);
    add(page, "Group", NULL, (Rect){ 0, -300, 500, 804 });
    overflow_mark_pane(page);
    g_assert_cmpuint(page->flags, ==, NODE_SCROLLABLE | NODE_MORE_ABOVE);
}

typedef struct {
    const char *path, *first, *second;
    Point second_at; /* The first is at 100,100. */
    gboolean swapped;
} OrderCase;

static const OrderCase orders[] = {
    { "/order/above", "a", "b", { 100, 50 }, TRUE },
    { "/order/left", "a", "b", { 20, 102 }, TRUE },
    { "/order/touching", "a", "b", { 61, 100 }, TRUE },
    { "/order/next-column", "a", "b", { 300, 50 }, FALSE },
    { "/order/next-line", "a", "b", { 20, 120 }, FALSE },
    { "/order/hebrew", "כן", "לא", { 20, 100 }, FALSE },
};

static void
test_order(gconstpointer data)
{
    const OrderCase *c = data;
    Rect whole = { 0, 0, 500, 500 };
    g_autoptr(Node) root = add(NULL, "Window", NULL, whole);

    add(root, "Label", c->first, (Rect){ 100, 100, 40, 20 });
    add(root, "Label", c->second, (Rect){ c->second_at.x, c->second_at.y, 40, 20 });

    g_autoptr(GArray) elements =
        prune_screen(&(Screen){ { 500, 500 }, .window = whole, .root = root });
    g_assert_cmpstr(g_array_index(elements, Element, 1).label, ==,
                    c->swapped ? c->second : c->first);
}

static void
test_gtk4_names(void)
{
    static const char *const names[][2] = {
        { "Open Open", "Open" }, { "_Cancel Cancel", "Cancel" }, { "Save _As Save As", "Save As" },
        { "a_b a_b", "a_b" },    { "_Save Sale", "_Save Sale" }, { "Go on", "Go on" },
        { "ab c", "ab c" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(Node) button = add(NULL, "Button", names[i][0], (Rect){ 0 });

        button->flags = NODE_CLICKABLE;
        roles_mend_gtk4_name(button);
        g_assert_cmpstr(button->name, ==, names[i][1]);
    }
}

static Node *
walk_pretended(Pretended *app, GHashTable *unchanged)
{
    g_autoptr(GPtrArray) popups = g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    Node *root = walk_window(&app->atspi, &app->app, WINDOW_KEY, popups, &(Reuse){ unchanged },
                             NULL, &error);

    g_assert_no_error(error);
    return root;
}

static guint
count_nodes(const Node *node)
{
    guint count = 1;

    for (guint i = 0; i < node->children->len; i++)
        count += count_nodes(node->children->pdata[i]);
    return count;
}

typedef struct {
    const char *path;
    Toolkit toolkit;
    int levels, children;
    guint nodes;
    gboolean is_partial;
} TreeCase;

static const TreeCase trees[] = {
    { "/limit/levels/at", TOOLKIT_OTHER, 200, 1, 201, FALSE },
    { "/limit/levels/past", TOOLKIT_OTHER, 201, 1, 201, TRUE },
    { "/limit/children/at", TOOLKIT_OTHER, 1, 10000, 2, FALSE },
    { "/limit/children/past", TOOLKIT_OTHER, 1, 10001, 1, TRUE },
    { "/limit/children/browser-at", TOOLKIT_GECKO, 1, 65536, 2, FALSE },
    { "/limit/children/browser-past", TOOLKIT_GECKO, 1, 65537, 1, TRUE },
};

static void
test_tree_limit(gconstpointer data)
{
    const TreeCase *c = data;
    g_auto(Pretended) app = { c->levels, c->children, .app.toolkit = c->toolkit };

    pretended_start(&app);

    g_autoptr(Node) root = walk_pretended(&app, NULL);
    g_assert_cmpuint(count_nodes(root), ==, c->nodes);
    g_assert_cmpint(node_find_flagged(root, NODE_PARTIAL) != NULL, ==, c->is_partial);
}

/* All but three are known from the last walk, which spares the calls for them. */
static void
test_object_limit(void)
{
    g_autoptr(GHashTable) unchanged = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(Node) known = node_new(PEER "/o/known", "Group");

    for (int i = 4; i < 50000; i++) {
        g_autofree char *key = g_strdup_printf("%d", i);

        g_ptr_array_add(known->children, node_new(key, "Text"));
    }
    g_hash_table_insert(unchanged, known->key, known);
    for (int levels = 2; levels <= 3; levels++) {
        g_auto(Pretended) app = { levels, 2 };

        pretended_start(&app);

        g_autoptr(Node) root = walk_pretended(&app, unchanged);
        g_assert_cmpuint(count_nodes(root), ==, 50000);
        g_assert_cmpint(node_find_flagged(root, NODE_PARTIAL) != NULL, ==, levels == 3);
    }
}

static void
test_cell_limit(void)
{
    for (int rows = 100; rows <= 101; rows++) {
        g_auto(Pretended) app = { .rows = rows, .columns = 100 };

        pretended_start(&app);

        g_autoptr(Batch) batch = batch_new(&app.atspi, &app.app);
        g_auto(Survey) survey = { batch, WINDOW_KEY };
        g_assert_true(survey_run(&survey, NULL, NULL));
        g_assert_cmpuint(survey_count_cells(&survey), ==, 10000);
        g_assert_cmpint(survey_row_of(&survey, 9999), ==, 99);
    }
}

static void
test_text_limit(void)
{
    for (int extra = 0; extra <= 1; extra++) {
        g_auto(Pretended) app = { .characters = 1000000 + extra };

        pretended_start(&app);

        g_autoptr(Node) field = walk_whole(&app.atspi, &app.app, WINDOW_KEY, NULL, NULL);
        g_assert_cmpuint(strlen(field->value), ==, 1000000);
        g_assert_cmpint((field->flags & NODE_PARTIAL) != 0, ==, extra);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(places); i++)
        g_test_add_data_func(places[i].path, &places[i], test_place);
    for (gsize i = 0; i < G_N_ELEMENTS(orders); i++)
        g_test_add_data_func(orders[i].path, &orders[i], test_order);
    g_test_add_func("/place/office", test_office);
    g_test_add_func("/names/gtk4", test_gtk4_names);
    g_test_add_func("/overflow", test_overflow);
    for (gsize i = 0; i < G_N_ELEMENTS(trees); i++)
        g_test_add_data_func(trees[i].path, &trees[i], test_tree_limit);
    g_test_add_func("/limit/objects", test_object_limit);
    g_test_add_func("/limit/cells", test_cell_limit);
    g_test_add_func("/limit/text", test_text_limit);
    return g_test_run();
}
