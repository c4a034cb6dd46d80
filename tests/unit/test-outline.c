/* Pruning, numbering and rendering. The screen is 1000 pixels square, so pixels are units. */
#include "body/outline.h"
#include "table.h"

static const Rect whole = { 0, 0, 1000, 1000 };
static const Rect box = { 100, 200, 40, 20 };

static Node *
add(Node *parent, const char *role, const char *name, guint flags, Rect bounds)
{
    static guint made;
    g_autofree char *key = g_strdup_printf("k%u", made++);
    Node *node = node_new(key, role);

    node->name = g_strdup(name);
    node->flags = flags;
    node->bounds = bounds;
    if (parent)
        g_ptr_array_add(parent->children, node);
    return node;
}

static Screen *
screen_new(void)
{
    Screen *screen = g_new(Screen, 1);

    *screen =
        (Screen){ { 1000, 1000 }, .window = whole, .root = add(NULL, "Window", "W", 0, whole) };
    return screen;
}

static Outline
render(const Screen *screen)
{
    g_autoptr(Numbering) numbering = numbering_new(NULL);

    return outline_render(screen, numbering);
}

static void
assert_below_window(const Screen *screen, const char *lines)
{
    g_auto(Outline) outline = render(screen);
    g_autofree char *expected = g_strconcat("e0|Window|W|[500,500]\n", lines, NULL);

    g_assert_cmpstr(outline.text, ==, expected);
}

typedef struct {
    const char *path, *name, *value;
    guint flags;
    const char *columns; /* From the label on. */
} LineCase;

static const LineCase lines[] = {
    { "/line/plain", "Send", NULL, 0, "Send|[120,210]" },
    { "/line/value", "To", "Zoë", NODE_FOCUSED, "To|[120,210]|focused value=\"Zoë\"" },
    { "/line/unchecked", "A", NULL, NODE_CHECKABLE, "A|[120,210]|unchecked" },
    { "/line/checked", "A", NULL, NODE_CHECKABLE | NODE_CHECKED, "A|[120,210]|checked" },
    { "/line/forged-label", "a\r\ne9*|Pay", NULL, 0, "a e9*¦Pay|[120,210]" },
    { "/line/forged-value", "A", "\"\ne9|\\", 0, "A|[120,210]|value=\"\\\"\\ne9¦\\\\\"" },
    { "/line/separators", "a\u2028b\xc2\x85z\x1b", "a\u2029b", 0, "a b z|[120,210]|value=\"ab\"" },
    { "/line/bad-utf8", "\xff", "\xe4", 0, "\ufffd|[120,210]|value=\"\ufffd\"" },
    { "/line/password", "PIN", "hunter2", NODE_PASSWORD, "PIN|[120,210]|password filled" },
    { "/line/password-empty", "PIN", "", NODE_PASSWORD, "PIN|[120,210]|password empty" },
    { "/line/withheld", "PIN", "hunter2", NODE_WITHHELD, "PIN|[120,210]|withheld filled" },
};

static void
test_line(gconstpointer data)
{
    const LineCase *c = data;
    g_autoptr(Screen) screen = screen_new();
    Node *node = add(screen->root, "Entry", c->name, c->flags | NODE_CLICKABLE, box);
    g_autofree char *line = g_strconcat("  e1*|Entry|", c->columns, NULL);

    node->value = g_strdup(c->value);
    node->length = c->value ? (int)strlen(c->value) : 0;
    assert_below_window(screen, line);
}

static void
test_deep_button(void)
{
    g_autoptr(Screen) screen = screen_new();
    Node *node = screen->root;

    for (int i = 0; i < 25; i++)
        node = add(node, "Box", NULL, NODE_LAYOUT, whole);
    add(add(node, "Button", NULL, NODE_CLICKABLE, box), "Label", "Deep", 0, box);
    assert_below_window(screen, "  e1*|Button|Deep|[120,210]");
}

static void
test_part_of_a_title(void)
{
    g_autoptr(Screen) screen = screen_new();
    Node *page = add(screen->root, "Page", "Order 123", NODE_DOCUMENT, whole);

    add(page, "Heading", "Order 123", 0, box);
    add(page, "Label", "12", 0, box);
    assert_below_window(screen, "  e1|Page|Order 123|[500,500]\n    e2|Label|12|[120,210]");
}

