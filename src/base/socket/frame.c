#include "base/socket/frame.h"

json_t *
frame_request(const char *id, const char *method, json_t *params)
{
    return json_pack("{ss so so so*}", "type", "request", "id", json_text(id), "method",
                     json_text(method), "params", params);
}

json_t *
frame_success(const char *id, json_t *result)
{
    return json_pack("{ss so so?}", "type", "response", "id", json_text(id), "result", result);
}

json_t *
frame_failure(const char *id, const char *error)
{
    return json_pack("{ss so so}", "type", "response", "id", json_text(id), "error",
                     json_text(error));
}

json_t *
frame_event(const char *kind, const char *device_id, json_t *data)
{
    return json_pack("{ss ss ss* so}", "type", "event", "kind", kind, "device_id", device_id,
                     "data", data ?: json_object());
}

gboolean
frame_is(const json_t *frame, const char *type)
{
    return g_str_equal(json_get_text(frame, "type"), type);
}

char *
frame_id(const json_t *frame)
{
    const json_t *id = json_object_get(frame, "id");

    return json_is_number(id) ? json_to_text(id) : g_strdup(json_string_value(id) ?: "");
}

json_t *
frame_params(const json_t *frame)
{
    json_t *params = json_object_get(frame, "params");

    return json_is_object(params) ? params : NULL;
}
