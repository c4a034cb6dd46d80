/* The policy, the gate, approvals, grants and the record, together as callers meet them. */
#include "gate-rig.h"

/* The manual's table is what the dispatcher does. */
static void
test_table(Rig *rig, gconstpointer data)
{
    static const char *const columns[] = { "read", "private_read", "act", "commit" };
    g_autofree char *manual = NULL;

    g_assert_true(g_file_get_contents(SOURCE_ROOT "/docs/security.md", &manual, NULL, NULL));
    for (Trust trust = 0; trust <= TRUST_OWNER; trust++) {
        g_autoptr(GString) row = g_string_new(NULL);

        g_string_printf(row, "| `%s` |", trust_name(trust));
        for (gsize i = 0; i < G_N_ELEMENTS(columns); i++)
            g_string_append_printf(row, " %s |",
                                   verdict_of(rig, &(Caller){ trust }, columns[i], NULL));
        assert_holds(manual, row->str);
    }
}

typedef struct {
    const char *path;
    Trust trust;
    const char *name, *args, *verdict;
} RealmCase;

static const RealmCase realms[] = {
    { "/silent/notebook", TRUST_SILENT_TURN, "note", NULL, "yes" },
    { "/silent/forget", TRUST_SILENT_TURN, "forget", NULL, "no" },
    { "/silent/person", TRUST_SILENT_TURN, "ask_user", "{'question':'?'}", "no" },
    { "/silent/wrapped", TRUST_SILENT_TURN, "use_tool", "{'name':'read'}", "no" },
    { "/notification/notebook", TRUST_NOTIFICATION_TURN, "note", NULL, "yes" },
    { "/notification/vault", TRUST_NOTIFICATION_TURN, "vault", NULL, "no" },
    { "/notification/messages", TRUST_NOTIFICATION_TURN, "t.sms", NULL, "no" },
    { "/notification/scenes", TRUST_NOTIFICATION_TURN, "scene", NULL, "no" },
    { "/notification/mind-private", TRUST_NOTIFICATION_TURN, "topic", NULL, "asks" },
    { "/notification/mind-act", TRUST_NOTIFICATION_TURN, "page", NULL, "yes" },
    { "/wake/mind-private", TRUST_WAKE_TURN, "topic", NULL, "yes" },
    { "/phone/notebook", TRUST_PHONE_TURN, "note", NULL, "yes" },
    { "/phone/vault", TRUST_PHONE_TURN, "vault", NULL, "no" },
    { "/phone/scenes", TRUST_PHONE_TURN, "scene", NULL, "no" },
    { "/phone/mind-private", TRUST_PHONE_TURN, "topic", NULL, "asks" },
    { "/guest/local", TRUST_GUEST, "local", NULL, "no" },
    { "/guest/local-method", TRUST_GUEST, "t.local", NULL, "no" },
    { "/guest/local-wrapped", TRUST_GUEST, "tools.use", "{'name':'t.local'}", "no" },
    { "/guest/commit-wrapped", TRUST_GUEST, "use_tool", "{'name':'commit'}", "asks" },
    { "/wake/local", TRUST_WAKE_TURN, "local", NULL, "yes" },
};

static void
test_realm(Rig *rig, gconstpointer data)
{
    const RealmCase *c = data;

    g_assert_cmpstr(verdict_of(rig, &(Caller){ c->trust }, c->name, c->args), ==, c->verdict);
}

static void
test_barred_is_hidden_and_recorded(Rig *rig, gconstpointer data)
{
    g_autoptr(json_t) declared = groups_declare(rig->registry, &(Caller){ TRUST_GUEST });
    g_autofree char *text = json_to_text(declared);

    assert_lacks(text, "local");
    verdict_of(rig, &(Caller){ TRUST_GUEST }, "local", NULL);
    assert_record(rig, "barred/-");
}

static void
test_scene(Rig *rig, gconstpointer data)
{
    Caller granted = { TRUST_NOTIFICATION_TURN, .scene_apps = (const char *[]){ "shop", NULL } };
    Caller other = { TRUST_NOTIFICATION_TURN, .scene_apps = (const char *[]){ "chat", NULL } };

    g_assert_cmpstr(verdict_of(rig, &granted, "press", NULL), ==, "asks");
    rig->sum = NULL;
    g_assert_cmpstr(verdict_of(rig, &granted, "press", NULL), ==, "yes");
    g_assert_cmpstr(verdict_of(rig, &granted, "act", NULL), ==, "asks");
    g_assert_cmpstr(verdict_of(rig, &other, "press", NULL), ==, "asks");
}

