#include "tools/approvals.h"

#include "base/cancellation.h"
#include "base/error.h"
#include "base/text.h"
#include "tools/proof.h"

#include <glib/gi18n.h>

enum { ID_CHARS = 5 };

struct Approvals {
    Bus *bus;
    guint lifetime_ms;
    guint attendants;
    GQueue pending;
    gulong listener;
    gboolean hob_drives;
};

typedef struct {
    Approvals *approvals;
    json_t *question;
    GTask *task;
    guint timer;
    GSource *cancellation;
} Pending;

static void
on_event(const char *kind, json_t *data, gpointer approvals)
{
    if (g_str_equal(kind, "driving"))
        ((Approvals *)approvals)->hob_drives = json_get_bool(data, "active");
}

Approvals *
approvals_new(Bus *bus, guint lifetime_ms)
{
    Approvals *approvals = g_new(Approvals, 1);

    *approvals = (Approvals){ bus, lifetime_ms, .listener = bus_listen(bus, on_event, approvals) };
    return approvals;
}

void
approvals_free(Approvals *approvals)
{
    g_assert(g_queue_is_empty(&approvals->pending));
    bus_leave(approvals->bus, approvals->listener);
    g_free(approvals);
}

static json_t *
answer_new(const char *how)
{
    return json_pack("{ss}", "how", how);
}

/* Steals the answer. */
static void
settle(Pending *pending, json_t *answer)
{
    json_t *event = json_copy(answer);

    g_queue_remove(&pending->approvals->pending, pending);
    g_clear_handle_id(&pending->timer, g_source_remove);
    cancellation_unwatch(pending->cancellation);

    json_object_set(event, "id", json_object_get(pending->question, "id"));
    bus_emit(pending->approvals->bus, "approval.close", event);
    json_object_set(answer, "expires_ms", json_object_get(pending->question, "expires_ms"));
    g_task_return_pointer(pending->task, answer, json_release);
    g_object_unref(pending->task);
    json_decref(pending->question);
    g_free(pending);
}

static gboolean
on_expired(gpointer data)
{
    Pending *pending = data;

    pending->timer = 0;
    settle(pending, answer_new("timeout"));
    return G_SOURCE_REMOVE;
}

static gboolean
on_cancelled(GCancellable *cancel, gpointer pending)
{
    settle(pending, answer_new("withdrawn"));
    return G_SOURCE_REMOVE;
}

void
approvals_attend(Approvals *approvals)
{
    approvals->attendants++;
}

void
approvals_leave(Approvals *approvals)
{
    approvals->attendants--;
    while (approvals->attendants == 0 && approvals->pending.head)
        settle(approvals->pending.head->data, answer_new("unattended"));
}

void
approvals_withdraw(Approvals *approvals, gboolean (*is_moot)(const json_t *question),
                   const char *how)
{
    const GList *link = approvals->pending.head;

    while (link) {
        Pending *pending = link->data;

        link = link->next;
        if (is_moot(pending->question)) {
            settle(pending, answer_new(how));
            /* Its listeners may have changed the queue. */
            link = approvals->pending.head;
        }
    }
}

static Pending *
find(const Approvals *approvals, const char *id)
{
    for (const GList *link = approvals->pending.head; id && link; link = link->next) {
        Pending *pending = link->data;

        if (g_ascii_strcasecmp(json_get_string(pending->question, "id"), id) == 0)
            return pending;
    }
    return NULL;
}

/* Random, so that an answer which is late or repeated cannot meet the next question. */
static json_t *
fresh_id(const Approvals *approvals)
{
    static const char unmistakable[] = "abcdefghjkmnpqrstuvwxyz23456789";
    char id[ID_CHARS + 1] = "";

    do {
        for (int i = 0; i < ID_CHARS; i++)
            id[i] = unmistakable[g_random_int_range(0, sizeof unmistakable - 1)];
    } while (find(approvals, id));
    return json_string(id);
}

void
approvals_ask(Approvals *approvals, json_t *question, GCancellable *cancel,
              GAsyncReadyCallback done, gpointer user_data)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancel, done, user_data);
    gint64 lifetime_ms = json_get_int(question, "timeout_ms", approvals->lifetime_ms);

    if (approvals->attendants == 0) {
        json_decref(question);
        g_task_return_pointer(task, answer_new("unattended"), json_release);
        return;
    }

    Pending *pending = g_new(Pending, 1);
    *pending = (Pending){ approvals, question, g_steal_pointer(&task),
                          g_timeout_add((guint)lifetime_ms, on_expired, pending) };
    pending->cancellation = cancellation_watch(cancel, on_cancelled, pending);

    json_object_del(question, "timeout_ms");
    json_object_set_new(question, "id", fresh_id(approvals));
    json_set_int(question, "expires_ms", g_get_real_time() / 1000 + lifetime_ms);
    g_queue_push_tail(&approvals->pending, pending);
    bus_emit(approvals->bus, "approval.open", json_incref(question));
}

json_t *
approvals_ask_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

json_t *
approvals_list(const Approvals *approvals)
{
    json_t *list = json_array();

    for (const GList *link = approvals->pending.head; link; link = link->next)
        json_array_append(list, ((const Pending *)link->data)->question);
    return list;
}

