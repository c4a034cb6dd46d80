/* Searching and changing arrays and objects, in the ways that jansson leaves out. */
#pragma once

#include "base/json.h"

/* Whether one of its items equals `value`. Either may be NULL. */
gboolean json_array_holds(const json_t *array, const json_t *value);

/* The array under `key`, borrowed. An empty one takes the place of anything else. */
json_t *json_ensure_array(json_t *object, const char *key);

/* A member that is missing counts as 0. */
void json_add_int(json_t *object, const char *key, gint64 more);
