/* Chat completions: what comes back. Servers agree on little here, so nothing is assumed of a
 * call's id or index: either may be missing, constant, or new on every fragment. */
#include "base/json-members.h"
#include "base/text.h"
#include "model/chat.h"

typedef struct {
    gint64 index;
    const char *id, *name; /* NULL if missing or empty. */
    char *arguments;       /* Never NULL. */
} Fragment;

static const char *
filled(const char *text)
{
    return text && *text ? text : NULL;
}

static gboolean
is_whole_object(const char *text)
{
    g_autoptr(json_t) value = json_loads(text, 0, NULL);

    return json_is_object(value);
}

/* The newest call with this index, unless it is -1, and with this id, unless it is NULL. */
static DraftCall *
newest_call(const Draft *draft, gint64 index, const char *id)
{
    for (guint i = draft->calls->len; i-- > 0;) {
        DraftCall *call = draft->calls->pdata[i];

        if ((index < 0 || call->index == index) && (!id || g_strcmp0(call->id, id) == 0))
            return call;
    }
    return NULL;
}

/* The call that the fragment may belong to: by its index and id, else by one, else the last. */
static DraftCall *
candidate_for(const Draft *draft, const Fragment *fragment)
{
    DraftCall *call = newest_call(draft, fragment->index, fragment->id);

    if (!call)
        call = newest_call(draft, fragment->index, NULL);
    /* A fragment without a name cannot begin a call unless it brings a new id. */
    return call || fragment->name ? call : newest_call(draft, -1, fragment->id);
}

static gboolean
begins_another(const DraftCall *call, const Fragment *fragment)
{
    if (!fragment->name || call->name->len == 0)
        return FALSE;

    gboolean same_name = g_str_equal(call->name->str, fragment->name);
    gboolean same_id = fragment->id && g_strcmp0(call->id, fragment->id) == 0;
    gboolean other_id = fragment->id && call->id && !same_id;
    gboolean has_arguments = !text_is_blank(fragment->arguments);

    if (!is_whole_object(call->arguments->str))
        return other_id && !same_name;
    if (same_id && same_name) /* Unless it is the same call said again. */
        return has_arguments && !g_str_equal(call->arguments->str, "{}") &&
               !g_str_equal(call->arguments->str, fragment->arguments);
    return other_id || !same_name || has_arguments;
}

static void
extend(DraftCall *call, const Fragment *fragment)
{
    const char *so_far = call->arguments->str;

    if (!call->id)
        call->id = g_strdup(fragment->id);
    if (fragment->name && !g_str_equal(call->name->str, fragment->name))
        g_string_append(call->name, fragment->name);

    /* Some open with a placeholder, and some close by repeating the whole. */
    if (*fragment->arguments == '{' &&
        (g_str_equal(so_far, "{}") ||
         (g_str_equal(so_far, fragment->arguments) && is_whole_object(so_far))))
        g_string_truncate(call->arguments, 0);
    g_string_append(call->arguments, fragment->arguments);
}

static void
absorb_call(Draft *draft, const json_t *delta, gboolean whole)
{
    const json_t *function = json_object_get(delta, "function");
    const json_t *arguments = json_object_get(function, "arguments");
    json_t *extra = json_object_get(delta, "extra_content");
    g_autofree char *text = json_is_string(arguments) ? g_strdup(json_string_value(arguments))
                            : arguments && !json_is_null(arguments) ? json_to_text(arguments)
                                                                    : g_strdup("");
    Fragment fragment = { json_get_int(delta, "index", -1), filled(json_get_string(delta, "id")),
                          filled(json_get_string(function, "name")), text };
    DraftCall *call = whole ? NULL : candidate_for(draft, &fragment);

    if (!call && !fragment.id && !fragment.name && !*text)
        return;
    if (!call || begins_another(call, &fragment))
        call = draft_add_call(draft, fragment.index, fragment.id);
    extend(call, &fragment);
    if (json_is_object(extra))
        json_object_set(call->replay, "extra_content", extra);
}

static void
absorb_text(GString *text, const json_t *content)
{
    json_t *part;
    gsize i;

    if (json_is_string(content))
        g_string_append(text, json_string_value(content));
    json_array_foreach(content, i, part) {
        if (json_get_string(part, "text"))
            g_string_append(text, json_get_string(part, "text"));
    }
}

static void
absorb_reasoning(Draft *draft, const json_t *delta)
{
    static const char *const fields[] = { "reasoning_content", "reasoning" };
    json_t *details = json_object_get(delta, "reasoning_details");
    json_t *extra = json_object_get(delta, "extra_content");

    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
        const char *thought = json_get_string(delta, fields[i]);

        if (thought && !draft->reasoning_field)
            draft->reasoning_field = fields[i];
        if (thought && draft->reasoning_field == fields[i])
            g_string_append(draft->reasoning, thought);
    }
    if (json_array_size(details) > 0)
        json_array_extend(json_ensure_array(draft->replay, "reasoning_details"), details);
    if (json_is_object(extra))
        json_object_set(draft->replay, "extra_content", extra);
}

/* Some send running totals with every event, and some send zeros until the last. */
static void
absorb_usage(Draft *draft, const json_t *usage)
{
    gint64 input = adapter_count(usage, "prompt_tokens");
    gint64 output = adapter_count(usage, "completion_tokens");

    /* Gemini's thinking is billed, but shows only in the total. */
    output = MAX(output, adapter_count(usage, "total_tokens") - input);
    if (input + output > 0)
        draft->usage = (Usage){ input, output };
}

static DraftState
state_after(const char *finish_reason)
{
    if (g_str_equal(finish_reason, "length"))
        return DRAFT_CUT;
    if (g_str_equal(finish_reason, "error") || g_str_has_prefix(finish_reason, "insufficient"))
        return DRAFT_BROKEN;
    return g_str_equal(finish_reason, "content_filter") ? DRAFT_FILTERED : DRAFT_WHOLE;
}

gboolean
chat_absorb(Draft *draft, const json_t *event)
{
    const json_t *choices = json_object_get(event, "choices");
    const json_t *choice = json_array_get(choices, 0);
    const json_t *delta = json_object_get(choice, "delta");
    /* A server that does not stream sends the message in place of its deltas. */
    gboolean whole = !json_is_object(delta) && json_is_object(json_object_get(choice, "message"));
    const char *finish_reason = filled(json_get_string(choice, "finish_reason"));
    json_t *call;
    gsize i;

    if (whole)
        delta = json_object_get(choice, "message");
    absorb_text(draft->text, json_object_get(delta, "content"));
    absorb_text(draft->text, json_object_get(delta, "refusal"));
    absorb_reasoning(draft, delta);
    absorb_usage(draft, json_object_get(event, "usage"));
    json_array_foreach(json_object_get(delta, "tool_calls"), i, call) {
        if (draft->calls->len <= DRAFT_MAX_CALLS)
            absorb_call(draft, call, whole);
    }

    if (finish_reason || whole)
        draft->state = finish_reason ? state_after(finish_reason) : DRAFT_WHOLE;
    return choices != NULL;
}
