#include "app/card/request.h"

static const CardRequest *const tables[] = {
    card_shell_requests,    card_chat_requests,     card_pages_requests,   card_meetings_requests,
    card_notebook_requests, card_todos_requests,    card_scenes_requests,  card_vault_requests,
    card_trust_requests,    card_looks_requests,    card_wake_requests,    card_settings_requests,
    card_check_requests,    card_data_requests,     card_agents_requests,  card_phone_requests,
    card_files_requests,    card_computer_requests, card_android_requests, card_hub_requests,
    card_scanning_requests,
};

const CardRequest *
card_request_find(const char *op)
{
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const CardRequest *request = tables[i]; request->op; request++) {
            if (g_strcmp0(request->op, op) == 0)
                return request;
        }
    }
    return NULL;
}

void
card_reply(GTask *reply, json_t *result, GError *error)
{
    if (error) {
        json_decref(result);
        g_task_return_error(reply, error);
    } else {
        g_task_return_pointer(reply, result ?: json_object(), json_release);
    }
}

void
card_pass_on(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GTask) reply = data;
    GError *error = NULL;
    json_t *answer = g_task_propagate_pointer(G_TASK(result), &error);

    card_reply(reply, answer, error);
}

typedef struct {
    const CardRequest *request;
    App *app;
    json_t *args;
} Job;

static void
job_free(gpointer data)
{
    g_autofree Job *job = data;

    json_decref(job->args);
}

static gpointer
run_job(gpointer data)
{
    g_autoptr(GTask) reply = data;
    const Job *job = g_task_get_task_data(reply);
    GError *error = NULL;
    json_t *result = job->request->run(job->app, job->args, g_task_get_cancellable(reply), &error);

    card_reply(reply, result, error);
    return NULL;
}

static json_t *
fix_arguments(const CardRequest *request, const json_t *given)
{
    json_t *args = json_loads(request->fixed, 0, NULL);

    g_assert(args);
    if (request->takes)
        json_object_set(args, request->takes, json_object_get(given, request->takes));
    return args;
}

void
card_request_serve(const CardRequest *request, App *app, const json_t *args, GTask *reply)
{
    static const Caller owner = { TRUST_OWNER, PICTURES_ALWAYS, .is_passenger = TRUE };
    GCancellable *cancel = g_task_get_cancellable(reply);
    g_autoptr(json_t) fixed = request->fixed ? fix_arguments(request, args) : NULL;

    args = fixed ?: args;
    if (request->tool) {
        dispatcher_call(app->dispatcher, &owner, request->tool, args, cancel, card_pass_on,
                        g_object_ref(reply));
    } else if (request->service) {
        g_autoptr(json_t) addressed = json_deep_copy(args);

        json_set_string(addressed, "op", request->service);
        services_serve(app->services, addressed, cancel, card_pass_on, g_object_ref(reply));
    } else if (request->work) {
        store_run(app->store, request->work, json_deep_copy(args), card_pass_on,
                  g_object_ref(reply));
    } else if (request->run) {
        g_task_set_task_data(
            reply, g_memdup2(&(Job){ request, app, json_deep_copy(args) }, sizeof(Job)), job_free);
        /* Not GIO's pool: blocking GIO calls need that themselves, and ten of them would fill it.
         */
        g_thread_unref(g_thread_new("card", run_job, g_object_ref(reply)));
    } else {
        request->serve(app, args, reply);
    }
}
