#include "base/json-members.h"

gboolean
json_array_holds(const json_t *array, const json_t *value)
{
    for (gsize i = 0; i < json_array_size(array); i++) {
        if (json_equal(json_array_get(array, i), value))
            return TRUE;
    }
    return FALSE;
}

json_t *
json_ensure_array(json_t *object, const char *key)
{
    if (!json_is_array(json_object_get(object, key)))
        json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

void
json_add_int(json_t *object, const char *key, gint64 more)
{
    json_set_int(object, key, json_get_int(object, key, 0) + more);
}
