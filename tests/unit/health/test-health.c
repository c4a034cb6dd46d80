#include "app/health/android.h"
#include "app/health/nudge.h"
#include "app/health/remedy.h"
#include "body/android/device/grants.h"
#include "shell.h"
#include "table.h"

enum { HOUR_MS = 3600 * 1000 };

typedef struct {
    const char *path, *id, *detail, *fix;
    const char *remedy; /* As JSON. */
} RemedyCase;

static const RemedyCase remedy_cases[] = {
    { "/remedy/setting", "backend", "", "Set the key with: hob config set llm_api_key",
      "{\"setting\":\"llm_api_key\"}" },
    { "/remedy/chinese", "backend", "", "请运行：hob config set llm_api_key。",
      "{\"setting\":\"llm_api_key\"}" },
    { "/remedy/unset", "grounding", "", "hob config unset grounding",
      "{\"setting\":\"grounding\"}" },
    { "/remedy/overridden", "server", "", "hob config set port off", "null" },
    { "/remedy/detail-first", "voice_key", "Run: hob config set google_api_key",
      "hob config unset voice_provider", "{\"setting\":\"google_api_key\"}" },
    { "/remedy/action", "windows", "", "Run “hob gnome install”, and log in again.",
      "{\"action\":\"gnome\"}" },
    { "/remedy/longer-action", "hub_service", "", "hob autostart on --hub",
      "{\"action\":\"autostart_hub\"}" },
    { "/remedy/button-over-command", "brain", "", "The first “hob ask” fetches it. Or: hob setup",
      "{\"view\":\"settings/model\"}" },
    { "/remedy/command", "voice", "", "Fetch it with: hob say Hello",
      "{\"command\":\"hob say Hello\"}" },
    { "/remedy/path", "storage", "", "Free some space in /home/a/hob data.", "null" },
    { "/remedy/no-fix", "toolbox.a", "“hob gnome install” is set up.", "", "null" },
    { "/remedy/bad-file", "settings", "", "A key is set with “hob config set llm_api_key”.",
      "null" },
};

static void
test_remedy(gconstpointer data)
{
    const RemedyCase *c = data;
    g_autoptr(json_t) overrides = json_pack("{ss}", "port", "9");
    g_autoptr(Settings) settings = settings_load_with(overrides);
    g_autoptr(json_t) finding =
        json_pack("{ss ss ss}", "id", c->id, "detail", c->detail, "fix", c->fix);
    g_autoptr(json_t) remedy = remedy_find(finding, settings) ?: json_null();
    g_autofree char *text = json_dumps(remedy, JSON_COMPACT | JSON_ENCODE_ANY);

    g_assert_cmpstr(text, ==, c->remedy);
}

static void
test_actions_are_a_closed_set(void)
{
    g_auto(GStrv) words = remedy_action_words("gnome");

    g_assert_cmpstrv(words, ((const char *[]){ "gnome", "install", NULL }));
    g_assert_null(remedy_action_words("wake"));
    g_assert_null(remedy_action_words("wipe"));
    g_assert_null(remedy_action_words(NULL));
}

static void
test_only_troubles_are_in_the_signature(void)
{
    g_autoptr(json_t) findings =
        json_pack("[{ssss} {ssss} {ssss} {ssss}]", "id", "a", "level", "ok", "id", "b", "level",
                  "note", "id", "c", "level", "warn", "id", "d", "level", "fail");
    g_autofree char *signature = nudge_signature(findings);

    g_assert_cmpstr(signature, ==, "c:warn d:fail ");
}

static void
test_a_nudge_is_repeated_on_a_change_or_after_six_hours(void)
{
    gint64 then = 1000 * (gint64)HOUR_MS, later = then + 6 * (gint64)HOUR_MS;
    g_autoptr(json_t) last =
        json_pack("{ss sI}", "signature", "a:warn ", "at_ms", (json_int_t)then);

    g_assert_true(nudge_is_due(NULL, "a:warn ", then));
    g_assert_false(nudge_is_due(last, "a:warn ", later - 1));
    g_assert_true(nudge_is_due(last, "a:warn ", later));
    g_assert_true(nudge_is_due(last, "a:fail ", then + 1));
    g_assert_true(nudge_is_due(last, "a:warn ", then - 1)); /* The clock was set back. */
    g_assert_false(nudge_is_due(last, "", later));
}

