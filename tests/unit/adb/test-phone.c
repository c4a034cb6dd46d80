/* What the adb body makes of the server's list, of dumpsys and of keys. */
#include "body/adb/apps.h"
#include "body/adb/capture.h"
#include "body/phone/keycodes.h"
#include "body/veil.h"
#include "table.h"

typedef struct {
    const char *path, *listing, *wanted, *serial, *trouble;
} RosterCase;

static const RosterCase rosters[] = {
    { "/roster/one", "A\tdevice\n", NULL, "A" },
    { "/roster/named", "A\tdevice\nAB\tdevice\n", "AB", "AB" },
    { "/roster/none", "", NULL, NULL, "No phone" },
    { "/roster/gone", "", "A", NULL, "A is not connected." },
    { "/roster/prefix", "AB\tdevice\n", "A", NULL, "only AB" },
    { "/roster/one-of-two-ready", "A\tdevice\nB\tunauthorized\n", NULL, NULL, "Several" },
    { "/roster/no-permission",
      "A\tno permissions (user in plugdev group; are your udev rules wrong?); see [http://x]\n",
      NULL, NULL, "USB device" },
    { "/roster/authorizing", "A\tauthorizing\n", NULL, NULL, "not allowed" },
    { "/roster/recovery", "A\trecovery\n", NULL, NULL, "recovery" },
};

static void
test_roster(gconstpointer data)
{
    const RosterCase *c = data;
    g_auto(Roster) roster = { 0 };

    roster_choose(&roster, c->listing, c->wanted);
    g_assert_cmpstr(roster.serial, ==, c->serial);
    if (c->trouble) {
        assert_holds(roster.trouble, c->trouble);
        g_assert_nonnull(roster.fix);
    }
}

typedef struct {
    const char *path, *text;
    Display display;
} DisplayCase;

#define INFO(size, rest) "DisplayInfo{\"Built-in\", real " size ", largest app 9 x 9, " rest "}\n"
#define BASE "  mBaseDisplayInfo="
#define OVERRIDE "  mOverrideDisplayInfo="

static const DisplayCase displays[] = {
    { "/display/lowered-and-turned",
      BASE INFO("1440 x 3200", "rotation 0, state ON")
          OVERRIDE INFO("2400 x 1080", "rotation 3, state OFF"),
      { { 2400, 1080 }, 3, TRUE } },
    { "/display/no-override",
      BASE INFO("720 x 1280", "rotation 0, state DOZE_SUSPEND") OVERRIDE "null\n",
      { { 720, 1280 } } },
    { "/display/one-panel",
      "uniqueId=\"local:12\"\n" BASE INFO("8 x 9", "rotation 0, state ON, uniqueId \"local:12\""),
      { { 8, 9 }, 0, TRUE, 12 } },
    { "/display/two-panels",
      "uniqueId=\"local:1\"\n" BASE INFO("8 x 9", "rotation 0, state ON, uniqueId \"local:12\""),
      { { 8, 9 }, 0, TRUE, 12, TRUE } },
    { "/display/sizeless", BASE INFO("0 x 0", "rotation 0, state ON") },
    { "/display/nothing", "Can't find service: display\n" },
};

static void
test_display(gconstpointer data)
{
    const Display *expected = &((const DisplayCase *)data)->display;
    Display display;

    g_assert_cmpint(dumpsys_read_display(((const DisplayCase *)data)->text, &display), ==,
                    expected->size.width > 0);
    if (expected->size.width == 0)
        return;
    g_assert_true(display_is_alike(&display, expected));
    g_assert_cmpint(display.awake, ==, expected->awake);
    g_assert_cmpuint(display.panel, ==, expected->panel);
    g_assert_cmpint(display.has_several_panels, ==, expected->has_several_panels);
}

typedef struct {
    const char *path, *text, *package;
    gboolean locked, secure;
    int keyboard_top;
} FrontCase;

#define FOCUS "mCurrentFocus=Window{1f u0 a.b/a.b.Main}\n"

static const FrontCase fronts[] = {
    { "/front/after-a-hang",
      "mCurrentFocus=Window{2 u0 old/.M}\nWINDOW MANAGER POLICY STATE\nmCurrentFocus=null\n" FOCUS,
      "a.b" },
    { "/front/locked",
      "KeyguardServiceDelegate\r\n  showing=true\r\nmCurrentFocus=Window{2 u0 NotificationShade}",
      "", .locked = TRUE },
    { "/front/secure", FOCUS "Window #2 Window{1f u0 a.b/.M}:\n pfl=X\n fl=DIM SECURE\n", "a.b",
      .secure = TRUE },
    { "/front/secure-by-number", FOCUS "Window #2 Window{1f u0 a.b/.M}:\n ty=1 fl=#81812100 wa=1\n",
      "a.b", .secure = TRUE },
    { "/front/secure-on-a-samsung", FOCUS "Window #2 Window{1f u0 a.b/.M}:\n fl=81812100\n", "a.b",
      .secure = TRUE },
    { "/front/open-on-a-samsung",
      FOCUS "Window #2 Window{1f u0 a.b/.M}:\n fl=81810100\n pfl=2000\n", "a.b" },
    { "/front/another-is-secure",
      FOCUS "Window #1 Window{1f u0 a.b/.M}:\n fl=DIM\nWindow #2 Window{3 u0 c/.M}:\n fl=SECURE\n",
      "a.b" },
    { "/front/keyboard",
      "type=ITYPE_IME frame=[0,900][720,1280] visibleFrame=[0,0][0,0] visible=true", "",
      .keyboard_top = 900 },
    { "/front/hidden-keyboard", "type=ime frame=[0,900][720,1280] visible=false", "" },
};

