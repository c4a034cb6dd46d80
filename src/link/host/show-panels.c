/* The service cards, the plans' usage and the weekly recap. Members are copied by name, so that
 * nothing which is added to the board reaches a phone by accident. */
#include "link/host/show.h"
#include "link/protocol/cut.h"
#include "link/protocol/limits.h"

enum { TITLE_CHARS = 24, REASON_CHARS = 80, PLAN_CHARS = 20, TOP_AGENT_CHARS = 24 };

static json_t *
line_of(const json_t *object, const char *key, gsize limit)
{
    return cut_line(json_get_string(object, key), limit) ?: json_string("");
}

static json_t *
count_of(const json_t *object, const char *key, double most)
{
    double number = json_number_value(json_object_get(object, key));

    return json_integer((json_int_t)(CLAMP(number, 0, most) + 0.5));
}

static json_t *
show_card(const json_t *card)
{
    json_t *items = json_array(), *item;
    gsize i;

    json_array_foreach(json_object_get(card, "items"), i, item) {
        g_autoptr(json_t) label = cut_line(json_get_string(item, "label"), LINK_ITEM_CHARS);

        if (label && json_array_size(items) < LINK_CARD_ITEMS)
            json_array_append_new(items, json_pack("{sO so}", "label", label, "detail",
                                                   line_of(item, "detail", LINK_ITEM_CHARS)));
    }
    return json_pack("{ss so so so so}", "id", json_get_text(card, "id"), "title",
                     line_of(card, "title", TITLE_CHARS), "headline",
                     line_of(card, "headline", LINK_HEADLINE_CHARS), "reason",
                     line_of(card, "reason", REASON_CHARS), "items", items);
}

json_t *
show_services(const json_t *cards, LinkCaps caps)
{
    const char *unshown[] = { "integration_stripe", "integration_github", "integration_vercel",
                              "integration_n8n",    "integration_resend", "integration_notion",
                              "integration_calcom" };
    json_t *shown = json_array(), *card;
    gsize i;

    json_array_foreach(cards, i, card) {
        for (gsize id = 0; id < G_N_ELEMENTS(unshown); id++) {
            if (g_strcmp0(unshown[id], json_get_text(card, "id")) == 0) {
                json_array_append_new(shown, show_card(card));
                unshown[id] = NULL;
            }
        }
    }
    return json_pack("{ss so}", "type", "services", "services", shown);
}

static json_t *
show_window(const json_t *window)
{
    json_int_t resets_ms = json_get_int(window, "resetsAt", 0);

    return resets_ms > 0 && json_is_number(json_object_get(window, "pct"))
               ? json_pack("{so sI}", "pct", count_of(window, "pct", 100), "resetsAt", resets_ms)
               : NULL;
}

static json_t *
show_plan(const json_t *plan)
{
    g_autoptr(json_t) shown =
        json_pack("{so* so*}", "fiveHour", show_window(json_object_get(plan, "fiveHour")),
                  "sevenDay", show_window(json_object_get(plan, "sevenDay")));

    if (json_object_size(shown) == 0)
        return NULL;
    json_object_set_new(shown, "plan", cut_word(json_get_string(plan, "plan"), " -", PLAN_CHARS));
    if (json_is_number(json_object_get(plan, "resetCredits")))
        json_object_set_new(shown, "resetCredits",
                            count_of(plan, "resetCredits", LINK_RESET_CREDITS));
    if (json_get_int(plan, "updatedAt", 0) > 0)
        json_set_int(shown, "updatedAt", json_get_int(plan, "updatedAt", 0));
    return g_steal_pointer(&shown);
}

json_t *
show_usage(const json_t *usage, LinkCaps caps)
{
    return json_pack("{ss so* so*}", "type", "usage", "claude",
                     show_plan(json_object_get(usage, "claude")), "codex",
                     show_plan(json_object_get(usage, "codex")));
}

static gboolean
is_date(const char *text)
{
    g_autofree char *noon = g_strconcat(text, "T12:00:00Z", NULL);
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(noon, NULL);
    g_autofree char *date = time ? g_date_time_format(time, "%F") : NULL;

    return g_strcmp0(date, text) == 0;
}

json_t *
show_recap(const json_t *recap, LinkCaps caps)
{
    static const struct {
        const char *key;
        double most;
    } counts[] = {
        { "minutes", 10080 }, { "sessions", 1e5 }, { "files", 1e7 },   { "added", 1e7 },
        { "removed", 1e7 },   { "commands", 1e7 }, { "allowed", 1e7 }, { "denied", 1e7 },
    };
    json_t *message = json_pack("{ss}", "type", "recap");

    if (json_get_int(recap, "sessions", 0) <= 0 || !is_date(json_get_text(recap, "week")))
        return message;
    json_set_string(message, "week", json_get_text(recap, "week"));
    for (gsize i = 0; i < G_N_ELEMENTS(counts); i++)
        json_object_set_new(message, counts[i].key, count_of(recap, counts[i].key, counts[i].most));
    json_object_set_new(message, "topAgent",
                        cut_word(json_get_string(recap, "topAgent"), " -._", TOP_AGENT_CHARS));
    if (caps & LINK_DETAILS)
        json_object_set_new(message, "project",
                            cut_last_segment(json_get_string(recap, "project"), LINK_NAME_CHARS));
    return message;
}