static void
test_clipping(void)
{
    g_autoptr(Screen) screen = screen_new();
    Node *list = add(screen->root, "List", "L", NODE_SCROLLABLE, (Rect){ 0, 0, 100, 100 });

    add(list, "Row", "Half", NODE_CLICKABLE, (Rect){ 0, 80, 100, 100 });
    add(list, "Row", "Scrolled away", NODE_CLICKABLE, (Rect){ 0, 100, 100, 100 });
    add(list, "Item", "Floats", NODE_CLICKABLE | NODE_FLOATING, box);
    add(screen->root, "Button", "Unmapped", NODE_CLICKABLE, (Rect){ G_MININT, G_MININT, 1, 1 });
    assert_below_window(screen, "  e1|List|L|[50,50]\n    e2*|Row|Half|[50,90]\n"
                                "    e3*|Item|Floats|[120,210]");
}

static void
test_covered(void)
{
    g_autoptr(Screen) screen = screen_new();

    add(screen->root, "Button", "Covered", NODE_CLICKABLE, box);
    add(screen->root, "Button", "Free", NODE_CLICKABLE, (Rect){ 0, 0, 20, 20 });
    add(screen->root, "Item", "Open", NODE_CLICKABLE | NODE_FLOATING, box);
    assert_below_window(screen, "  e1*|Button|Free|[10,10]\n  e2*|Item|Open|[120,210]");
}

typedef struct {
    const char *path;
    guint label_chars, flags; /* Of the 400 rows that come first. */
    guint last;               /* The flags of the one after them, which must stay. */
} CapCase;

static const CapCase caps[] = {
    { "/cap/lines-focus", 1, NODE_CLICKABLE, NODE_FOCUSED },
    { "/cap/lines-menu", 1, NODE_CLICKABLE, NODE_FLOATING },
    { "/cap/bytes-focus", 500, NODE_CLICKABLE, NODE_FOCUSED },
    { "/cap/bytes-menu", 500, NODE_CLICKABLE, NODE_FLOATING },
    { "/cap/focus-in-long-menu", 1, NODE_FLOATING, NODE_FLOATING | NODE_FOCUSED },
    { "/cap/nameless-go-first", 0, NODE_OPAQUE, NODE_CLICKABLE },
};

static void
test_cap(gconstpointer data)
{
    const CapCase *c = data;
    g_autoptr(Screen) screen = screen_new();
    g_autofree char *label = repeat("好", c->label_chars);

    for (int i = 0; i < 400; i++)
        add(screen->root, "Row", label, c->flags, box);
    add(screen->root, "Item", "Wanted", c->last, (Rect){ 0, 0, 20, 20 });

    g_auto(Outline) outline = render(screen);
    g_auto(GStrv) shown = g_strsplit(outline.text, "\n", -1);
    assert_holds(outline.text, "|Wanted|");
    assert_holds(shown[0], "|Window|");
    g_assert_cmpuint(g_strv_length(shown), ==, outline.kept);
    g_assert_cmpuint(outline.kept + outline.dropped, ==, 402);
    g_assert_cmpuint(strlen(outline.text), <=, OUTLINE_MAX_BYTES);
    if (c->label_chars <= 1)
        g_assert_cmpuint(outline.kept, ==, 300);
    else
        g_assert_cmpuint(strlen(outline.text), >, OUTLINE_MAX_BYTES * 9 / 10);
}

static void
grow_randomly(Node *parent, GRand *rand, int depth)
{
    static const char *const texts[] = { NULL,         NULL,   "",
                                         " ",          "OK",   "a|b\nc",
                                         "\r\u2028\"", "\xff", EMBEDDED_OBJECT };
    static const int places[] = { 0, 0, 10, 500, 999, -50, G_MININT, G_MAXINT };
    static const int sizes[] = { 0, -1, 30, 30, 600, 2000, G_MAXINT };

    for (int count = g_rand_int_range(rand, 0, 4); depth > 0 && count > 0; count--) {
        guint flags = g_rand_int(rand);
        Rect bounds;

        for (int i = 0; i < 2; i++) /* Each flag on one node in eight. */
            flags &= g_rand_int(rand);
        bounds.x = PICK(rand, places);
        bounds.y = PICK(rand, places);
        bounds.width = PICK(rand, sizes);
        bounds.height = PICK(rand, sizes);

        Node *node = add(parent, "Thing", PICK(rand, texts), flags, bounds);
        node->description = g_strdup(PICK(rand, texts));
        node->id = g_strdup(PICK(rand, texts));
        node->value = g_strdup(flags & NODE_SECRET ? "hunter2" : PICK(rand, texts));
        grow_randomly(node, rand, depth - 1);
    }
}

