#include "model/written-call.h"

#include "base/bounds.h"
#include "model/draft.h"

/* Passes over white space, and what chat templates and Markdown put around a call. */
static const char *
skip_wrapping(const char *text)
{
    static const char *const wrappers[] = {
        "<tool_call>", "</tool_call>", "[TOOL_CALLS]", "<|python_tag|>", "```json", "```",
    };

    for (const char *before = NULL; text != before;) {
        before = text;
        text += strspn(text, " \t\r\n");
        for (gsize i = 0; i < G_N_ELEMENTS(wrappers); i++) {
            if (g_str_has_prefix(text, wrappers[i]))
                text += strlen(wrappers[i]);
        }
    }
    return text;
}

/* All the JSON values of the text, in one array; NULL if it holds anything else, or too many. */
static json_t *
values_in(const char *text)
{
    g_autoptr(json_t) values = json_array();

    for (text = skip_wrapping(text); *text;) {
        json_error_t end;
        g_autoptr(json_t) value = json_loads(text, JSON_DISABLE_EOF_CHECK, &end);

        if (!value)
            return NULL;
        if (json_is_array(value))
            json_array_extend(values, value);
        else
            json_array_append(values, value);
        if (json_array_size(values) > DRAFT_MAX_CALLS)
            return NULL;
        text = skip_wrapping(text + end.position);
    }
    return g_steal_pointer(&values);
}

static const json_t *
function_of(const json_t *value)
{
    const json_t *function = json_object_get(value, "function");

    return json_is_object(function) ? function : value;
}

/* NULL if the function's other members are not arguments. */
static json_t *
arguments_of(const json_t *function)
{
    json_t *args = json_object_get(function, "arguments");

    if (!args)
        args = json_object_get(function, "parameters");
    if (!args)
        return json_object_size(function) == 1 ? json_object() : NULL;
    if (json_is_string(args))
        return json_loads(json_string_length(args) ? json_string_value(args) : "{}", 0, NULL);
    return json_is_null(args) ? json_object() : json_incref(args);
}

void
written_call_adopt(Message *reply, ToolIsKnown is_known, gpointer user_data)
{
    g_autoptr(json_t) values = reply->calls->len == 0 ? values_in(reply->text) : NULL;
    json_t *value;
    gsize i;

    json_array_foreach(values, i, value) {
        const char *name = json_get_string(function_of(value), "name");
        g_autoptr(json_t) args = arguments_of(function_of(value));

        if (!name || !is_known(name, user_data) || !json_is_object(args) ||
            bounds_is_too_deep(args)) {
            g_ptr_array_set_size(reply->calls, 0);
            return;
        }
        message_add_call(reply, NULL, name, g_steal_pointer(&args));
    }
    if (json_array_size(values) > 0)
        *reply->text = '\0';
}

gboolean
written_call_may_start(const char *text)
{
    const char *start = text + strspn(text, " \t\r\n");
    gboolean is_tag = *start == '[' && start[1] && !strchr("{ \t\r\n", start[1]) &&
                      strncmp(start, "[TOOL_CALLS]", MIN(strlen(start), strlen("[TOOL"))) != 0;

    return !is_tag && strchr("{[<`", *start) != NULL;
}
