/* A dispatcher with a real gate and store, some pretended tools, and ways to call and answer. */
#pragma once

#include "store/rig.h"
#include "tools/dispatcher.h"
#include "tools/gate.h"
#include "tools/grants.h"
#include "tools/groups.h"
#include "tools/person.h"
#include "tools/record.h"

typedef struct {
    Bus *bus;
    Registry *registry;
    Scrubber *scrubber;
    Store *store;
    Approvals *approvals;
    Clearance *clearance;
    Dispatcher *dispatcher;
    Lane *lane;

    /* The one control of a pretended screen, and how often it was set off. */
    const char *label, *sum;
    gboolean in_menu, gone;
    int done;
} Rig;

typedef struct {
    gboolean done;
    json_t *result;
    GError *error;
} Answer;

static inline void
answer_clear(Answer *answer)
{
    json_decref(answer->result);
    g_clear_error(&answer->error);
    *answer = (Answer){ 0 };
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

static inline json_t *
count(ToolCall *call, GError **error)
{
    g_atomic_int_inc(&((Rig *)call->user_data)->done);
    return json_pack("{sO}", "args", call->args);
}

/* Presses the control "times" times. One without a sum is harmless. */
static inline json_t *
press(ToolCall *call, GError **error)
{
    Rig *rig = call->user_data;
    g_autoptr(json_t) details = json_pack("[s*]", rig->sum);
    Intent intent = { rig->sum ? EFFECT_COMMIT : EFFECT_ACT,
                      rig->label,
                      .app = "shop",
                      .details = details,
                      .control = rig->label,
                      .fleeting = rig->in_menu };

    if (rig->gone)
        return error_null(error, HOB_ERROR_NOT_FOUND, "It has gone.");
    for (; call->steps_done < json_get_int(call->args, "times", 1); call->steps_done++) {
        if (!gate_check(call, &intent, error))
            return NULL;
        g_atomic_int_inc(&rig->done);
    }
    return json_object();
}

static inline json_t *
blab(ToolCall *call, GError **error)
{
    tool_call_set_subject(call, "hunter2-secret");
    return error_null(error, HOB_ERROR_FAILED, "It says hunter2-secret.");
}

#define TEXT "{\"properties\":{\"text\":{\"type\":\"string\"}}}"
#define TOOL(tool, ...)                                                                            \
    {                                                                                              \
        .name = tool, .method = "t." tool, .summary = "", __VA_ARGS__                              \
    }

static const Tool tools[] = {
    TOOL("read", .effect = EFFECT_READ, .schema = TEXT, .run = count),
    TOOL("private_read", .effect = EFFECT_PRIVATE_READ, .run = count),
    TOOL("act", .effect = EFFECT_ACT, .run = count),
    TOOL("commit", .effect = EFFECT_COMMIT, .schema = TEXT, .run = count),
    TOOL("hasty", .effect = EFFECT_COMMIT, .deadline_ms = 1500, .run = count),
    TOOL("note", .effect = EFFECT_ACT, .realm = REALM_NOTEBOOK, .run = count),
    TOOL("forget", .effect = EFFECT_COMMIT, .realm = REALM_NOTEBOOK, .run = count),
    TOOL("vault", .effect = EFFECT_PRIVATE_READ, .realm = REALM_VAULT, .run = count),
    TOOL("sms", .effect = EFFECT_READ, .realm = REALM_MESSAGES, .run = count),
    TOOL("scene", .effect = EFFECT_ACT, .realm = REALM_SCENES, .run = count),
    TOOL("topic", .effect = EFFECT_PRIVATE_READ, .realm = REALM_MIND, .run = count),
    TOOL("page", .effect = EFFECT_ACT, .realm = REALM_MIND, .run = count),
    TOOL("local", .effect = EFFECT_READ, .local_only = TRUE, .run = count),
    TOOL("blab", .effect = EFFECT_ACT, .run = blab),
    TOOL("press", .effect = EFFECT_ACT, .states_intent = TRUE, .run = press,
         .schema = "{\"properties\":{\"times\":{\"type\":\"integer\"}}}"),
};

static inline void
build(Rig *rig, guint lifetime_ms)
{
    enter_home(NULL, NULL);
    *rig = (Rig){ bus_new(),    registry_new(),           scrubber_new(),
                  open_store(), .lane = lane_new("body"), .label = "Pay",
                  .sum = "$5" };
    rig->approvals = approvals_new(rig->bus, lifetime_ms);
    rig->clearance = clearance_new(rig->bus, rig->store, rig->approvals, rig->scrubber);
    rig->dispatcher = dispatcher_new(rig->registry, rig->bus, rig->clearance, rig->scrubber);
    approvals_attend(rig->approvals);
    for (gsize i = 0; i < G_N_ELEMENTS(tools); i++)
        registry_add(rig->registry, &tools[i], rig->lane, rig);
    person_tools_register(rig->registry);
    groups_register(rig->registry);
}

static inline void
set_up(Rig *rig, gconstpointer data)
{
    build(rig, APPROVAL_LIFETIME_MS);
}

static inline void
set_up_impatient(Rig *rig, gconstpointer data)
{
    build(rig, 1);
}

static inline void
drain(void)
{
    while (g_main_context_iteration(NULL, FALSE))
        continue;
}

static inline void
tear_down(Rig *rig, gconstpointer data)
{
    dispatcher_stop(rig->dispatcher, "Over.");
    lane_free(rig->lane);
    drain();
    store_free(rig->store);
    drain();
    dispatcher_free(rig->dispatcher);
    clearance_free(rig->clearance);
    approvals_free(rig->approvals);
    registry_free(rig->registry);
    scrubber_free(rig->scrubber);
    bus_free(rig->bus);
    remove_home(NULL, NULL);
}

static inline void
on_answer(GObject *source, GAsyncResult *pending, gpointer data)
{
    Answer *answer = data;

    answer->result = dispatcher_call_finish(pending, &answer->error);
    answer->done = TRUE;
}

/* Runs until the call has ended or waits. Returns the newest question, if it waits. */
static inline json_t *
settle(Rig *rig, Answer *answer, gsize already_waiting)
{
    while (!answer->done) {
        g_autoptr(json_t) pending = approvals_list(rig->approvals);

        if (json_array_size(pending) > already_waiting)
            return json_incref(json_array_get(pending, already_waiting));
        g_main_context_iteration(NULL, TRUE);
    }
    return NULL;
}

static inline json_t *
start_as(Rig *rig, const Caller *caller, const char *name, const char *args, Answer *answer)
{
    g_autoptr(json_t) parsed = parse(args ? args : "{}");
    g_autoptr(json_t) pending = approvals_list(rig->approvals);

    answer_clear(answer);
    dispatcher_call(rig->dispatcher, caller, name, parsed, NULL, on_answer, answer);
    return settle(rig, answer, json_array_size(pending));
}

static inline json_t *
start(Rig *rig, const char *name, const char *args, Answer *answer)
{
    return start_as(rig, &(Caller){ TRUST_USER_TURN }, name, args, answer);
}

static inline gboolean
reply(Rig *rig, const json_t *question, const char *words)
{
    g_autoptr(json_t) message = parse(words);

    json_object_set(message, "id", json_object_get(question, "id"));
    json_set_string(message, "by", "command");

    g_autoptr(json_t) answered = approvals_answer(rig->approvals, message, NULL);
    return answered != NULL;
}

static inline Answer *
await(Answer *answer)
{
    while (!answer->done)
        g_main_context_iteration(NULL, TRUE);
    return answer;
}

/* Starts a call that must ask, and answers it. */
static inline Answer *
run_answered(Rig *rig, const char *name, const char *args, const char *words, Answer *answer)
{
    g_autoptr(json_t) question = start(rig, name, args, answer);

    g_assert_true(reply(rig, question, words));
    return await(answer);
}

/* "outcome/approver" for each entry, oldest first. */
static inline void
assert_record(Rig *rig, const char *expected)
{
    g_autoptr(json_t) entries = call(rig->store, record_list, NULL);
    g_autoptr(GString) text = g_string_new(NULL);

    for (gsize i = json_array_size(entries); i-- > 0;) {
        const json_t *entry = json_array_get(entries, i);

        g_string_append_printf(text, "%s%s/%s", text->len ? " " : "",
                               json_get_string(entry, "outcome"),
                               json_get_string(entry, "approved_by") ?: "-");
    }
    g_assert_cmpstr(text->str, ==, expected);
}

static inline const char *
verdict_of(Rig *rig, const Caller *caller, const char *name, const char *args)
{
    g_auto(Answer) answer = { 0 };
    int before = rig->done;
    g_autoptr(json_t) question = start_as(rig, caller, name, args, &answer);

    if (question)
        reply(rig, question, "{'allow':false}");
    g_assert_cmpint(rig->done - before, ==, await(&answer)->result != NULL);
    return question ? "asks" : answer.result ? "yes" : "no";
}

static inline void
add_test(const char *path, void (*test)(Rig *, gconstpointer), gconstpointer data)
{
    g_test_add(path, Rig, data, set_up, test, tear_down);
}
