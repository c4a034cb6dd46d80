/* Input and pictures, where the desktop does not tell all that the gate and the veil go by. */
#include "body/cadence.h"
#include "body/caret.h"
#include "body/hands.h"
#include "body/shot.h"
#include "body/veil.h"
#include "store/rig.h"

enum { FRONT = 1, OTHER };

typedef enum { DONE, ASKED, REFUSED } Fate;

/* A desktop on which FRONT is 400 pixels square, and OTHER fills the rest with a Delete button. */
typedef struct {
    Body body;
    Sight sight, *user_data;
    ToolCall call;
    Screen *screen;
    gboolean others_hang;
    const char *focus; /* The name of a field of the form. */
} Rig;

static Node *
add_node(Node *parent, const char *role, const char *name, guint flags, Rect bounds)
{
    Node *node = node_new(name, role);

    node->name = g_strdup(name);
    node->flags = flags;
    node->bounds = bounds;
    if (parent)
        g_ptr_array_add(parent->children, node);
    return node;
}

static Screen *
window(guint id, Rect bounds)
{
    Screen screen = { { 800, 400 },
                      g_strdup("app"),
                      .window = bounds,
                      .window_id = id,
                      .root = add_node(NULL, "Window", "Main", 0, bounds) };

    return g_memdup2(&screen, sizeof screen);
}

static guint
fake_window_at(Body *body, Point point)
{
    return point.x < 400 ? FRONT : OTHER;
}

static Screen *
fake_observe_window(Body *body, guint id, GCancellable *cancel, GError **error)
{
    Screen *screen = ((Rig *)body)->others_hang ? NULL : window(id, (Rect){ 400, 0, 400, 400 });

    if (screen)
        add_node(screen->root, "Button", "Delete", NODE_CLICKABLE, screen->window);
    return screen;
}

/* A form: one row with two fields. */
static Screen *
fake_observe(Body *body, GCancellable *cancel, GError **error)
{
    static const char *const names[] = { "Left", "Right" };
    Screen *screen = window(FRONT, (Rect){ 0, 0, 400, 400 });
    Node *row = add_node(screen->root, "Row", "Both", NODE_CLICKABLE, (Rect){ 0, 0, 400, 20 });

    screen->title = g_strdup("Form");
    screen->epoch = g_strdup("epoch");
    for (int i = 0; i < 2; i++) {
        guint focus = g_strcmp0(((Rig *)body)->focus, names[i]) == 0 ? NODE_FOCUSED : 0;

        add_node(row, "Entry", names[i], NODE_EDITABLE | focus, (Rect){ 100 * i, 0, 100, 20 });
    }
    return screen;
}

static Image *
fake_capture(Body *body, Rect region, Size size, GCancellable *cancel, GError **error)
{
    return image_new(size);
}

static gboolean
fake_gesture(Body *body, const Gesture *gesture, GCancellable *cancel, GError **error)
{
    ((Rig *)body)->focus = gesture->at.x < 100 ? "Left" : "Right";
    return TRUE;
}

static gboolean
fake_press(Body *body, const Chord *chords, gsize count, GCancellable *cancel, GError **error)
{
    return TRUE;
}

static void
set_up(Rig *rig, gconstpointer data)
{
    static const Tool tool = { "touch", .effect = EFFECT_ACT };
    static const BodyOps ops = { .window_at = fake_window_at,
                                 .observe = fake_observe,
                                 .observe_window = fake_observe_window,
                                 .capture = fake_capture,
                                 .gesture = fake_gesture,
                                 .press = fake_press };

    enter_home(NULL, NULL);
    *rig = (Rig){
        .body = { &ops },
        .sight = { &rig->body, numbering_new(NULL), .filled = json_object() },
        .user_data = &rig->sight,
        .call = { &tool, { TRUST_USER_TURN }, .user_data = &rig->user_data, scrubber_new() },
        .screen = window(FRONT, (Rect){ 0, 0, 400, 400 }),
    };
}

static void
tear_down(Rig *rig, gconstpointer data)
{
    screen_free(rig->screen);
    scrubber_free(rig->call.scrubber);
    json_decref(rig->sight.filled);
    numbering_free(rig->sight.numbering);
    remove_home(NULL, NULL);
}