static void
test_once(Rig *rig, gconstpointer data)
{
    g_auto(Answer) answer = { 0 };
    g_autoptr(json_t) first = start(rig, "press", "{'times':2}", &answer);

    assert_json(json_object_get(first, "details"), "['$5']");
    g_assert_true(reply(rig, first, "{'allow':true}"));
    g_assert_false(reply(rig, first, "{'allow':false}"));

    g_autoptr(json_t) second = settle(rig, &answer, 0);
    g_assert_cmpint(rig->done, ==, 1);
    g_assert_false(reply(rig, first, "{'allow':true}"));
    g_assert_true(reply(rig, second, "{'allow':false}"));
    assert_holds(await(&answer)->error->message,
                 "Steps done before this one: 1. The person said no");
    g_assert_cmpint(rig->done, ==, 1);
    assert_record(rig, "done/command denied/-");
}

static void
test_void(Rig *rig, gconstpointer data)
{
    g_auto(Answer) answer = { 0 };
    g_autoptr(json_t) question = start(rig, "press", NULL, &answer);

    rig->sum = data;
    reply(rig, question, "{'allow':true}");
    assert_holds(await(&answer)->error->message, "void");
    rig->sum = "$5";
    g_assert_cmpstr(verdict_of(rig, &(Caller){ TRUST_USER_TURN }, "press", NULL), ==, "asks");
    assert_record(rig, "failed/command denied/-");
}

static void
test_closed_menu(Rig *rig, gconstpointer data)
{
    g_auto(Answer) answer = { 0 };

    rig->in_menu = TRUE;
    g_autoptr(json_t) question = start(rig, "press", NULL, &answer);
    rig->gone = TRUE;
    reply(rig, question, "{'allow':true}");
    assert_holds(await(&answer)->error->message, "the menu has closed");

    rig->gone = FALSE;
    g_assert_cmpstr(verdict_of(rig, &(Caller){ TRUST_GUEST }, "press", NULL), ==, "asks");
    rig->sum = "$6";
    g_assert_cmpstr(verdict_of(rig, &(Caller){ TRUST_USER_TURN }, "press", NULL), ==, "asks");
    rig->sum = "$5";
    g_assert_cmpstr(verdict_of(rig, &(Caller){ TRUST_USER_TURN }, "press", NULL), ==, "yes");
    g_assert_cmpstr(verdict_of(rig, &(Caller){ TRUST_USER_TURN }, "press", NULL), ==, "asks");
}

static void
test_expiry(Rig *rig, gconstpointer data)
{
    g_auto(Answer) answer = { 0 };
    g_autoptr(json_t) question = start(rig, "commit", NULL, &answer);

    assert_holds(await(&answer)->error->message, "none came in time");
    g_assert_false(reply(rig, question, "{'allow':true}"));
    assert_record(rig, "expired/-");
}

static void
test_unattended(Rig *rig, gconstpointer data)
{
    g_auto(Answer) answer = { 0 };
    g_autoptr(json_t) question = start(rig, "commit", NULL, &answer);

    g_assert_nonnull(question);
    approvals_leave(rig->approvals);
    assert_holds(await(&answer)->error->message, "nobody could be asked");
    g_assert_null(start(rig, "commit", NULL, &answer));
    g_assert_cmpint(rig->done, ==, 0);
    assert_record(rig, "unattended/- unattended/-");
}

static gboolean
on_time(gpointer passed)
{
    *(gboolean *)passed = TRUE;
    return G_SOURCE_REMOVE;
}

static void
test_holds_no_lane_or_deadline(Rig *rig, gconstpointer data)
{
    g_auto(Answer) waiting = { 0 };
    g_autoptr(json_t) question = start(rig, "hasty", NULL, &waiting);
    gboolean passed = FALSE;

    g_assert_cmpstr(verdict_of(rig, &(Caller){ TRUST_GUEST }, "act", NULL), ==, "yes");
    g_timeout_add(1600, on_time, &passed);
    while (!passed)
        g_main_context_iteration(NULL, TRUE);
    g_assert_true(reply(rig, question, "{'allow':true}"));
    assert_json(await(&waiting)->result, "{'args':{}}");
}

static void
test_stop(Rig *rig, gconstpointer data)
{
    g_auto(Answer) answer = { 0 };
    g_autoptr(json_t) question = start(rig, "commit", NULL, &answer);

    dispatcher_stop(rig->dispatcher, "Enough.");
    g_assert_false(reply(rig, question, "{'allow':true}"));
    assert_holds(await(&answer)->error->message, "Enough.");
    while (dispatcher_needs_store(rig->dispatcher))
        g_main_context_iteration(NULL, TRUE);
    g_autoptr(json_t) pending = approvals_list(rig->approvals);
    assert_json(pending, "[]");
    assert_record(rig, "interrupted/-");
}

