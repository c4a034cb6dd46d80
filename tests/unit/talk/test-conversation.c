/* The spoken conversation, between a made-up room and a brain that each test speaks for. */
#include "app/app.h"
#include "mind/narration.h"
#include "mind/talk/service.h"
#include "room.h"
#include "store/rig.h"

#define LONG_ANSWER "It is sunny in Oslo today, and it will stay warm until late in the evening."

static struct {
    App *app;
    Household household;
    gpointer talk;
    GTask *turn;
    GString *asked, *log;
    const char *state;
    gboolean is_over;
    json_t *answer; /* To a question. */
} hob;

static void
end_turn(json_t *result)
{
    g_autoptr(GTask) turn = g_steal_pointer(&hob.turn);

    bus_emit(hob.app->bus, "turn.end", json_pack("{ss}", "caller", "user_turn"));
    if (result)
        g_task_return_pointer(turn, result, json_release);
    else
        g_task_return_new_error(turn, HOB_ERROR, HOB_ERROR_STOPPED, "Stopped.");
}

static gboolean
stop_turn(gpointer self, const char *reason)
{
    if (hob.turn)
        end_turn(NULL);
    return TRUE;
}

static gboolean
stop_nothing(gpointer self, const char *reason)
{
    return FALSE;
}

static void
take_turn(gpointer self, const Trigger *trigger, const json_t *event, GTask *turn)
{
    stop_turn(self, NULL);
    hob.turn = g_object_ref(turn);
    g_string_append_printf(hob.asked, "%s|", trigger->words);
    bus_emit(hob.app->bus, "turn.start",
             json_pack("{ss ss}", "text", trigger->words, "caller", "user_turn"));
}

static gboolean
has_turn(gpointer self, Trust *trust)
{
    *trust = TRUST_USER_TURN;
    return hob.turn != NULL;
}

static void
choose(gpointer self, Settings *settings)
{
}

static void
answer(const char *reply)
{
    g_autofree char *plain = plain_text(reply);

    narration_give(hob.app->bus, reply);
    end_turn(json_pack("{ss}", "answer", plain));
    room_pass(0);
}

static void
on_event(const char *kind, json_t *data, gpointer unused)
{
    if (g_str_equal(kind, "voice.state"))
        hob.state = g_intern_string(json_get_text(data, "state"));
    else if (g_str_equal(kind, "mood"))
        g_string_append_printf(hob.log, "%s|", json_get_text(data, "name"));
    else if (g_str_equal(kind, "tell") || g_str_equal(kind, "meeting.end"))
        g_string_append_printf(hob.log, "%s: %s|", kind, json_get_text(data, "text"));
}

/* The mouth looks at the playback on a real timer. */
static void
await_speaking(void)
{
    room_pass(40);
    while (!g_str_equal(hob.state, "speaking"))
        g_main_context_iteration(NULL, TRUE);
}

static void
on_listened(GObject *source, GAsyncResult *result, gpointer unused)
{
    json_decref(g_task_propagate_pointer(G_TASK(result), NULL));
    hob.is_over = TRUE;
}

static void
summon(void)
{
    g_autoptr(GTask) reply = g_task_new(NULL, NULL, on_listened, NULL);
    g_autoptr(json_t) request = parse("{'op':'listen'}");

    talk_service.serve(hob.talk, request, reply);
    room_pass(400);
}

static void
request(void)
{
    summon();
    room_say("Weather?");
    g_assert_cmpstr(hob.asked->str, ==, "Weather?|");
}

static void
test_silence_and_a_fan_start_nothing(void)
{
    g_assert_null(room.microphone);
    room.echoes = TRUE; /* Nor does the chime. */
    summon();
    g_assert_cmpstr(hob.state, ==, "listening");
    add_fan(room.air, 2000, 8000, 2000, 500);
    room_pass(8000);
    g_assert_cmpstr(hob.asked->str, ==, "");
    g_assert_true(hob.is_over);
    g_assert_null(room.microphone);

    summon();
    room_say("Thank you.");
    g_assert_cmpstr(hob.asked->str, ==, "Thank you.|");
}

static void
test_it_speaks_while_the_reply_is_written(void)
{
    g_autoptr(Narration) narration = narration_new(hob.app->bus);

    request();
    bus_emit(hob.app->bus, "model.text", parse("{'text':'[hap'}"));
    bus_emit(hob.app->bus, "model.text", parse("{'text':'py] **Sunny** today. [sad] Rain'}"));
    g_assert_cmpstr(hob.log->str, ==, "");
    await_speaking();
    g_assert_cmpstr(room.synthesised->str, ==, "Sunny today.|");

    narration_finish(narration, "[happy] **Sunny** today. [sad] Rain later. [END]");
    end_turn(parse("{'answer':'Sunny today. Rain later.'}"));
    room_pass(100);
    g_assert_cmpstr(room.synthesised->str, ==, "Sunny today.|Rain later.|");
    g_assert_cmpstr(hob.log->str, ==, "happy|");
    room_pass(1400);
    g_assert_cmpstr(hob.log->str, ==, "happy|concerned|");
    g_assert_true(hob.is_over);
}

