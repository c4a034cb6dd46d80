#include "app/pocket/placard.h"

#include "app/pleas.h"
#include "base/reveal.h"
#include "base/text.h"
#include "tools/wording.h"

#include <glib/gi18n.h>

/* What a notification and the lock's prompt both show whole on a small screen. */
enum { MAX_ROWS = 7, ROW_COLUMNS = 36, MAX_ACTIONS = 3, MAX_LABEL_COLUMNS = 14 };
enum { MAX_TEXT_CHARS = 1000, MAX_PROMPT_CHARS = MAX_ROWS * ROW_COLUMNS };

static gboolean
is_approval(const json_t *question)
{
    return g_str_equal(json_get_text(question, "kind"), "approval");
}

gboolean
placard_is_yes(const json_t *reply)
{
    return !json_get_bool(reply, "hand_back") &&
           (json_get_bool(reply, "allow") || json_object_get(reply, "text") ||
            json_object_get(reply, "picks"));
}

gboolean
placard_needs_lock(const json_t *question, gboolean in_notification)
{
    return json_get_bool(question, "needs_presence") ||
           (in_notification && (is_approval(question) || json_get_bool(question, "by_hand")));
}

static int
count_rows(const char *text, int columns)
{
    int rows = 1, column = 0;

    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        int width = *at == '\t' ? 4 : 1 + g_unichar_iswide(g_utf8_get_char(at));

        column += width;
        if (*at == '\n' || column > columns) {
            rows++;
            column = *at == '\n' ? 0 : width;
        }
    }
    return rows;
}

static char *
word_title(const json_t *question)
{
    const char *name = json_get_text(json_object_get(question, "agent"), "name");

    if (is_plea(question))
        return g_strdup_printf(is_approval(question) ? _("%s needs your approval") : _("%s asks"),
                               name);
    return g_strdup(is_approval(question) ? _("Hob needs your approval") : _("Hob says"));
}

/* NULL if there is nothing to say. */
static char *
word_origin(const json_t *question)
{
    if (json_get_string(question, "computer"))
        return g_strdup_printf(_("on %s"), json_get_string(question, "computer"));
    if (is_approval(question) && !is_plea(question))
        return g_strdup_printf(_("for %s"), wording_of_caller(json_get_string(question, "caller")));
    return NULL;
}

static char *
word_text(const json_t *question)
{
    const json_t *agent = json_object_get(question, "agent");
    const json_t *questions = json_object_get(question, "questions");

    if (!agent)
        return is_approval(question) ? wording_of_approval(question, "\n")
                                     : g_strdup(json_get_text(question, "text"));

    g_autoptr(GString) text = g_string_new(NULL);
    if (json_get_bool(question, "deny_only"))
        g_string_printf(text, "%s\n",
                        _("The command is longer than shown. Allow it on that computer."));
    if (!questions)
        g_string_append_printf(text, "%s: %s", json_get_text(agent, "tool"),
                               json_get_text(agent, "command"));
    for (gsize i = 0; i < json_array_size(questions); i++)
        g_string_append_printf(text, "%s%s", i ? "\n" : "",
                               json_get_text(json_array_get(questions, i), "question"));
    return reveal(text->str);
}

/* Steals the reply. */
static void
add_action(json_t *actions, const json_t *question, const char *label, json_t *reply)
{
    gboolean is_yes = placard_is_yes(reply);

    json_array_append_new(
        actions, json_pack("{ss so sb sb}", "label", label, "reply", reply, "prompts",
                           is_yes && placard_needs_lock(question, TRUE), "when_locked", !is_yes));
}

/* All of them, or none: a choice that is left out or cut would mislead. */
static void
add_choices(json_t *actions, const json_t *question)
{
    const json_t *questions = json_object_get(question, "questions");
    const json_t *only = json_array_size(questions) == 1 ? json_array_get(questions, 0) : NULL;
    const json_t *choices =
        only ? json_object_get(only, "options") : json_object_get(question, "buttons");
    gboolean fit = json_array_size(choices) <= MAX_ACTIONS && !json_get_bool(only, "multiSelect");

    for (gsize i = 0; fit && i < json_array_size(choices); i++) {
        const json_t *choice = json_array_get(choices, i);
        const char *label = json_string_value(choice) ?: json_get_text(choice, "label");
        g_autofree char *shown = reveal(label);

        fit = count_rows(shown, MAX_LABEL_COLUMNS) == 1;
        add_action(actions, question, shown,
                   only ? json_pack("{s[[s]]}", "picks", label) : json_pack("{ss}", "text", label));
    }
    if (!fit)
        json_array_clear(actions);
}

/* A yes is offered only beside all that it is for. Otherwise the card has it. */
static json_t *
make_actions(const json_t *question, const char *text)
{
    gboolean is_whole = count_rows(text, ROW_COLUMNS) <= MAX_ROWS;
    json_t *actions = json_array();

    if (is_approval(question))
        add_action(actions, question, _("Deny"), json_pack("{sb}", "allow", FALSE));
    if (json_get_bool(question, "deny_only"))
        return actions;
    if (is_whole && is_approval(question))
        add_action(actions, question, _("Allow"), json_pack("{sb}", "allow", TRUE));
    else if (is_whole)
        add_choices(actions, question);
    if (!is_whole || json_array_size(actions) == 0)
        json_array_append_new(actions, json_pack("{ss sb}", "label", _("Open"), "prompts", TRUE));
    return actions;
}

json_t *
placard_make(const json_t *question)
{
    g_autofree char *title = word_title(question);
    g_autofree char *origin = word_origin(question);
    g_autofree char *text = word_text(question);
    g_autofree char *shown = text_shorten(text, MAX_TEXT_CHARS);

    return json_pack("{sO sb ss ss* ss ss sO so}", "key", json_object_get(question, "id"), "waits",
                     TRUE, "title", title, "origin", origin, "text", shown, "hidden",
                     _("Unlock the phone to read it."), "until",
                     json_object_get(question, "expires_ms"), "actions",
                     make_actions(question, text));
}

static char *
word_choice(const json_t *reply)
{
    const json_t *picks = json_object_get(reply, "picks");
    g_autoptr(GString) choice = g_string_new(json_get_string(reply, "text"));

    for (gsize i = 0; i < json_array_size(picks); i++) {
        const json_t *labels = json_array_get(picks, i);

        for (gsize j = 0; j < json_array_size(labels); j++)
            text_list_add(choice, json_string_value(json_array_get(labels, j)) ?: "");
    }
    return choice->len ? reveal(choice->str) : g_strdup(_("Allow"));
}

json_t *
placard_for_lock(const json_t *question, const json_t *reply)
{
    g_autofree char *title = word_title(question);
    g_autofree char *choice = word_choice(reply);
    g_autofree char *origin = word_origin(question);
    g_autofree char *subtitle = g_strjoin(" · ", choice, origin, NULL);
    g_autofree char *text = word_text(question);
    g_autofree char *shown = text_shorten(text, MAX_PROMPT_CHARS + MAX_ROWS);

    return json_pack("{ss ss ss}", "title", title, "subtitle", subtitle, "text", shown);
}
