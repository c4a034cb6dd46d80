/* Gives elements their numbers. An element keeps its number while it lives, and no other ever gets
 * it, so an old number can only fail: it cannot come to mean something else. Pure. */
#pragma once

#include "base/json.h"

typedef struct Numbering Numbering;

/* `saved` is from numbering_save(), or NULL. */
Numbering *numbering_new(const json_t *saved);
json_t *numbering_save(const Numbering *numbering);
void numbering_free(Numbering *numbering);

/* Call before each outline. In a new epoch, every key is forgotten and the numbers start again. */
void numbering_begin(Numbering *numbering, const char *epoch);

/* The key's number. `label` is remembered as what the caller was shown. */
guint numbering_assign(Numbering *numbering, const char *key, const char *label);

/* The key that has this number in this epoch, or NULL. */
const char *numbering_key(const Numbering *numbering, const char *epoch, guint number);
gboolean numbering_was_shown_as(const Numbering *numbering, const char *key, const char *label);

/* When an outline last gave the key another label, on the monotonic clock; 0 if none has. */
gint64 numbering_relabelled_at(const Numbering *numbering, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Numbering, numbering_free)