static void
test_follow_up(void)
{
    request();
    answer("Where?");
    room_pass(4000);
    room_say("Oslo.");
    g_assert_cmpstr(hob.asked->str, ==, "Weather?|Oslo.|");
    answer("Sunny.");
    room_pass(5000);
    g_assert_cmpstr(hob.state, ==, "listening");
    room_pass(600);
    g_assert_cmpstr(hob.state, ==, "idle");
}

static void
test_it_does_not_hear_itself(void)
{
    room.echoes = TRUE;
    request();
    answer(LONG_ANSWER);
    await_speaking();
    room_pass(12000);
    g_assert_cmpuint(room.recognitions, ==, 1);
    g_assert_true(hob.is_over);
}

static void
test_interruption(void)
{
    room.echoes = TRUE;
    request();
    answer(LONG_ANSWER);
    await_speaking();
    room_pass(1500);
    room_say("sunny in Oslo. And in Rome?");
    g_assert_cmpstr(hob.asked->str, ==, "Weather?|And in Rome?|");
    g_assert_cmpstr(hob.state, ==, "thinking");
}

static void
test_it_goes_on_after_its_own_words(void)
{
    request();
    answer(LONG_ANSWER);
    await_speaking();
    room_pass(1500);
    room_say("It is sunny in Oslo");
    await_speaking();
    g_assert_cmpstr(hob.asked->str, ==, "Weather?|");
    g_assert_cmpstr(room.synthesised->str, ==, LONG_ANSWER "|" LONG_ANSWER "|");
}

static void
test_only_stop_ends_a_long_task(void)
{
    request();
    room_pass(20000);
    room_say("Who wants tea?");
    g_assert_cmpstr(hob.asked->str, ==, "Weather?|");
    g_assert_nonnull(hob.turn);
    room_say("停下");
    g_assert_null(hob.turn);
    g_assert_true(hob.is_over);
}

static void
on_decided(GObject *source, GAsyncResult *result, gpointer unused)
{
    hob.answer = approvals_ask_finish(result, NULL);
}

/* Returns as Hob falls silent, while an echo could still come. It knows the room by then. */
static void
hear_out(const char *question)
{
    room.echoes = TRUE;
    request();
    narration_give(hob.app->bus, LONG_ANSWER);
    approvals_ask(hob.app->approvals, parse(question), NULL, on_decided, NULL);
    await_speaking();
    while (g_str_equal(hob.state, "speaking"))
        room_pass(20);
    room_pass(200);
}

static void
test_a_question_is_answered_aloud(void)
{
    hear_out("{'kind':'question','text':'Which?','buttons':['Go on','Cancel']}");
    g_assert_cmpstr(room.synthesised->str, ==,
                    LONG_ANSWER "|Which?|Go on, Cancel, or something else?|");
    room_say("cancel.");
    g_assert_cmpstr(json_get_string(hob.answer, "button"), ==, "Cancel");
    g_assert_nonnull(hob.turn);
}

static void
test_its_last_word_is_no_answer(void)
{
    hear_out("{'kind':'question','text':'Tea or coffee?','buttons':['Tea','Coffee']}");
    g_assert_cmpstr(room.synthesised->str, ==, LONG_ANSWER "|Tea or coffee?|");
    room_say("Coffee?");
    g_assert_cmpuint(room.recognitions, ==, 2);
    g_assert_null(hob.answer);
    room_say("Coffee.");
    g_assert_cmpstr(json_get_string(hob.answer, "button"), ==, "Coffee");
}

static void
test_a_new_look_gets_its_voice(void)
{
    request();
    answer("Sunny. [END]");
    room_pass(2000);
    g_assert_true(hob.is_over);
    g_assert_cmpstr(room.prepared, ==, "hob");
    g_assert_true(settings_change(&(SettingChange){ "ball", "ember" }, 1, NULL));
    summon();
    g_assert_cmpstr(room.prepared, ==, "ember");
}

static void
test_a_question_that_was_only_read_is_answered_too(void)
{
    g_assert_true(settings_change(&(SettingChange){ "mute", "on" }, 1, NULL));
    request();
    approvals_ask(hob.app->approvals,
                  parse("{'kind':'question','text':'Which?','buttons':['Tea']}"), NULL, on_decided,
                  NULL);
    summon();
    room_say("Tea.");
    g_assert_cmpstr(json_get_string(hob.answer, "button"), ==, "Tea");
    g_assert_cmpstr(hob.asked->str, ==, "Weather?|");
}

static void
test_a_stop_knows_that_it_ended_the_listening(void)
{
    static const RemoteBrain idle = { choose, take_turn, stop_nothing, has_turn };

    brain_plug(hob.app->brain, &idle, NULL);
    summon();
    g_assert_true(app_stop(hob.app, "Stopped."));
    g_assert_false(app_stop(hob.app, "Stopped."));
}

