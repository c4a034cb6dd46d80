#include "model/draft.h"

#include "base/bounds.h"
#include "base/text.h"
#include "model/replay.h"

static void
draft_call_free(gpointer data)
{
    DraftCall *call = data;

    g_free(call->id);
    g_string_free(call->name, TRUE);
    g_string_free(call->arguments, TRUE);
    json_decref(call->replay);
    g_free(call);
}

Draft *
draft_new(void)
{
    Draft *draft = g_new0(Draft, 1);

    draft->text = g_string_new(NULL);
    draft->reasoning = g_string_new(NULL);
    draft->replay = json_object();
    draft->items = json_array();
    draft->calls = g_ptr_array_new_with_free_func(draft_call_free);
    return draft;
}

void
draft_free(Draft *draft)
{
    g_string_free(draft->text, TRUE);
    g_string_free(draft->reasoning, TRUE);
    json_decref(draft->replay);
    json_decref(draft->items);
    g_ptr_array_unref(draft->calls);
    g_free(draft);
}

DraftCall *
draft_add_call(Draft *draft, gint64 index, const char *id)
{
    DraftCall *call = g_new(DraftCall, 1);

    *call =
        (DraftCall){ index, g_strdup(id), g_string_new(NULL), g_string_new(NULL), json_object() };
    g_ptr_array_add(draft->calls, call);
    return call;
}

void
draft_start_paragraph(Draft *draft)
{
    if (draft->text->len > 0 && !g_ascii_isspace(draft->text->str[draft->text->len - 1]))
        g_string_append(draft->text, "\n\n");
    draft->text_mark = draft->text->len;
}

gsize
draft_size(const Draft *draft)
{
    gsize bytes = draft->text->len + draft->reasoning->len;

    for (guint i = 0; i < draft->calls->len; i++) {
        const DraftCall *call = draft->calls->pdata[i];

        bytes += call->name->len + call->arguments->len;
    }
    return bytes;
}

static gboolean
has_call(const Message *message, const char *id)
{
    for (guint i = 0; i < message->calls->len; i++) {
        if (g_strcmp0(((const ModelCall *)message->calls->pdata[i])->id, id) == 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean
id_is_taken(const Message *reply, const GPtrArray *history, const char *id)
{
    for (guint i = 0; i < history->len; i++) {
        if (has_call(history->pdata[i], id))
            return TRUE;
    }
    return has_call(reply, id);
}

/* Sets `problem` and gives {} if the text is no object, so that history always holds valid JSON. */
static json_t *
parse_arguments(const char *text, gboolean cut, char **problem)
{
    json_error_t why;
    g_autoptr(json_t) args =
        json_loads(text_is_blank(text) && !cut ? "{}" : text, JSON_DECODE_ANY, &why);

    if (json_is_string(args)) { /* Encoded twice. */
        g_autoptr(json_t) quoted = g_steal_pointer(&args);

        args = json_loads(json_string_value(quoted), JSON_DECODE_ANY, &why);
    }
    if (bounds_is_too_deep(args))
        *problem = g_strdup_printf("The arguments have over %d levels. Send the call again.",
                                   BOUNDS_MAX_LEVELS);
    else if (json_is_object(args))
        return g_steal_pointer(&args);
    else if (cut)
        *problem = g_strdup("Your reply reached the length limit before this call was complete. "
                            "Send less at once.");
    else if (!json_is_null(args))
        *problem =
            g_strdup_printf("The arguments are not one JSON object (%s). Send the call again.",
                            args ? "another type" : why.text);
    return json_object();
}

/* Some local models think aloud before they answer. */
const char *
draft_answer(const Draft *draft)
{
    const char *start = draft->text->str + strspn(draft->text->str, " \n");

    if (g_str_has_prefix(start, "<think>")) {
        const char *end = strstr(start, "</think>");

        start = end ? end + strlen("</think>") : "";
    }
    return start + strspn(start, " \t\r\n");
}

Message *
draft_finish(const Draft *draft, const GPtrArray *history)
{
    g_autofree char *text = g_strstrip(g_strdup(draft_answer(draft)));
    Message *reply = message_new(ROLE_ASSISTANT, text);

    reply->cut = draft->state == DRAFT_CUT;
    reply->replay = json_copy(draft->replay);
    if (draft->reasoning_field)
        json_set_string(reply->replay, draft->reasoning_field, draft->reasoning->str);

    for (guint i = 0; i < draft->calls->len; i++) {
        const DraftCall *sent = draft->calls->pdata[i];
        char *problem = NULL;
        json_t *args = parse_arguments(sent->arguments->str, reply->cut, &problem);
        const char *id = id_is_taken(reply, history, sent->id) ? NULL : sent->id;
        ModelCall *call = message_add_call(reply, id, sent->name->str, args);

        call->problem = problem;
        call->replay = json_incref(sent->replay);
    }
    if (draft->keep_items)
        replay_keep(reply, draft->items);
    return reply;
}
