/* The real client, against a helper whose replies are written beforehand. */
#include "body/adb/helper/exchange.h"
#include "table.h"

#define GREETING "00 'hob-helper 1' 0a"
#define DONE " 00000001 '+' "

/* As Nodes have them, for the two fields of wire.txt. */
#define NOTE "00000000000000a1=1aa0bbf885d44fd7"
#define PASSWORD "00000000000000a2=d04114040ed908d9"

typedef struct {
    GSocket *socket; /* The helper's end. */
    Helper *helper;
    GError *error;
} Rig;

/* In the notation of wire.txt. */
static void
append_written(GString *bytes, const char *text)
{
    while (*text) {
        if (*text == '\'') {
            gsize length = strcspn(text + 1, "'");

            g_string_append_len(bytes, text + 1, (gssize)length);
            text += length + 2;
        } else if (g_ascii_isxdigit(*text)) {
            g_string_append_c(
                bytes, (char)(g_ascii_xdigit_value(text[0]) << 4 | g_ascii_xdigit_value(text[1])));
            text += 2;
        } else {
            text++;
        }
    }
}

static void
rig_say(Rig *rig, const char *written)
{
    g_autoptr(GString) bytes = g_string_new(NULL);

    append_written(bytes, written);
    g_assert_cmpint(g_socket_send(rig->socket, bytes->str, bytes->len, NULL, NULL), ==, bytes->len);
}

/* Unless it `stays`, the helper ends after saying that. */
static Rig
rig_new(const char *written, gboolean stays)
{
    g_autoptr(GSocketListener) listener = g_socket_listener_new();
    g_autoptr(GSocketAddress) any_port = g_inet_socket_address_new_from_string("127.0.0.1", 0);
    g_autoptr(GSocketAddress) address = NULL;

    g_assert_true(g_socket_listener_add_address(listener, any_port, G_SOCKET_TYPE_STREAM,
                                                G_SOCKET_PROTOCOL_TCP, NULL, &address, NULL));

    AdbStream *stream =
        adb_stream_connect(g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(address)),
                           deadline_after_ms(30000), NULL, NULL);
    Rig rig = { g_socket_listener_accept_socket(listener, NULL, NULL, NULL) };
    rig_say(&rig, written);
    if (!stays)
        g_socket_shutdown(rig.socket, FALSE, TRUE, NULL);
    rig.helper = exchange_open(stream, NULL, &rig.error);
    return rig;
}

static void
rig_clear(Rig *rig)
{
    g_object_unref(rig->socket);
    g_clear_pointer(&rig->helper, helper_free);
    g_clear_error(&rig->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rig, rig_clear)

static void
rig_expect(Rig *rig, const char *written)
{
    g_autoptr(GString) expected = g_string_new(NULL);

    append_written(expected, written);
    for (gsize at = 0; at < expected->len; at++) {
        char byte;

        g_assert_cmpint(g_socket_receive(rig->socket, &byte, 1, NULL, NULL), ==, 1);
        g_assert_cmphex((guchar)byte, ==, (guchar)expected->str[at]);
    }
}

static void
rig_failed(Rig *rig, HobError code, const char *words)
{
    g_assert_error(rig->error, HOB_ERROR, (int)code);
    assert_holds(rig->error->message, words);
    g_clear_error(&rig->error);
}

static char *
lines_of_conversation(char mark)
{
    g_autofree char *text = NULL;
    GString *chosen = g_string_new(NULL);

    g_assert_true(g_file_get_contents(SOURCE_ROOT "/android/test/wire.txt", &text, NULL, NULL));

    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (**line == mark)
            g_string_append(chosen, *line);
    }
    return g_string_free(chosen, FALSE);
}

static void
assert_xml_holds(GBytes *taken, const char *part)
{
    g_autoptr(GBytes) xml = taken;
    g_autofree char *text = g_strndup(g_bytes_get_data(xml, NULL), g_bytes_get_size(xml));

    assert_holds(text, part);
    g_assert_true(g_str_has_suffix(text, "</hierarchy>"));
}

