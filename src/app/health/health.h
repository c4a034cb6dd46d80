/* The self-check for a living Hob, which has “hob doctor” run it; and what is remembered of it. */
#pragma once

#include "app/checks/checks.h"

#include <gio/gio.h>

/* In the state folder: {probes_fail, nudged: {signature, at_ms}}. */
#define HEALTH_FILE "health.json"

/* `part` is one of checks_run_part()'s. The result is a GTask's pointer to the array of findings.
 */
void health_check(const char *part, GCancellable *cancel, GAsyncReadyCallback done,
                  gpointer user_data);

/* Whether nothing fails: neither a quick check now, nor a probe when it was last made. Warnings do
 * not count. Blocks briefly, and so is for a command's process. */
gboolean health_is_well(Settings *settings);

/* One member of the file; NULL if it has none. Keeping steals the value, and NULL removes it. */
json_t *health_recall(const char *name);
void health_keep(const char *name, json_t *value);