static void
test_every_setting_has_a_label(void)
{
    for (const Setting *setting = setting_table; setting->key; setting++) {
        if (!setting->label)
            g_test_fail_printf("%s has no label", setting->key);
    }
}

typedef struct {
    const char *path;
    void (*check)(json_t *findings, Settings *settings);
    const char *answers; /* The shell's, by method. */
    const char *rows;    /* Each is id:level, and then its button. */
    const char *settings;
} PhoneCase;

#define GRANTS(more) "{'face.grants': {'overlay':true,'notifications':true,'battery':true" more "}}"
#define GRANTED "overlay:ok notifications:ok battery:ok"
#define STATUS(more) "{'screen.status': {'connection': 1, " more "}}"
#define HELD(permission) "'device.granted': {'android.permission." permission "': true}"
#define SYSTEM_VOICE "{'voice_provider': 'system'}"

/* clang-format off */
static const PhoneCase phone_cases[] = {
    { "/phone/grants/all", checks_android_grants, GRANTS(",'service':true"),
      "accessibility:ok " GRANTED },
    { "/phone/grants/none", checks_android_grants, "{'face.grants': {'may_be_restricted': true}}",
      "accessibility:fail>accessibility restricted:warn>app overlay:fail>overlay "
      "notifications:warn>notifications battery:warn>battery" },
    { "/phone/grants/not-started", checks_android_grants,
      GRANTS(",'service_enabled':true,'may_be_restricted':true"),
      "accessibility:fail>accessibility " GRANTED },
    { "/phone/grants/no-body", checks_android_grants, GRANTS(""), GRANTED, "{'body': 'none'}" },
    { "/phone/grants/no-answer", checks_android_grants, "{}", "grants:fail" },
    { "/phone/screen/service-off", checks_android_screen, "{'screen.status': {}}", "" },
    { "/phone/screen/input-method", checks_android_screen, STATUS("'input_method': true"),
      "typing:ok" },
    { "/phone/screen/spare", checks_android_screen,
      STATUS("'spare': 'enabled', 'may_write_settings': true"), "typing:ok" },
    { "/phone/screen/spare-out-of-reach", checks_android_screen, STATUS("'spare': 'enabled'"),
      "typing:note" },
    { "/phone/device/nothing-held", checks_android_device, "{'device.granted': {}}",
      "notification_access:note>listener exact_alarms:warn>alarms permissions:note>app" },
    { "/phone/device/listener-unbound", checks_android_device,
      "{" HELD("BIND_NOTIFICATION_LISTENER_SERVICE") "}",
      "notification_access:warn>listener exact_alarms:warn>alarms permissions:note>app" },
    { "/phone/device/listening", checks_android_device,
      "{'shade.list': {'showing': []}, " HELD("SCHEDULE_EXACT_ALARM") "}",
      "notification_access:ok exact_alarms:ok permissions:note>app" },
    { "/phone/device/no-answer", checks_android_device, "{}", "permissions:warn" },
    { "/phone/sound/well", checks_android_sound, "{'audio.status': {'permitted': true}}",
      "speakers:ok microphone:ok" },
    { "/phone/sound/forbidden", checks_android_sound, "{'audio.status': {'in_call': true}}",
      "speakers:note microphone:note>microphone" },
    { "/phone/sound/switched-off", checks_android_sound,
      "{'audio.status': {'permitted': true, 'microphone_muted': true, 'speaker_muted': true}}",
      "speakers:note microphone:note" },
    { "/phone/speech/well", checks_android_speech,
      "{'speech.recogniser': {'present': true, 'takes_sound': true}, 'speech.voice': {}}",
      "recogniser:ok voice:ok", SYSTEM_VOICE },
    { "/phone/speech/none", checks_android_speech, "{}",
      "recogniser:note>settings/voice_provider voice:note>speech", SYSTEM_VOICE },
};
/* clang-format on */

