/* Stands in for the Source on the phone itself, where the app's listener announces each
 * notification. Main thread only, but for the last two. */
#pragma once

#include "mind/notifications/source.h"

#include <gio/gio.h>

typedef struct Shade Shade;

/* Its postings may also have "when", "reply_id", and "is_old" if they were showing before. */
Shade *shade_open(SourceListener listener, gpointer user_data);
void shade_close(Shade *shade);

/* Why it is not listening, for the person; NULL if it is. */
const char *shade_problem(const Shade *shade);

/* Blocks. The posting of the notification that is showing under that "reply_id", with its "key". */
json_t *shade_find(const char *reply_id, GCancellable *cancel, GError **error);

/* Blocks. Hands the text to that posting's app, which sends it. */
gboolean shade_reply(const json_t *posting, const char *text, GCancellable *cancel, GError **error);
