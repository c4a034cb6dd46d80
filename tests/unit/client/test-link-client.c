/* The client's rules: the pairing link, what it takes in, when it connects again, and its checks.
 */
#include "link/client/diagnosis.h"
#include "link/client/evidence.h"
#include "link/client/intake.h"
#include "link/client/redial.h"
#include "link/client/sentry.h"
#include "link/discovery/responder.h"
#include "link/protocol/pairing-parse.h"
#include "table.h"
#include "tools/proof.h"

#define FP "631dc88c15326228a9f4de827db0103391404f35452c30a195a6c375d8effa3d"
#define UPPER_FP "631DC88C15326228A9F4DE827DB0103391404F35452C30A195A6C375D8EFFA3D"
#define KEY "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8"
#define LINK "coucou://pair?v=1&host=10.0.0.2&port=47821&fp=" FP "&token=0123456789abcdef"
#define SEAT "&room=oKGio6SlpqeoqaqrrK2urw&key=" KEY "&access=" KEY
#define ALL (~(LinkCaps)0)

typedef struct {
    const char *path, *link;
    const char *key, *value; /* NULL: it is refused, with these words. */
} LinkCase;

static const LinkCase links[] = {
    { "/link/name", LINK "&name=L%C3%A9a%27s+PC%20%26%20co", "name", "Léa's PC & co" },
    { "/link/no-name", " " LINK "\r\n", "name", "10.0.0.2" },
    { "/link/name-is-one-line", LINK "&name=a%0A%1Bb", "name", "a b" },
    { "/link/in-quotes", "'" LINK "'", "token", "0123456789abcdef" },
    { "/link/in-curly-quotes", "“" LINK "&name=a”", "name", "a" },
    { "/link/in-brackets", "<" LINK ">\n", "token", "0123456789abcdef" },
    { "/link/over-lines", LINK "\r\n  ghi&na\nme=a", "token", "0123456789abcdefghi" },
    { "/link/with-a-slash", "coucou://pair/?x=" LINK "&v=1", "host", "10.0.0.2" },
    { "/link/unknown-keys", LINK "&x&&y=%&=1", "host", "10.0.0.2" },
    { "/link/last-wins", LINK "&host=fe80::1", "host", "fe80::1" },
    { "/link/either-case", LINK "&fp=" UPPER_FP, "fp", FP },
    { "/link/relay", LINK "&relay=wss:%2F%2Fr.example:8%2F" SEAT, "relay", "wss://r.example:8" },
    { "/link/local-relay", LINK "&relay=ws://[::1]:80" SEAT, "relay", "ws://[::1]:80" },
    { "/link/scheme", "https://pair?v=1", NULL, "no pairing link" },
    { "/link/version", LINK "&v=2", NULL, "version 1" },
    { "/link/cut-by-the-shell", "coucou://pair?v=1", NULL, "in quotes" },
    { "/link/port", LINK "&port=65536", NULL, "“port”" },
    { "/link/fingerprint", LINK "&fp=" FP "%0A", NULL, "“fp”" },
    { "/link/token", LINK "&token=0123456789abcde", NULL, "“token”" },
    { "/link/half-a-relay", LINK SEAT, NULL, "“relay”" },
    { "/link/clear-relay", LINK "&relay=ws://r.example" SEAT, NULL, "“relay”" },
    { "/link/relay-path", LINK "&relay=wss://r.example/a" SEAT, NULL, "“relay”" },
    { "/link/relay-user", LINK "&relay=wss://u@r.example" SEAT, NULL, "“relay”" },
    { "/link/relay-port", LINK "&relay=wss://r.example:99999" SEAT, NULL, "“relay”" },
    { "/link/relay-key", LINK "&relay=wss://r.example" SEAT "A", NULL, "“access”" },
};

static void
test_link(gconstpointer data)
{
    const LinkCase *c = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) pairing = pairing_link_parse(c->link, &error);

    if (c->key) {
        g_assert_no_error(error);
        g_assert_cmpstr(json_get_string(pairing, c->key), ==, c->value);
    } else {
        g_assert_error(error, HOB_ERROR, HOB_ERROR_INVALID);
        assert_holds(error->message, c->value);
    }
}

