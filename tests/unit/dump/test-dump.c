#include "base/error.h"
#include "body/controls.h"
#include "body/phone/dump/blank.h"
#include "views.h"

#define BUTTON(words) VIEW("Button", "text='" words "'" TAPS AT(800, 900), "")

static void
assert_lines(const Screen *screen, const char *lines)
{
    g_autoptr(Numbering) numbering = numbering_new(NULL);
    g_auto(Outline) outline = outline_render(screen, numbering);

    g_assert_cmpstr(strchr(outline.text, '\n') + 1, ==, lines);
}

typedef struct {
    const char *path, *xml, *expected;
} Case;

/* `expected` is the text of the one label. */
static const Case mendings[] = {
    { "/mend/noise",
      "WARNING: linker: <unused> DT entry\n<?xml version='1.0' encoding='ISO-8859-1'?>" SCREEN(
          TEXT("Zoë", 0, 9)) "UI hierchary dumped to: /dev/tty\n<more",
      "Zoë" },
    { "/mend/byte-order-mark", "\xef\xbb\xbf" SCREEN(TEXT("a", 0, 9)) "\r\n", "a" },
    { "/mend/ampersands", SCREEN(TEXT("R&D &amp; &nbsp; &#; &#x; &", 0, 9)),
      "R&D & &nbsp; &#; &#x; &" },
    { "/mend/angles", SCREEN(TEXT("1 < 2 > 0 </hierarchy> a=\"b", 0, 9)),
      "1 < 2 > 0 </hierarchy> a=\"b" },
    { "/mend/controls", SCREEN(TEXT("a\x01-&#0;-&#27;-\n-&#10;", 0, 9)), "a - - -\n-\n" },
    { "/mend/surrogate-pair", SCREEN(TEXT("&#55357;&#56832;&#xD83D;&#xDE00;", 0, 9)), "😀😀" },
    { "/mend/lone-surrogates", SCREEN(TEXT("&#55357;&#65;&#56832;", 0, 9)), "�A�" },
    { "/mend/no-characters", SCREEN(TEXT("\xef\xbf\xbf&#65534;&#99999999999999999999;！", 0, 9)),
      "���！" },
    { "/mend/broken-utf8", SCREEN(TEXT("a\xff-\xe4", 0, 9)), "a�-�" },
};

static void
test_mending(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(Screen) screen = screen_of(c->xml);

    g_assert_cmpstr(((Node *)screen->root->children->pdata[0])->name, ==, c->expected);
}

static void
test_utf16(void)
{
    static const char *const encodings[] = { "UTF-16LE", "UTF-16BE" };

    for (gsize i = 0; i < 4; i++) {
        const char *marked = "\xef\xbb\xbf" SCREEN(TEXT("你好 😀", 0, 9)) "\r\n";
        gsize length;
        g_autofree char *bytes =
            g_convert(marked + (i < 2 ? 0 : 3), -1, encodings[i % 2], "UTF-8", NULL, &length, NULL);
        g_autoptr(Screen) screen = dump_read(bytes, length, (Size){ 0 }, 0, NULL);

        g_assert_nonnull(node_of(screen, "你好 😀"));
    }
}

static void
assert_refused(const char *xml, gsize length, int code, const char *words)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(dump_read(xml, length, (Size){ 0 }, 0, &error));
    g_assert_error(error, HOB_ERROR, code);
    g_assert_nonnull(strstr(error->message, words));
}

