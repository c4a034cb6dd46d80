#include "link/agent-request.h"

#include "base/clock.h"
#include "base/reveal.h"
#include "base/text.h"
#include "tools/record.h"

#include <glib/gi18n.h>

enum { RECORDED_CHARS = 1000 };

static char *
word(const json_t *agent, const json_t *questions)
{
    const char *name = json_get_text(agent, "name");
    g_autoptr(GString) text = g_string_new(NULL);
    json_t *question;
    gsize i;

    if (questions)
        g_string_printf(text, _("%s asks:"), name);
    else
        g_string_printf(text, "%s · %s: %s", name, json_get_text(agent, "tool"),
                        json_get_text(agent, "command"));
    json_array_foreach(questions, i, question)
        g_string_append_printf(text, " %s", json_get_text(question, "question"));
    return reveal(text->str);
}

json_t *
agent_request_new(json_t *agent, json_t *questions)
{
    g_autofree char *text = word(agent, questions);

    return json_pack("{ss ss ss sb sO sO*}", "kind", questions ? "question" : "approval", "text",
                     text, "caller", "agent", "by_hand", TRUE, "agent", agent, "questions",
                     questions);
}

void
agent_request_record(Store *store, const json_t *agent, const char *computer, const json_t *answer)
{
    const char *how = json_get_text(answer, "how");
    g_autofree char *command = text_one_line(json_get_text(agent, "command"), RECORDED_CHARS);
    g_autofree char *app = g_strjoin(" · ", json_get_text(agent, "name"), computer, NULL);
    json_t *entry = json_pack(
        "{sI ss ss ss ss ss ss* s[s]}", "ts", (json_int_t)clock_now_ms(), "caller", "agent", "tool",
        json_get_text(agent, "tool"), "effect", "commit", "outcome", how, "app", app, "approved_by",
        g_str_equal(how, "allowed") ? json_get_string(answer, "by") : NULL, "details", command);

    store_run(store, record_write, entry, NULL, NULL);
}