static json_t *
look_up(const char *method, const json_t *params, gpointer answers)
{
    return json_deep_copy(json_object_get(answers, method));
}

static void
test_phone(gconstpointer data)
{
    const PhoneCase *c = data;
    g_autoptr(json_t) answers = parse(c->answers), overrides = parse(c->settings ?: "{}");
    g_autoptr(json_t) findings = json_array();
    g_autoptr(GString) rows = g_string_new(NULL);
    json_t *finding;
    gsize i;

    shell_play(look_up, answers);

    g_autoptr(Settings) settings = settings_load_with(overrides);
    c->check(findings, settings);
    json_array_foreach(findings, i, finding) {
        const json_t *remedy = json_object_get(finding, "remedy");

        g_string_append_printf(rows, "%s%s:%s%s%s%s", i ? " " : "", json_get_text(finding, "id"),
                               json_get_text(finding, "level"), remedy ? ">" : "",
                               json_get_text(remedy, "action"), json_get_text(remedy, "view"));
    }
    g_assert_cmpstr(rows->str, ==, c->rows);
}

static json_t *
note_request(const char *method, const json_t *params, gpointer requests)
{
    json_object_set_new(requests, method, json_deep_copy(params));
    return json_true();
}

static gboolean
has_fixed(const char *name)
{
    g_autoptr(GTask) reply = g_task_new(NULL, NULL, NULL, NULL);

    android_fix(name, reply);
    while (!g_task_get_completed(reply))
        g_main_context_iteration(NULL, TRUE);
    return !g_task_had_error(reply);
}

static void
test_the_card_names_a_fix_and_never_a_request(void)
{
    g_autoptr(json_t) requests = json_object();

    shell_play(note_request, requests);
    g_assert_false(has_fixed("audio.permit") || has_fixed(NULL));
    g_assert_true(has_fixed("lock"));
    assert_json(requests, "{'face.settings': {'action': 'android.app.action.SET_NEW_PASSWORD'}}");
}

typedef struct {
    const char *path, *id, *answers;
    Consent consent;
} ConsentCase;

#define DIALOG(answer) "{'device.granted': {}, 'device.ask': {'answer': '" answer "'}}"

static const ConsentCase consents[] = {
    { "/phone/consent/held", "camera", "{" HELD("CAMERA") "}", CONSENT_GRANTED },
    { "/phone/consent/denied", "camera", DIALOG("denied"), CONSENT_DENIED },
    { "/phone/consent/only-if-held", "camera", DIALOG("granted"), CONSENT_WAITING },
    { "/phone/consent/never-again", "camera", DIALOG("no_dialog"), CONSENT_NO_DIALOG },
    { "/phone/consent/only-in-settings", "settings", DIALOG("denied"), CONSENT_NO_DIALOG },
    { "/phone/consent/unknown", "root", DIALOG("granted"), CONSENT_NO_DIALOG },
};

static void
test_consent(gconstpointer data)
{
    const ConsentCase *c = data;
    g_autoptr(json_t) answers = parse(c->answers);

    shell_play(look_up, answers);
    g_assert_cmpint(grants_request(c->id, NULL), ==, c->consent);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_setenv("HOB_HOME", "/nonexistent", TRUE);
    for (gsize i = 0; i < G_N_ELEMENTS(remedy_cases); i++)
        g_test_add_data_func(remedy_cases[i].path, &remedy_cases[i], test_remedy);
    g_test_add_func("/remedy/closed-set", test_actions_are_a_closed_set);
    g_test_add_func("/nudge/signature", test_only_troubles_are_in_the_signature);
    g_test_add_func("/nudge/repeat", test_a_nudge_is_repeated_on_a_change_or_after_six_hours);
    g_test_add_func("/setting/labels", test_every_setting_has_a_label);
    /* These come last, since they make the process the core of the app. */
    ADD_ROWS(phone_cases, test_phone);
    ADD_ROWS(consents, test_consent);
    g_test_add_func("/phone/fixes", test_the_card_names_a_fix_and_never_a_request);
    return g_test_run();
}
