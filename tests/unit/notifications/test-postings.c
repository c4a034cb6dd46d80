/* From a call on the bus to a notification that the settings admit. */
#include "mind/notifications/chat-list.h"
#include "mind/notifications/markup.h"
#include "mind/notifications/notification.h"
#include "mind/notifications/posting.h"
#include "table.h"

#define FREEDESKTOP "org.freedesktop.Notifications"

typedef struct {
    const char *path, *markup, *text;
} MarkupCase;

static const MarkupCase markups[] = {
    { "/markup/tags", "<b>Hi</b> <a href=\"https://x.example\">there</a>", "Hi there" },
    { "/markup/breaks", "one<br/>two<br>three", "one\ntwo\nthree" },
    { "/markup/entities", "&lt;b&gt; &amp;amp; &#20320;&#x597D;", "<b> &amp; 你好" },
    { "/markup/bad-numbers", "&#0;&#xD800;&#9999999;", "\ufffd\ufffd\ufffd" },
    { "/markup/plain", "R&D: 1 <2, a <b and c> d <ana@x.example>",
      "R&D: 1 <2, a <b and c> d <ana@x.example>" },
    { "/markup/unfinished", "<a href=\"x", "<a href=\"x" },
};

static void
test_markup(gconstpointer data)
{
    const MarkupCase *c = data;
    g_autofree char *text = markup_to_text(c->markup);

    g_assert_cmpstr(text, ==, c->text);
}

static json_t *
post(const char *app, const char *body, const char *hints)
{
    g_autoptr(GVariant) arguments = g_variant_ref_sink(
        g_variant_new("(susssas@a{sv}i)", app, 0, "", "Ana", body, NULL,
                      g_variant_new_parsed(hints ? hints : "@a{sv} {}", NULL), -1));

    return posting_read(FREEDESKTOP, arguments);
}

static json_t *
notify(const char *app, const char *body, const char *hints)
{
    g_autoptr(json_t) posting = post(app, body, hints);

    return notification_new(posting, NULL);
}

typedef struct {
    const char *path, *tier, *changes, *app, *body, *hints;
    gboolean is_admitted;
} TierCase;

#define WHATSAPP "<a href=\"https://web.whatsapp.com/\">web.whatsapp.com</a>\n\nHi"
#define NEWS "news.example\n\nHi"

static const TierCase tiers[] = {
    { "/tier/off", "off", "signal", "Signal", "Hi", NULL, FALSE },
    { "/tier/unknown", "loud", NULL, "Signal", "Hi", NULL, FALSE },
    { "/tier/all", "all", NULL, "Updater", "Hi", NULL, TRUE },
    { "/tier/all-but", "all", "-updater", "Updater", "Hi", NULL, FALSE },
    { "/chat/name", "chat", NULL, "Telegram Desktop", "Hi", NULL, TRUE },
    { "/chat/chinese", "chat", NULL, "微信", "Hi", NULL, TRUE },
    { "/chat/id", "chat", NULL, "", "Hi", "{'desktop-entry': <'org.signal.Signal'>}", TRUE },
    { "/chat/category", "chat", NULL, "Talk", "Hi", "{'category': <'im.received'>}", TRUE },
    { "/chat/mistyped-hint", "chat", NULL, "Talk", "Hi", "{'category': <7>}", FALSE },
    { "/chat/part-of-a-word", "chat", NULL, "elementary Tasks", "Hi", NULL, FALSE },
    { "/chat/added", "chat", "x, Door bell ", "Door Bell", "Hi", NULL, TRUE },
    { "/chat/taken-away", "chat", "x, -Slack", "Slack", "Hi", "{'category': <'im'>}", FALSE },
    { "/chat/blank-changes", "chat", ",,-, ", "Updater", "Hi", NULL, FALSE },
    { "/browser/messenger", "chat", NULL, "Chromium", WHATSAPP, NULL, TRUE },
    { "/browser/other-site", "chat", NULL, "Google Chrome", NEWS, NULL, FALSE },
    { "/browser/site-hint", "chat", NULL, "Brave", "Hi", "{'x-kde-origin-name': <'a.example'>}",
      FALSE },
    { "/browser/site-added", "chat", "news.example", "Chromium", NEWS, NULL, TRUE },
    { "/browser/site-taken-away", "chat", "-whatsapp", "Chromium", WHATSAPP, NULL, FALSE },
    { "/browser/no-site", "chat", NULL, "Firefox", "Hi", NULL, TRUE },
    { "/browser/only-browsers-have-sites", "chat", NULL, "Updater", WHATSAPP, NULL, FALSE },
};

