#include "app/face/presence.h"

#include "face/story.h"

#define ANSWERED "turn.end {'caller':'user_turn'}"
#define TAP(end) "tool." end " {'method':'screen.tap','driving':true,'caller':'user_turn'}"
#define MOOD(name) "mood {'name':'" name "'}"

/* clang-format off */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma): the macros join literals. */
static const Story stories[] = {
    { "/presence/task", { "= calm", ASKED, "= thinking busy", TAP("start"), "= searching busy",
        TAP("end"), "= searching busy", "+1500", "= thinking busy", ANSWERED, "= success", "+2000",
        "= calm" } },
    { "/presence/chat-is-no-triumph", { ASKED, ANSWERED, "= calm" } },
    { "/presence/failure", { ASKED, "turn.end {'error':'No.'}", "= failed", ASKED,
        "= thinking busy", ANSWERED, "= calm" } },
    { "/presence/stop-is-no-failure", { ASKED, TAP("start"), TAP("end"),
        "turn.end {'error':'Stopped.','stopped':true}", "= calm" } },
    { "/presence/typed-feeling", { ASKED, "turn.text {'kind':'mood','text':'happy'}",
        "= thinking busy", ANSWERED, "= happy", "+4000", "= calm" } },
    { "/presence/questions", { ASKED, TAP("start"), "approval.open {}", "approval.open {}",
        "approval.close {}", "= holding busy", VOICE("listening"), "= listening busy",
        VOICE("thinking"), "approval.close {}", "= searching busy" } },
    { "/presence/speech", { VOICE("thinking"), "= thinking", MOOD("wink"), VOICE("speaking"),
        "voice.level {'speaker':'hob','level':0.62}", "voice.level {'speaker':'person','level':1}",
        "+9000", "= wink talking 0.6", VOICE("idle"), "= calm", VOICE("speaking"),
        "= speaking talking" } },
    { "/presence/stale-feeling", { MOOD("tense"), "= tense", "+4000", "= calm", VOICE("speaking"),
        "= speaking talking" } },
    { "/presence/open-microphone-always-shows", { VOICE("listening"), MOOD("sleeping"),
        "= listening" } },
    { "/presence/unknown-mood", { MOOD("a very long word that is no mood"), "mood {}", "= calm" } },
    { "/presence/sleep", { "+599999", "= calm", "turn.start {'caller':'silent_turn'}", "+1",
        "= sleeping asleep", "face.touch {}", "= calm" } },
    { "/presence/no-sleep-at-work", { ASKED, "+700000", "= thinking busy" } },
    { "/presence/another-device", { "turn.start {'caller':'user_turn','device':2}", "= calm",
        "turn.end {'error':'No.','device':2}", "= calm" } },
    { "/presence/background", { "turn.start {'caller':'wake_turn'}", "= thinking", TAP("start"),
        TAP("end"), "+5000", "= thinking busy" } },
    { "/presence/guest", { TAP("start"), TAP("end"), "= searching busy", "+1500", "= calm",
        "tool.start {'method':'screen.ui_tree','driving':false}", "= calm" } },
    { "/presence/demonstration", { "face.demo {'seconds':3}", "= searching busy", "+3000", "= calm",
        "face.demo {'seconds':3}", "brain.event {'kind':'task.stop'}", "= calm" } },
    { "/presence/dog-outlasts-the-turn", { ASKED, "dog {'moving':true}", ANSWERED,
        "= calm busy walking", "dog {'moving':false}", "= calm" } },
    { "/presence/meeting-and-scene", { "meeting {'recording':true}", "scene {'title':'Duty'}",
        "+700000", "= listening recording Duty", "meeting {'recording':false}",
        "scene {'title':null}", "= calm" } },
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */
/* clang-format on */

static void
take(gpointer presence, const char *kind, const json_t *data, gint64 now)
{
    presence_take(presence, kind, data, now);
}

/* It also holds the presence to its word that nothing changes before the time that it names. */
static char *
describe(gpointer presence, gint64 now)
{
    static const char *const flags[] = { "busy", "talking", "asleep", "recording", "walking" };
    g_autoptr(json_t) face = presence_describe(presence, now);
    g_autoptr(json_t) later = presence_describe(presence, presence_next_change(presence, now) - 1);
    double level = json_number_value(json_object_get(face, "level"));
    GString *text = g_string_new(json_get_string(face, "mood"));

    g_assert_true(json_equal(face, later));
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (json_get_bool(face, flags[i]))
            g_string_append_printf(text, " %s", flags[i]);
    }
    if (level > 0)
        g_string_append_printf(text, " %g", level);
    if (json_get_string(face, "scene"))
        g_string_append_printf(text, " %s", json_get_string(face, "scene"));
    return g_string_free(text, FALSE);
}

static void
test_story(gconstpointer story)
{
    g_autoptr(Presence) presence = presence_new(0);

    story_play(story, take, describe, presence);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(stories); i++)
        g_test_add_data_func(stories[i].path, &stories[i], test_story);
    return g_test_run();
}