typedef struct {
    const char *path, *sent;
    LinkCaps caps;
    const char *key, *value; /* NULL: it is skipped. A NULL value: the member is left out. */
} IntakeCase;

#define REQUEST(type) "{'type':'" type "','pillId':'p','fingerprint':'" FP "','createdAt':1,"
#define DIFF "{'type':'diff','pillId':'p','fileId':0,"
#define RECAP                                                                                      \
    "{'type':'recap','week':'2026-10-05','sessions':1,'files':0,'added':0,'removed':0,"            \
    "'commands':0,'allowed':0,'denied':0,"

static const IntakeCase intakes[] = {
    { "/intake/null", "null", ALL },
    { "/intake/unknown", "{'type':'launch'}", ALL },
    { "/intake/welcome-without-v", "{'type':'welcome'}", ALL },
    { "/intake/session-without-pill", "{'type':'sessions','sessions':[{'pillId':'a'},{}]}" },
    { "/intake/session",
      "{'type':'sessions','sessions':[{'pillId':'agent_amp','state':'new','color':'red','x':1,"
      "'project':'C:\\\\me\\\\shop','files':[3,{'id':1,'name':'/a/b\\u001b.c'}]}]}",
      0, "sessions",
      "[{'pillId':'agent_amp','agent':'Amp','state':'idle','stepIndex':0,'stepCount':0,"
      "'updatedAt':0,'project':'shop','files':[{'id':1,'name':'b .c','added':0,'removed':0}]}]" },
    { "/intake/approval", REQUEST("approval") "'tool':'Bash','command':'ls'}", 0, "truncated",
      "false" },
    { "/intake/approval-keeps-fingerprint", REQUEST("approval") "'tool':'','command':''}", 0,
      "fingerprint", "'" FP "'" },
    { "/intake/approval-hides-text", REQUEST("approval") "'tool':'Bash','command':'a\\rb'}", 0,
      "truncated", "true" },
    { "/intake/approval-odd-flag", REQUEST("approval") "'tool':'','command':'','truncated':1}", 0,
      "truncated", "true" },
    { "/intake/approval-without-command", REQUEST("approval") "'tool':'Bash'}" },
    { "/intake/upper-case", "{'type':'approvalResolved','fingerprint':'" UPPER_FP "'}" },
    { "/intake/question",
      REQUEST("question") "'questions':[{'question':'?','options':[{'label':'a'}]}]}", ALL,
      "questions",
      "[{'question':'?','multiSelect':false,'options':[{'label':'a','description':''}]}]" },
    { "/intake/question-not-offered",
      REQUEST("question") "'questions':[{'question':'?','options':[{'label':'a'}]}]}" },
    { "/intake/labels-repeat",
      REQUEST("question") "'questions':[{'question':'?','options':[{'label':'a'},{'label':'a'}]}]}",
      ALL },
    { "/intake/diff", DIFF "'part':0,'parts':1,'lines':[['+','a\\nb'],['?','c'],7]}", ALL, "lines",
      "[['+','a b'],[' ','c'],[' ','']]" },
    { "/intake/diff-part", DIFF "'part':1,'parts':1,'lines':[]}", ALL },
    { "/intake/diff-parts", DIFF "'part':0,'parts':5,'lines':[]}", ALL },
    { "/intake/usage",
      "{'type':'usage','codex':{'fiveHour':{'pct':101,'resetsAt':1},"
      "'sevenDay':{'pct':7,'resetsAt':1},'resetCredits':100}}",
      ALL, "codex", "{'sevenDay':{'pct':7,'resetsAt':1}}" },
    { "/intake/recap", RECAP "'minutes':10080}", ALL, "minutes", "10080" },
    { "/intake/recap-out-of-range", RECAP "'minutes':10081}", ALL, "week" },
    { "/intake/recap-fraction", RECAP "'minutes':1.5}", ALL, "week" },
    { "/intake/services", "{'type':'services','services':[{'id':'other'}]}", ALL, "services",
      "[]" },
    { "/intake/outfit", "{'type':'prefs','outfit':'cape'}", ALL },
    { "/intake/models", "{'type':'chatModels','models':[{'id':'/a'},{'id':'a'},{},{'id':'a/b'}]}",
      ALL, "models", "[{'id':'a/b','label':'a/b'}]" },
    { "/intake/chat-id", "{'type':'chatDelta','id':'a b','text':''}", ALL },
    { "/intake/access", "{'type':'relayAccess','access':'" KEY "'}", ALL, "access", "'" KEY "'" },
    { "/intake/access-short", "{'type':'relayAccess','access':'A'}", ALL },
    { "/intake/access-not-offered", "{'type':'relayAccess','access':'" KEY "'}" },
};

