#include "app/face/overlay.h"

#include "base/reveal.h"
#include "base/season.h"
#include "base/text.h"

#include <glib/gi18n.h>

enum { MAX_COMMAND_CHARS = 2000, MAX_NAME_CHARS = 80 };

char *
overlay_outfits(const char *names)
{
    g_autoptr(GDateTime) today = g_date_time_new_now_local();
    GString *worn = g_string_new(names);

    g_string_replace(worn, "auto", season_outfit(today), 0);
    return g_string_free(worn, FALSE);
}

static void
add_word(GString *chip, const char *word)
{
    g_string_append_printf(chip, "%s%s", chip->len ? " · " : "", word);
}

/* The rows of crew.h. */
static void
add_agents(GString *chip, const json_t *rows)
{
    json_t *row;
    gsize i;

    json_array_foreach(rows, i, row) {
        const char *doing = json_get_text(row, "doing");
        g_autofree char *who = json_array_size(rows) == 1 && json_get_string(row, "name")
                                   ? g_strdup(json_get_text(row, "name"))
                                   : g_strdup_printf("%d", (int)json_get_int(row, "count", 0));
        g_autofree char *words = g_strdup_printf(g_str_equal(doing, "waiting")   ? _("%s waiting")
                                                 : g_str_equal(doing, "working") ? _("%s working")
                                                 : g_str_equal(doing, "failed")  ? _("%s stopped")
                                                                                 : _("%s done"),
                                                 who);

        add_word(chip, words);
    }
}

/* NULL for none. A hidden ball keeps quiet about agents and about being muted. */
static json_t *
describe_chip(const json_t *face)
{
    gboolean is_shown = !json_get_bool(face, "hidden"), records = json_get_bool(face, "recording");
    const char *scene = json_get_string(face, "scene");
    const json_t *agents = is_shown ? json_object_get(face, "agents") : NULL;
    g_autoptr(GString) text = g_string_new(records ? _("Recording") : NULL);

    if (scene)
        add_word(text, scene);
    add_agents(text, agents);
    if (is_shown && json_get_bool(face, "muted"))
        add_word(text, _("Muted"));
    if (text->len == 0)
        return NULL;
    return json_pack("{ss ss sb}", "text", text->str, "view",
                     records  ? "meetings"
                     : scene  ? "scenes"
                     : agents ? "computer"
                              : "settings/mute",
                     "alert", records);
}

static json_t *
describe_face(const json_t *face)
{
    g_autofree char *outfit = overlay_outfits(json_get_text(face, "outfit"));
    json_t *shown = json_deep_copy(face);

    json_set_string(shown, "outfit", outfit);
    json_object_set_new(shown, "chip", describe_chip(face));
    json_object_set_new(shown, "actions",
                        json_pack("{ss ss ss}", "listen", _("Talk"), "card", _("Open the card"),
                                  "stop", _("Stop the task")));
    return shown;
}

/* Does nothing without text. */
static void
add_line(json_t *prompt, const char *style, const char *text)
{
    if (!text_is_blank(text))
        json_array_append_new(json_object_get(prompt, "lines"),
                              json_pack("{ss ss}", "style", style, "text", text));
}

/* Steals the message, which the shell sends back when the button is pressed. */
static void
add_button(json_t *prompt, const char *style, const char *label, json_t *message)
{
    json_array_append_new(
        json_object_get(prompt, "buttons"),
        json_pack("{ss ss so}", "style", style, "label", label, "message", message));
}

/* Steals the reply. */
static void
add_answer(json_t *prompt, const char *style, const char *label, json_t *reply)
{
    json_set_string(reply, "op", "answer");
    json_object_set(reply, "id", json_object_get(prompt, "id"));
    add_button(prompt, style, label, reply);
}

/* An overlay cannot count on the keyboard, so whatever must be typed or studied is for the card. */
static void
add_way_to_card(json_t *prompt, const char *label)
{
    add_button(prompt, "plain", label, json_pack("{ss}", "op", "card"));
}

static void
add_verdicts(json_t *prompt, const json_t *question)
{
    add_answer(prompt, "plain", _("Deny"), json_pack("{sb}", "allow", FALSE));
    if (json_get_bool(question, "deny_only")) {
        add_line(prompt, "warning",
                 _("The command is longer than shown. Allow it on that computer."));
        return;
    }
    if (json_get_string(question, "offer")) {
        g_autofree char *always =
            g_strconcat(_("Always:"), " ", json_get_text(question, "offer"), NULL);

        add_line(prompt, "soft", always);
        add_answer(prompt, "plain", _("Always"),
                   json_pack("{sb sb}", "allow", TRUE, "always", TRUE));
    }
    add_answer(prompt, "primary", _("Allow"), json_pack("{sb}", "allow", TRUE));
}