/* By its label, in any case, or else by its number. */
static json_t *
button_named(const json_t *buttons, const char *text)
{
    g_autofree char *wanted = text_fold(text);
    guint64 number;
    json_t *button;
    gsize i;

    json_array_foreach(buttons, i, button) {
        g_autofree char *label = text_fold(json_string_value(button));

        if (g_str_equal(label, wanted))
            return button;
    }
    return g_ascii_string_to_unsigned(wanted, 10, 1, G_MAXINT, &number, NULL)
               ? json_array_get(buttons, number - 1)
               : NULL;
}

static gsize
count_label(const json_t *list, const json_t *label)
{
    gsize count = 0, i;
    json_t *item;

    json_array_foreach(list, i, item)
        count += json_equal(json_is_object(item) ? json_object_get(item, "label") : item, label);
    return count;
}

static gboolean
fits_question(const json_t *question, const json_t *labels)
{
    gsize count = json_array_size(labels), i;
    json_t *label;

    json_array_foreach(labels, i, label) {
        if (count_label(labels, label) != 1 ||
            count_label(json_object_get(question, "options"), label) == 0)
            return FALSE;
    }
    return count == 1 || (count > 1 && json_get_bool(question, "multiSelect"));
}

static json_t *
interpret_picks(const json_t *questions, json_t *picks, GError **error)
{
    gboolean fit = questions && json_array_size(picks) == json_array_size(questions);

    for (gsize i = 0; fit && i < json_array_size(questions); i++)
        fit = fits_question(json_array_get(questions, i), json_array_get(picks, i));
    if (!fit)
        return error_null(error, HOB_ERROR_INVALID, "%s",
                          _("Each question needs one of its own options. It is still waiting."));
    return json_pack("{ss sO}", "how", "picked", "picks", picks);
}

static json_t *
interpret(const json_t *question, const json_t *reply, GError **error)
{
    const json_t *buttons = json_object_get(question, "buttons");
    const char *text = json_get_string(reply, "text");
    gboolean always = json_get_bool(reply, "always");
    const json_t *questions = json_object_get(question, "questions");
    json_t *picks = json_object_get(reply, "picks");

    if (json_get_bool(reply, "hand_back"))
        return json_object_get(question, "agent")
                   ? answer_new("handed_back")
                   : error_null(error, HOB_ERROR_INVALID, "%s",
                                _("Only a coding agent's request can be handed back."));
    if (picks || (questions && (text || json_get_bool(reply, "allow"))))
        return interpret_picks(questions, picks, error);
    if (text && g_str_equal(json_get_string(question, "kind"), "approval"))
        return error_null(error, HOB_ERROR_INVALID, "%s",
                          _("That is an approval. Answer it with “hob allow” or “hob deny”."));
    if (!text && !json_get_bool(reply, "allow"))
        return answer_new("denied");
    if (always && !json_get_string(question, "offer"))
        return error_null(error, HOB_ERROR_REFUSED, "%s",
                          _("That can be allowed only once at a time. It is still waiting."));

    json_t *button = text ? button_named(buttons, text) : json_array_get(buttons, 0);
    if (button)
        return json_pack("{ss sO}", "how", "button", "button", button);
    return text ? json_pack("{ss ss}", "how", "heard", "heard", text)
                : json_pack("{ss sb}", "how", "allowed", "always", always);
}

/* Saying no is always possible. */
static gboolean
may_give(const Pending *pending, const json_t *reply, const json_t *answer, GError **error)
{
    const json_t *question = pending->question;
    const char *how = json_get_text(answer, "how"), *by = json_get_text(reply, "by");

    if (g_str_equal(how, "denied") || g_str_equal(how, "handed_back"))
        return TRUE;
    if (json_get_bool(question, "deny_only"))
        return error_set(error, HOB_ERROR_REFUSED, "%s",
                         _("The command is longer than shown, so here it can only be denied. It is "
                           "still waiting."));
    if (json_get_bool(question, "needs_presence") && !proof_of_presence(reply))
        return error_set(error, HOB_ERROR_REFUSED, "%s",
                         _("That is for another computer, so it takes the ball's prompt or an "
                           "interactive terminal. It is still waiting."));
    /* An agent's request waits while Hob works, and a terminal cannot tell who is typing. */
    if (json_object_get(question, "agent") && pending->approvals->hob_drives &&
        (g_str_equal(by, "terminal") || g_str_equal(by, "command")))
        return error_set(error, HOB_ERROR_REFUSED, "%s",
                         _("Hob is using the screen, and may have typed that itself. It is still "
                           "waiting: answer again in a few seconds."));
    return TRUE;
}

json_t *
approvals_answer(Approvals *approvals, const json_t *reply, GError **error)
{
    Pending *pending = find(approvals, json_get_string(reply, "id"));

    /* Timers stand still while the computer sleeps. */
    if (pending && g_get_real_time() / 1000 > json_get_int(pending->question, "expires_ms", 0))
        settle(g_steal_pointer(&pending), answer_new("timeout"));
    if (!pending || g_cancellable_is_cancelled(g_task_get_cancellable(pending->task)))
        return error_null(error, HOB_ERROR_NOT_FOUND, "%s",
                          _("Nothing with that id is waiting. It may have been answered, or have "
                            "expired. “hob approvals” lists what waits."));

    g_autoptr(json_t) answer = interpret(pending->question, reply, error);
    if (!answer || !may_give(pending, reply, answer, error))
        return NULL;

    json_t *question = json_copy(pending->question);
    json_object_set(question, "button", json_object_get(answer, "button"));
    json_set_string(answer, "by", json_get_string(reply, "by"));
    settle(pending, g_steal_pointer(&answer));
    return question;
}
