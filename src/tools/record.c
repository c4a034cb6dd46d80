#include "tools/record.h"

#include "base/text.h"

#include "store/capped.h"
#include <glib/gi18n.h>

enum { MAX_ERROR_CHARS = 300, TRIM_EVERY = 1000 };

json_t *
record_entry_new(const Tool *tool, Trust trust, const json_t *intent)
{
    static const char *const kept[] = { "effect", "action", "app", "site", "window" };
    json_t *entry =
        json_pack("{sI ss ss ss}", "ts", (json_int_t)(g_get_real_time() / 1000), "caller",
                  trust_name(trust), "tool", tool->name, "effect", effect_name(tool->effect));

    for (gsize i = 0; i < G_N_ELEMENTS(kept); i++)
        json_set_string(entry, kept[i], json_get_string(intent, kept[i]));
    if (json_array_size(json_object_get(intent, "details")) > 0)
        json_object_set(entry, "details", json_object_get(intent, "details"));
    return entry;
}

void
record_entry_close(json_t *entry, const char *outcome, const char *subject, const char *failure)
{
    const char *earlier = json_get_string(entry, "outcome");
    g_autofree char *why = failure ? text_one_line(failure, MAX_ERROR_CHARS) : NULL;

    json_set_string(entry, "subject", subject);
    if (earlier && !g_str_equal(earlier, "started"))
        return;
    json_set_string(entry, "outcome", outcome);
    json_set_string(entry, "error", why);
}

json_t *
record_write(Database *database, const json_t *entry, GError **error)
{
    static const CappedTable record = { TABLE_RECORD, RECORD_MAX_ENTRIES, TRIM_EVERY };

    return capped_write(database, &record, entry, error);
}

json_t *
record_doings(const Registry *registry)
{
    g_autoptr(GPtrArray) offered =
        registry_offered(registry, &(Caller){ TRUST_OWNER, PICTURES_ALWAYS });
    json_t *doings = json_object();

    for (guint i = 0; i < offered->len; i++) {
        const Tool *tool = ((const Entry *)offered->pdata[i])->tool;

        json_set_string(doings, tool->name, tool->doing ? _(tool->doing) : NULL);
    }
    return doings;
}

json_t *
record_list(Database *database, const json_t *args, GError **error)
{
    gint64 limit = json_get_int(args, "limit", RECORD_MAX_ENTRIES);
    const json_t *doings = json_object_get(args, "doings");
    json_t *entries = database_list(database, TABLE_RECORD, G_MAXINT64,
                                    (guint)CLAMP(limit, 0, RECORD_MAX_ENTRIES), error);
    json_t *entry;
    gsize i;

    json_array_foreach(entries, i, entry)
        json_set_string(entry, "doing", json_get_string(doings, json_get_text(entry, "tool")));
    return entries;
}
