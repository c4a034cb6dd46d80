/* Tables that keep only their newest rows. */
#pragma once

#include "store/database.h"

typedef struct {
    Table table;
    gint64 kept;
    gint64 trim_every; /* So up to this many more may be there. */
} CappedTable;

/* Returns the new row's id, or 0. */
gint64 capped_add(Database *database, const CappedTable *capped, const json_t *row, GError **error);

/* For a StoreWork: replaces the row of its "id", or adds it if it has none. Returns that id. */
json_t *capped_write(Database *database, const CappedTable *capped, const json_t *row,
                     GError **error);
