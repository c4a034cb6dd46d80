/* The occurrences of one event: its start, rules and dates, less what is excluded or replaced. */
#pragma once

#include "body/diary/clerk/event.h"

/* `exceptions` are the Events that stand in for some of them, and may be NULL. */
void series_report(const Calendar *calendar, const Event *event, const GPtrArray *exceptions);
