#include "app/pocket/consent.h"

#include "app/pocket/placard.h"
#include "base/error.h"

#include <glib/gi18n.h>

typedef struct {
    Pocket *pocket;
    json_t *question, *reply;
    GTask *task;
    GCancellable *lapse; /* The question no longer waits, or whoever answered has gone. */
    gulong listener, tie;
} Consent;

json_t *
consent_find(const Pocket *self, const char *id)
{
    g_autoptr(json_t) waiting = approvals_list(self->household->approvals);
    json_t *question;
    gsize i;

    json_array_foreach(waiting, i, question) {
        if (g_ascii_strcasecmp(json_get_text(question, "id"), id) == 0)
            return json_incref(question);
    }
    return NULL;
}

static json_t *
fail_as_late(GError **error)
{
    return error_null(error, HOB_ERROR_NOT_FOUND, "%s",
                      _("That no longer waits. It was answered elsewhere, or has expired."));
}

static json_t *
judge(const Consent *consent, const json_t *verdict, GError **error)
{
    g_autoptr(json_t) waiting =
        consent_find(consent->pocket, json_get_text(consent->question, "id"));

    /* The very one that the prompt showed, and not just one with its id. */
    if (waiting != consent->question)
        return fail_as_late(error);
    if (json_get_bool(verdict, "no_lock"))
        return error_null(error, HOB_ERROR_REFUSED, "%s",
                          placard_needs_lock(waiting, FALSE)
                              ? _("This phone has no screen lock. Set one, or answer on the "
                                  "computer.")
                              : _("This phone has no screen lock. Set one, or answer in Hob's "
                                  "card."));
    if (!json_get_bool(verdict, "confirmed"))
        return json_object();
    json_set_string(consent->reply, "by", "screen_lock");
    return approvals_answer(consent->pocket->household->approvals, consent->reply, error);
}

/* Steals the result, or else the error. */
static void
end(GTask *task, json_t *result, GError *error)
{
    if (result)
        g_task_return_pointer(task, result, json_release);
    else
        g_task_return_error(task, error);
}

static void
on_prompted(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree Consent *consent = data;
    GError *error = NULL;
    g_autoptr(json_t) verdict = pocket_finish(consent->pocket, result, &error);

    bus_leave(consent->pocket->household->with.bus, consent->listener);
    g_cancellable_disconnect(g_task_get_cancellable(consent->task), consent->tie);

    json_t *answered = verdict ? judge(consent, verdict, &error) : NULL;
    end(consent->task, answered, error);
    g_object_unref(consent->task);
    g_object_unref(consent->lapse);
    json_decref(consent->question);
    json_decref(consent->reply);
}

static void
on_event(const char *kind, json_t *data, gpointer user_data)
{
    const Consent *consent = user_data;

    if (g_str_equal(kind, "approval.close") &&
        json_equal(json_object_get(data, "id"), json_object_get(consent->question, "id")))
        g_cancellable_cancel(consent->lapse);
}

static void
on_abandoned(GCancellable *cancel, gpointer lapse)
{
    g_cancellable_cancel(lapse);
}

static void
ask_lock(Pocket *self, json_t *question, json_t *reply, GTask *task)
{
    GCancellable *cancel = g_task_get_cancellable(task);
    Consent *consent = g_new(Consent, 1);

    *consent = (Consent){ self,
                          json_incref(question),
                          json_incref(reply),
                          g_object_ref(task),
                          g_cancellable_new(),
                          bus_listen(self->household->with.bus, on_event, consent) };
    if (cancel)
        consent->tie =
            g_cancellable_connect(cancel, G_CALLBACK(on_abandoned), consent->lapse, NULL);
    pocket_prompt(self, "lock.confirm", placard_for_lock(question, reply), consent->lapse,
                  on_prompted, consent);
}

void
consent_give(Pocket *self, const json_t *given, const char *by, GTask *task)
{
    g_autoptr(json_t) question = consent_find(self, json_get_text(given, "id"));
    g_autoptr(json_t) reply = json_deep_copy(given);
    gboolean in_notification = g_str_equal(by, "notification");
    gboolean is_yes = placard_is_yes(reply) && !json_get_bool(question, "deny_only");
    json_t *answered = NULL;
    GError *error = NULL;

    json_set_string(reply, "by", by);
    if (is_yes && placard_needs_lock(question, in_notification)) {
        ask_lock(self, question, reply, task);
        return;
    }
    if (!question)
        fail_as_late(&error);
    else if (!is_yes || !in_notification || pocket_check_hands_off(self, &error))
        answered = approvals_answer(self->household->approvals, reply, &error);
    end(task, answered, error);
}
