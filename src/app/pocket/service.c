#include "app/pocket/service.h"

#include "app/pocket/consent.h"
#include "app/pocket/docket.h"
#include "app/pocket/pulse.h"
#include "app/pocket/suitor.h"
#include "app/services.h"
#include "base/advice.h"
#include "base/error.h"
#include "base/framework.h"
#include "link/discovery/nsd.h"

#include <glib/gi18n.h>

typedef struct {
    Pocket shared;
    Pulse *pulse;
    gulong listener, shell_listener;
} Whole;

typedef struct {
    Pocket *pocket;
    GTask *task;
    GCancellable *cancel;
    gulong tie;
} Prompt;

GTask *
pocket_task(Pocket *self, GAsyncReadyCallback done, gpointer user_data)
{
    self->callbacks++;
    return g_task_new(NULL, NULL, done, user_data);
}

json_t *
pocket_finish(Pocket *self, GAsyncResult *result, GError **error)
{
    self->callbacks--;
    return g_task_propagate_pointer(G_TASK(result), error);
}

gboolean
pocket_check_hands_off(const Pocket *self, GError **error)
{
    return !self->hob_drives ||
           error_set(error, HOB_ERROR_REFUSED, "%s",
                     _("Nothing was changed, since Hob is using the screen and that click may "
                       "have been its own. Try again in a few seconds."));
}

static void
on_prompted(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree Prompt *prompt = data;
    g_autoptr(GTask) task = prompt->task;
    g_autoptr(GCancellable) cancel = prompt->cancel;
    Pocket *self = prompt->pocket;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) verdict = framework_call_finish(result, &error);

    g_cancellable_disconnect(g_task_get_task_data(task), prompt->tie);
    if (self->prompt == cancel)
        self->prompt = NULL;
    if (g_cancellable_is_cancelled(cancel))
        g_task_return_pointer(task, json_object(), json_release);
    else if (!verdict ||
             (json_get_bool(verdict, "confirmed") && !pocket_check_hands_off(self, &error)))
        g_task_return_error(task, g_steal_pointer(&error));
    else
        g_task_return_pointer(task, g_steal_pointer(&verdict), json_release);
}

static void
cancel_too(GCancellable *cause, gpointer cancel)
{
    g_cancellable_cancel(cancel);
}

void
pocket_prompt(Pocket *self, const char *method, json_t *params, GCancellable *cancel,
              GAsyncReadyCallback done, gpointer user_data)
{
    Prompt *prompt = g_new(Prompt, 1);

    g_cancellable_cancel(self->prompt);
    self->prompt = g_cancellable_new();
    *prompt = (Prompt){ self, pocket_task(self, done, user_data), self->prompt,
                        g_cancellable_connect(cancel, G_CALLBACK(cancel_too), self->prompt, NULL) };
    g_task_set_task_data(prompt->task, g_object_ref(cancel), g_object_unref);
    framework_call_async(method, params, POCKET_PROMPT_MS, prompt->cancel, on_prompted, prompt);
}

void
pocket_ask_client(Pocket *self, json_t *request, GAsyncReadyCallback done, gpointer user_data)
{
    self->callbacks++;
    json_set_string(request, "op", "joined");
    services_serve(services_of(self->household), request, self->closing, done, user_data);
    json_decref(request);
}

void
pocket_conclude(const char *text)
{
    g_autofree char *fitted = advice_fit(text);

    framework_tell("notice.over", json_pack("{ss*}", "text", fitted));
}

static void
on_event(const char *kind, json_t *data, gpointer user_data)
{
    Whole *self = user_data;

    if (g_str_equal(kind, "driving"))
        self->shared.hob_drives = json_get_bool(data, "active");
    else if (g_str_equal(kind, "approval.open"))
        docket_show(data);
    else if (g_str_equal(kind, "approval.close"))
        docket_hide(json_get_text(data, "id"));
    else if (g_str_equal(kind, "board") || g_str_equal(kind, "settings"))
        pulse_review(self->pulse);
}

static void
on_shell_event(const char *kind, json_t *data, gpointer user_data)
{
    Whole *self = user_data;

    if (g_str_equal(kind, "notice.act"))
        docket_act(&self->shared, data);
    else if (g_str_equal(kind, "notice.gone"))
        docket_hide(json_get_text(data, "key"));
    else if (g_str_equal(kind, "link.opened"))
        suitor_receive(&self->shared, json_get_text(data, "link"), NULL);
    else
        pulse_hear(self->pulse, kind, data);
}

static gpointer
pocket_open(const Household *household)
{
    if (!framework_is_attached())
        return NULL;

    Whole *self = g_new(Whole, 1);
    *self = (Whole){ { household, g_cancellable_new() },
                     pulse_new(&self->shared),
                     bus_listen(household->with.bus, on_event, self),
                     bus_listen(framework_bus(), on_shell_event, self) };
    responder_install(&nsd_responder);
    return self;
}

static void
pocket_serve(gpointer data, const json_t *request, GTask *reply)
{
    Whole *self = data;

    if (!self || !self->listener)
        g_task_return_new_error(reply, HOB_ERROR, HOB_ERROR_UNAVAILABLE, "%s",
                                _("Only the Android app can do that."));
    else if (g_str_equal(json_get_text(request, "do"), "answer"))
        consent_give(&self->shared, request,
                     g_str_equal(json_get_text(request, "by"), "prompt") ? "prompt" : "card",
                     reply);
    else
        suitor_receive(&self->shared, json_get_text(request, "link"), reply);
}

static void
pocket_close(gpointer data)
{
    Whole *self = data;

    if (!self || !self->listener)
        return;

    g_autoptr(json_t) waiting = approvals_list(self->shared.household->approvals);
    for (gsize i = 0; i < json_array_size(waiting); i++)
        docket_hide(json_get_text(json_array_get(waiting, i), "id"));
    bus_leave(self->shared.household->with.bus, self->listener);
    bus_leave(framework_bus(), self->shell_listener);
    self->listener = 0;
    g_cancellable_cancel(self->shared.closing);
    g_cancellable_cancel(self->shared.prompt);
}

static gboolean
pocket_is_busy(gpointer data)
{
    const Whole *self = data;

    return self && self->shared.callbacks > 0;
}

static void
pocket_free(gpointer data)
{
    g_autofree Whole *self = data;

    if (!self)
        return;
    pulse_free(self->pulse);
    g_object_unref(self->shared.closing);
}

const Service pocket_service = {
    "pocket", pocket_open, NULL, pocket_serve, pocket_close, pocket_is_busy, pocket_free,
};