static void
converse_looking(Rig *rig)
{
    Display display;
    gboolean locked = TRUE;

    g_assert_true(helper_display(rig->helper, &display, &locked, NULL));
    g_assert_true(display.size.width == 2400 && display.size.height == 1080);
    g_assert_true(display.rotation == 1 && display.awake && !locked);

    assert_xml_holds(helper_dump(rig->helper, NULL, NULL), "text=\"Zoë\"");
    assert_xml_holds(helper_dump_node(rig->helper, PASSWORD, NULL, NULL), "text=\"**\"");
    g_assert_null(helper_dump_node(rig->helper, "a3=0", NULL, &rig->error));
    rig_failed(rig, HOB_ERROR_NOT_FOUND, "gone");

    Size size = { 2, 1 };
    g_autoptr(Image) image =
        helper_capture(rig->helper, (Rect){ 10, 20, 40, 20 }, size, NULL, NULL);
    g_autoptr(Image) expected = image_new(size);
    image_fill(expected, (Rect){ 0, 0, 1, 1 }, 0xffff0000);
    image_fill(expected, (Rect){ 1, 0, 1, 1 }, 0xff0080ff);
    g_assert_cmpuint(image_digest(image), ==, image_digest(expected));
    g_assert_null(helper_capture(rig->helper, (Rect){ 0, 0, 40, 20 }, size, NULL, &rig->error));
    rig_failed(rig, HOB_ERROR_REFUSED, "cannot do that");
}

static void
converse_touching(Rig *rig)
{
    Touch stroke = { { 1, 2 }, { 300, 400 }, 16, 8 };
    gboolean settling = TRUE;

    g_assert_true(helper_touch(rig->helper, &stroke, NULL, NULL));
    g_assert_true(helper_settle(rig->helper, &settling, NULL, NULL));
    g_assert_false(settling);

    g_assert_true(helper_key(rig->helper, 4, 1, NULL));
    g_assert_false(helper_key(rig->helper, 26, 0, &rig->error));
    rig_failed(rig, HOB_ERROR_UNAVAILABLE, "Security settings");
    g_assert_false(helper_key(rig->helper, 27, 0, &rig->error));
    rig_failed(rig, HOB_ERROR_FAILED, "no window");
}

static void
converse_typing(Rig *rig)
{
    g_autoptr(Node) note = node_new(NOTE, "Entry");
    g_autoptr(Node) password = node_new(PASSWORD, "Entry");
    Typed typed = { 0 };

    g_assert_true(helper_type(rig->helper, &(Typing){ note, " 你😀", TRUE }, &typed, NULL, NULL));
    g_autofree char *content = typed.content;
    g_assert_true(typed.read_back && typed.exact);
    g_assert_cmpstr(content, ==, "Zoë 你😀");

    g_assert_false(
        helper_type(rig->helper, &(Typing){ password, "a你", TRUE }, &typed, NULL, &rig->error));
    rig_failed(rig, HOB_ERROR_REFUSED, "nothing was typed");
    g_assert_true(helper_type(rig->helper, &(Typing){ NULL, "$ #" }, &typed, NULL, NULL));
    g_assert_true(helper_submit(rig->helper, NULL));
}

static void
converse_listing(Rig *rig)
{
    g_autoptr(GPtrArray) apps = helper_list_apps(rig->helper, NULL, NULL);
    g_autoptr(json_t) notifications = helper_notifications(rig->helper, NULL, NULL);

    g_assert_cmpstr(installed_app_named(apps, "设置")->id, ==, "a.b");
    assert_json(notifications, "[{'pkg':'a.b','app':'设置','title':'Zoë','text':'',"
                               "'category':'msg','when':1700000000000,'ongoing':true,"
                               "'group_summary':false,'toast':false}]");
}

static gpointer
free_helper(gpointer helper)
{
    helper_free(helper);
    return NULL;
}

static void
test_conversation(void)
{
    g_autofree char *requests = lines_of_conversation('>');
    g_autofree char *replies = lines_of_conversation('<');
    g_auto(Rig) rig = rig_new(replies, TRUE);

    converse_looking(&rig);
    converse_touching(&rig);
    converse_typing(&rig);
    converse_listing(&rig);
    g_assert_true(helper_is_alive(rig.helper));

    GThread *ending = g_thread_new(NULL, free_helper, g_steal_pointer(&rig.helper));
    rig_expect(&rig, requests);
    g_socket_close(rig.socket, NULL);
    g_thread_join(ending);
}