static void
test_intake(gconstpointer data)
{
    const IntakeCase *c = data;
    g_autoptr(json_t) sent = parse(c->sent);
    g_autoptr(json_t) read = intake_read(sent, c->caps);

    g_assert_cmpint(read != NULL, ==, c->key != NULL);
    if (c->value)
        assert_json(json_object_get(read, c->key), c->value);
    else if (c->key)
        g_assert_null(json_object_get(read, c->key));
}

static void
test_long_command(void)
{
    g_autofree char *command = repeat("😀", 501);
    g_autoptr(json_t) sent = parse(REQUEST("approval") "'tool':'Bash','truncated':false}");

    json_set_string(sent, "command", command);

    g_autoptr(json_t) read = intake_read(sent, 0);
    g_assert_true(json_get_bool(read, "truncated"));
    g_assert_cmpint(g_utf8_strlen(json_get_text(read, "command"), -1), ==, 500);
}

static void
test_first_steps_and_last_files(void)
{
    g_autoptr(json_t) sent = parse("{'type':'sessions','sessions':[{'pillId':'p'}]}");
    json_t *steps = json_array(), *files = json_array();

    for (int i = 0; i < 30; i++) {
        json_array_append_new(steps, json_sprintf("%d", i));
        json_array_append_new(files, json_pack("{si ss}", "id", i, "name", "a"));
    }
    json_object_update_new(json_array_get(json_object_get(sent, "sessions"), 0),
                           json_pack("{so so}", "steps", steps, "files", files));

    g_autoptr(json_t) read = intake_read(sent, 0);
    const json_t *session = json_array_get(json_object_get(read, "sessions"), 0);
    g_assert_cmpuint(json_array_size(json_object_get(session, "steps")), ==, 20);
    assert_json(json_array_get(json_object_get(session, "steps"), 19), "'19'");
    g_assert_cmpint(json_get_int(json_array_get(json_object_get(session, "files"), 0), "id", 0), ==,
                    10);
}

typedef struct {
    const char *path;
    DialState state;
    Stir stir;
    gboolean has_network;
    Move move;
} RuleCase;

static const RuleCase rules[] = {
    { "/rule/woken-connected", DIAL_CONNECTED, STIR_WAKE, TRUE, MOVE_PING },
    { "/rule/network-gone", DIAL_CONNECTED, STIR_NETWORK, FALSE, MOVE_PING },
    { "/rule/new-network", DIAL_WAITING, STIR_NETWORK, TRUE, MOVE_DIAL },
    { "/rule/woken-offline", DIAL_WAITING, STIR_WAKE, FALSE, MOVE_NOTHING },
    { "/rule/asked-offline", DIAL_WAITING, STIR_PERSON, FALSE, MOVE_DIAL },
    { "/rule/already-dialling", DIAL_CONNECTING, STIR_WAKE, TRUE, MOVE_NOTHING },
    { "/rule/no-pong", DIAL_CONNECTED, STIR_NO_PONG, TRUE, MOVE_DIAL },
    { "/rule/dead", DIAL_CONNECTED, STIR_DEATH, TRUE, MOVE_BACK_OFF },
    { "/rule/unpaired", DIAL_CONNECTED, STIR_REFUSAL, TRUE, MOVE_STOP },
    { "/rule/stays-stopped", DIAL_STOPPED, STIR_NETWORK, TRUE, MOVE_NOTHING },
    { "/rule/asked-stopped", DIAL_STOPPED, STIR_PERSON, TRUE, MOVE_DIAL },
};

static void
test_rule(gconstpointer data)
{
    const RuleCase *c = data;

    g_assert_cmpint(redial_move(c->state, c->stir, c->has_network), ==, c->move);
}

