#include "body/diary/clerk/series.h"

#include "base/text.h"
#include "body/diary/clerk/repeat.h"

#include <glib/gi18n.h>

/* A repeating event, while its occurrences are told. */
typedef struct {
    const Calendar *calendar;
    const Event *event;
    GPtrArray *futures;          /* The exceptions that take the future. */
    GHashTable *instants, *days; /* That are excluded, replaced or told already. */
} Series;

static gboolean
note(GHashTable *set, gint64 key)
{
    return g_hash_table_add(set, g_memdup2(&key, sizeof key));
}

/* On the clock of the series. A whole day may be named by its midnight, in any zone or in UTC. */
static gint64
wall_in(const Series *series, const Moment *moment)
{
    const Moment *start = &series->event->start;
    gint64 wall = zone_wall(start->zone, moment_instant(moment));

    if (moment->is_date)
        return moment->wall + start->wall - wall_day_start(start->wall);
    return !start->is_date || wall % DAY == 0 ? wall : wall_day_start(moment->wall);
}

static void
exclude(Series *series, const Moment *moment)
{
    if (moment->is_date || series->event->start.is_date)
        note(series->days, wall_day_start(wall_in(series, moment)));
    else
        note(series->instants, moment_instant(moment));
}

/* The last exception that takes the future from `wall` or before; or NULL. */
static const Event *
find_future(const Series *series, gint64 wall)
{
    const Event *last = NULL;

    for (guint i = 0; i < series->futures->len; i++) {
        const Event *future = series->futures->pdata[i];
        gint64 origin = wall_in(series, &future->origin);

        if (origin <= wall && (!last || origin > wall_in(series, &last->origin)))
            last = future;
    }
    return last;
}

static gint64
shift_of(const Series *series, const Event *future)
{
    return future->start.wall - wall_in(series, &future->origin);
}

static void
occur(Series *series, Moment start, Length length)
{
    gint64 day = wall_day_start(start.wall);

    if (g_hash_table_contains(series->days, &day) ||
        !note(series->instants, moment_instant(&start)))
        return;

    const Event *future = find_future(series, start.wall);
    if (future) {
        Moment moved = future->start;

        moved.wall = start.wall + shift_of(series, future);
        event_report(series->calendar, future, moved, future->length);
    } else {
        event_report(series->calendar, series->event, start, length);
    }
}

static void
occur_on(Series *series, const Moment *moment, Length length)
{
    Moment start = series->event->start;

    start.wall = wall_in(series, moment);
    occur(series, start, length);
}

/* An EXDATE or an RDATE, which lists dates, times or periods. */
static void
take_dates(Series *series, const Field *field)
{
    const Event *event = series->event;
    g_auto(GStrv) dates = g_strsplit(field->value, ",", -1);

    for (char **date = dates; *date; date++) {
        char *end = *date;
        Length length = event->length;
        Moment moment;

        if (text_is_blank(strsep(&end, "/")))
            continue;
        if (!event_read_moment(series->calendar, field, *date, event->start.zone, &moment) ||
            (end && !event_read_length(series->calendar, field, end, &moment, &length)))
            event_complain(
                series->calendar, event->block,
                _("An event may be on the wrong days, since one of its dates cannot be read:"));
        else if (g_str_equal(field->name, "EXDATE"))
            exclude(series, &moment);
        else
            occur_on(series, &moment, length);
    }
}

/* How long before or after the wanted time an occurrence may start, and yet reach into it. */
static gint64
reach_of(const Series *series)
{
    gint64 reach = series->event->length.days * DAY + series->event->length.seconds;

    for (guint i = 0; i < series->futures->len; i++) {
        const Event *future = series->futures->pdata[i];

        reach = MAX(reach, ABS(shift_of(series, future)) + future->length.days * DAY +
                               future->length.seconds);
    }
    return reach + DAY;
}

/* An RRULE or an EXRULE. */
static void
take_rule(Series *series, const Field *field)
{
    const Calendar *calendar = series->calendar;
    const Event *event = series->event;
    gint64 reach = reach_of(series);
    g_autoptr(GArray) walls =
        repeat_expand(field->value, &event->start, calendar->zones, calendar->report->from - reach,
                      calendar->report->to + (series->futures->len ? reach : DAY));
    Moment moment = event->start;

    if (!walls && *field->value)
        event_complain(
            calendar, event->block,
            _("An event's repeats are left out, since their rule is not understood or runs away:"));
    for (guint i = 0; walls && i < walls->len; i++) {
        moment.wall = g_array_index(walls, gint64, i);
        if (g_str_equal(field->name, "EXRULE"))
            exclude(series, &moment);
        else
            occur(series, moment, event->length);
    }
}

void
series_report(const Calendar *calendar, const Event *event, const GPtrArray *exceptions)
{
    g_autoptr(GPtrArray) futures = g_ptr_array_new();
    g_autoptr(GHashTable) instants =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) days = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Series series = { calendar, event, futures, instants, days };

    for (guint i = 0; exceptions && i < exceptions->len; i++) {
        Event *exception = exceptions->pdata[i];

        exclude(&series, &exception->origin);
        if (exception->takes_future)
            g_ptr_array_add(futures, exception);
    }
    EACH_FIELD(field, event->block, "EXDATE")
        take_dates(&series, field);
    EACH_FIELD(field, event->block, "EXRULE")
        take_rule(&series, field);
    occur(&series, event->start, event->length);
    EACH_FIELD(field, event->block, "RDATE")
        take_dates(&series, field);
    EACH_FIELD(field, event->block, "RRULE")
        take_rule(&series, field);
}