static void
test_grants(Rig *rig, gconstpointer data)
{
    g_auto(Answer) answer = { 0 };

    g_assert_nonnull(
        run_answered(rig, "press", NULL, "{'allow':true,'always':true}", &answer)->result);
    g_assert_cmpstr(verdict_of(rig, &(Caller){ TRUST_WAKE_TURN }, "press", NULL), ==, "yes");
    g_assert_cmpstr(verdict_of(rig, &(Caller){ TRUST_GUEST }, "press", NULL), ==, "asks");
    g_assert_cmpstr(verdict_of(rig, &(Caller){ TRUST_NOTIFICATION_TURN }, "press", NULL), ==,
                    "asks");
    rig->label = "Pay all";
    g_assert_cmpstr(verdict_of(rig, &(Caller){ TRUST_USER_TURN }, "press", NULL), ==, "asks");
    rig->label = "Pay";
    json_decref(call(rig->store, grants_revoke, parse("{'id':1}")));
    g_assert_cmpstr(verdict_of(rig, &(Caller){ TRUST_USER_TURN }, "press", NULL), ==, "asks");
    assert_record(rig, "done/command done/grant denied/- denied/- denied/- denied/-");
}

static void
test_always_needs_offer(Rig *rig, gconstpointer data)
{
    g_auto(Answer) answer = { 0 };
    g_autoptr(json_t) question = start(rig, "commit", NULL, &answer);

    g_assert_false(reply(rig, question, "{'allow':true,'always':true}"));
    g_assert_false(reply(rig, question, "{'text':'yes'}"));
    g_assert_true(reply(rig, question, "{'allow':true}"));
    g_assert_nonnull(await(&answer)->result);
}

static void
test_no_record_no_commit(Rig *rig, gconstpointer data)
{
    g_auto(Answer) answer = { 0 };

    write_data("hob.db", "not a database, but long enough to be taken for the start of one");
    assert_holds(run_answered(rig, "commit", NULL, "{'allow':true}", &answer)->error->message,
                 "could not be put on record");
    g_assert_cmpint(rig->done, ==, 0);
    g_assert_cmpstr(verdict_of(rig, &(Caller){ TRUST_USER_TURN }, "act", NULL), ==, "yes");
}

static void
test_scrubbed(Rig *rig, gconstpointer data)
{
    g_auto(Answer) answer = { 0 };

    scrubber_learn(rig->scrubber, "hunter2-secret");
    start(rig, "read", "{'text':'is hunter2-secret'}", &answer);
    assert_json(answer.result, "{'args':{'text':'is [secret]'}}");
    start(rig, "blab", NULL, &answer);
    g_assert_cmpstr(answer.error->message, ==, "It says [secret].");
    start(rig, "hunter2-secret", NULL, &answer);
    assert_lacks(answer.error->message, "hunter2");
    run_answered(rig, "commit", "{'text':'hunter2-secret'}", "{'allow':true}", &answer);

    g_autoptr(json_t) entries = call(rig->store, record_list, NULL);
    g_autofree char *text = json_to_text(entries);
    assert_holds(text, "[secret]");
    assert_lacks(text, "hunter2");
}

static void
test_exposure(Rig *rig, gconstpointer data)
{
    g_autoptr(Exposure) exposure = exposure_new();
    Caller caller = { TRUST_USER_TURN, .exposure = exposure };

    verdict_of(rig, &caller, "note", NULL);
    g_assert_cmpuint(exposure_marks(exposure), ==, 0);
    verdict_of(rig, &caller, "vault", NULL);
    g_assert_false(exposure_doubts(exposure, "https://example.org/"));
    verdict_of(rig, &caller, "read", NULL);
    g_assert_true(exposure_doubts(exposure, "https://example.org/"));
    exposure_hear(exposure, "Try example.org.");
    g_assert_false(exposure_doubts(exposure, "https://example.org/"));
    g_assert_true(exposure_doubts(exposure, "https://example.org/?q=1"));
}

typedef struct {
    const char *path, *name, *args, *reply, *result;
} QuestionCase;

#define TEA "{'question':'Which?','buttons':['Tea','1']}"

