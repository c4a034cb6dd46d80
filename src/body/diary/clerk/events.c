#include "body/diary/clerk/events.h"

#include "body/diary/clerk/series.h"

#include <glib/gi18n.h>

static gint64
revision_of(const Event *event)
{
    return g_ascii_strtoll(block_value(event->block, "SEQUENCE"), NULL, 10);
}

/* What all revisions of an event share. That of its series has no `origin`. */
static char *
identity_of(const Event *event, const char *origin)
{
    return g_strconcat(block_value(event->block, "UID"), "\n", origin, NULL);
}

/* {identity: its newest Event} */
static GHashTable *
find_newest(GArray *events)
{
    GHashTable *newest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < events->len; i++) {
        Event *event = &g_array_index(events, Event, i);
        g_autofree char *identity = identity_of(event, block_value(event->block, "RECURRENCE-ID"));
        const Event *known = g_hash_table_lookup(newest, identity);

        if (*block_value(event->block, "UID") &&
            (!known || revision_of(event) > revision_of(known)))
            g_hash_table_insert(newest, g_steal_pointer(&identity), event);
    }
    return newest;
}

/* Equal revisions all count, since careless feeds give one UID to many events. */
static gboolean
is_void(GHashTable *newest, const Event *event)
{
    g_autofree char *own = identity_of(event, block_value(event->block, "RECURRENCE-ID"));
    g_autofree char *of_series = identity_of(event, "");
    const Event *successor = g_hash_table_lookup(newest, own);
    const Event *series = event->is_exception ? g_hash_table_lookup(newest, of_series) : event;

    return (successor && revision_of(successor) > revision_of(event)) ||
           (series && series->is_cancelled);
}

static void
tell_all(const Calendar *calendar, GArray *events)
{
    g_autoptr(GHashTable) newest = find_newest(events);
    g_autoptr(GHashTable) exceptions =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);

    for (guint i = 0; i < events->len; i++) {
        Event *event = &g_array_index(events, Event, i);
        const char *uid = block_value(event->block, "UID");

        if (!event->is_exception || is_void(newest, event))
            continue;
        if (!g_hash_table_contains(exceptions, uid))
            g_hash_table_insert(exceptions, (char *)uid, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(exceptions, uid), event);
        event_report(calendar, event, event->start, event->length);
    }
    for (guint i = 0; i < events->len; i++) {
        const Event *event = &g_array_index(events, Event, i);

        if (!event->is_exception && !is_void(newest, event))
            series_report(calendar, event,
                          g_hash_table_lookup(exceptions, block_value(event->block, "UID")));
    }
}

static void
read_calendar(const Block *whole, Report *report)
{
    g_autoptr(Zones) zones = zones_new(whole);
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(Event));
    Calendar calendar = { report, zones, block_says(whole, "METHOD", "CANCEL"), whole };
    const Block *block;
    Event event;

    for (guint place = 0; (block = block_next(whole, "VEVENT", &place));) {
        if (event_read(&calendar, block, &event))
            g_array_append_val(events, event);
    }
    report->total += events->len;
    tell_all(&calendar, events);
}

void
events_read(GString *text, Report *report)
{
    report_read(report, text, "VCALENDAR", read_calendar, _("This is not an iCalendar file."));
}
