#include "body/android/own.h"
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

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].path, &cases[i], test_hiding);
    return g_test_run();
}
