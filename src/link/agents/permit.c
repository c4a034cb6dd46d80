#include "link/agents/permit.h"

#include "base/reveal.h"
#include "base/text.h"
#include "link/agents/steps.h"
#include "link/protocol/limits.h"

enum { MIN_OPTIONS = 2 };

/* Each of these moves members from `rest` to the text. What none takes is still shown. */

static void
take_line(GString *text, json_t *rest, const char *key)
{
    if (!json_get_string(rest, key))
        return;
    g_string_append_printf(text, "%s\n", json_get_string(rest, key));
    json_object_del(rest, key);
}

static void
take_marked(GString *text, json_t *rest, const char *key, const char *mark)
{
    if (!json_get_string(rest, key))
        return;

    g_auto(GStrv) lines = g_strsplit(json_get_string(rest, key), "\n", -1);
    for (char **line = lines; *line; line++)
        g_string_append_printf(text, "%s %s\n", mark, *line);
    json_object_del(rest, key);
}

static void
take_command(GString *text, json_t *rest)
{
    take_line(text, rest, "command");
    json_object_del(rest, "timeout");
    /* It is the model's own account, except where Codex names a host that it would open. */
    if (!g_str_has_prefix(json_get_text(rest, "description"), "network-access"))
        json_object_del(rest, "description");
}

static void
take_subject(GString *text, json_t *rest)
{
    static const char *const keys[] = { "file_path", "path", "url", "query" };

    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        /* Its second line would pass for content, so all is left to be quoted. */
        if (strchr(json_get_text(rest, keys[i]), '\n'))
            return;
        take_line(text, rest, keys[i]);
    }
    take_line(text, rest, "content");
    take_marked(text, rest, "old_string", "-");
    take_marked(text, rest, "new_string", "+");
}

static void
add_members(GString *text, json_t *rest)
{
    const char *key;
    json_t *value;

    json_object_foreach(rest, key, value) {
        g_autofree char *shown = json_to_text(value);

        /* These tools' switches are all off unless they are given. */
        if (!json_is_false(value) && !json_is_null(value))
            g_string_append_printf(text, "%s: %s\n", key, shown);
    }
}

/* Of a tool that is not known, nothing can be called unimportant. */
static char *
word_input(const char *tool, const json_t *input)
{
    static const char *const plain[] = { "Read",     "Write",     "Edit", "MultiEdit", "Glob",
                                         "WebFetch", "WebSearch", "Grep", NULL };
    gboolean is_command = steps_is_command(tool) || g_str_equal(tool, "apply_patch");

    if (!input || json_is_null(input) || (json_is_object(input) && json_object_size(input) == 0))
        return g_strdup("");
    if (!json_is_object(input) || (!is_command && !g_strv_contains(plain, tool)))
        return json_to_text(input);

    g_autoptr(json_t) rest = json_deep_copy(input);
    GString *text = g_string_new(NULL);
    if (is_command)
        take_command(text, rest);
    else
        take_subject(text, rest);
    add_members(text, rest);
    while (text->len > 0 && text->str[text->len - 1] == '\n')
        g_string_truncate(text, text->len - 1);
    return g_string_free(text, FALSE);
}

char *
permit_command(const char *tool, const json_t *input)
{
    g_autofree char *text = word_input(tool, input);

    return reveal(*text ? text : tool);
}

/* Whether there are so many, and each has a text of its own under that key. */
static gboolean
are_distinct(const json_t *list, const char *key, gsize least, gsize most)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    json_t *item;
    gsize i;

    json_array_foreach(list, i, item) {
        const char *text = json_get_string(item, key);

        if (text_is_blank(text) || !g_hash_table_add(seen, (gpointer)text))
            return FALSE;
    }
    return i >= least && i <= most;
}

json_t *
permit_questions(const json_t *input)
{
    const json_t *asked = json_object_get(input, "questions");
    g_autoptr(json_t) questions = json_array();
    json_t *question, *option;
    gsize i, j;

    if (!are_distinct(asked, "question", 1, LINK_QUESTIONS))
        return NULL;
    json_array_foreach(asked, i, question) {
        const json_t *offered = json_object_get(question, "options");

        if (!are_distinct(offered, "label", MIN_OPTIONS, LINK_OPTIONS))
            return NULL;

        json_t *options = json_array();
        json_array_foreach(offered, j, option)
            json_array_append_new(options,
                                  json_pack("{ss ss}", "label", json_get_text(option, "label"),
                                            "description", json_get_text(option, "description")));
        json_array_append_new(
            questions,
            json_pack("{ss sb so}", "question", json_get_text(question, "question"), "multiSelect",
                      json_get_bool(question, "multiSelect"), "options", options));
    }
    return g_steal_pointer(&questions);
}

/* Between the two, Codex drops a command's description, and Claude Code adds the answers. */
char *
permit_call_digest(const char *tool, const json_t *input)
{
    const json_t *gist = json_object_get(input, steps_is_command(tool) ? "command" : "questions");
    g_autofree char *text = json_dumps(gist ?: input, JSON_ENCODE_ANY | JSON_SORT_KEYS);
    g_autofree char *call = g_strjoin("\n", tool, text, NULL);

    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, call, -1);
}

static json_t *
with_answers(json_t *input, const json_t *picks)
{
    json_t *updated = json_copy(input), *answers = json_object(), *question;
    gsize i;

    json_array_foreach(json_object_get(input, "questions"), i, question) {
        json_t *labels = json_array_get(picks, i);

        json_object_set(answers, json_get_text(question, "question"),
                        json_get_bool(question, "multiSelect") ? labels
                                                               : json_array_get(labels, 0));
    }
    json_object_set_new(updated, "answers", answers);
    return updated;
}

static json_t *
decide(const json_t *answer, json_t *input)
{
    const char *how = json_get_text(answer, "how");

    if (g_str_equal(how, "denied"))
        return json_pack("{ss ss}", "behavior", "deny", "message",
                         input ? "The user declined to answer." : "The user denied this request.");
    if (!input && g_str_equal(how, "allowed"))
        return json_pack("{ss}", "behavior", "allow");
    if (input && g_str_equal(how, "picked"))
        return json_pack("{ss so}", "behavior", "allow", "updatedInput",
                         with_answers(input, json_object_get(answer, "picks")));
    return NULL;
}

char *
permit_output(const json_t *answer, json_t *input)
{
    json_t *decision = decide(answer, input);

    if (!decision)
        return NULL;

    g_autoptr(json_t) output = json_pack("{s{ss so}}", "hookSpecificOutput", "hookEventName",
                                         "PermissionRequest", "decision", decision);
    return json_dumps(output, JSON_COMPACT | JSON_ENSURE_ASCII);
}