static void
word_approval(json_t *prompt, const json_t *question)
{
    const json_t *details = json_object_get(question, "details");
    const char *app = json_get_string(question, "app"), *site = json_get_string(question, "site");
    g_autofree char *asker = g_strdup_printf(_("For %s"), json_get_text(question, "asker"));
    g_autofree char *origin = g_strjoin(" · ", asker, app ?: site, app ? site : NULL, NULL);

    add_line(prompt, "words", json_get_string(question, "text"));
    add_line(prompt, "warning", json_get_string(question, "warning"));
    add_line(prompt, "soft", origin);
    add_line(prompt, "quote", json_get_string(question, "window"));
    for (gsize i = 0; i < json_array_size(details); i++)
        add_line(prompt, "quote", json_string_value(json_array_get(details, i)));
    add_verdicts(prompt, question);
}

static void
word_question(json_t *prompt, const json_t *question)
{
    const json_t *labels = json_object_get(question, "buttons");

    add_line(prompt, "words", json_get_string(question, "text"));
    add_line(prompt, "warning", json_get_string(question, "warning"));
    for (gsize i = 0; i < json_array_size(labels); i++) {
        const char *label = json_string_value(json_array_get(labels, i)) ?: "";

        add_answer(prompt, json_array_size(labels) == 1 ? "primary" : "plain", label,
                   json_pack("{ss}", "text", label));
    }
    if (g_str_equal(json_get_text(question, "kind"), "question")) {
        add_way_to_card(prompt, _("Type an answer"));
        add_answer(prompt, "quiet", _("Skip"), json_pack("{sb}", "allow", FALSE));
    }
}

static void
word_plea(json_t *prompt, const json_t *question, const json_t *agent)
{
    const json_t *questions = json_object_get(question, "questions");
    g_autofree char *project = text_one_line(json_get_text(agent, "project"), MAX_NAME_CHARS);
    g_autofree char *tool = reveal(json_get_text(agent, "tool"));
    g_autofree char *command = reveal(json_get_text(agent, "command"));
    g_autofree char *lines =
        g_strdup_printf(_("%d lines"), reveal_count_lines(json_get_text(agent, "command")));
    const char *facts[] = { json_get_string(question, "computer"), project, questions ? NULL : tool,
                            reveal_count_lines(command) > 1 ? lines : NULL };
    g_autoptr(GString) origin = g_string_new(NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(facts); i++) {
        if (!text_is_blank(facts[i]))
            add_word(origin, facts[i]);
    }
    add_line(prompt, "soft", origin->str);
    if (questions) {
        add_line(prompt, "quote", json_get_string(json_array_get(questions, 0), "question"));
        add_way_to_card(prompt, _("Open the card"));
    } else if (g_utf8_strlen(command, -1) > MAX_COMMAND_CHARS) {
        add_line(prompt, "warning", _("This is too long to show here. Read it in the card."));
        add_answer(prompt, "plain", _("Deny"), json_pack("{sb}", "allow", FALSE));
        add_way_to_card(prompt, _("Open the card"));
    } else {
        add_line(prompt, "command", command);
        add_verdicts(prompt, question);
    }
}

static json_t *
describe_prompt(const json_t *question)
{
    const json_t *agent = json_object_get(question, "agent");
    const char *kind = json_get_text(question, "kind");
    gboolean is_approval = g_str_equal(kind, "approval");
    g_autofree char *title =
        agent ? g_strdup_printf(is_approval ? _("%s needs your approval") : _("%s asks"),
                                json_get_text(agent, "name"))
              : g_strdup(is_approval                   ? _("Hob needs your approval")
                         : g_str_equal(kind, "notice") ? _("Hob says")
                                                       : _("Hob asks"));
    json_t *prompt = json_pack("{sO sO ss ss s[] s[]}", "id", json_object_get(question, "id"),
                               "expires_ms", json_object_get(question, "expires_ms"), "title",
                               title, "later", _("Later"), "lines", "buttons");

    if (agent)
        word_plea(prompt, question, agent);
    else if (is_approval)
        word_approval(prompt, question);
    else
        word_question(prompt, question);
    return prompt;
}

json_t *
overlay_describe(const char *kind, const json_t *data)
{
    if (g_str_equal(kind, "face"))
        return describe_face(data);
    return g_str_equal(kind, "approval.open") ? describe_prompt(data) : json_deep_copy(data);
}
