/* The envelopes of the wire. The makers return new objects, for connection_send(). Pure. */
#pragma once

#include "base/json.h"

/* Each steals its json_t. NULL leaves `params` and `device_id` out, and makes `data` empty. */
json_t *frame_request(const char *id, const char *method, json_t *params);
json_t *frame_success(const char *id, json_t *result);
json_t *frame_failure(const char *id, const char *error);
json_t *frame_event(const char *kind, const char *device_id, json_t *data);

gboolean frame_is(const json_t *frame, const char *type);

/* As a string, whatever was sent: "" if there is none, and a number's digits. */
char *frame_id(const json_t *frame);

/* Borrowed. NULL unless they are an object. */
json_t *frame_params(const json_t *frame);
