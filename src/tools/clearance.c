#include "tools/clearance.h"

#include "base/error.h"
#include "tools/grants.h"
#include "tools/policy.h"
#include "tools/record.h"

#include <glib/gi18n.h>

struct Clearance {
    Bus *bus;
    Store *store;
    Approvals *approvals;
    Scrubber *scrubber;
    json_t *kept; /* {intent, caller, answer} */
    GCancellable *kept_for;
    gboolean record_is_failing;
};

/* The steps are: a kept approval or a grant, else the person; then the record. */
typedef struct {
    Clearance *clearance;
    ToolCall *call;
    json_t *entry;
    json_t *answer;
    GTask *task;
} Search;

Clearance *
clearance_new(Bus *bus, Store *store, Approvals *approvals, Scrubber *scrubber)
{
    Clearance *clearance = g_new(Clearance, 1);

    *clearance = (Clearance){ bus, store, approvals, scrubber };
    return clearance;
}

void
clearance_free(Clearance *clearance)
{
    clearance_forget(clearance);
    g_free(clearance);
}

/* A copy, since the store's lane reads it later. */
static json_t *
clean_copy(const Clearance *clearance, json_t *value)
{
    g_autoptr(json_t) clean = scrubber_clean_json(clearance->scrubber, value);

    return json_deep_copy(clean);
}

/* Steals the error. Without one, the call gets the answer. */
static void
finish(Search *search, GError *error)
{
    if (error) {
        json_decref(search->answer);
        g_task_return_error(search->task, error);
    } else {
        search->call->passage.answer = search->answer;
        g_task_return_boolean(search->task, TRUE);
    }
    g_object_unref(search->task);
    json_decref(search->entry);
    g_free(search);
}

static void
on_recorded(GObject *source, GAsyncResult *result, gpointer data)
{
    Search *search = data;
    GError *error = NULL;
    json_t *id = store_run_finish(result, &error);

    if (id)
        json_object_set_new(search->entry, "id", id);
    g_prefix_error_literal(&error, "Not done, because it could not be put on record. ");
    finish(search, error);
}

/* Steals the answer. */
static void
let_pass(Search *search, json_t *answer)
{
    search->answer = answer;
    json_set_string(search->entry, "approved_by", json_get_string(answer, "by"));
    json_set_string(search->entry, "outcome", "started");
    store_run(search->clearance->store, record_write, clean_copy(search->clearance, search->entry),
              on_recorded, search);
}

static void
turn_away(Search *search, const char *how)
{
    static const struct {
        const char *how, *outcome, *message;
    } refusals[] = {
        { "denied", "denied",
          "The person said no, so that was not done. Do not try it again or by another route. "
          "Tell them what is left undone." },
        { "timeout", "expired",
          "That needs the person's approval, and none came in time, so it was not done. Stop, and "
          "tell them what is left: they can ask you to go on." },
        { "stopped", "interrupted", "Not done: a stop came first." },
        { "unattended", "unattended",
          "That needs the person's approval, and nobody could be asked, so it was not done. Stop, "
          "and tell them to ask again from a terminal, or with “hob run” running." },
    };
    gsize i = 0;

    while (i + 1 < G_N_ELEMENTS(refusals) && !g_str_equal(refusals[i].how, how))
        i++;
    json_set_string(search->entry, "outcome", refusals[i].outcome);
    finish(search, g_error_new_literal(HOB_ERROR, HOB_ERROR_REFUSED, refusals[i].message));
}

static void
on_answered(GObject *source, GAsyncResult *result, gpointer data)
{
    Search *search = data;
    const Passage *passage = &search->call->passage;
    GError *error = NULL;
    g_autoptr(json_t) answer = approvals_ask_finish(result, &error);

    if (!answer || passage->need == NEED_ANSWER) {
        search->answer = g_steal_pointer(&answer);
        finish(search, error);
    } else if (!g_str_equal(json_get_string(answer, "how"), "allowed")) {
        turn_away(search, json_get_string(answer, "how"));
    } else {
        /* If the store fails, so does the record that follows, which says so. */
        if (json_get_bool(answer, "always") && json_get_string(passage->about, "control"))
            store_run(search->clearance->store, grants_add, json_deep_copy(passage->about), NULL,
                      NULL);
        let_pass(search, g_steal_pointer(&answer));
    }
}

static gboolean
can_be_granted(const ToolCall *call)
{
    return policy_honours_grants(&call->caller) &&
           json_get_string(call->passage.about, "control") &&
           json_get_string(call->passage.about, "app");
}

