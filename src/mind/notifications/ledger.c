#include "mind/notifications/ledger.h"

#include "store/capped.h"

enum { HOUR_MS = 3600 * 1000, TRIM_EVERY = 50 };

json_t *
ledger_spend(Database *database, const json_t *args, GError **error)
{
    g_autoptr(json_t) hour = database_get(database, TABLE_STATE, STATE_TRIAGE, error);
    gint64 now = json_get_int(args, "now", 0);
    gint64 start = json_get_int(hour, "start", now), count = json_get_int(hour, "count", 0);

    if (!hour)
        return NULL;
    if (start <= now - HOUR_MS) {
        start = now;
        count = 0;
    }

    /* If the clock was set back, the hour ends an hour from now at the latest. */
    g_autoptr(json_t) next = json_pack("{sI sI}", "start", (json_int_t)MIN(start, now), "count",
                                       (json_int_t)MIN(count, LEDGER_CALLS_PER_HOUR) + 1);
    if (!database_put(database, TABLE_STATE, STATE_TRIAGE, next, error))
        return NULL;
    return json_pack("{sb sb}", "allowed", count < LEDGER_CALLS_PER_HOUR, "is_first_refusal",
                     count == LEDGER_CALLS_PER_HOUR);
}

json_t *
ledger_write(Database *database, const json_t *row, GError **error)
{
    static const CappedTable ledger = { TABLE_TRIAGE, LEDGER_MAX_ROWS, TRIM_EVERY };
    gint64 id = capped_add(database, &ledger, row, error);

    return id ? json_integer(id) : NULL;
}

json_t *
ledger_list(Database *database, const json_t *args, GError **error)
{
    return database_list(database, TABLE_TRIAGE, G_MAXINT64, LEDGER_MAX_ROWS, error);
}
