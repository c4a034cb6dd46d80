#include "link/protocol/request.h"

#include "base/reveal.h"
#include "base/text.h"
#include "link/protocol/cut.h"
#include "link/protocol/framing.h"
#include "link/protocol/limits.h"

/* For all of a `question` but its questions. */
enum { ENVELOPE_BYTES = 1024 };

static char *
request_fingerprint(const RequestOrigin *origin, const char *tool, const char *command)
{
    g_autofree char *fields =
        g_strjoin("\x1f", origin->pill, origin->session, tool, command, origin->id, NULL);

    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, fields, -1);
}

static json_t *
envelope(const char *type, const RequestOrigin *origin, const char *tool, const char *command)
{
    g_autofree char *fingerprint = request_fingerprint(origin, tool, command);

    return json_pack("{ss ss ss sI}", "type", type, "pillId", origin->pill, "fingerprint",
                     fingerprint, "createdAt", (json_int_t)origin->created_ms);
}

/* Characters that do not show, or that reorder text, could make it read as something else. */
static gboolean
shows_whole(const char *sent, const char *whole)
{
    g_autofree char *visible = reveal(sent);

    return g_str_equal(visible, whole);
}

json_t *
request_approval(const RequestOrigin *origin, const char *tool, const char *command,
                 gboolean is_partial)
{
    g_autofree char *sent_tool = cut_plain(tool, LINK_NAME_CHARS);
    g_autofree char *sent_command = cut_plain(command, LINK_COMMAND_CHARS);
    json_t *message = envelope("approval", origin, sent_tool, sent_command);

    json_set_string(message, "tool", sent_tool);
    json_set_string(message, "command", sent_command);
    json_set_bool(message, "truncated",
                  is_partial || !shows_whole(sent_tool, tool) ||
                      !shows_whole(sent_command, command));
    return message;
}

static gboolean
text_fits(const char *text, glong limit)
{
    return !text_is_blank(text) && g_utf8_strlen(text, -1) <= limit;
}

static json_t *
shape_options(const json_t *options)
{
    g_autoptr(json_t) shaped = json_array();
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    json_t *option;
    gsize i;

    json_array_foreach(options, i, option) {
        const char *label = json_get_text(option, "label");
        const char *description = json_get_text(option, "description");

        if (i == LINK_OPTIONS || !text_fits(label, LINK_LABEL_CHARS) ||
            g_utf8_strlen(description, -1) > LINK_DESCRIPTION_CHARS ||
            !g_hash_table_add(labels, (gpointer)label))
            return NULL;
        json_array_append_new(shaped,
                              json_pack("{ss ss}", "label", label, "description", description));
    }
    return i > 0 ? g_steal_pointer(&shaped) : NULL;
}

static json_t *
shape_questions(const json_t *questions)
{
    g_autoptr(json_t) shaped = json_array();
    json_t *question;
    gsize i;

    json_array_foreach(questions, i, question) {
        const char *text = json_get_text(question, "question");
        g_autoptr(json_t) options = shape_options(json_object_get(question, "options"));

        if (i == LINK_QUESTIONS || !options || !text_fits(text, LINK_QUESTION_CHARS))
            return NULL;
        json_array_append_new(shaped, json_pack("{ss sb sO}", "question", text, "multiSelect",
                                                json_get_bool(question, "multiSelect"), "options",
                                                options));
    }
    return i > 0 && framing_measure(shaped) <= LINK_LINE_BYTES - ENVELOPE_BYTES
               ? g_steal_pointer(&shaped)
               : NULL;
}

json_t *
request_question(const RequestOrigin *origin, const json_t *questions)
{
    json_t *shaped = shape_questions(questions);
    g_autoptr(GString) texts = g_string_new(NULL);
    json_t *question;
    gsize i;

    if (!shaped)
        return NULL;
    json_array_foreach(shaped, i, question)
        g_string_append_printf(texts, "%s%s", i ? "\n" : "", json_get_text(question, "question"));

    json_t *message = envelope("question", origin, "AskUserQuestion", texts->str);
    json_object_set_new(message, "questions", shaped);
    return message;
}

gboolean
request_questions_fit(const json_t *questions)
{
    g_autoptr(json_t) shaped = shape_questions(questions);

    return shaped != NULL;
}
