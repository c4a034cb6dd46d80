#include "mind/notifications/reply.h"

#include "base/error.h"
#include "base/text.h"
#include "body/device/tools.h"
#include "body/stake.h"
#include "mind/notifications/shade.h"

#include <glib/gi18n.h>

/* It is what a tap on Send would state, so that a scene's standing permission holds for both. */
static gboolean
check_reply(ToolCall *call, const json_t *posting, const char *text, GError **error)
{
    const char *title = json_get_text(posting, "title"), *pkg = json_get_text(posting, "pkg");
    const char *app = json_get_text(posting, "app");
    g_autofree char *action = g_strdup_printf(_("Reply to “%s” in %s"), title, *app ? app : pkg);
    g_autoptr(json_t) details = json_pack("[s]", text);
    g_autoptr(json_t) addressee = json_pack("{s[s]}", "selected", title);
    g_auto(Stake) stake = { 0 };

    stake_on_deed(&stake, DEED_SEND);
    return gate_check(call,
                      &(Intent){ EFFECT_COMMIT, action, stake.warning, pkg, .details = details,
                                 .addressee = addressee, .unshown = json_get_text(posting, "key") },
                      error);
}

static json_t *
reply_to_notification(ToolCall *call, GError **error)
{
    const char *text = json_get_text(call->args, "text");

    if (text_is_blank(text) || g_utf8_strlen(text, -1) > INTENT_MAX_LINE_CHARS)
        return error_null(error, HOB_ERROR_INVALID, "Give a text of 1 to %d characters.",
                          INTENT_MAX_LINE_CHARS);
    if (!device_check_texts(call, error))
        return NULL;

    g_autoptr(json_t) posting =
        shade_find(json_get_text(call->args, "reply_id"), call->cancel, error);
    tool_call_set_subject(call, json_get_string(posting, "title"));
    if (!posting || !check_reply(call, posting, text, error) ||
        !shade_reply(posting, text, call->cancel, error))
        return NULL;
    return json_pack("{sb ss ss ss}", "replied", TRUE, "pkg", json_get_text(posting, "pkg"), "to",
                     json_get_text(posting, "title"), "note",
                     "The app has taken it, and sends it by itself. Do not send it again.");
}

/* clang-format off */
static const Tool tool = {
    .name = "reply_to_notification",
    .method = "device.notifications.reply",
    .group = "notifications",
    .summary = "Answer a message whose notification has a reply_id, without opening its app.",
    .doing = N_("Replying to a message"),
    .schema = JSON({ "required": ["reply_id", "text"], "properties": {
        "reply_id": { "type": "string" },
        "text": { "type": "string" } } }),
    .effect = EFFECT_COMMIT,
    .states_intent = TRUE,
    .run = reply_to_notification,
};
/* clang-format on */

void
reply_tool_register(Registry *registry, Lane *lane)
{
    registry_add(registry, &tool, lane, NULL);
}
