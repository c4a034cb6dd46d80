/* Times as people, models and calendars write them. */
#include "body/diary/clerk/cards.h"
#include "body/diary/clerk/events.h"
#include "mind/todos/cron.h"
#include "mind/todos/when.h"
#include "targets.h"

/* 13 March 2027, the day before that zone's clocks jump. */
#define NOW_MS G_GINT64_CONSTANT(1804950000000)

static GTimeZone *
zone(void)
{
    static GTimeZone *eastern;

    return eastern = eastern ?: g_time_zone_new_identifier("EST5EDT,M3.2.0,M11.1.0");
}

void
fuzz_cron(const char *text, gsize length)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GError) error = NULL;
    Cron cron;

    if (!cron_parse(valid, &cron, &error)) {
        assert_utf8(error->message);
        return;
    }

    gint64 next = cron_next(&cron, zone(), NOW_MS);
    g_assert_cmpint(cron_shortest_gap(&cron), >, 0);
    if (next == 0)
        return;
    g_assert_true(next > NOW_MS && next % MINUTE_MS == 0);
    g_assert_cmpint(cron_next(&cron, zone(), next - 1), ==, next);
}

void
fuzz_time_phrase(const char *text, gsize length)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GError) error = NULL;
    gint64 moment = when_parse(valid, zone(), NOW_MS, &error);

    if (!moment) {
        assert_utf8(error->message);
        return;
    }
    g_assert_cmpint(moment, >, NOW_MS);
    g_free(wall_format(zone(), moment));
}

void
fuzz_diary(const char *text, gsize length)
{
    static const Reader readers[] = { events_read, cards_read };
    g_autoptr(json_t) request =
        json_pack("{sI sI ss ss}", "from", NOW_MS, "to", NOW_MS + 7 * DAY_MS, "source", "/file",
                  "own_emails", "me@example.org");

    for (gsize i = 0; i < G_N_ELEMENTS(readers); i++) {
        g_auto(Report) report;

        report_init(&report, request);
        readers[i](g_string_new_len(text, (gssize)length), &report);

        g_autoptr(json_t) found = report_finish(&report);
        g_assert_cmpuint(json_array_size(json_object_get(found, "rows")), ==, report.rows->len);
    }
}
