#include "model/spending.h"

#include "base/error.h"
#include "base/json-members.h"
#include "store/capped.h"

#include <glib/gi18n.h>

#define NO_CAP G_MAXINT64

enum {
    NEAR_PERCENT = 80,
    ONE_YEAR = 10000, /* Between two days' numbers. */
    KEPT_TURNS = 100,
};

static const char *const tally_fields[] = { "requests", "input", "output", "estimated", "paid" };

json_t *
spending_today(const Settings *settings)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    int year, month, day;

    g_date_time_get_ymd(now, &year, &month, &day);
    return json_pack("{si so}", "day", year * ONE_YEAR + month * 100 + day, "cap",
                     settings_is(settings, "daily_tokens", "off")
                         ? json_null()
                         : json_integer(settings_get_number(settings, "daily_tokens")));
}

static gint64
cap_in(const json_t *args)
{
    return json_get_int(args, "cap", NO_CAP);
}

static gboolean
is_near(gint64 used, gint64 cap)
{
    return cap != NO_CAP && used * 100 >= cap * NEAR_PERCENT;
}

static void
add_tally(json_t *sum, const json_t *tally)
{
    for (gsize i = 0; i < G_N_ELEMENTS(tally_fields); i++) {
        const char *field = tally_fields[i];

        json_add_int(sum, field, json_get_int(tally, field, 0));
    }
}

/* A day's row is a tally with {holds: {NAME: TOKENS}, warned: CAP}. */
static json_t *
read_day(Database *database, const json_t *args, GError **error)
{
    json_int_t id = json_get_int(args, "day", 0);
    json_t *day = database_get(database, TABLE_DAYS, id, error);

    return json_is_null(day) ? json_pack("{sI s{}}", "id", id, "holds") : day;
}

static gboolean
write_day(Database *database, const json_t *day, GError **error)
{
    gint64 id = json_get_int(day, "id", 0);

    return database_put(database, TABLE_DAYS, id, day, error) &&
           database_remove(database, TABLE_DAYS, 0, id - ONE_YEAR, error) >= 0;
}

static gint64
held_on(const json_t *day)
{
    gint64 sum = 0;
    const char *name;
    json_t *tokens;

    json_object_foreach(json_object_get(day, "holds"), name, tokens)
        sum += json_integer_value(tokens);
    return sum;
}

static gint64
used_on(const json_t *day)
{
    return json_get_int(day, "paid", 0) + held_on(day);
}

json_t *
spending_reserve(Database *database, const json_t *args, GError **error)
{
    g_autoptr(json_t) day = read_day(database, args, error);
    gint64 tokens = json_get_int(args, "tokens", 0);

    if (!day)
        return NULL;
    if (used_on(day) + tokens > cap_in(args))
        return error_null(error, HOB_ERROR_REFUSED,
                          _("Hob stopped at its daily cap: %lld of %lld paid tokens are used, and "
                            "the next request could take %lld. The count starts again at midnight. "
                            "Raise the cap with: hob config set daily_tokens NUMBER"),
                          (long long)used_on(day), (long long)cap_in(args), (long long)tokens);
    json_set_int(json_object_get(day, "holds"), json_get_string(args, "hold"), tokens);
    return write_day(database, day, error) ? json_true() : NULL;
}

static gint64
start_turn(Database *database, const json_t *args, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *at = g_date_time_format(now, "%FT%T%:z");
    g_autoptr(json_t) turn =
        json_pack("{ss ss}", "at", at, "model", json_get_string(args, "model"));

    add_tally(turn, json_object_get(args, "tally"));
    return capped_add(database, &(CappedTable){ TABLE_TURNS, KEPT_TURNS, KEPT_TURNS }, turn, error);
}

/* Returns the turn's id; 0 on failure. */
static gint64
add_to_turn(Database *database, const json_t *args, GError **error)
{
    gint64 id = json_get_int(args, "turn", 0);
    g_autoptr(json_t) turn = database_get(database, TABLE_TURNS, id, error);

    if (!turn)
        return 0;
    if (json_is_null(turn))
        return start_turn(database, args, error);
    add_tally(turn, json_object_get(args, "tally"));
    return database_put(database, TABLE_TURNS, id, turn, error) ? id : 0;
}

json_t *
spending_settle(Database *database, const json_t *args, GError **error)
{
    const json_t *tally = json_object_get(args, "tally");
    g_autoptr(json_t) day = read_day(database, args, error);
    gint64 turn = json_get_int(args, "turn", 0);

    if (!day)
        return NULL;
    json_object_del(json_object_get(day, "holds"), json_get_string(args, "hold"));
    add_tally(day, tally);
    if (json_get_int(tally, "requests", 0) > 0) {
        turn = add_to_turn(database, args, error);
        if (turn == 0)
            return NULL;
    }

    gboolean warn = json_get_int(tally, "paid", 0) > 0 && is_near(used_on(day), cap_in(args)) &&
                    json_get_int(day, "warned", -1) != cap_in(args);
    if (warn)
        json_set_int(day, "warned", cap_in(args));
    if (!write_day(database, day, error))
        return NULL;
    return json_pack("{sI sI sb}", "turn", (json_int_t)turn, "used", (json_int_t)used_on(day),
                     "warn", warn);
}

static json_t *
describe_day(const json_t *day)
{
    int id = (int)json_get_int(day, "id", 0);
    json_t *described = json_object();

    json_set_printf(described, "date", "%04d-%02d-%02d", id / ONE_YEAR, id / 100 % 100, id % 100);
    add_tally(described, day);
    json_set_int(described, "held", held_on(day));
    return described;
}

json_t *
spending_report(Database *database, const json_t *args, GError **error)
{
    g_autoptr(json_t) today = read_day(database, args, error);
    g_autoptr(json_t) days =
        today ? database_list(database, TABLE_DAYS, G_MAXINT64, G_MAXUINT, error) : NULL;
    g_autoptr(json_t) turns =
        days ? database_list(database, TABLE_TURNS, G_MAXINT64, KEPT_TURNS, error) : NULL;
    json_t *day;
    gsize i;

    if (!turns)
        return NULL;
    json_array_foreach(days, i, day)
        json_array_set_new(days, i, describe_day(day));
    return json_pack("{sO? so sO sO}", "cap", json_object_get(args, "cap"), "today",
                     describe_day(today), "days", days, "turns", turns);
}

static gint64
used_today(const json_t *report)
{
    const json_t *today = json_object_get(report, "today");

    return json_get_int(today, "paid", 0) + json_get_int(today, "held", 0);
}

char *
spending_summary(const json_t *report)
{
    long long used = used_today(report), cap = cap_in(report);
    long long held = json_get_int(json_object_get(report, "today"), "held", 0);
    GString *text = g_string_new(NULL);

    if (cap == NO_CAP)
        g_string_printf(text, _("Paid tokens today: %lld. The daily cap is off."), used);
    else
        g_string_printf(text,
                        _("Paid tokens today: %lld of %lld. The count starts again at midnight."),
                        used, cap);
    if (held > 0)
        g_string_append_printf(
            text, _(" Of those, %lld are held for requests under way, or cut off by a crash."),
            held);
    return g_string_free(text, FALSE);
}

gboolean
spending_is_near_cap(const json_t *report)
{
    return is_near(used_today(report), cap_in(report));
}