static void
test_tier(gconstpointer data)
{
    const TierCase *c = data;
    g_autoptr(json_t) notification = notify(c->app, c->body, c->hints);

    g_assert_cmpint(chat_list_admits(c->tier, c->changes, notification), ==, c->is_admitted);
}

typedef struct {
    const char *path, *hints;
    gboolean is_status;
} StatusCase;

static const StatusCase statuses[] = {
    { "/status/progress", "{'value': <40>}", TRUE },
    { "/status/volume", "{'x-canonical-private-synchronous': <'volume'>}", TRUE },
    { "/status/transfer", "{'category': <'transfer'>}", TRUE },
    { "/status/transfer-done", "{'category': <'transfer.complete'>}", FALSE },
    { "/status/call", "{'category': <'call.incoming'>}", TRUE },
    { "/status/mail", "{'category': <'email.arrived'>}", FALSE },
};

static void
test_status(gconstpointer data)
{
    const StatusCase *c = data;
    g_autoptr(json_t) notification = notify("App", "Hi", c->hints);

    g_assert_cmpint(json_get_bool(notification, "is_status"), ==, c->is_status);
}

static void
test_echoes(void)
{
    g_autoptr(json_t) recent = json_array();
    g_autoptr(json_t) first = post("Signal", "Hi", NULL);
    g_autoptr(json_t) other_app = post("Slack", "Hi", NULL);

    g_assert_false(posting_is_echo(recent, first, 5000));
    g_assert_true(posting_is_echo(recent, first, 5100));
    g_assert_false(posting_is_echo(recent, other_app, 5200));
    g_assert_false(posting_is_echo(recent, first, 7000));
}

static void
test_bounds(void)
{
    g_autofree char *huge = repeat("<a x=好", 200000);
    g_autoptr(json_t) notification = notify(huge, huge, NULL);
    g_autoptr(json_t) shown = notification_describe(notification);

    g_assert_cmpint(g_utf8_strlen(json_get_string(notification, "text"), -1), ==, 1000);
    g_assert_cmpint(g_utf8_strlen(json_get_string(shown, "text"), -1), ==, 160);
    g_assert_cmpint(g_utf8_strlen(json_get_string(shown, "app"), -1), ==, 80);
}

static void
test_buffer(void)
{
    g_autoptr(json_t) buffer = json_array();

    for (guint i = 1; i <= 120; i++) {
        g_autofree char *text = g_strdup_printf("%u", i);
        g_autoptr(json_t) notification = notify("App", text, i > 60 ? "{'value': <1>}" : NULL);

        notification_buffer_add(buffer, notification);
    }
    g_assert_cmpuint(json_array_size(buffer), ==, 50);
    g_assert_cmpstr(json_get_string(json_array_get(buffer, 0), "text"), ==, "120");
    g_assert_cmpstr(json_get_string(json_array_get(buffer, 1), "text"), ==, "60");
    g_assert_cmpstr(json_get_string(json_array_get(buffer, 49), "text"), ==, "12");
}

static void
test_absorb(void)
{
    g_autoptr(json_t) one = notify("Signal", "one", NULL), two = notify("Signal", "two", NULL);
    g_autoptr(json_t) three = notify("Signal", "three", NULL);

    notification_absorb(two, one);
    notification_absorb(three, two);
    g_assert_cmpint(json_get_int(three, "count", 0), ==, 3);
    g_assert_cmpstr(json_get_string(three, "earlier"), ==, "Ana: two / Ana: one");
}

static void
test_longest_text(void)
{
    g_autofree char *most = repeat("好", 8000), *more = g_strconcat(most, "!", NULL);
    g_autoptr(json_t) whole = post("Chat", most, NULL), cut = post("Chat", more, NULL);

    g_assert_cmpstr(json_get_string(whole, "text"), ==, most);
    g_assert_cmpstr(json_get_string(cut, "text"), ==, most);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(markups, test_markup);
    ADD_ROWS(tiers, test_tier);
    ADD_ROWS(statuses, test_status);
    g_test_add_func("/posting/echoes", test_echoes);
    g_test_add_func("/notification/bounds", test_bounds);
    g_test_add_func("/notification/buffer", test_buffer);
    g_test_add_func("/notification/absorb", test_absorb);
    g_test_add_func("/posting/longest", test_longest_text);
    return g_test_run();
}
