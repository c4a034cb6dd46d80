/* The tools that type and press keys. */
#include "base/error.h"
#include "base/text.h"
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

/* Clicks the field that `eid` names unless it has the focus, and looks again. */
static gboolean
focus_field(ToolCall *call, Glance *glance, GError **error)
{
    Body *body = sight_of(call)->body;
    Element element;

    if (!sight_find(call, glance, "eid", &element, error))
        return FALSE;
    if (node_find_flagged(element.node, NODE_FOCUSED | NODE_EDITABLE))
        return TRUE;

    const Node *field = node_find_flagged(element.node, NODE_EDITABLE);
    if (!field || field->flags & NODE_DISABLED)
        return error_set(
            error, HOB_ERROR_INVALID,
            "That element takes no text now. Type into an Entry or a Text; set a slider, "
            "a date or a list by clicking it and using press_keys.");

    g_autofree char *key = g_strdup(element.node->key);
    Gesture click = { GESTURE_CLICK, rect_centre(rect_intersect(field->bounds, element.visible)),
                      .on_element = TRUE, .clicks = 1 };
    if (!body->ops->gesture(body, &click, call->cancel, error) ||
        !sight_glance(call, glance, error))
        return FALSE;
    if (!node_find_flagged(node_find_key(glance->screen->root, key), NODE_FOCUSED | NODE_EDITABLE))
        return error_set(error, HOB_ERROR_FAILED,
                         "The field was clicked but did not take the focus, so nothing was typed. "
                         "Call get_screen_element.");
    return TRUE;
}

static gboolean
choose_field(const Screen *screen, Typing *typing, GError **error)
{
    const Node *field = node_find_flagged(screen->root, NODE_FOCUSED | NODE_EDITABLE);

    /* An app that shows no elements may well have a field with the focus. */
    if (!field && !(*screen->app && (!screen->root || screen->root->children->len == 0)))
        return error_set(
            error, HOB_ERROR_NOT_FOUND,
            "No text field has the focus and takes text, so nothing was typed. Name one "
            "with \"eid\", or send single keys with press_keys. In a file dialog, "
            "ctrl+l opens a field for the path.");
    typing->field = field && !(field->flags & NODE_TERMINAL) ? field : NULL;
    if (strchr(typing->text, '\n') && !(typing->field && field->flags & NODE_MULTILINE))
        return error_set(error, HOB_ERROR_INVALID,
                         "A line break here would submit, so nothing was typed. Type one line, and "
                         "then call submit_input.");
    return TRUE;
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
type_text(ToolCall *call, GError **error)
{
    Body *body = sight_of(call)->body;
    g_autofree char *text = typable(json_get_string(call->args, "text"), error);
    Typing typing = { .text = text, .append = json_get_bool(call->args, "append") };
    g_auto(Glance) before = { 0 };
    g_auto(Typed) typed = { 0 };

    if (!text || !sight_glance(call, &before, error) ||
        !(json_object_get(call->args, "eid") ? focus_field(call, &before, error)
                                             : sight_check_window(call, &before, error)) ||
        !choose_field(before.screen, &typing, error) ||
        !body->ops->type(body, &typing, &typed, call->cancel, error))
        return NULL;

    json_t *result = describe_typed(&typing, &typed);
    tool_call_set_subject(call, typed.content ? text : NULL);
    sight_report(call, &before, result);
    return result;
}

static json_t *
press(ToolCall *call, const Glance *before, const char *keys, GError **error)
{
    Body *body = sight_of(call)->body;
    g_autoptr(GArray) chords = chords_parse(keys, error);

    if (!chords || !sight_check_window(call, before, error) ||
        !body->ops->press(body, &g_array_index(chords, Chord, 0), chords->len, call->cancel, error))
        return NULL;

    json_t *result = json_pack("{sb}", "performed", TRUE);
    sight_report(call, before, result);
    return result;
}

static json_t *
press_keys(ToolCall *call, GError **error)
{
    const char *keys = json_get_string(call->args, "keys");
    g_auto(Glance) before = { 0 };

    tool_call_set_subject(call, keys);
    return sight_glance(call, &before, error) ? press(call, &before, keys, error) : NULL;
}

static json_t *
submit_input(ToolCall *call, GError **error)
{
    const char *wanted = json_get_string(call->args, "id");
    Typing nothing = { .text = "" };
    g_auto(Glance) before = { 0 };

    if (!sight_glance(call, &before, error))
        return NULL;
    if (!choose_field(before.screen, &nothing, NULL))
        return error_null(error, HOB_ERROR_NOT_FOUND,
                          "No text field has the focus, so nothing was submitted. Click the field "
                          "or its button.");

    const char *id = nothing.field && nothing.field->id ? nothing.field->id : "";
    if (!text_is_blank(wanted) && !g_str_equal(wanted, id))
        return error_null(error, HOB_ERROR_NOT_FOUND,
                          "The field with that id does not have the focus. Click it first.");

    json_t *result = press(call, &before, "Enter", error);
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
        json_object_set_new(result, "windows", body->ops->list_windows(body, NULL));
    sight_report(call, seen ? &before : NULL, result);
    return result;
}

/* clang-format off */
const Tool key_tools[] = {
    {
        .name = "type_text",
        .method = "screen.type",
        .summary = "Replace all the text of a field (eid, else the focused one), or append to it.",
        .doing = N_("Typing"),
        .schema = JSON({ "required": ["text"], "properties": {
            "text": { "type": "string" },
            "eid": { "type": "string" },
            "append": { "type": "boolean" },
            "id": { "type": "string", "hidden": true } } }),
        .effect = EFFECT_ACT,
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