static void
refuse_to_approve(const char *approval)
{
    request();
    approvals_ask(hob.app->approvals, parse(approval), NULL, on_decided, NULL);
    room_pass(7000);
    assert_holds(room.synthesised->str, "hob approvals");
    room_say("Allow");
    summon();
    room_say("Allow");
    g_assert_null(hob.answer);
    g_assert_cmpstr(hob.asked->str, ==, "Weather?|");
}

static void
test_an_approval_is_not(void)
{
    refuse_to_approve("{'kind':'approval','text':'Pay'}");
}

static void
test_nor_is_a_hubs_approval(void)
{
    refuse_to_approve("{'kind':'question','text':'Pay','buttons':['Allow'],'by_hand':true}");
}

static void
assert_shown_instead(void)
{
    answer("[happy] Sunny.");
    room_pass(100);
    g_assert_cmpstr(room.synthesised->str, ==, "");
    g_assert_cmpstr(hob.log->str, ==, "tell: Sunny.|");
    g_assert_cmpstr(hob.state, ==, "idle");
}

static void
test_a_broken_voice_loses_no_answer(void)
{
    request();
    room.voice_fails = TRUE;
    assert_shown_instead();
}

static void
test_mute(void)
{
    g_assert_true(settings_change(&(SettingChange){ "mute", "on" }, 1, NULL));
    request();
    assert_shown_instead();
}

static void
test_a_call(void)
{
    request();
    room.call_changed(TRUE, room.call_data);
    room_say("Stop");
    g_assert_cmpuint(room.recognitions, ==, 1);
    assert_shown_instead();
}

static void
test_a_meeting(void)
{
    request();
    bus_emit(hob.app->bus, "meeting", parse("{'recording':true}"));
    assert_shown_instead();
    summon();
    assert_holds(hob.log->str, "meeting.end");
    g_assert_cmpstr(hob.state, ==, "idle");
}

static void
test_a_request_has_a_ceiling(void)
{
    guint seconds = 0;

    summon();
    for (; hob.asked->len == 0; seconds++) {
        g_assert_cmpuint(seconds, <=, 60);
        add_speech(room.air, 0, 1000, 200, 5000);
        room_pass(1000);
    }
    g_assert_cmpuint(seconds, >=, 60);
}

typedef struct {
    const char *path;
    void (*play)(void);
} Row;

static const Row rows[] = {
    { "/talk/silence", test_silence_and_a_fan_start_nothing },
    { "/talk/early", test_it_speaks_while_the_reply_is_written },
    { "/talk/follow-up", test_follow_up },
    { "/talk/echo", test_it_does_not_hear_itself },
    { "/talk/interruption", test_interruption },
    { "/talk/false-interruption", test_it_goes_on_after_its_own_words },
    { "/talk/long-task", test_only_stop_ends_a_long_task },
    { "/talk/question", test_a_question_is_answered_aloud },
    { "/talk/echoed-choice", test_its_last_word_is_no_answer },
    { "/talk/muted-question", test_a_question_that_was_only_read_is_answered_too },
    { "/talk/stop", test_a_stop_knows_that_it_ended_the_listening },
    { "/talk/approval", test_an_approval_is_not },
    { "/talk/hubs-approval", test_nor_is_a_hubs_approval },
    { "/talk/broken-voice", test_a_broken_voice_loses_no_answer },
    { "/talk/new-look", test_a_new_look_gets_its_voice },
    { "/talk/mute", test_mute },
    { "/talk/call", test_a_call },
    { "/talk/meeting", test_a_meeting },
    { "/talk/ceiling", test_a_request_has_a_ceiling },
};

/* The app's own service stays idle beside this one, which has the room's voice. */
static void
test_row(gpointer fixture, gconstpointer data)
{
    static const RemoteBrain brain = { choose, take_turn, stop_turn, has_turn };
    const SettingChange changes[] = { { "brain", "hub" }, { "body", "none" } };

    g_assert_true(settings_change(changes, G_N_ELEMENTS(changes), NULL));

    g_autoptr(Settings) settings = settings_load();
    App *app = app_new(settings);
    Faculties with = { app->bus, app->store, .dispatcher = app->dispatcher, .brain = app->brain,
                       .voice = room_open(app->bus) };
    hob = (typeof(hob)){ app,
                         { with, app->mind, app->approvals },
                         .asked = g_string_new(NULL),
                         .log = g_string_new(NULL),
                         .state = "idle" };
    hob.talk = talk_service.open(&hob.household);
    brain_plug(app->brain, &brain, NULL);
    bus_listen(app->bus, on_event, NULL);

    ((const Row *)data)->play();

    talk_service.close(hob.talk);
    stop_turn(NULL, NULL);
    while (g_main_context_iteration(NULL, talk_service.is_busy(hob.talk)))
        continue;
    talk_service.free(hob.talk);
    room_close(with.voice);
    app_free(app);
    json_decref(hob.answer);
    g_string_free(hob.asked, TRUE);
    g_string_free(hob.log, TRUE);
}

int
main(int argc, char **argv)
{
    rig_init(&argc, &argv);
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
    ADD_ROWS_IN_HOMES(rows, test_row);
    return g_test_run();
}
