/* What Hob may do, what it did, and what that cost. */
#include "app/card/request.h"
#include "base/text.h"
#include "model/spending.h"
#include "tools/grants.h"
#include "tools/record.h"

enum { BATCH_ENTRIES = 200 };

static gboolean
mentions(const json_t *entry, const char *folded_words)
{
    static const char *const fields[] = { "action", "doing",  "tool", "subject",
                                          "app",    "window", "site", "error" };
    g_autoptr(GString) text = g_string_new(NULL);
    json_t *detail;
    gsize i;

    for (i = 0; i < G_N_ELEMENTS(fields); i++)
        text_list_add(text, json_get_text(entry, fields[i]));
    json_array_foreach(json_object_get(entry, "details"), i, detail)
        text_list_add(text, json_string_value(detail) ?: "");

    g_autofree char *folded = text_fold(text->str);
    return strstr(folded, folded_words) != NULL;
}

static gboolean
passes(const json_t *entry, const json_t *filter, const char *folded_words)
{
    const char *caller = json_get_text(filter, "caller"), *only = json_get_text(filter, "only");

    if (*caller && !g_str_equal(caller, json_get_text(entry, "caller")))
        return FALSE;
    if (g_str_equal(only, "approved") && !json_get_string(entry, "approved_by"))
        return FALSE;
    if (g_str_equal(only, "undone") && g_str_equal(json_get_text(entry, "outcome"), "done"))
        return FALSE;
    return !*folded_words || mentions(entry, folded_words);
}

/* Given {skip, limit, query?, caller?, only?, doings}: the entries that pass, newest first. */
static json_t *
search_record(Database *database, const json_t *args, GError **error)
{
    g_autofree char *words = text_fold(json_get_text(args, "query"));
    gint64 skip = json_get_int(args, "skip", 0), last = G_MAXINT64;
    gsize limit = (gsize)CLAMP(json_get_int(args, "limit", 0), 0, BATCH_ENTRIES), count;
    const json_t *doings = json_object_get(args, "doings");
    g_autoptr(json_t) found = json_array();
    json_t *entry;

    do {
        g_autoptr(json_t) batch = database_list(database, TABLE_RECORD, last, BATCH_ENTRIES, error);

        if (!batch)
            return NULL;
        json_array_foreach(batch, count, entry) {
            last = json_get_int(entry, "id", 0) - 1;
            json_set_string(entry, "doing", json_get_string(doings, json_get_text(entry, "tool")));
            if (json_array_size(found) < limit && passes(entry, args, words) && skip-- <= 0)
                json_array_append(found, entry);
        }
    } while (count == BATCH_ENTRIES && json_array_size(found) < limit);
    return g_steal_pointer(&found);
}

static void
serve_record(App *app, const json_t *args, GTask *reply)
{
    json_t *search = json_deep_copy(args);

    json_object_set_new(search, "doings", record_doings(app->registry));
    store_run(app->store, search_record, search, card_pass_on, g_object_ref(reply));
}

static json_t *
report_usage(App *app, const json_t *args, GCancellable *cancel, GError **error)
{
    g_autoptr(Settings) settings = settings_load();
    json_t *report =
        settings_check(settings, error)
            ? store_call(app->store, spending_report, spending_today(settings), cancel, error)
            : NULL;

    if (report)
        json_set_bool(report, "is_near_cap", spending_is_near_cap(report));
    return report;
}

const CardRequest card_trust_requests[] = {
    { "trust.grants", .is_harmless = TRUE, .work = grants_list },
    { "trust.revoke", .work = grants_revoke },
    { "trust.record", .is_harmless = TRUE, .serve = serve_record },
    { "trust.usage", .is_harmless = TRUE, .run = report_usage },
    { "trust.notifications", .is_harmless = TRUE, .tool = "inspect_notifications" },
    { "trust.verdicts", .is_harmless = TRUE, .tool = "list_verdicts" },
    { NULL },
};
