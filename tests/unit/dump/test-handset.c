/* The android body: what it hides of Hob itself, and by which routes text and keys go. */
#include "body/android/capture.h"
#include "body/android/own.h"
#include "body/android/typing.h"
#include "pretended-phone.h"
#include "views.h"

#define ID(name) " resource-id='android:id/" name "'"
#define ROW(attributes, words, top, bottom)                                                        \
    VIEW("LinearLayout", attributes AT(top, bottom),                                               \
         TEXT(words, top, bottom)                                                                  \
             VIEW("Button", "text='Under " #top "'" TAPS AT(top, bottom), ""))
#define LIST(attributes, rows) VIEW("ListView", attributes AT(0, 1000), rows)
#define OTHER ROW(TAPS, "Hobbit", 500, 600)

#define SETTINGS "com.android.settings"
#define SHADE "com.android.systemui"

typedef enum { NOTHING, FIRST_ROW, EVERYTHING } Hidden;

typedef struct {
    const char *path, *app, *xml;
    Hidden hidden;
} Case;

static const Case cases[] = {
    { "/own/app", "hob.app", SCREEN(OTHER), EVERYTHING },
    { "/own/chat-about-hob", "org.example", SCREEN(TEXT("Hob", 0, 100) OTHER), NOTHING },
    { "/own/card-in-a-browser", "org.example",
      SCREEN(VIEW("WebView", "text='Inbox - Hob\xe2\x81\xa3'" AT(0, 1000), OTHER)), EVERYTHING },
    { "/own/settings/other-app", SETTINGS, SCREEN(TEXT("Hobbit", 0, 100) OTHER), NOTHING },
    { "/own/settings/list", SETTINGS, SCREEN(LIST("", ROW(TAPS, "Hob", 0, 100) OTHER)), FIRST_ROW },
    { "/own/settings/title", SETTINGS, SCREEN(TEXT("Hob", 0, 100) LIST("", OTHER)), EVERYTHING },
    { "/own/settings/scrolled-to-the-package", SETTINGS,
      SCREEN(LIST("", TEXT("Version 1, hob.app", 0, 100) OTHER)), EVERYTHING },
    { "/own/settings/header", SETTINGS,
      SCREEN(LIST("", ROW(TAPS ID("entity_header"), "Hob", 0, 100) OTHER)), EVERYTHING },
    { "/own/settings/search", SETTINGS, SCREEN(VIEW("EditText", "text='Hob'" AT(0, 100), "") OTHER),
      NOTHING },
    { "/own/permission", "com.google.android.permissioncontroller",
      SCREEN(VIEW("LinearLayout", TAPS AT(0, 1000), TEXT("要允许Hob录音吗？", 0, 100) OTHER)),
      EVERYTHING },
    { "/own/shade/by-app", SHADE,
      SCREEN(LIST(ID("notification_stack_scroller"), ROW("", "Hob", 0, 100) OTHER)), FIRST_ROW },
    { "/own/shade/by-title", SHADE,
      SCREEN(ROW(ID("expandableNotificationRow"), "May I pay?", 0, 100) OTHER), FIRST_ROW },
    { "/own/shade/message-about-hob", SHADE,
      SCREEN(ROW(ID("expandableNotificationRow"), "Ask Hob", 0, 100) OTHER), NOTHING },
    { "/own/shade/icon", SHADE,
      SCREEN(VIEW("ImageView", "content-desc='Hob'" AT(0, 100), "") OTHER), NOTHING },
    { "/own/shade/prompt", SHADE, SCREEN(TEXT("Hob", 0, 100) OTHER), EVERYTHING },
};

static void
test_hiding(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(json_t) titles = json_pack("[s]", "May I pay?");
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(Rect));
    g_autoptr(Screen) screen = screen_of(c->xml);

    g_free(screen->app);
    screen->app = g_strdup(c->app);
    g_assert_cmpint(own_hide(&(Own){ "hob.app", "Hob", titles }, screen, kept), ==,
                    c->hidden == EVERYTHING);
    g_assert_cmpint(own_is_kept(kept, (Point){ 500, 50 }), ==, c->hidden != NOTHING);
    g_assert_cmpint(own_is_kept(kept, (Point){ 500, 550 }), ==, c->hidden == EVERYTHING);
    if (c->hidden == EVERYTHING) {
        g_assert_true(!screen->root && screen->no_picture);
        return;
    }

    g_autofree char *text = node_to_text(screen->root);
    g_assert_nonnull(strstr(text, "Under 500"));
    if (c->hidden == FIRST_ROW)
        g_assert_true(strstr(text, OWN_PART) && !strstr(text, "Under 0"));
}

typedef struct {
    const char *path;
    Trait traits;
    Typing typing;
    const char *actions, *field;
    const char *outcome; /* The route, or a part of the refusal. */
} TypingCase;

#define ALL_ROUTES (INPUT_METHOD | SPARE_IN_USE)
#define ONLY_SPARE (NO_SET_TEXT | SPARE_IN_USE)

/* clang-format off */
static const TypingCase typings[] = {
    { "/typing/input-method-first", ALL_ROUTES, { .text = "新", .append = TRUE },
      "commit", "old新", "input_method" },
    { "/typing/then-set-text", ALL_ROUTES | NO_SESSION, { .text = "new" },
      "commit set_text", "new", "set_text" },
    { "/typing/set-text-appends", SPARE_IN_USE, { .text = "er", .append = TRUE },
      "set_text", "older", "set_text" },
    { "/typing/spare-last", NO_SET_TEXT | SPARE_ENABLED | MAY_SWITCH, { .text = "new" },
      "set_text borrow_spare spare return_spare", "new", "adb_keyboard" },
    { "/typing/spare-out-of-reach", NO_SET_TEXT | SPARE_ENABLED, { .text = "new" },
      "set_text", "old", "has on this phone" },
    { "/typing/no-broadcast/secret", ONLY_SPARE, { .text = "new", .secret = TRUE },
      "set_text", "old", "may use for a secret" },
    { "/typing/no-broadcast/password", ONLY_SPARE | PASSWORD, { .text = "new" },
      "set_text", "old", "nothing was typed" },
    { "/typing/no-broadcast/focus-lost", ONLY_SPARE | UNFOCUSED, { .text = "new" },
      "set_text return_spare", "old", "lost the focus" },
    { "/typing/append-spares-a-password", PASSWORD, { .text = "new", .append = TRUE },
      "", "old", "nothing was typed" },
    { "/typing/no-second-route-in-doubt", ALL_ROUTES | DIES, { .text = "new" },
      "commit", "old", "may be in the field already" },
    { "/typing/another-app", ALL_ROUTES | OTHER_IN_FRONT, { .text = "new" },
      "", "old", "Another app" },
    { "/typing/hob-itself", ALL_ROUTES | HOB_IN_FRONT, { .text = "new" }, "", "old", OWN_PAGE },
};
/* clang-format on */

static char *
type_in(Pretended *phone, Typing typing)
{
    g_autoptr(Node) field = node_new("field", "Entry");
    g_autoptr(GError) error = NULL;
    Typed typed = { 0 };

    typing.field = field;
    if (!handset_type(&phone->handset, &typing, &typed, NULL, &error))
        return g_strdup(error->message);
    g_assert_true(typed.exact);
    g_free(typed.content);
    return g_strdup(typed.via);
}

static void
test_typing(gconstpointer data)
{
    const TypingCase *c = data;
    g_auto(Pretended) phone;

    pretended_init(&phone, c->traits);

    g_autofree char *outcome = type_in(&phone, c->typing);
    assert_holds(outcome, c->outcome);
    g_assert_cmpstr(phone.actions->str, ==, c->actions);
    g_assert_cmpstr(phone.field->str, ==, c->field);
}

static void
test_longest_text(void)
{
    g_autofree char *rest = g_strnfill(100000 - strlen("old"), 'a');
    g_auto(Pretended) phone;

    pretended_init(&phone, INPUT_METHOD);
    g_free(type_in(&phone, (Typing){ .text = rest, .append = TRUE }));

    g_autofree char *refusal = type_in(&phone, (Typing){ .text = "a", .append = TRUE });
    assert_holds(refusal, "at most 100000");
    g_assert_cmpuint(phone.field->len, ==, 100000);
}

typedef struct {
    const char *path;
    Trait traits;
    Chord chord;
    const char *actions, *refusal;
} KeyCase;

static const KeyCase keys[] = {
    { "/keys/enter-submits", ALL_ROUTES, { .name = "Return" }, "submit" },
    { "/keys/shift-enter", ALL_ROUTES, { MODIFIER_SHIFT, "Return" }, "key" },
    { "/keys/spare", SPARE_IN_USE, { .name = "Tab" }, "spare return_spare" },
    { "/keys/no-route", 0, { .name = "Tab" }, "", "only Enter" },
    { "/keys/no-broadcast", SPARE_IN_USE | PASSWORD, { .character = 'a' }, "", "for a password" },
    { "/keys/beyond-ascii", ALL_ROUTES, { .character = 0xe9 }, "", "only for ASCII" },
    { "/keys/hob-itself", ALL_ROUTES | HOB_IN_FRONT, { .name = "Return" }, "", OWN_PAGE },
};

static void
test_key(gconstpointer data)
{
    const KeyCase *c = data;
    g_autoptr(GError) error = NULL;
    g_auto(Pretended) phone;

    pretended_init(&phone, c->traits);
    g_assert_cmpint(handset_press(&phone.handset, &c->chord, 1, NULL, &error), ==, !c->refusal);
    g_assert_cmpstr(phone.actions->str, ==, c->actions);
    if (c->refusal)
        assert_holds(error->message, c->refusal);
}

static void
test_no_keys_lead_to_hobs_own(void)
{
    static const Chord chords[] = { { .name = "Tab" }, { .name = "Return" } };
    g_auto(Pretended) phone;

    pretended_init(&phone, ALL_ROUTES);
    g_array_append_vals(phone.handset.kept, &(Rect){ 0, 0, 1000, 100 }, 1);
    g_assert_false(handset_press(&phone.handset, chords, 2, NULL, NULL));
    phone.handset.seen.field = 0;
    g_assert_false(handset_press(&phone.handset, chords, 1, NULL, NULL));
    g_array_set_size(phone.handset.kept, 0);
    phone.handset.curtained = TRUE;
    g_assert_false(handset_press(&phone.handset, chords, 1, NULL, NULL));
    g_assert_cmpstr(phone.actions->str, ==, "");
}

typedef struct {
    const char *path;
    Trait traits;
    gboolean curtained;
    const char *refusal;
} PictureCase;

static const PictureCase pictures[] = {
    { "/no-picture/locked", LOCKED, FALSE, "is locked" },
    { "/no-picture/hob-itself", HOB_IN_FRONT, FALSE, OWN_PAGE },
    { "/no-picture/card-in-a-browser", 0, TRUE, OWN_PAGE },
    { "/no-picture/secure", SECURE, FALSE, "forbids screenshots" },
};

static void
test_no_picture(gconstpointer data)
{
    const PictureCase *c = data;
    g_autoptr(GError) error = NULL;
    g_auto(Pretended) phone;

    pretended_init(&phone, c->traits);
    phone.handset.curtained = c->curtained;
    g_assert_null(
        handset_capture(&phone.handset, (Rect){ 0, 0, 9, 9 }, (Size){ 9, 9 }, NULL, &error));
    assert_holds(error->message, c->refusal);
    g_assert_cmpstr(phone.actions->str, ==, "");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(cases, test_hiding);
    ADD_ROWS(typings, test_typing);
    ADD_ROWS(keys, test_key);
    ADD_ROWS(pictures, test_no_picture);
    g_test_add_func("/typing/longest", test_longest_text);
    g_test_add_func("/keys/not-to-hobs-own", test_no_keys_lead_to_hobs_own);
    return g_test_run();
}