/* Also readies the call for the next input. */
static Fate
fate_of(Rig *rig, gboolean done)
{
    Fate fate = done ? DONE : rig->call.passage.need == NEED_APPROVAL ? ASKED : REFUSED;

    json_decref(rig->call.passage.about);
    rig->call.passage = (Passage){ 0 };
    rig->call.steps_done = 0;
    return fate;
}

static Fate
press(Rig *rig, const char *keys)
{
    g_autoptr(GArray) chords = chords_parse(keys, NULL);

    return fate_of(rig, hands_press(&rig->call, rig->screen, chords, 0, NULL));
}

static Fate
touch(Rig *rig, GestureKind kind, int x, const Node *element)
{
    Gesture gesture = { kind, { x, 10 }, element != NULL, .clicks = 1, .element = element };

    return fate_of(rig, hands_gesture(&rig->call, rig->screen, &gesture, NULL));
}

static Fate
slide(Rig *rig, const char *label)
{
    const Node *slider = add_node(rig->screen->root, "Slider", label,
                                  NODE_CLICKABLE | NODE_SETTABLE, (Rect){ 0, 0, 100, 20 });
    Typing typing = { slider, "100" };

    return fate_of(rig, hands_check_typing(&rig->call, rig->screen, slider, &typing, FALSE, NULL));
}

static gboolean
can_shoot(Rig *rig)
{
    g_autoptr(GBytes) png = shot_of_point(&rig->call, rig->screen, (Point){ 0 });

    return png != NULL;
}

static void
test_keys_without_a_window(Rig *rig, gconstpointer data)
{
    g_clear_pointer(&rig->screen->root, node_free);
    g_assert_cmpint(press(rig, "Enter"), ==, DONE);

    *rig->screen->app = '\0';
    g_assert_cmpint(press(rig, "r m"), ==, ASKED);
    g_assert_cmpint(press(rig, "Enter"), ==, ASKED);
    g_assert_cmpint(press(rig, "ctrl+v"), ==, ASKED);
    g_assert_cmpint(press(rig, "Escape"), ==, DONE);
    g_assert_cmpint(press(rig, "super+d"), ==, DONE);
}

static void
test_menu_adrift(Rig *rig, gconstpointer data)
{
    Node *root = rig->screen->root;
    const Node *bold = add_node(root, "Button", "Bold", NODE_CLICKABLE, (Rect){ 200, 0, 100, 20 });

    rig->screen->menus_drift = TRUE;
    g_assert_cmpint(touch(rig, GESTURE_CLICK, 250, NULL), ==, DONE);

    const Node *entry =
        add_node(root, "MenuItem", "Open", NODE_CLICKABLE | NODE_FLOATING, (Rect){ 0, 0, 100, 20 });
    g_assert_cmpint(touch(rig, GESTURE_CLICK, 50, entry), ==, DONE);
    g_assert_cmpint(touch(rig, GESTURE_CLICK, 50, NULL), ==, REFUSED);
    g_assert_cmpint(touch(rig, GESTURE_HOLD, 50, NULL), ==, REFUSED);
    g_assert_cmpint(touch(rig, GESTURE_CLICK, 250, bold), ==, REFUSED);
    g_assert_cmpint(touch(rig, GESTURE_CLICK, 500, NULL), ==, REFUSED);

    rig->screen->menus_drift = FALSE;
    g_assert_cmpint(touch(rig, GESTURE_CLICK, 50, NULL), ==, DONE);
}

static void
test_menu_of_a_page(Rig *rig, gconstpointer data)
{
    Node *page = add_node(rig->screen->root, "Page", "Site", NODE_DOCUMENT, rig->screen->window);

    add_node(page, "MenuItem", "Open", NODE_CLICKABLE | NODE_FLOATING, (Rect){ 450, 0, 100, 20 });
    g_assert_cmpint(touch(rig, GESTURE_CLICK, 500, NULL), ==, ASKED);
}

static void
test_slider(Rig *rig, gconstpointer data)
{
    g_assert_cmpint(slide(rig, "Volume"), ==, DONE);
    g_assert_cmpint(slide(rig, "Slide to pay"), ==, ASKED);
    g_assert_cmpint(slide(rig, "CAPTCHA"), ==, REFUSED);
}

static void
test_secret_in_front(Rig *rig, gconstpointer data)
{
    rig->screen->unplaced = TRUE;
    g_assert_true(can_shoot(rig));

    add_node(rig->screen->root, "Entry", "Code", NODE_EDITABLE | NODE_SPENT,
             (Rect){ 0, 0, 100, 20 });
    g_assert_false(can_shoot(rig));

    rig->screen->unplaced = FALSE;
    g_assert_true(can_shoot(rig));
}