typedef struct {
    const char *path, *said, *words;
} Case;

static const Case starts[] = {
    { "/start/noise", "'WARNING: linker' 0a 00 'hob' " GREETING DONE, NULL },
    { "/start/crash", "'Abort' ff 'ed' 0a",
      "Abort\xef\xbf\xbd"
      "ed" },
    { "/start/silence", "", "no answer" },
    { "/start/declined", GREETING "00000009 '!' 00000004 'nope'", "nope" },
    { "/start/other-version", "00 'hob-helper 2' 0a" DONE, "did not run" },
};

static void
test_start(gconstpointer data)
{
    const Case *c = data;
    g_auto(Rig) rig = rig_new(c->said, FALSE);

    g_assert_cmpint(rig.helper != NULL, ==, !c->words);
    if (c->words)
        rig_failed(&rig, HOB_ERROR_UNAVAILABLE, c->words);
}

static void
test_taken(void)
{
    g_auto(Rig) rig = rig_new(GREETING "00000017 '!' 00000012 'already registered'", FALSE);

    g_assert_null(rig.helper);
    g_assert_error(rig.error, G_IO_ERROR, G_IO_ERROR_BUSY);
    assert_holds(rig.error->message, "only one");
}

static const Case damaged[] = {
    { "/damaged/empty", "00000000" },
    { "/damaged/huge", "7fffffff '+'" },
    { "/damaged/printed-text", "'java.io.FileNotFoundException'" },
    { "/damaged/unknown-letter", "00000001 'z'" },
    { "/damaged/no-fields", DONE },
    { "/damaged/endless-list", "00000005 '+' 7fffffff" },
    { "/damaged/text-past-the-end", "0000000a '+' 00000001 ffffffff 'a'" },
};

static void
test_damaged(gconstpointer data)
{
    const Case *c = data;
    g_auto(Rig) rig = rig_new(GREETING DONE, TRUE);

    rig_say(&rig, c->said);
    g_assert_null(helper_list_apps(rig.helper, NULL, &rig.error));
    rig_failed(&rig, HOB_ERROR_UNAVAILABLE, "may or may not");
    g_assert_false(helper_is_alive(rig.helper));
}

static void
test_damaged_picture(void)
{
    g_auto(Rig) rig = rig_new(GREETING DONE "00000009 '+' 00000004 7801fbcf", TRUE);

    g_assert_null(
        helper_capture(rig.helper, (Rect){ 0, 0, 9, 9 }, (Size){ 9, 9 }, NULL, &rig.error));
    rig_failed(&rig, HOB_ERROR_FAILED, "damaged");
}

static gpointer
stop_the_hold(gpointer data)
{
    Rig *rig = data;

    rig_expect(rig, "0000001d 'T' 00000000 00000000 00000000 00000000 0000ea60 00000000 00000001");
    g_cancellable_cancel(g_object_get_data(G_OBJECT(rig->socket), "cancel"));
    rig_expect(rig, "00000001 'x'");
    rig_say(rig, "00000001 '.'");
    return NULL;
}

static void
test_stop(void)
{
    g_auto(Rig) rig = rig_new(GREETING DONE, TRUE);
    g_autoptr(GCancellable) cancel = g_cancellable_new();

    g_object_set_data(G_OBJECT(rig.socket), "cancel", cancel);

    GThread *phone = g_thread_new(NULL, stop_the_hold, &rig);
    g_assert_false(helper_touch(rig.helper, &(Touch){ .duration_ms = 60000 }, cancel, &rig.error));
    g_thread_join(phone);
    g_assert_true(error_is_cancelled(rig.error));
    g_assert_true(helper_is_alive(rig.helper));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/conversation", test_conversation);
    ADD_ROWS(starts, test_start);
    g_test_add_func("/start/taken", test_taken);
    ADD_ROWS(damaged, test_damaged);
    g_test_add_func("/damaged/picture", test_damaged_picture);
    g_test_add_func("/stop", test_stop);
    return g_test_run();
}