static void
check_tree(const Screen *screen, const GRegex *form)
{
    g_autoptr(Numbering) numbering = numbering_new(NULL);
    g_auto(Outline) outline = outline_render(screen, numbering);
    g_auto(Outline) again = outline_render(screen, numbering);
    g_auto(GStrv) shown = g_regex_split_simple("\\R", outline.text, 0, 0);
    g_autoptr(json_t) tree = node_to_json(screen->root);
    g_autofree char *verbose = json_to_text(tree);
    g_autofree char *text = node_to_text(screen->root);

    g_assert_true(g_utf8_validate(outline.text, -1, NULL));
    g_assert_cmpstr(again.text, ==, outline.text);
    g_assert_cmpuint(g_strv_length(shown), ==, outline.kept);
    for (guint i = 0; shown[i]; i++) {
        g_autofree char *number = g_strdup_printf("e%u", i);

        assert_holds(shown[i], number);
        if (!g_regex_match(form, shown[i], 0, NULL))
            g_error("malformed line: %s", shown[i]);
    }
    assert_lacks(outline.text, "hunter2");
    assert_lacks(verbose, "hunter2");
    assert_lacks(text, "hunter2");
}

static void
test_random_trees(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_autoptr(GRegex) form = g_regex_new(
        "^(  ){0,10}e\\d+\\*?\\|\\w+\\|[^|]*\\|\\[\\d{1,3},\\d{1,3}\\](\\|[^|]+)?$", 0, 0, NULL);

    for (int i = 0; i < 200; i++) {
        g_autoptr(Screen) screen = screen_new();

        grow_randomly(screen->root, rand, 7);
        check_tree(screen, form);
    }
}

static void
test_numbers_last(void)
{
    g_autoptr(Screen) screen = screen_new();
    g_autoptr(Numbering) numbering = numbering_new(NULL);

    add(screen->root, "Button", "Gone", NODE_CLICKABLE, box);
    add(screen->root, "Button", "Stays", NODE_CLICKABLE, box);

    g_auto(Outline) before = outline_render(screen, numbering);
    g_ptr_array_remove_index(screen->root->children, 0);
    add(screen->root, "Button", "New", NODE_CLICKABLE, box);

    g_auto(Outline) after = outline_render(screen, numbering);
    assert_holds(before.text, "e2*|Button|Stays");
    assert_holds(after.text, "e2*|Button|Stays|[120,210]\n  e3*|Button|New");
}

static void
test_restore_and_epochs(void)
{
    g_autoptr(Numbering) first = numbering_new(NULL);

    numbering_begin(first, "one");
    numbering_assign(first, "a", NULL);
    numbering_assign(first, "b", "Cancel");

    g_autoptr(json_t) saved = numbering_save(first);
    g_autofree char *text = json_to_text(saved);
    g_autoptr(Numbering) next = numbering_new(saved);
    assert_lacks(text, "Cancel");
    g_assert_cmpstr(numbering_key(next, "one", 1), ==, "b");
    g_assert_null(numbering_key(next, "two", 1));
    g_assert_true(numbering_was_shown_as(next, "b", "Cancel"));
    g_assert_false(numbering_was_shown_as(next, "b", "Delete"));
    numbering_begin(next, NULL);
    g_assert_cmpuint(numbering_assign(next, "c", NULL), ==, 2);
    numbering_begin(next, "two");
    g_assert_null(numbering_key(next, "two", 1));
    g_assert_cmpuint(numbering_assign(next, "b", NULL), ==, 0);
    numbering_begin(next, "three");
    g_assert_cmpuint(numbering_assign(next, "b", NULL), ==, 1);
}

static void
test_forgetting(void)
{
    g_autoptr(Numbering) numbering = numbering_new(NULL);

    for (guint i = 1; i < 10000; i++) {
        g_autofree char *key = g_strdup_printf("%u", i);

        if (i % 100 == 1) {
            numbering_begin(numbering, "one");
            g_assert_cmpuint(numbering_assign(numbering, "window", NULL), ==, 0);
        }
        g_assert_cmpuint(numbering_assign(numbering, key, NULL), ==, i);
    }
    g_assert_null(numbering_key(numbering, "one", 1));
    g_assert_cmpstr(numbering_key(numbering, "one", 9500), ==, "9500");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(lines, test_line);
    ADD_ROWS(caps, test_cap);
    g_test_add_func("/prune/deep-button", test_deep_button);
    g_test_add_func("/prune/clipping", test_clipping);
    g_test_add_func("/prune/part-of-a-title", test_part_of_a_title);
    g_test_add_func("/prune/covered", test_covered);
    g_test_add_func("/random-trees", test_random_trees);
    g_test_add_func("/numbers/last", test_numbers_last);
    g_test_add_func("/numbers/restore-and-epochs", test_restore_and_epochs);
    g_test_add_func("/numbers/forgetting", test_forgetting);
    return g_test_run();
}
