/* The tools that type and press keys. */
#include "base/error.h"
#include "base/text.h"
#include "body/caret.h"
#include "body/hands.h"
#include "body/outline.h"
#include "body/tools.h"

#include <glib/gi18n.h>

enum { MAX_TYPED_CHARS = 100000 };

static void
typed_clear(Typed *typed)
{
    g_free(typed->content);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Typed, typed_clear)

/* With one kind of line break, as fields store it. */
static char *
typable(const char *given, GError **error)
{
    g_autoptr(GString) text = g_string_new(given);

    if (g_utf8_strlen(given, -1) > MAX_TYPED_CHARS)
        return error_null(
            error, HOB_ERROR_INVALID,
            "Type at most %d characters in one call, and add the rest with \"append\".",
            MAX_TYPED_CHARS);
    g_string_replace(text, "\r\n", "\n", 0);
    g_strdelimit(text->str, "\r", '\n');
    for (const char *p = text->str; *p; p++) {
        if (g_ascii_iscntrl(*p) && *p != '\n' && *p != '\t')
            return error_null(error, HOB_ERROR_INVALID,
                              "The text holds a control character. Keys go to press_keys.");
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}

static gboolean
holds_secret(const ToolCall *call, const char *text)
{
    g_autofree char *copy = g_strdup(text);

    return scrubber_clean(call->scrubber, &copy);
}

static json_t *
describe_typed(const Typing *typing, const Typed *typed)
{
    g_autofree char *content =
        typed->content ? text_shorten(typed->content, OUTLINE_VALUE_CHARS) : NULL;
    json_t *result = json_pack("{sb ss sI}", "performed", typed->exact || !typed->read_back, "via",
                               typed->via, "len", (json_int_t)g_utf8_strlen(typing->text, -1));

    if (!typed->read_back)
        json_set_string(result, "note",
                        "Typed at the caret. It cannot be read back here, so look.");
    else if (typed->exact)
        json_set_string(result, "text", content);
    else
        json_set_printf(
            result, "error",
            "The field does not hold exactly that text%s%s. The app may have changed or "
            "limited it. It was typed only once.",
            content ? ", but: " : "", content ? content : "");
    return result;
}

static json_t *
press(ToolCall *call, const Glance *before, const char *keys, guint steps_before, GError **error)
{
    g_autoptr(GArray) chords = chords_parse(keys, error);

    if (!chords || !sight_check_window(call, before, error) ||
        !hands_press(call, before->screen, chords, steps_before, error))
        return NULL;

    json_t *result = json_pack("{sb}", "performed", TRUE);
    sight_report(call, before, result);
    return result;
}

static json_t *
enter_text(ToolCall *call, Glance *before, gboolean submit, GError **error)
{
    Sight *sight = sight_of(call);
    g_autofree char *text = typable(json_get_string(call->args, "text"), error);
    Typing typing = { .text = text, .append = json_get_bool(call->args, "append") };
    g_auto(Typed) typed = { 0 };
    const Node *field;

    if (!text || !caret_find_field(call, before, &field, error))
        return NULL;
    if (strchr(text, '\n') &&
        !(field && (field->flags & (NODE_MULTILINE | NODE_TERMINAL)) == NODE_MULTILINE))
        return error_null(error, HOB_ERROR_INVALID,
                          "A line break here would submit, so nothing was typed. Type one line, "
                          "and use \"submit\" or submit_input.");
    typing.field = field;
    typing.secret = (field && field->flags & NODE_SECRET) || holds_secret(call, text);
    if (!hands_can_type(call, &typing, error) ||
        !hands_check_typing(call, before->screen, field, &typing, submit, error) ||
        !caret_enter_field(call, before, &field, error))
        return NULL;

    typing.field = field && !(field->flags & NODE_TERMINAL) ? field : NULL;
    if (!sight->body->ops->type(sight->body, &typing, &typed, call->cancel, error))
        return NULL;
    tool_call_set_subject(call, typed.content ? text : NULL);
    scrubber_clean(call->scrubber, &typed.content);
    return describe_typed(&typing, &typed);
}

/* The record keeps a call's last intent. Unless the key commits, the text says more. */
static gboolean
press_enter_after_text(ToolCall *call, const Screen *screen, const GArray *enter, GError **error)
{
    Passage *passage = &call->passage;
    g_autoptr(json_t) typing = json_incref(passage->about);

    if (!hands_press(call, screen, enter, 1, error))
        return FALSE;
    if (typing &&
        !g_str_equal(json_get_text(passage->about, "effect"), effect_name(EFFECT_COMMIT))) {
        json_decref(passage->about);
        passage->about = g_steal_pointer(&typing);
    }
    return TRUE;
}

static gboolean
submit_typed(ToolCall *call, const Screen *typed_into, GError **error)
{
    Body *body = sight_of(call)->body;
    g_autoptr(GArray) enter = chords_parse("Enter", NULL);
    g_autoptr(Screen) screen = sight_observe(call, error);

    if (!screen)
        return FALSE;
    if (screen->window_id != typed_into->window_id)
        return error_set(error, HOB_ERROR_FAILED,
                         "The text was typed, but another window then took the focus, so Enter "
                         "was not pressed.");
    call->steps_done = 1;
    if (hands_types_commands(typed_into, control_with_focus(typed_into->root)) &&
        hands_types_commands(screen, control_with_focus(screen->root)))
        return body->ops->press(body, &g_array_index(enter, Chord, 0), 1, call->cancel, error);
    return press_enter_after_text(call, screen, enter, error);
}

static json_t *
type_text(ToolCall *call, GError **error)
{
    gboolean submit = json_get_bool(call->args, "submit");
    g_auto(Glance) before = { 0 };

    if (!sight_glance(call, &before, error))
        return NULL;
    if (call->steps_done > 0)
        return press(call, &before, "Enter", 1, error);

    g_autoptr(json_t) result = enter_text(call, &before, submit, error);
    if (!result ||
        (submit && !json_object_get(result, "error") && !submit_typed(call, before.screen, error)))
        return NULL;
    sight_report(call, &before, result);
    return g_steal_pointer(&result);
}

static json_t *
press_keys(ToolCall *call, GError **error)
{
    const char *keys = json_get_string(call->args, "keys");
    g_auto(Glance) before = { 0 };

    tool_call_set_subject(call, keys);
    return sight_glance(call, &before, error) ? press(call, &before, keys, 0, error) : NULL;
}

static json_t *
submit_input(ToolCall *call, GError **error)
{
    const char *wanted = json_get_string(call->args, "id");
    g_auto(Glance) before = { 0 };
    const Node *field;

    if (!sight_glance(call, &before, error) || !sight_check_window(call, &before, error))
        return NULL;
    if (!caret_find_field(call, &before, &field, NULL))
        return error_null(error, HOB_ERROR_NOT_FOUND,
                          "No text field has the focus, so nothing was submitted. Click the field "
                          "or its button.");

    const char *id = field && field->id ? field->id : "";
    if (!text_is_blank(wanted) && !g_str_equal(wanted, id))
        return error_null(error, HOB_ERROR_NOT_FOUND,
                          "The field with that id does not have the focus. Click it first.");

    json_t *result = press(call, &before, "Enter", 0, error);
    if (result) {
        json_set_string(result, "target_id", id);
        json_set_string(result, "via", "enter");
    }
    return result;
}

static json_t *
system_action(ToolCall *call, GError **error)
{
    Body *body = sight_of(call)->body;
    const char *action = json_get_string(call->args, "action");
    /* It is the way out of an app that hangs, so it goes ahead without a look. */
    g_auto(Glance) before = { 0 };
    gboolean seen = sight_glance(call, &before, NULL);

    tool_call_set_subject(call, action);
    if (!body->ops->system_action(body, action, call->cancel, error))
        return NULL;

    json_t *result = json_pack("{sb ss}", "performed", TRUE, "action", action);
    if (g_str_equal(action, "recents") && body->caps & CAP_WINDOWS)
        json_object_set_new(result, "windows", sight_list_windows(call, NULL));
    sight_report(call, seen ? &before : NULL, result);
    return result;
}

/* clang-format off */
const Tool key_tools[] = {
    {
        .name = "type_text",
        .method = "screen.type",
        .summary = "Replace all the text of a field (eid, else the focused one), or append to it. "
                   "Also sets a slider or a sheet's cell.",
        .doing = N_("Typing"),
        .schema = JSON({ "required": ["text"], "properties": {
            "text": { "type": "string" },
            "eid": { "type": "string" },
            "append": { "type": "boolean" },
            "submit": { "type": "boolean", "description": "Then press Enter" },
            "id": { "type": "string", "hidden": true } } }),
        .effect = EFFECT_ACT,
        .states_intent = TRUE,
        .needs = CAP_SCREEN | CAP_INPUT,
        .run = type_text,
    },
    {
        .name = "submit_input",
        .method = "screen.submit_input",
        .summary = "Press Enter in the focused field.",
        .doing = N_("Pressing Enter"),
        .schema = JSON({ "properties": { "id": { "type": "string", "hidden": true } } }),
        .effect = EFFECT_ACT,
        .states_intent = TRUE,
        .needs = CAP_SCREEN | CAP_INPUT,
        .run = submit_input,
    },
    {
        .name = "press_keys",
        .method = "screen.keys",
        .summary = "Press keys in turn: \"ctrl+s\", \"Escape\", \"Tab Tab Enter\".",
        .doing = N_("Pressing"),
        .schema = JSON({ "required": ["keys"], "properties": { "keys": { "type": "string" } } }),
        .effect = EFFECT_ACT,
        .states_intent = TRUE,
        .needs = CAP_SCREEN | CAP_INPUT,
        .run = press_keys,
    },
    {
        .name = "system_action",
        .method = "screen.global",
        .group = "windows",
        .summary = "Go back, show the desktop (home), list the open windows (recents), or open the "
                   "system's panels.",
        .doing = N_("Navigating"),
        .schema = JSON({ "required": ["action"], "properties": {
            "action": { "type": "string",
                        "enum": ["back", "home", "recents", "notifications", "quick_settings"] } } }),
        .effect = EFFECT_ACT,
        .needs = CAP_SCREEN | CAP_INPUT,
        .run = system_action,
    },
    { 0 },
};
/* clang-format on */
