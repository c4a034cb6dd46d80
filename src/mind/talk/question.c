#include "mind/talk/question.h"

#include "base/framework.h"
#include "base/text.h"
#include "voice/ear/words.h"

#include <glib/gi18n.h>

gboolean
question_takes_speech(const json_t *question)
{
    return !g_str_equal(json_get_text(question, "kind"), "approval") &&
           !json_get_bool(question, "by_hand");
}

static gboolean
point_to_approval(Talk *talk)
{
    if (framework_is_attached())
        return talk_say(talk,
                        _("An approval is waiting on the screen. I cannot take it by voice."));
    return talk_say(talk, _("An approval is waiting, which I cannot take by voice. "
                            "To see it, run “hob approvals”."));
}

static gboolean
still_waits(const Talk *talk, const json_t *question)
{
    g_autoptr(json_t) waiting = approvals_list(talk->household->approvals);
    json_t *each;
    gsize i;

    json_array_foreach(waiting, i, each) {
        if (each == question)
            return TRUE;
    }
    return FALSE;
}

/* The owner's questions belong to the terminal of their command, and a phone's to the phone. An
 * agent's need reading. */
gboolean
question_is_for_the_room(const Talk *talk, const json_t *question)
{
    return !g_str_equal(json_get_text(question, "caller"), trust_name(TRUST_OWNER)) &&
           !g_str_equal(json_get_text(question, "caller"), trust_name(TRUST_PHONE_TURN)) &&
           !json_object_get(question, "agent") && still_waits(talk, question);
}

/* Yes and no go without saying, and so do labels that the question has named. */
static gboolean
needs_choices(const json_t *question)
{
    json_t *button;
    gsize i;

    json_array_foreach(json_object_get(question, "buttons"), i, button) {
        const char *label = json_string_value(button);

        if (!words_are_same(label, _("Yes")) && !words_are_same(label, _("No")) &&
            !words_are_in(label, json_get_text(question, "text")))
            return TRUE;
    }
    return FALSE;
}

/* They do not end on a label, or a prompt answer could not be told from its echo. */
static void
say_choices(Talk *talk, const json_t *question)
{
    g_autoptr(GString) labels = g_string_new(NULL);
    json_t *button;
    gsize i;

    json_array_foreach(json_object_get(question, "buttons"), i, button)
        text_list_add(labels, json_string_value(button));

    g_autofree char *choices = g_strdup_printf(_("%s, or something else?"), labels->str);
    talk_say(talk, choices);
}

gboolean
question_put(Talk *talk, const json_t *question)
{
    if (!question_takes_speech(question))
        return point_to_approval(talk);
    if (!talk_say(talk, json_get_text(question, "text")))
        return FALSE;
    if (needs_choices(question))
        say_choices(talk, question);
    return TRUE;
}

const char *
question_button(const json_t *question, const char *words)
{
    json_t *button;
    gsize i;

    json_array_foreach(json_object_get(question, "buttons"), i, button) {
        if (question_takes_speech(question) && words_are_same(json_string_value(button), words))
            return json_string_value(button);
    }
    return NULL;
}

void
question_answer(Talk *talk, const json_t *question, const char *words)
{
    g_autoptr(json_t) reply =
        json_pack("{sO ss so}", "id", json_object_get(question, "id"), "by", "voice", "text",
                  json_text(question_button(question, words) ?: words));

    if (question_takes_speech(question))
        json_decref(approvals_answer(talk->household->approvals, reply, NULL));
    else
        point_to_approval(talk);
}
