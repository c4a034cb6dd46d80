#include "body/diary/clerk/event.h"

#include "body/diary/clerk/invitation.h"

#include <glib/gi18n.h>
#include <libical/ical.h>

void
event_complain(const Calendar *calendar, const Block *block, const char *what)
{
    g_autofree char *title = block_text(block, "SUMMARY");

    report_problem(calendar->report, "%s “%s”", what, title ?: "");
}

gboolean
event_read_moment(const Calendar *calendar, const Field *field, const char *text, const Zone *usual,
                  Moment *moment)
{
    g_autofree char *zone = field_parameter(field, "TZID");

    return zones_read(calendar->zones, text, zone, usual, moment);
}

gboolean
event_read_length(const Calendar *calendar, const Field *field, const char *text,
                  const Moment *start, Length *length)
{
    Moment end;

    if (strchr(text, 'P')) {
        struct icaldurationtype span = icaldurationtype_from_string(text + (*text == '+'));

        *length = (Length){ 7L * span.weeks + span.days,
                            3600L * span.hours + 60L * span.minutes + span.seconds };
        return !span.is_neg && length->days < G_MAXINT / 1000;
    }
    if (!event_read_moment(calendar, field, text, start->zone, &end))
        return FALSE;
    *length = start->is_date ? (Length){ (end.wall - start->wall + DAY - 1) / DAY }
                             : (Length){ 0, MAX(moment_instant(&end) - moment_instant(start), 0) };
    return TRUE;
}

static gboolean
read_times(const Calendar *calendar, const Field *start, Event *event)
{
    const Block *block = event->block;
    const Field *end = block_field(block, "DTEND", NULL) ?: block_field(block, "DURATION", NULL);

    if (!start || !event_read_moment(calendar, start, start->value, NULL, &event->start))
        return FALSE;
    /* Outlook may give whole days as midnights in the organiser's zone. */
    if (block_says(block, "X-MICROSOFT-CDO-ALLDAYEVENT", "TRUE") && event->start.wall % DAY == 0) {
        g_autofree char *date = g_strndup(start->value, strcspn(start->value, "Tt"));

        zones_read(calendar->zones, date, NULL, NULL, &event->start);
    }
    if (end && *end->value &&
        !event_read_length(calendar, end, end->value, &event->start, &event->length))
        return FALSE;
    if (event->start.is_date)
        event->length = (Length){ MAX(event->length.days + event->length.seconds / DAY, 1) };
    return TRUE;
}

gboolean
event_read(const Calendar *calendar, const Block *block, Event *event)
{
    const Field *origin = block_field(block, "RECURRENCE-ID", NULL);

    *event = (Event){
        block,
        .is_cancelled = calendar->is_cancellation || block_says(block, "STATUS", "CANCELLED"),
        .is_declined = invitation_is_declined(block, calendar->whole, calendar->report->own_emails),
        .is_exception = origin != NULL,
        .takes_future = origin && field_mentions(origin, "THISANDFUTURE")
    };
    if (read_times(calendar, block_field(block, "DTSTART", NULL) ?: origin, event) &&
        (!origin ||
         event_read_moment(calendar, origin, origin->value, event->start.zone, &event->origin)))
        return TRUE;
    if (!event->is_cancelled)
        event_complain(calendar, block, _("An event is left out, since its time cannot be read:"));
    return FALSE;
}

static void
set_text(json_t *row, const char *key, const Block *block, const char *name)
{
    g_autofree char *text = block_text(block, name);

    json_object_set_new(row, key, report_text(text));
}

void
event_report(const Calendar *calendar, const Event *event, Moment start, Length length)
{
    Report *report = calendar->report;
    gint64 last_wall = start.wall + length.days * DAY;

    if (event->is_cancelled || event->is_declined || start.wall > report->to + DAY ||
        last_wall + length.seconds < report->from - DAY)
        return;

    gint64 begin = moment_instant(&start);
    gint64 end = zone_instant(start.zone, last_wall) + length.seconds;
    if (begin >= report->to || MAX(end, begin + 1) <= report->from)
        return;

    json_t *row =
        json_pack("{sI sI sI si}", "at", (json_int_t)begin, "begin",
                  (json_int_t)(start.is_date ? start.wall : begin) * 1000, "end",
                  (json_int_t)(start.is_date ? last_wall : end) * 1000, "all_day", start.is_date);
    set_text(row, "title", event->block, "SUMMARY");
    set_text(row, "desc", event->block, "DESCRIPTION");
    set_text(row, "location", event->block, "LOCATION");
    report_add_event(report, row);
    if (zone_unknown_name(start.zone))
        report_problem(report, _("Times are taken as local, since this zone is unknown: %s"),
                       zone_unknown_name(start.zone));
}
