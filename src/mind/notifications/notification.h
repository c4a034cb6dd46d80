/* A notification as Hob keeps it: {pkg, app, title, text, when, count, is_chat, is_status}, and
 * perhaps "site", "earlier", "reply_id" and "is_old". Each text is one scrubbed line of bounded
 * length. */
#pragma once

#include "base/scrubber.h"

enum { NOTIFICATION_BUFFER_SIZE = 50 };

/* From a posting (source.h) with its "when". NULL for Hob's own, and for an empty one. */
json_t *notification_new(const json_t *posting, Scrubber *scrubber);

gboolean notification_shares(const json_t *notification, const json_t *other, const char *key);

/* Makes it stand for an older one too, which it counts, and quotes in "earlier". */
void notification_absorb(json_t *notification, const json_t *older);

/* What tools and the ledger show: {pkg, app, title, text, count, latest, when, site?, reply_id?}.
 */
json_t *notification_describe(const json_t *notification);

/* Puts it first in the array `buffer`, or by its time if it is old. The oldest drop out. */
void notification_buffer_add(json_t *buffer, const json_t *notification);