static void
test_front(gconstpointer data)
{
    const FrontCase *c = data;
    Front front = dumpsys_read_front(c->text);

    g_assert_cmpstr(front.package, ==, c->package);
    g_assert_cmpint(front.locked, ==, c->locked);
    g_assert_cmpint(front.secure, ==, c->secure);
    g_assert_cmpint(front.keyboard.y, ==, c->keyboard_top);
}

static void
test_each_character_has_its_own_key(void)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    Keypress key;

    for (gunichar character = '!'; character <= '~'; character++) {
        g_assert_true(keypress_from_chord(&key, &(Chord){ .character = character }));
        g_assert_true(g_hash_table_add(taken, GINT_TO_POINTER(key.meta << 8 | key.code)));
    }
    g_assert_false(keypress_from_chord(&key, &(Chord){ .character = 0x141 }));

    keypress_from_chord(&key, &(Chord){ MODIFIER_CTRL, .character = '?' });
    g_assert_cmpint(key.code, ==, 76);
    g_assert_cmpint(key.meta, ==, 0x3041);
    g_assert_cmpmem(key.held, 3 * sizeof(int), ((int[]){ 113, 59, 0 }), 3 * sizeof(int));
}

static void
test_labels(void)
{
    static const char *const rows[][2] = { { "com.google.android.apps.maps", "Maps" },
                                           { "com.twitter.android", "Twitter" },
                                           { "android", "Android" } };

    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        InstalledApp *app = installed_app_from_package(rows[i][0]);

        g_assert_cmpstr(app->label, ==, rows[i][1]);
        installed_app_free(app);
    }
}

/* Blue, with a red quarter at the top right. */
static Image *
flag(int unit)
{
    Image *image = image_new((Size){ 4 * unit, 8 * unit });

    image_fill(image, rect_of_size(image_size(image)), 0xff0000ff);
    image_fill(image, (Rect){ 2 * unit, 0, 2 * unit, 4 * unit }, 0xffff0000);
    return image;
}

static void
test_screencap(void)
{
    g_autoptr(Image) panel = flag(20);
    g_autoptr(GBytes) png = image_to_png(panel);
    g_autoptr(GString) output = g_string_new("[Warning] noise\n");
    g_autoptr(Image) red = image_new((Size){ 8, 8 });
    Size lowered = { 40, 80 }, size = image_size(red);
    Rect corner = { 20, 10, 20, 30 };

    image_fill(red, rect_of_size(size), 0xffff0000);
    g_string_append_len(output, g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png));
    g_string_append(output, "more noise\n");

    g_autoptr(Image) crop = screencap_read(output, lowered, corner, size, NULL);
    g_assert_cmpuint(image_digest(crop), ==, image_digest(red));
    g_assert_null(screencap_read(output, (Size){ 80, 40 }, corner, size, NULL));
    for (gsize length = g_bytes_get_size(png) / 2; length > 0; length--)
        g_assert_null(
            screencap_read(g_string_truncate(output, length), lowered, corner, size, NULL));
}

static Screen *
form(const char *key, guint window_id)
{
    Screen *screen = g_new0(Screen, 1);
    Node *field = node_new(key, "Entry");

    field->flags = NODE_EDITABLE;
    field->id = g_strdup("cvv");
    field->value = g_strdup("737");
    field->length = 3;
    *screen =
        (Screen){ .root = node_new(key + 1, "Window"), .window_id = window_id, .remade = TRUE };
    g_ptr_array_add(screen->root->children, field);
    return screen;
}

static void
test_a_remade_field_stays_veiled(void)
{
    g_autoptr(json_t) filled = json_object();
    g_autoptr(Screen) upright = form("ab=1", 1);
    g_autoptr(Screen) alone = form("cd=1", 1);
    g_autoptr(Screen) other_app = form("ef=2", 2);
    g_autoptr(Screen) turned = form("gh=3", 1);
    Scrubber *scrubber = scrubber_new();

    veil_remember(filled, upright, upright->root->children->pdata[0]);
    veil_tree(filled, scrubber, alone->root);
    veil_screen(filled, scrubber, other_app);
    veil_screen(filled, scrubber, turned);
    g_assert_null(node_find_key(alone->root, "cd=1")->value);
    g_assert_nonnull(node_find_key(other_app->root, "ef=2")->value);
    g_assert_null(node_find_key(turned->root, "gh=3")->value);
    scrubber_free(scrubber);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(rosters, test_roster);
    ADD_ROWS(displays, test_display);
    ADD_ROWS(fronts, test_front);
    g_test_add_func("/keys/characters", test_each_character_has_its_own_key);
    g_test_add_func("/apps/labels", test_labels);
    g_test_add_func("/screencap", test_screencap);
    g_test_add_func("/veil/remade", test_a_remade_field_stays_veiled);
    return g_test_run();
}
