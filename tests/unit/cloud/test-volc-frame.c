/* Volcengine's frames, byte by byte. */
#include "table.h"
#include "voice/cloud/voicing.h"
#include "voice/cloud/volc-frame.h"

static GBytes *
from_hex(const char *hex)
{
    GByteArray *bytes = g_byte_array_new();

    for (; *hex; hex += *hex == ' ' ? 1 : 2) {
        if (*hex != ' ')
            g_byte_array_append(
                bytes,
                &(guint8){ g_ascii_xdigit_value(hex[0]) << 4 | g_ascii_xdigit_value(hex[1]) }, 1);
    }
    return g_byte_array_free_to_bytes(bytes);
}

typedef struct {
    const char *path, *hex;
    gboolean events_have_ids;
    const char *read; /* Type, last, event, code and payload; NULL if it is refused. */
} Reading;

static const Reading readings[] = {
    { "/read/plain", "11901000 00000002 7b7d", FALSE, "9 0 0 0 {}" },
    { "/read/last", "11931000 fffffffb 00000002 7b7d", FALSE, "9 1 0 0 {}" },
    { "/read/gzip", "11901100 00000016 1f8b0800000000000003abae050043bfa6a302000000", FALSE,
      "9 0 0 0 {}" },
    { "/read/empty-gzip", "11901100 00000000", FALSE, "9 0 0 0 " },
    { "/read/longer-header", "12901000 aabbccdd 00000002 7b7d", FALSE, "9 0 0 0 {}" },
    { "/read/event", "11951000 00000001 00000096 00000002 7b7d", FALSE, "9 0 150 0 {}" },
    { "/read/event-and-id", "11b40000 00000160 00000001 41 00000002 4142", TRUE, "11 0 352 0 AB" },
    { "/read/failure", "11f01000 02aea542 00000002 6e6f", TRUE, "15 0 0 45000002 no" },
    { "/refuse/nothing", "" },
    { "/refuse/version", "21901000 00000002 7b7d" },
    { "/refuse/no-header", "10901000 00000002 7b7d" },
    { "/refuse/size", "11901000 ffffffff 7b7d" },
    { "/refuse/id-size", "11941000 00000096 fffffffe 00000002 7b7d", TRUE },
    { "/refuse/not-gzip", "11901100 00000002 7b7d" },
    { "/refuse/cut-gzip", "11901100 0000000c 1f8b0800000000000003abae" },
};

static void
test_reading(gconstpointer data)
{
    const Reading *row = data;
    g_autoptr(GBytes) message = from_hex(row->hex);
    g_auto(VolcFrame) frame = { 0 };
    g_autofree char *read = NULL;

    if (volc_frame_read(&frame, message, row->events_have_ids))
        read = g_strdup_printf("%d %d %d %u %.*s", frame.type, frame.is_last, frame.event,
                               frame.code, (int)g_bytes_get_size(frame.payload),
                               (const char *)g_bytes_get_data(frame.payload, NULL) ?: "");
    g_assert_cmpstr(read, ==, row->read);
    for (gsize length = 0; read && length < g_bytes_get_size(message); length++) {
        g_autoptr(GBytes) cut = g_bytes_new(g_bytes_get_data(message, NULL), length);
        g_auto(VolcFrame) partial = { 0 };

        g_assert_false(volc_frame_read(&partial, cut, row->events_have_ids));
    }
}

static void
test_events(void)
{
    g_autoptr(GBytes) bare = volc_frame_event(1, NULL, json_object());
    g_autoptr(GBytes) bare_bytes = from_hex("11141000 00000001 00000002 7b7d");
    g_autoptr(GBytes) named = volc_frame_event(102, "id", json_object());
    g_autoptr(GBytes) named_bytes = from_hex("11141000 00000066 00000002 6964 00000002 7b7d");

    g_assert_true(g_bytes_equal(bare, bare_bytes));
    g_assert_true(g_bytes_equal(named, named_bytes));
}

static void
test_bomb(void)
{
    for (gsize extra = 0; extra < 2; extra++) {
        g_autofree guint8 *zeros = g_malloc0(VOLC_MAX_PAYLOAD + extra);
        g_autoptr(GBytes) message =
            volc_frame_numbered(VOLC_RESPONSE, 1, zeros, VOLC_MAX_PAYLOAD + extra);
        g_auto(VolcFrame) frame = { 0 };

        g_assert_cmpint(volc_frame_read(&frame, message, FALSE), ==, extra == 0);
    }
}

static void
test_longest_speech(void)
{
    gsize most = (gsize)(30 + 2) * VOICING_RATE * sizeof(gint16);
    g_autofree guint8 *sound = g_malloc0(most);
    Intake intake = intake_for("你好");
    g_autoptr(GBytes) first = intake_take(&intake, sound, 3);
    g_autoptr(GBytes) rest = intake_take(&intake, sound, most - 3);

    g_assert_cmpuint(g_bytes_get_size(first) + g_bytes_get_size(rest), ==, most);
    g_assert_null(intake_take(&intake, sound, 1));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(readings, test_reading);
    g_test_add_func("/write/events", test_events);
    g_test_add_func("/refuse/bomb", test_bomb);
    g_test_add_func("/refuse/endless-speech", test_longest_speech);
    return g_test_run();
}
