/* Proof that the person is there, which some questions need before they are allowed or answered. */
#pragma once

#include "base/framework.h"

/* For a reply to the approvals. Its "by" is set by the surface's end in the core, and never by
 * whoever answers. A phone is often in other hands, so there only its lock counts. */
static inline gboolean
proof_of_presence(const json_t *reply)
{
    static const char *const surfaces[] = { "prompt", "terminal", NULL };
    const char *by = json_get_text(reply, "by");

    if (framework_is_attached())
        return g_str_equal(by, "screen_lock");
    return g_strv_contains(surfaces, by) ||
           (g_str_equal(by, "command") && json_get_bool(reply, "at_terminal"));
}
