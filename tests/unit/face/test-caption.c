#include "app/face/caption.h"

#include "base/advice.h"
#include "face/story.h"

#define ANSWER(text) "turn.end {'caller':'user_turn','answer':'" text "'}"
#define SAID(speaker, text) "subtitle {'speaker':'" speaker "','text':'" text "'}"
#define FETCHING "progress {'text':'Fetching','done':1,'total':4}"

/* clang-format off */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma): the macros join literals. */
static const Story stories[] = {
    { "/caption/typed", { ANSWER("It is **noon**.\\n\\nEnjoy it."), "= hob: It is noon. Enjoy it.",
        "+5000", "=" } },
    { "/caption/typed-chinese", { ANSWER("现在是中午。祝你愉快。"), "= hob: 现在是中午。祝你愉快。" } },
    { "/caption/spoken", { VOICE("listening"), SAID("person", "Time?"), VOICE("thinking"),
        ANSWER("Noon. Enjoy."), "= person: Time?", SAID("hob", "Noon."), VOICE("speaking"), "+9000",
        "= hob: Noon.", VOICE("idle"), "+2000", "= hob: Noon.", "+500", "=" } },
    { "/caption/call", { "subtitle {'text':'Hello','translation':'你好'}", "= other: Hello你好" } },
    { "/caption/letter", { "inbox.new {'text':'Private.','device':2}", "=",
        "inbox.new {'text':'Tea is ready.'}", "= hob: Tea is ready." } },
    { "/caption/error", { "turn.end {'caller':'user_turn','error':'No model.'}",
        "= system: No model." } },
    { "/caption/not-for-the-desktop", { "turn.end {'caller':'user_turn','error':'!','stopped':true}",
        "turn.end {'caller':'user_turn','answer':'Private.','device':2}",
        "turn.end {'caller':'wake_turn','answer':'Tea.'}",
        "notice {'text':'hob pages open','for_terminal':true}", ANSWER(""), "=" } },
    { "/caption/download", { SAID("person", "Hello"), FETCHING, "= person: Hello", "+5000",
        "progress {'text':'Loading'}", "=", FETCHING, "= system: Fetching 25%" } },
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */
/* clang-format on */

static void
take(gpointer caption, const char *kind, const json_t *data, gint64 now)
{
    caption_take(caption, kind, data, now);
}

static char *
describe(gpointer data, gint64 now)
{
    const Caption *caption = data;

    if (!caption->shown || now >= caption->until)
        return g_strdup("");
    return g_strconcat(json_get_text(caption->shown, "speaker"), ": ",
                       json_get_text(caption->shown, "text"),
                       json_get_text(caption->shown, "translation"), NULL);
}

static void
test_story(gconstpointer story)
{
    g_auto(Caption) caption = { 0 };

    story_play(story, take, describe, &caption);
}

static void
test_muted(void)
{
    g_auto(Caption) caption = { .is_muted = TRUE };

    story_play(&(Story){ "", { VOICE("thinking"), ANSWER("Noon."), "= hob: Noon." } }, take,
               describe, &caption);
}

static void
test_long(void)
{
    g_auto(Caption) caption = { 0 };
    g_autofree char *essay = g_strnfill(1 << 20, 'a');
    g_autoptr(json_t) end = json_pack("{ss ss}", "caller", "user_turn", "answer", essay);

    g_assert_true(caption_take(&caption, "turn.end", end, 0));
    g_assert_cmpint(g_utf8_strlen(json_get_text(caption.shown, "text"), -1), <=, 320);
    g_assert_true(g_str_has_suffix(json_get_text(caption.shown, "text"), "…"));
}

static void
test_advice_on_a_phone(void)
{
    static const char *const cases[][2] = {
        { "The key was refused. Set the right one with: hob config set llm_api_key",
          "The key was refused. See Settings, in the card." },
        { "密钥被拒绝。请设置正确的密钥：hob config set llm_api_key",
          "密钥被拒绝。See Settings, in the card." },
        { "No sound comes. Run “hob doctor”.", "No sound comes. See the card's self-check." },
        { "It has expired. “hob approvals” lists what waits. Ask again.",
          "It has expired. Ask again." },
        { "Version 1.5 of the gas hob is on.\nTurn it off.",
          "Version 1.5 of the gas hob is on.\nTurn it off." },
        { "Stopped by “hob stop”.", "Stopped by “hob stop”." },
        { "", "" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *advice = advice_without_commands(cases[i][0]);

        g_assert_cmpstr(advice, ==, cases[i][1]);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(stories); i++)
        g_test_add_data_func(stories[i].path, &stories[i], test_story);
    g_test_add_func("/caption/muted", test_muted);
    g_test_add_func("/caption/long", test_long);
    g_test_add_func("/caption/advice-on-a-phone", test_advice_on_a_phone);
    return g_test_run();
}