static const QuestionCase questions[] = {
    { "/ask/label", "ask_user", TEA, "{'text':' tea'}",
      "{'answered':true,'how':'button','button':'Tea'}" },
    { "/ask/label-before-number", "ask_user", TEA, "{'text':'1'}",
      "{'answered':true,'how':'button','button':'1'}" },
    { "/ask/number", "ask_user", "{'question':'Sure?'}", "{'text':'2'}",
      "{'answered':true,'how':'button','button':'No'}" },
    { "/ask/words", "ask_user", TEA, "{'text':'9'}",
      "{'answered':true,'how':'heard','heard':'9'}" },
    { "/ask/dismissed", "ask_user", TEA, "{'allow':false}",
      "{'answered':false,'how':'dismissed'}" },
    { "/ask/timeout", "ask_user", "{'question':'?','timeout_ms':1}", NULL,
      "{'answered':false,'how':'timeout'}" },
    { "/alert", "alert_user", "{'text':'Look'}", "{'allow':true}", "{'how':'button','read':true}" },
    { "/hand-over/done", "hand_over", "{'task':'Solve it'}", "{'allow':true}",
      "{'resumed':true,'how':'button'}" },
    { "/hand-over/given-up", "hand_over", "{'task':'Solve it'}", "{'text':'2'}",
      "{'resumed':false,'how':'button'}" },
};

static void
test_question(Rig *rig, gconstpointer data)
{
    const QuestionCase *c = data;
    g_auto(Answer) answer = { 0 };
    g_autoptr(json_t) question = start(rig, c->name, c->args, &answer);

    g_assert_true(!c->reply || reply(rig, question, c->reply));
    json_object_del(await(&answer)->result, "note");
    assert_json(answer.result, c->result);
}

static void
test_longest_arguments(Rig *rig, gconstpointer data)
{
    for (gsize extra = 0; extra <= 1; extra++) {
        g_autofree char *text = g_strnfill(64 * 1024 - strlen("{'text':''}") + extra, 'a');
        g_autofree char *args = g_strdup_printf("{'text':'%s'}", text);
        g_auto(Answer) answer = { 0 };
        g_autoptr(json_t) question = start(rig, "commit", args, &answer);

        if (extra)
            assert_holds(answer.error->message, "over 64 KiB");
        else
            g_assert_true(reply(rig, question, "{'allow':true}") && await(&answer)->result);
    }
    g_assert_cmpint(rig->done, ==, 1);
}

/* It is trimmed by ids, so only the entries at the edges need be there. */
static json_t *
write_around_the_trimming(Database *database, const json_t *entry, GError **error)
{
    static const gint64 ids[] = { 1, 1000, 1001, 20998 };
    json_t *spans = json_array();

    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++)
        g_assert_true(database_put(database, TABLE_RECORD, ids[i], entry, error));
    for (int i = 0; i < 2; i++) {
        g_autoptr(json_t) id = record_write(database, entry, error);
        g_autoptr(json_t) kept = record_list(database, NULL, error);
        const json_t *oldest = json_array_get(kept, json_array_size(kept) - 1);

        json_array_append_new(spans, json_pack("[OO]", json_object_get(oldest, "id"), id));
    }
    return spans;
}

static void
test_the_oldest_entries_go(Rig *rig, gconstpointer data)
{
    g_autoptr(json_t) spans = call(rig->store, write_around_the_trimming, parse("{'tool':'act'}"));

    assert_json(spans, "[[1, 20999], [1001, 21000]]");
}

int
main(int argc, char **argv)
{
    rig_init(&argc, &argv);
    add_test("/policy/table", test_table, NULL);
    add_test("/policy/barred", test_barred_is_hidden_and_recorded, NULL);
    add_test("/policy/scene", test_scene, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(realms); i++)
        add_test(realms[i].path, test_realm, &realms[i]);
    add_test("/approval/once", test_once, NULL);
    add_test("/approval/void/dearer", test_void, "$500");
    add_test("/approval/void/harmless", test_void, NULL);
    add_test("/approval/closed-menu", test_closed_menu, NULL);
    g_test_add("/approval/expiry", Rig, NULL, set_up_impatient, test_expiry, tear_down);
    add_test("/approval/unattended", test_unattended, NULL);
    add_test("/approval/holds-nothing", test_holds_no_lane_or_deadline, NULL);
    add_test("/approval/stop", test_stop, NULL);
    add_test("/grants/scope", test_grants, NULL);
    add_test("/grants/need-offer", test_always_needs_offer, NULL);
    add_test("/record/first", test_no_record_no_commit, NULL);
    add_test("/scrubbed", test_scrubbed, NULL);
    add_test("/exposure", test_exposure, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(questions); i++)
        add_test(questions[i].path, test_question, &questions[i]);
    add_test("/approval/longest", test_longest_arguments, NULL);
    add_test("/record/oldest-go", test_the_oldest_entries_go, NULL);
    return g_test_run();
}
