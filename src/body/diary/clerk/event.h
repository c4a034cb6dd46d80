/* One VEVENT: reading its times, and reporting one occurrence of it. */
#pragma once

#include "body/diary/clerk/report.h"
#include "body/diary/clerk/zones.h"

/* Days keep the time of day across a change of the clock, and seconds do not. */
typedef struct {
    gint64 days, seconds;
} Length;

typedef struct {
    const Block *block;
    Moment start;
    Length length;
    gboolean is_cancelled;
    gboolean is_declined;  /* Unlike a cancellation, that does not hold for its exceptions. */
    gboolean is_exception; /* It stands in for its series' occurrence at `origin`. */
    gboolean takes_future; /* And for all after that. */
    Moment origin;
} Event;

typedef struct {
    Report *report;
    Zones *zones;
    gboolean is_cancellation;
    const Block *whole;
} Calendar;

/* FALSE, with a problem in the report, if its time cannot be read. */
gboolean event_read(const Calendar *calendar, const Block *block, Event *event);

/* `text` is the field's value, or one of those that it lists. */
gboolean event_read_moment(const Calendar *calendar, const Field *field, const char *text,
                           const Zone *usual, Moment *moment);

/* `text` is an end or a duration. */
gboolean event_read_length(const Calendar *calendar, const Field *field, const char *text,
                           const Moment *start, Length *length);

/* Does nothing if it is called off, or lies outside the time that the report wants. */
void event_report(const Calendar *calendar, const Event *event, Moment start, Length length);

/* Reports a problem, followed by the event's title. */
void event_complain(const Calendar *calendar, const Block *block, const char *what);