static void
test_secret_behind(Rig *rig, gconstpointer data)
{
    g_autoptr(Screen) behind = window(OTHER, (Rect){ 0, 0, 400, 400 });
    const Node *field =
        add_node(behind->root, "Entry", "Code", NODE_EDITABLE, (Rect){ 0, 0, 100, 20 });

    rig->others_hang = TRUE;
    veil_remember(rig->sight.filled, behind, field);
    g_assert_true(can_shoot(rig));

    behind->unplaced = TRUE;
    veil_remember(rig->sight.filled, behind, field);
    g_assert_false(can_shoot(rig));
}

static void
test_second_tap(Rig *rig, gconstpointer data)
{
    Gesture same = { GESTURE_CLICK, { 55, 10 } }, apart = { GESTURE_CLICK, { 90, 10 } };
    Gesture right = { GESTURE_CLICK, same.at, .button = BUTTON_RIGHT };

    g_assert_cmpint(touch(rig, GESTURE_SCROLL, 50, NULL), ==, DONE);
    g_assert_cmpint(rig->sight.press.lapses_ms, ==, 0);

    g_assert_cmpint(touch(rig, GESTURE_CLICK, 50, NULL), ==, DONE);
    g_assert_false(cadence_is_hasty(&rig->call, &apart));
    g_assert_false(cadence_is_hasty(&rig->call, &right));
    /* Unless this machine has stalled meanwhile. */
    g_assert_true(cadence_is_hasty(&rig->call, &same) ||
                  g_get_real_time() / 1000 >= rig->sight.press.lapses_ms);

    rig->sight.press.lapses_ms += G_TIME_SPAN_HOUR / 1000;
    g_assert_false(cadence_is_hasty(&rig->call, &same));
}

static void
test_stop_between_taps(Rig *rig, gconstpointer data)
{
    g_autoptr(GCancellable) cancel = g_cancellable_new();
    g_autoptr(GError) error = NULL;

    g_assert_cmpint(touch(rig, GESTURE_CLICK, 50, NULL), ==, DONE);
    rig->call.cancel = cancel;
    g_cancellable_cancel(cancel);
    g_assert_false(cadence_rest(&rig->call, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpint(rig->sight.press.lapses_ms, >, 0);
}

/* The row has just been tapped, and its other field takes the focus while Hob waits. */
static void
test_focus_moves_between_taps(Rig *rig, gconstpointer data)
{
    g_auto(Glance) glance = { 0 };
    const Node *field;

    numbering_begin(rig->sight.numbering, "epoch");

    g_autofree char *eid =
        g_strdup_printf("e%u", numbering_assign(rig->sight.numbering, "Both", "Both"));
    g_autoptr(json_t) args = json_pack("{ss}", "eid", eid);
    rig->call.args = args;
    g_assert_true(sight_glance(&rig->call, &glance, NULL));
    g_assert_true(caret_find_field(&rig->call, &glance, &field, NULL));
    g_assert_cmpstr(field->name, ==, "Right");

    rig->focus = "Left";
    rig->sight.press = (Press){ { 150, 10 }, BUTTON_LEFT, g_get_real_time() / 1000 + 100 };
    g_assert_true(caret_enter_field(&rig->call, &glance, &field, NULL));
    g_assert_cmpstr(field->name, ==, "Right");
    g_assert_cmpstr(rig->focus, ==, "Right");
    g_free(rig->call.subject);
}

#define ADD(name, test) g_test_add("/blind-spots/" name, Rig, NULL, set_up, test, tear_down)

int
main(int argc, char **argv)
{
    rig_init(&argc, &argv);
    ADD("keys-without-a-window", test_keys_without_a_window);
    ADD("menu-adrift", test_menu_adrift);
    ADD("menu-of-a-page", test_menu_of_a_page);
    ADD("second-tap", test_second_tap);
    ADD("stop-between-taps", test_stop_between_taps);
    ADD("focus-moves-between-taps", test_focus_moves_between_taps);
    ADD("slider", test_slider);
    ADD("secret-in-front", test_secret_in_front);
    ADD("secret-behind", test_secret_behind);
    return g_test_run();
}
