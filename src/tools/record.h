/* The record of what Hob did, for whom, and who approved. docs/security.md gives an entry's fields.
 */
#pragma once

#include "store/database.h"
#include "tools/registry.h"

enum { RECORD_MAX_ENTRIES = 20000 };

/* `intent` may be NULL. */
json_t *record_entry_new(const Tool *tool, Trust trust, const json_t *intent);

/* An entry that the gate turned away keeps that outcome. `subject` and `failure` may be NULL. */
void record_entry_close(json_t *entry, const char *outcome, const char *subject,
                        const char *failure);

/* StoreWork. Adds the entry, or replaces the one with its "id". Returns the id. */
json_t *record_write(Database *database, const json_t *entry, GError **error);

/* By each tool's name, what it does in the person's words: for entries that state no action. */
json_t *record_doings(const Registry *registry);

/* StoreWork: the last {limit} entries, newest first. With {doings}, each gets its "doing". */
json_t *record_list(Database *database, const json_t *args, GError **error);
