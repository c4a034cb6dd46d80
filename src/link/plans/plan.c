#include "link/plans/plan.h"

#include "link/protocol/limits.h"

enum { MOST_PERCENT = 200, MOST_DAYS = 400, DAY_MINUTES = 1440, NAME_BYTES = 20 };

/* The members of a window, and the milliseconds in its unit of time. */
typedef struct {
    const char *used, *resets;
    int unit_ms;
} Form;

static void
add_window(json_t *plan, const char *name, const json_t *window, const Form *form, gint64 now_ms)
{
    json_t *used = json_object_get(window, form->used);
    double percent = json_number_value(used);
    double resets_ms = json_number_value(json_object_get(window, form->resets)) * form->unit_ms;

    if (json_is_number(used) && percent >= 0 && percent <= MOST_PERCENT && resets_ms > 0 &&
        resets_ms <= (double)now_ms + MOST_DAYS * DAY_MINUTES * 60e3)
        json_object_set_new(plan, name,
                            json_pack("{si sI}", "pct", MIN((int)(percent + 0.5), 100), "resetsAt",
                                      (json_int_t)resets_ms));
}

static json_t *
both_windows(const json_t *five_hours, const json_t *seven_days, const Form *form, gint64 now_ms)
{
    g_autoptr(json_t) plan = json_object();

    add_window(plan, "fiveHour", five_hours, form, now_ms);
    add_window(plan, "sevenDay", seven_days, form, now_ms);
    return json_object_size(plan) > 0 ? g_steal_pointer(&plan) : NULL;
}

json_t *
plan_of_claude(const json_t *status, gint64 now_ms)
{
    json_t *limits = json_object_get(status, "rate_limits");

    return both_windows(json_object_get(limits, "five_hour"), json_object_get(limits, "seven_day"),
                        &(Form){ "used_percentage", "resets_at", 1000 }, now_ms);
}

json_t *
plan_of_kept(const json_t *kept, gint64 now_ms)
{
    return both_windows(json_object_get(kept, "fiveHour"), json_object_get(kept, "sevenDay"),
                        &(Form){ "pct", "resetsAt", 1 }, now_ms);
}

static void
add_name(json_t *plan, const char *type)
{
    g_autofree char *name = g_strndup(type, NAME_BYTES);

    g_strstrip(g_strcanon(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-", ' '));
    if (*name && !g_str_equal(name, "unknown"))
        json_set_string(plan, "plan", name);
}

json_t *
plan_of_codex(const json_t *result, gint64 now_ms)
{
    json_t *limits = json_object_get(result, "rateLimits");
    json_t *first = json_object_get(limits, "primary");
    json_t *second = json_object_get(limits, "secondary");
    /* Some plans have only the week, and then that is the primary one. */
    gboolean is_swapped = json_get_int(first, "windowDurationMins", 0) > DAY_MINUTES ||
                          json_get_int(second, "windowDurationMins", G_MAXINT) <= DAY_MINUTES;
    json_t *plan = both_windows(is_swapped ? second : first, is_swapped ? first : second,
                                &(Form){ "usedPercent", "resetsAt", 1000 }, now_ms);
    gint64 credits =
        json_get_int(json_object_get(result, "rateLimitResetCredits"), "availableCount", -1);

    if (plan)
        add_name(plan, json_get_text(limits, "planType"));
    if (plan && credits >= 0)
        json_set_int(plan, "resetCredits", MIN(credits, LINK_RESET_CREDITS));
    return plan;
}