static json_t *
question_for(const ToolCall *call)
{
    static const char *const shown[] = { "warning", "app",   "site",    "window",
                                         "details", "offer", "abridged" };
    const json_t *intent = call->passage.about;
    const char *site = json_get_string(intent, "site");
    json_t *question = json_pack("{ss sO* ss}", "kind", "approval", "text",
                                 json_object_get(intent, "action"), "tool", call->tool->name);

    for (gsize i = 0; i < G_N_ELEMENTS(shown); i++)
        json_object_set(question, shown[i], json_object_get(intent, shown[i]));
    if (can_be_granted(call))
        json_set_printf(question, "offer", _("allow “%s” in %s without asking"),
                        json_get_string(intent, "control"),
                        site ? site : json_get_string(intent, "app"));
    return question;
}

static void
ask(Search *search)
{
    const ToolCall *call = search->call;
    g_autoptr(json_t) question =
        call->passage.need == NEED_ANSWER ? json_copy(call->passage.about) : question_for(call);

    json_set_string(question, "caller", trust_name(call->caller.trust));
    approvals_ask(search->clearance->approvals, clean_copy(search->clearance, question),
                  call->cancel, on_answered, search);
}

static void
on_grant_sought(GObject *source, GAsyncResult *result, gpointer data)
{
    Search *search = data;
    GError *error = NULL;
    g_autoptr(json_t) grant = store_run_finish(result, &error);

    g_prefix_error_literal(&error, "Not done, because it could not be put on record. ");
    if (!grant || g_cancellable_set_error_if_cancelled(search->call->cancel, &error))
        finish(search, error);
    else if (json_is_object(grant))
        let_pass(search, json_pack("{ss}", "by", "grant"));
    else
        ask(search);
}

static json_t *
take_kept(Clearance *clearance, const ToolCall *call)
{
    json_t *answer = json_object_get(clearance->kept, "answer");

    if (!json_equal(json_object_get(clearance->kept, "intent"), call->passage.about) ||
        json_get_int(clearance->kept, "caller", -1) != call->caller.trust ||
        clearance->kept_for != call->errand ||
        json_get_int(answer, "expires_ms", 0) < g_get_real_time() / 1000)
        return NULL;
    json_incref(answer);
    clearance_forget(clearance);
    return answer;
}

void
clearance_seek(Clearance *clearance, ToolCall *call, json_t *entry, GAsyncReadyCallback done,
               gpointer user_data)
{
    Search *search = g_new(Search, 1);
    json_t *ready = call->passage.need == NEED_RECORD ? json_object() : take_kept(clearance, call);

    *search = (Search){ clearance, call, json_incref(entry), NULL,
                        g_task_new(NULL, NULL, done, user_data) };
    if (ready)
        let_pass(search, ready);
    else if (call->passage.need == NEED_APPROVAL && call->caller.scene_covers &&
             call->caller.scene_covers(call->passage.about, call->caller.scene))
        let_pass(search, json_pack("{ss}", "by", "scene"));
    else if (can_be_granted(call))
        store_run(clearance->store, grants_find, json_deep_copy(call->passage.about),
                  on_grant_sought, search);
    else
        ask(search);
}

gboolean
clearance_seek_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_boolean(G_TASK(result), error);
}

gboolean
clearance_keep(Clearance *clearance, const ToolCall *call)
{
    const Passage *passage = &call->passage;

    if (!json_object_get(passage->answer, "expires_ms") ||
        !json_get_bool(passage->about, "fleeting"))
        return FALSE;
    clearance_forget(clearance);
    g_set_object(&clearance->kept_for, call->errand);
    clearance->kept = json_pack("{sO si sO}", "intent", passage->about, "caller",
                                (int)call->caller.trust, "answer", passage->answer);
    return TRUE;
}

void
clearance_forget(Clearance *clearance)
{
    g_clear_pointer(&clearance->kept, json_release);
    g_clear_object(&clearance->kept_for);
}

static void
on_written(GObject *source, GAsyncResult *result, gpointer data)
{
    Clearance *clearance = data;
    g_autoptr(GError) error = NULL;

    json_decref(store_run_finish(result, &error));
    if (error && !clearance->record_is_failing)
        bus_notice(clearance->bus, _("Hob cannot keep its record. %s"), error->message);
    clearance->record_is_failing = error != NULL;
}

void
clearance_record(Clearance *clearance, json_t *entry)
{
    store_run(clearance->store, record_write, clean_copy(clearance, entry), on_written, clearance);
}
