#include "body/files/logbook.h"

#include "base/error.h"
#include "body/files/batch.h"
#include "store/capped.h"

#include <glib/gi18n.h>

enum { TRIM_EVERY = 20 };

json_t *
logbook_keep(Database *database, const json_t *batch, GError **error)
{
    static const CappedTable batches = { TABLE_BATCHES, LOGBOOK_KEPT, TRIM_EVERY };

    return capped_write(database, &batches, batch, error);
}

json_t *
logbook_drop(Database *database, const json_t *batch, GError **error)
{
    gint64 id = json_get_int(batch, "id", 0);

    return database_remove(database, TABLE_BATCHES, id, id, error) < 0 ? NULL : json_null();
}

json_t *
logbook_find(Database *database, const json_t *args, GError **error)
{
    gint64 id = json_get_int(args, "batch", 0);
    g_autoptr(json_t) batches =
        id ? database_list_between(database, TABLE_BATCHES, id, id, error)
           : database_list(database, TABLE_BATCHES, G_MAXINT64, LOGBOOK_KEPT, error);
    json_t *batch;
    gsize i;

    if (!batches)
        return NULL;
    json_array_foreach(batches, i, batch) {
        const char *state = json_get_text(batch, "state");

        /* What can never be finished must not stand in the way of those before it. */
        if (!g_str_equal(state, "undone") && (id || !g_str_equal(state, "partly_undone")))
            return json_incref(batch);
    }
    return error_null(error, HOB_ERROR_NOT_FOUND, "%s",
                      !id ? _("There is no change to undo.")
                      : i ? _("That change has been undone already.")
                          : _("There is no such change. “hob files” lists them."));
}

json_t *
logbook_list(Database *database, const json_t *args, GError **error)
{
    json_t *batches = database_list(database, TABLE_BATCHES, G_MAXINT64, LOGBOOK_KEPT, error);
    json_t *batch;
    gsize i;

    json_array_foreach(batches, i, batch) {
        g_autofree char *title = batch_title(batch);

        json_set_string(batch, "title", title);
        json_object_del(batch, "steps");
    }
    return batches;
}
