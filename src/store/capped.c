#include "store/capped.h"

gint64
capped_add(Database *database, const CappedTable *capped, const json_t *row, GError **error)
{
    gint64 id = database_add(database, capped->table, row, error);

    if (id > capped->kept && id % capped->trim_every == 0 &&
        database_remove(database, capped->table, 1, id - capped->kept, error) < 0)
        return 0;
    return id;
}

json_t *
capped_write(Database *database, const CappedTable *capped, const json_t *row, GError **error)
{
    gint64 id = json_get_int(row, "id", 0);

    if (id > 0)
        return database_put(database, capped->table, id, row, error) ? json_integer(id) : NULL;
    id = capped_add(database, capped, row, error);
    return id ? json_integer(id) : NULL;
}