static void
test_no_dump(void)
{
    static const struct {
        const char *output;
        int code;
        const char *words;
    } failures[] = {
        { "ERROR: could not get idle state.\n", HOB_ERROR_TIMED_OUT, "never stood still" },
        { "ERROR: null root node returned by UiTestAutomationBridge.\n", HOB_ERROR_NOT_FOUND,
          "no window" },
        { "Killed \n", HOB_ERROR_UNAVAILABLE, "another automation tool" },
        { "", HOB_ERROR_INVALID, "empty" },
        { "<html></html>", HOB_ERROR_INVALID, "no Android screen dump" },
        { "<hierarchy><node></hierarchy>", HOB_ERROR_INVALID, "damaged" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(failures); i++)
        assert_refused(failures[i].output, strlen(failures[i].output), failures[i].code,
                       failures[i].words);
}

static void
test_every_cut_is_told(void)
{
    const char *xml = SCREEN(TEXT("你好 &amp; &#10;", 0, 9) BUTTON("OK"));

    for (gsize length = strlen("<hierarchy"); length < strlen(xml); length++)
        assert_refused(xml, length, HOB_ERROR_INVALID, "cut short");
}

static GString *
repeated(guint count, const char *opening, const char *closing)
{
    GString *xml = g_string_new("<hierarchy>");

    for (guint i = 0; i < 2 * count; i++)
        g_string_append(xml, i < count ? opening : closing);
    return g_string_append(xml, "</hierarchy>");
}

static void
test_limits(void)
{
    g_autoptr(GString) deepest = repeated(DUMP_MAX_DEPTH, "<node>", "</node>");
    g_autoptr(GString) too_deep = repeated(DUMP_MAX_DEPTH + 1, "<node>", "</node>");
    g_autoptr(GString) widest = repeated(DUMP_MAX_NODES, "<node/>", "");
    g_autoptr(GString) too_wide = repeated(DUMP_MAX_NODES + 1, "<node/>", "");
    g_autofree char *too_long = g_malloc0(DUMP_MAX_BYTES + 1);

    screen_free(screen_of(deepest->str));
    screen_free(screen_of(widest->str));
    assert_refused(too_deep->str, too_deep->len, HOB_ERROR_INVALID, "levels");
    assert_refused(too_wide->str, too_wide->len, HOB_ERROR_INVALID, "elements");
    assert_refused(too_long, DUMP_MAX_BYTES + 1, HOB_ERROR_INVALID, "too large");
}

/* Whatever is damaged, there is an outline or an error. */
static void
test_damage(void)
{
    static const char pieces[] = "<>&;#'\"=/[],-9 x\0\xef\xff";
    const char *xml = SCREEN(
        VIEW("ListView", "scrollable='true' bounds='[-99999999999,0][99999999999,700]'",
             VIEW("LinearLayout", TAPS AT(0, 99),
                  TEXT("&#55357;é", 0, 9) VIEW("Switch", AT(0, 9), "")))
            VIEW("EditText", "password='true' text='x'" AT(700, 800), TEXT("PIN", 700, 750)));
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    guint outlined = 0;

    for (int round = 0; round < 2000; round++) {
        g_autofree char *bytes = g_strdup(xml);
        g_autoptr(GError) error = NULL;
        g_autoptr(Numbering) numbering = numbering_new(NULL);

        for (int i = 0; i < 2; i++)
            bytes[g_rand_int_range(random, 0, (int)strlen(xml))] =
                pieces[g_rand_int_range(random, 0, sizeof pieces)];

        g_autoptr(Screen) screen = dump_read(bytes, strlen(xml), (Size){ 0 }, 0, &error);
        g_assert_true((screen == NULL) != (error == NULL));
        if (screen) {
            g_auto(Outline) outline = outline_render(screen, numbering);

            g_assert_true(g_utf8_validate(outline.text, -1, NULL));
            outlined++;
        }
    }
    g_assert_cmpuint(outlined, >, 100);
}

/* clang-format off */
/* `expected` is the outline after its first line. */
static const Case outlines[] = {
    { "/outline/switch-in-a-row",
      SCREEN(VIEW("LinearLayout", TAPS AT(0, 200),
          VIEW("RelativeLayout", AT(0, 200), TEXT("Dark theme", 0, 100) TEXT("At sunset", 100, 200))
          VIEW("LinearLayout", AT(0, 100),
              VIEW("Switch", "text='ON' checkable='true' checked='true'" AT(0, 100), "")))),
      "  e1*|Item|Dark theme|[500,100]\n"
      "    e2|Label|At sunset|[500,150]\n"
      "    e3|Switch|Dark theme|[500,50]|checked" },
    { "/outline/two-switches-borrow-no-label",
      SCREEN(TEXT("Sound", 0, 100) VIEW("Switch", TAPS AT(100, 200), "")
             VIEW("Switch", TAPS AT(200, 300), "")),
      "  e1|Label|Sound|[500,50]\n"
      "  e2*|Switch||[500,150]|unchecked\n"
      "  e3*|Switch||[500,250]|unchecked" },
    { "/outline/prompt-is-no-value",
      SCREEN(VIEW("EditText", "text='Search' hint='Search'" AT(0, 100), "")
             VIEW("EditText", "text='PIN' showing-hint='true' password='true'" AT(100, 200), "")),
      "  e1*|Entry|Search|[500,50]\n"
      "  e2*|Entry|PIN|[500,150]|password empty" },
    { "/outline/password-with-an-untold-prompt",
      SCREEN(VIEW("EditText", "text='Your password' password='true'" AT(0, 100), "")),
      "  e1*|Entry||[500,50]|password empty" },
    { "/outline/passwords",
      SCREEN(VIEW("EditText", "text='hunter2' content-desc='hunter2' password='true'" AT(0, 100),
                  TEXT("hunter2", 0, 100))
             VIEW("EditText", "text='hunter2' input-type='524433'" AT(100, 200), "")
             VIEW("EditText", "text='hunter2' resource-id='a:id/et_pwd'" AT(200, 300), "")),
      "  e1*|Entry||[500,50]|password filled\n"
      "  e2*|Entry||[500,150]|password filled\n"
      "  e3*|Entry|#et_pwd|[500,250]|withheld filled" },
    { "/outline/label-inside-a-field",
      SCREEN(VIEW("EditText", "password='true'" AT(0, 100), TEXT("Password", 0, 50))),
      "  e1*|Entry|Password|[500,50]|password empty" },
    { "/outline/page",
      SCREEN(VIEW("WebView", AT(0, 1000), VIEW("WebView", "text='Shop'" AT(0, 1000),
          VIEW("View", "text='Basket'" TAPS AT(0, 100), "")
          VIEW("View", "text='Scrolled away'" TAPS " bounds='[0,900][1000,58]'", "")))),
      "  e1|Page|Shop|[500,500]\n"
      "    e2*|Link|Basket|[500,50]" },
    { "/outline/surface", SCREEN(VIEW("GLSurfaceView", AT(0, 800), "") BUTTON("Quit")),
      "  e1|Canvas||[500,400]|drawn\n"
      "  e2*|Button|Quit|[500,850]" },
    { "/outline/appium",
      SCREEN("<android.widget.Button text='Go' enabled='false'" TAPS AT(0, 100) "/>"
             "<android.widget.Button text='Hidden' displayed='false'" TAPS AT(0, 100) "/>"),
      "  e1*|Button|Go|[500,50]|disabled" },
    { "/outline/pop-up-hides-what-is-under-it",
      TURNED(0, WINDOW(BUTTON("Under"))
                VIEW("FrameLayout", "floating='true'" AT(700, 1000), BUTTON("Over"))),
      "  e1*|Button|Over|[500,850]" },
};
/* clang-format on */

static void
test_outline(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(Screen) screen = screen_of(c->xml);

    assert_lines(screen, c->expected);
}

static Deed
deed_of(const char *xml, Point at)
{
    g_autoptr(Screen) screen = screen_of(xml);
    g_autoptr(GPtrArray) controls = controls_at(screen, at);
    Deed deed = DEED_NONE;

    for (guint i = 0; i < controls->len && deed == DEED_NONE; i++)
        deed = control_deed(screen->root, controls->pdata[i]);
    return deed;
}

/* clang-format off */
static void
test_gate(void)
{
    Point at = { 500, 850 };

    g_assert_cmpint(deed_of(SCREEN(VIEW("View", TAPS AT(800, 900),
                        VIEW("ImageView", "content-desc='Send'" AT(800, 820), ""))), at),
                    ==, DEED_SEND);
    g_assert_cmpint(deed_of(SCREEN(VIEW("LinearLayout", TAPS AT(800, 900),
                        TEXT("Pay now", 800, 820) TEXT("€20.00", 820, 840))), at),
                    ==, DEED_PAY);
    g_assert_cmpint(deed_of(TURNED(0, VIEW("FrameLayout", "bounds='[50,600][950,950]'",
                        TEXT("Delete this photo?", 600, 700) BUTTON("Do it"))), at),
                    ==, DEED_DELETE);
    g_assert_cmpint(deed_of(SCREEN(VIEW("LinearLayout", TAPS AT(800, 900),
                        TEXT("Display", 800, 820) TEXT("Dark theme, font size", 820, 840))), at),
                    ==, DEED_NONE);
    /* Many apps make their whole background clickable, to close the keyboard. */
    g_assert_cmpint(deed_of(SCREEN(VIEW("LinearLayout", TAPS AT(0, 1000),
                        VIEW("Button", "text='Delete'" TAPS AT(0, 100), "") BUTTON("Next"))), at),
                    ==, DEED_NONE);
}
/* clang-format on */

static void
test_blank(void)
{
    static const struct {
        const char *xml;
        BlankSigns signs;
        Blank blank;
        const char *advice;
    } blanks[] = {
        { SCREEN(VIEW("View", AT(0, 1000), "")), { 0 }, BLANK_DRAWN, "draws itself" },
        { TURNED(0, "<node bounds='[0,0][0,0]'/>"), { 0 }, BLANK_WITHHELD, "screenshots" },
        { "<hierarchy/>", { 0 }, BLANK_WITHHELD, "screenshots" },
        { SCREEN(""), { .secure = TRUE }, BLANK_SECURE, "ask the person" },
        { SCREEN(""), { .locked = TRUE, .secure = TRUE }, BLANK_LOCKED, "unlock" },
        { "<hierarchy/>", { .asleep = TRUE }, BLANK_LOCKED, "unlock" },
    };
    g_autoptr(Screen) worded = screen_of(SCREEN(TEXT("Hello", 0, 9)));

    g_assert_false(blank_is_wordless(worded));
    for (gsize i = 0; i < G_N_ELEMENTS(blanks); i++) {
        g_autoptr(Screen) screen = screen_of(blanks[i].xml);
        Blank blank = blanks[i].blank;

        g_assert_true(blank_is_wordless(screen));
        g_assert_cmpint(blank_explain(screen, blanks[i].signs), ==, blank);
        g_assert_nonnull(strstr(screen->hint, blanks[i].advice));
        g_assert_cmpint(screen->no_picture, ==, blank == BLANK_SECURE || blank == BLANK_LOCKED);
        g_assert_cmpint(!!node_find_flagged(screen->root, NODE_OPAQUE), ==, blank == BLANK_DRAWN);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(mendings); i++)
        g_test_add_data_func(mendings[i].path, &mendings[i], test_mending);
    for (gsize i = 0; i < G_N_ELEMENTS(outlines); i++)
        g_test_add_data_func(outlines[i].path, &outlines[i], test_outline);
    g_test_add_func("/mend/utf-16", test_utf16);
    g_test_add_func("/refuse/no-dump", test_no_dump);
    g_test_add_func("/refuse/every-cut", test_every_cut_is_told);
    g_test_add_func("/refuse/limits", test_limits);
    g_test_add_func("/refuse/damage", test_damage);
    g_test_add_func("/gate", test_gate);
    g_test_add_func("/blank", test_blank);
    return g_test_run();
}
