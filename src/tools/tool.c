#include "tools/tool.h"

#include "base/text.h"

enum { MAX_SUBJECT_CHARS = 60 };

const char *
effect_name(Effect effect)
{
    static const char *const names[] = {
        [EFFECT_READ] = "read",
        [EFFECT_PRIVATE_READ] = "private_read",
        [EFFECT_ACT] = "act",
        [EFFECT_COMMIT] = "commit",
    };

    return names[effect];
}

const char *
trust_name(Trust trust)
{
    static const char *const names[] = {
        [TRUST_SILENT_TURN] = "silent_turn",
        [TRUST_NOTIFICATION_TURN] = "notification_turn",
        [TRUST_GUEST] = "guest",
        [TRUST_WAKE_TURN] = "wake_turn",
        [TRUST_USER_TURN] = "user_turn",
        [TRUST_OWNER] = "owner",
    };

    return names[trust];
}

void
tool_call_set_subject(ToolCall *call, const char *text)
{
    g_free(call->subject);
    call->subject = text_is_blank(text) ? NULL : text_one_line(text, MAX_SUBJECT_CHARS);
}