static void
test_schedules(void)
{
    static const guint retries[] = { 1, 2, 4, 8, 16, 30, 30 };
    static const guint pauses[] = { 20, 60, 180, 300, 300, 300, 300 };

    for (guint i = 0; i < G_N_ELEMENTS(retries); i++) {
        g_assert_cmpuint(redial_retry_ms(i) / 1000, ==, retries[i]);
        g_assert_cmpuint(redial_search_pause_ms(i) / 1000, ==, pauses[i]);
    }
}

typedef struct {
    const char *path, *state;
    Evidence evidence;
    const char *levels; /* Network, address, announcement, certificate, pairing and relay. */
    const char *words;  /* In the report. */
} CheckCase;

#define AT_HOME .has_local_network = TRUE, .has_network = TRUE
#define AWAY .has_network = TRUE, .at_address = LOSS_UNREACHABLE
#define UNANSWERED AT_HOME, .at_address = LOSS_UNREACHABLE

/* clang-format off */
static const CheckCase checks[] = {
    { "/check/well", "{'connected':true}", { AT_HOME, .is_announced = TRUE },
      "ok ok ok ok ok skipped", "Port 47821 of 192.168.x.x answers" },
    { "/check/well-unannounced", "{'connected':true}", { AT_HOME },
      "ok ok note ok ok skipped", "None was heard" },
    { "/check/offline", "{}", { .at_address = LOSS_UNREACHABLE },
      "fail fail fail skipped skipped skipped", "no network" },
    { "/check/asleep", "{'host':'lea.example'}", { UNANSWERED },
      "ok fail fail skipped skipped skipped", "a host name does not answer" },
    { "/check/cannot-search", "{'host':'fd00::7'}", { UNANSWERED, .search_problem = "No Avahi." },
      "ok fail note skipped skipped skipped", "No Avahi." },
    { "/check/firewall", "{}", { UNANSWERED, .is_announced = TRUE },
      "ok fail fail skipped skipped skipped", "not found where that says" },
    { "/check/moved", "{}", { UNANSWERED, .is_announced = TRUE, .has_moved = TRUE },
      "ok fail ok ok skipped skipped", "another address" },
    { "/check/stranger", "{}", { AT_HOME, .at_address = LOSS_CERTIFICATE },
      "ok ok fail fail skipped skipped", "does not match" },
    { "/check/turned-away", "{}", { AT_HOME, .at_address = LOSS_CLOSED },
      "ok ok fail fail skipped skipped", "before one was shown" },
    { "/check/revoked", "{'loss':{'why':'auth'}}", { AT_HOME },
      "ok ok note ok fail skipped", "does not accept this pairing" },
    { "/check/other-version", "{'loss':{'why':'version'}}", { AT_HOME },
      "ok ok note ok fail skipped", "another version" },
    { "/check/no-welcome", "{'loss':{'why':'silent'}}", { AT_HOME },
      "ok ok note ok fail skipped", "did not welcome" },
    { "/check/through-relay", "{'connected':true,'relay':true,'route':'relay'}", { AWAY },
      "note note note skipped ok ok", "answers through it" },
    { "/check/relay-answers", "{'connected':true,'relay':true,'route':'local'}", { AT_HOME },
      "ok ok note ok ok ok", "answers through it" },
    { "/check/relay-refuses-probe", "{'connected':true,'relay':true}",
      { AT_HOME, .at_relay = LOSS_RELAY, .relay_detail = "Wrong key." },
      "ok ok note ok ok fail", "Wrong key." },
    { "/check/relay-is-empty", "{'connected':true,'relay':true}",
      { AT_HOME, .at_relay = LOSS_UNREACHABLE },
      "ok ok note ok ok fail", "does not answer through it" },
    { "/check/relay-refused-link", "{'relay':true,'relay_loss':{'why':'relay'}}", { AWAY },
      "note fail fail skipped skipped fail", "The relay cannot be used" },
    { "/check/relay-was-empty", "{'relay':true,'relay_loss':{'why':'unreachable'}}", { AWAY },
      "note fail fail skipped skipped fail", "does not answer through it" },
};
/* clang-format on */

