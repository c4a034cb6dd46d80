/* The tool set_alarm has one contract and two handlers: a phone's clock app (tools-state.c), and a
 * computer's own bell (mind/todos/tools.c). This is what they share. */
#pragma once

#include "base/json.h"

enum { ALARM_MAX_MESSAGE_CHARS = 200 };

/* The members of its Tool, but for the group, the wording and the handler. */
/* clang-format off */
#define SET_ALARM_CONTRACT                                                    \
    .name = "set_alarm",                                                      \
    .method = "device.alarm",                                                 \
    .schema = JSON({ "required": ["hour", "minute"], "properties": {          \
        "hour": { "type": "integer", "minimum": 0, "maximum": 23 },           \
        "minute": { "type": "integer", "minimum": 0, "maximum": 59 },         \
        "message": { "type": "string" } } }),                                 \
    .effect = EFFECT_ACT
/* clang-format on */

/* "06:05" */
static inline char *
alarm_time(const json_t *args)
{
    return g_strdup_printf("%02d:%02d", (int)json_get_int(args, "hour", 0),
                           (int)json_get_int(args, "minute", 0));
}
