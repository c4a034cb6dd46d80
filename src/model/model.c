#include "model/model.h"

#include "base/lane.h"
#include "model/client.h"
#include "model/scrub.h"

struct Model {
    Bus *bus;
    Scrubber *scrubber;
    Lane *lane;
    guint idle_timer;
    gint blind; /* Atomic. */

    /* The lane's own. */
    Engine *engine;
    Meter *meter;
    Client *client;
    Settings *settings; /* Of the turn. */
};

typedef struct {
    Model *model;
    Settings *settings;
    char *system;
    ModelRequest request;
} Job;

static void
job_free(gpointer data)
{
    Job *job = data;

    g_clear_pointer(&job->settings, settings_unref);
    g_free(job->system);
    json_decref(job->request.tools);
    g_clear_pointer(&job->request.messages, g_ptr_array_unref);
    g_free(job);
}

static void
start(Job job, GTaskThreadFunc work, GCancellable *cancel, GAsyncReadyCallback done,
      gpointer user_data)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancel, done, user_data);

    g_clear_handle_id(&job.model->idle_timer, g_source_remove);
    g_task_set_task_data(task, g_memdup2(&job, sizeof job), job_free);
    lane_run(job.model->lane, task, work);
}

Model *
model_new(Bus *bus, Store *store, Scrubber *scrubber)
{
    Model *model = g_new0(Model, 1);

    model->bus = bus;
    model->scrubber = scrubber;
    model->lane = lane_new("model");
    model->engine = engine_new(bus);
    model->meter = meter_new(store, bus);
    return model;
}

static void
unload(GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
    engine_stop(((Job *)data)->model->engine);
    g_task_return_boolean(task, TRUE);
}

void
model_free(Model *model)
{
    g_clear_handle_id(&model->idle_timer, g_source_remove);
    lane_free(model->lane);
    g_clear_pointer(&model->client, client_free);
    g_clear_pointer(&model->settings, settings_unref);
    meter_free(model->meter);
    engine_free(model->engine);
    g_free(model);
}

EngineOptions
model_engine_options(const Settings *settings)
{
    return (EngineOptions){
        .model = settings_get(settings, "llm_model"),
        .context_tokens = settings_get_number(settings, "llm_context"),
        .use_gpu = settings_is(settings, "llm_gpu", "on"),
    };
}

static gboolean
find_endpoint(Model *model, const Settings *settings, Endpoint *endpoint, GCancellable *cancel,
              GError **error)
{
    EngineOptions options = model_engine_options(settings);

    if (!settings_get(settings, "llm_base_url"))
        return engine_start(model->engine, &options, endpoint, cancel, error);
    engine_stop(model->engine);
    return client_find_server(settings, endpoint, cancel, error);
}

static gboolean
connect_client(Model *model, GCancellable *cancel, GError **error)
{
    g_auto(Endpoint) endpoint = { 0 };

    if (!find_endpoint(model, model->settings, &endpoint, cancel, error))
        return FALSE;
    if (model->client)
        client_update(model->client, &endpoint, model->settings);
    else
        model->client = client_new(&endpoint, model->settings, model->bus, model->meter);
    g_atomic_int_set(&model->blind, client_is_blind(model->client));
    return TRUE;
}

static void
prepare(GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
    const Job *job = data;
    Model *model = job->model;
    GError *error = NULL;

    scrubber_refresh(model->scrubber, cancel); /* For what the turn cuts into pages. */
    g_clear_pointer(&model->settings, settings_unref);
    model->settings = settings_ref(job->settings);
    if (!connect_client(model, cancel, &error)) {
        g_task_return_error(task, error);
        return;
    }
    meter_start_turn(model->meter, job->settings);
    g_task_return_boolean(task, TRUE);
}

void
model_prepare(Model *model, Settings *settings, GCancellable *cancel, GAsyncReadyCallback done,
              gpointer user_data)
{
    start((Job){ model, settings_ref(settings) }, prepare, cancel, done, user_data);
}

gboolean
model_prepare_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_boolean(G_TASK(result), error);
}

gboolean
model_is_blind(const Model *model)
{
    return g_atomic_int_get(&model->blind);
}

/* At each request, since a secret may have been stored after the history took it in. */
static void
scrub(Job *job, GCancellable *cancel)
{
    Scrubber *scrubber = job->model->scrubber;

    scrubber_refresh(scrubber, cancel);
    scrubber_clean(scrubber, &job->system);
    job->request.system = job->system;
    scrub_messages(scrubber, job->request.messages);
}

/* An embedded model that dies is started again, but only once for each request. */
static Message *
ask_reviving(Model *model, const ModelRequest *request, GCancellable *cancel, GError **error)
{
    for (gboolean is_revived = FALSE;; is_revived = TRUE) {
        g_autoptr(GError) failure = NULL;
        Message *reply = client_ask(model->client, request, cancel, &failure);

        if (reply || g_cancellable_set_error_if_cancelled(cancel, error))
            return reply;
        if (engine_check_alive(model->engine, is_revived ? error : NULL)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return NULL;
        }
        if (is_revived || !connect_client(model, cancel, error))
            return NULL;
    }
}

static void
ask(GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
    Job *job = data;
    GError *error = NULL;

    scrub(job, cancel);

    Message *reply = ask_reviving(job->model, &job->request, cancel, &error);
    g_atomic_int_set(&job->model->blind, client_is_blind(job->model->client));
    if (reply)
        g_task_return_pointer(task, reply, (GDestroyNotify)message_unref);
    else
        g_task_return_error(task, error);
}

void
model_ask(Model *model, const ModelRequest *request, GCancellable *cancel, GAsyncReadyCallback done,
          gpointer user_data)
{
    Job job = { model, NULL, g_strdup(request->system), *request };

    job.request.system = job.system;
    job.request.tools = json_incref(request->tools);
    job.request.messages = message_array_new();
    for (guint i = 0; i < request->messages->len; i++)
        g_ptr_array_add(job.request.messages, message_ref(request->messages->pdata[i]));
    start(job, ask, cancel, done, user_data);
}

Message *
model_ask_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

static gboolean
on_idle(gpointer data)
{
    Model *model = data;

    model->idle_timer = 0;
    start((Job){ model }, unload, NULL, NULL, NULL);
    return G_SOURCE_REMOVE;
}

void
model_rest(Model *model, const Settings *settings)
{
    g_clear_handle_id(&model->idle_timer, g_source_remove);
    if (!settings_get(settings, "llm_base_url"))
        model->idle_timer = g_timeout_add_seconds(settings_get_number(settings, "llm_idle_seconds"),
                                                  on_idle, model);
}