static void
assert_levels(const json_t *outcome, const char *expected)
{
    g_autoptr(GString) levels = g_string_new(NULL);
    json_t *check;
    gsize i;

    json_array_foreach(json_object_get(outcome, "checks"), i, check)
        g_string_append_printf(levels, "%s%s", i ? " " : "", json_get_text(check, "level"));
    g_assert_cmpstr(levels->str, ==, expected);
}

static void
test_check(gconstpointer data)
{
    const CheckCase *c = data;
    g_autoptr(json_t) state = parse("{'name':'Studio','host':'192.168.7.42','port':47821}");
    Evidence evidence = c->evidence;

    json_object_update_new(state, parse(c->state));
    evidence.state = state;

    g_autoptr(json_t) outcome = evidence_judge(&evidence);
    g_autofree char *all = json_to_text(outcome);
    assert_levels(outcome, c->levels);
    assert_holds(json_get_text(outcome, "report"), c->words);
    assert_lacks(all, json_get_text(state, "host"));
    assert_lacks(all, "Studio");
}

static gboolean
probes_relay(const char *text)
{
    g_autoptr(json_t) state = parse(text);

    return evidence_needs_relay_probe(&(Evidence){ state });
}

static void
test_probe_leaves_the_links_seat(void)
{
    g_assert_true(probes_relay("{'relay':true,'route':'local'}"));
    g_assert_false(probes_relay("{'relay':true,'route':'relay'}"));
    g_assert_false(probes_relay("{'relay':true,'relay_loss':{}}"));
    g_assert_false(probes_relay("{'relay':false}"));
}

static struct {
    ServiceFound found;
    gpointer data;
} browser;

static void
browse(const char *type, GCancellable *until, ServiceFound found, gpointer data)
{
    browser.found = found;
    browser.data = data;
}

/* The saved address is a port that this test holds, and does not listen on. */
static void
test_diagnosis(void)
{
    static const Responder responder = { .browse = browse };
    g_autoptr(GSocket) held = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
    g_autoptr(GSocketAddress) any_port = g_inet_socket_address_new_from_string("127.0.0.1", 0);
    g_autoptr(json_t) pairing = parse("{'host':'127.0.0.1','fp':'" FP "'}");
    g_autoptr(GError) absence = g_error_new_literal(HOB_ERROR, HOB_ERROR_UNAVAILABLE, "No Avahi.");
    g_autoptr(GTask) reply = g_task_new(NULL, NULL, NULL, NULL);
    GQueue open = G_QUEUE_INIT;

    g_assert_true(g_socket_bind(held, any_port, FALSE, NULL));

    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(held, NULL);
    json_set_int(pairing, "port", g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)));
    responder_install(&responder);
    sentry_take_networks(TRUE, TRUE);
    diagnosis_start(quest_new(&open, NULL, reply, NULL), pairing, pairing, FALSE);
    while (!browser.found)
        g_main_context_iteration(NULL, TRUE);
    browser.found(NULL, absence, browser.data);
    while (!g_task_get_completed(reply))
        g_main_context_iteration(NULL, TRUE);

    g_autoptr(json_t) outcome = g_task_propagate_pointer(reply, NULL);
    assert_levels(outcome, "ok fail note skipped skipped skipped");
    assert_holds(json_get_text(outcome, "report"), "No Avahi.");
    g_assert_null(open.head);
}

static void
test_no_presence_from_afar(void)
{
    static const char *const surfaces[] = { "card", "voice", "phone", "body" };

    for (gsize i = 0; i < G_N_ELEMENTS(surfaces); i++) {
        g_autoptr(json_t) reply = json_pack("{ss sb}", "by", surfaces[i], "at_terminal", TRUE);

        g_assert_false(proof_of_presence(reply));
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(links, test_link);
    ADD_ROWS(intakes, test_intake);
    ADD_ROWS(rules, test_rule);
    ADD_ROWS(checks, test_check);
    g_test_add_func("/intake/long-command", test_long_command);
    g_test_add_func("/intake/first-steps-and-last-files", test_first_steps_and_last_files);
    g_test_add_func("/rule/schedules", test_schedules);
    g_test_add_func("/check/probe-leaves-the-links-seat", test_probe_leaves_the_links_seat);
    g_test_add_func("/check/gathers-its-evidence", test_diagnosis);
    g_test_add_func("/proof/not-from-afar", test_no_presence_from_afar);
    return g_test_run();
}
