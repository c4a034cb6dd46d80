/* What a phone and the dog's dongle print. */
#include "body/adb/device/content.h"
#include "body/adb/device/shade.h"
#include "body/adb/dumpsys.h"
#include "body/adb/roster.h"
#include "body/outline.h"
#include "body/phone/dump/dump.h"
#include "dog/cable.h"
#include "targets.h"

void
fuzz_screen_dump(const char *text, gsize length)
{
    Size size = length % 2 ? (Size){ 1080, 2400 } : (Size){ 0 };
    g_autoptr(GError) error = NULL;
    g_autoptr(Screen) screen = dump_read(text, length, size, 1, &error);

    g_assert_true(!screen != !error);
    if (!screen) {
        assert_utf8(error->message);
        return;
    }

    g_autoptr(Numbering) numbering = numbering_new(NULL);
    numbering_begin(numbering, screen->epoch);

    g_auto(Outline) outline = outline_render(screen, numbering);
    assert_utf8(outline.text);
    g_assert_cmpuint(outline.kept, <=, OUTLINE_MAX_LINES);
}

void
fuzz_phone_output(const char *text, gsize length)
{
    static const Column columns[] = {
        { "date", "when" },
        { "address", "address", COLUMN_TEXT_OR_NULL },
        { "body", "body", COLUMN_TEXT },
        { 0 },
    };
    g_autofree char *output = g_utf8_make_valid(text, -1);
    g_auto(Roster) roster = { 0 };
    Display display = { 0 };

    if (dumpsys_read_display(output, &display))
        g_assert_true(display.size.width > 0 && display.size.height > 0);
    assert_utf8(dumpsys_read_front(output).package);
    json_decref(content_parse(output, columns));
    json_decref(shade_parse(output, "0|a.chat|1|null|10101\n"));
    roster_choose(&roster, output, NULL);
    g_assert_true(!roster.serial != !roster.trouble);
}

/* A byte with its high bit set also sends a command. */
void
fuzz_dongle(const char *text, gsize length)
{
    Cable cable = { 0 };
    Ticket answered = 0;

    for (gsize i = 0; i < length; i++) {
        Ticket ticket = 0;

        if (text[i] & 0x80) {
            cable_send(&cable, (char)('A' + (guchar)text[i] % 26));
            cable_take(&cable);
        }

        Line line = cable_hear(&cable, (gint64)i + 1, text[i], &ticket);
        if (line.kind != LINE_REPLY)
            continue;
        g_assert_true(ticket > answered && ticket <= cable.taken);
        g_assert_true(cable.commands[ticket % CABLE_MEMORY] == line.command);
        g_assert_true(line.distance_cm >= READING_UNKNOWN && line.battery_pct >= READING_UNKNOWN);
        answered = ticket;
    }
    assert_utf8(cable.banner);
    assert_utf8(cable.last_reply);
}
