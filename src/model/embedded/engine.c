#include "model/embedded/engine.h"

#include "base/error.h"
#include "base/paths.h"
#include "model/embedded/catalogue.h"
#include "model/embedded/huggingface.h"
#include "model/embedded/install.h"
#include "model/embedded/llama.h"

#include <glib/gi18n.h>

enum { LOAD_TIME_LIMIT_MS = 10 * 60 * 1000 };

struct Engine {
    Bus *bus;
    /* The rest is set while a server runs. */
    LlamaServer *server;
    ModelChoice model;
    char *options_key;
};

Engine *
engine_new(Bus *bus)
{
    Engine *engine = g_new0(Engine, 1);

    engine->bus = bus;
    return engine;
}

static gboolean
fetch_file(Engine *engine, const ModelFile *file, GCancellable *cancel, GError **error)
{
    const char *advice = _("You can also set HF_ENDPOINT to a mirror, set llm_model to a GGUF file "
                           "of your own, or run `hob setup`.");

    if (!model_file_is_missing(file))
        return TRUE;
    return huggingface_fetch(engine->model.repository, file->remote, file->path, advice,
                             engine->bus, cancel, error) &&
           model_file_check(file, error);
}

static gboolean
fetch_model(Engine *engine, GCancellable *cancel, GError **error)
{
    g_autoptr(GError) failure = NULL;

    if (!fetch_file(engine, &engine->model.weights, cancel, error))
        return FALSE;
    if (fetch_file(engine, &engine->model.projector, cancel, &failure))
        return TRUE;
    if (g_cancellable_set_error_if_cancelled(cancel, error))
        return FALSE;

    /* Most tasks need no picture, so this is not worth refusing them all for. */
    bus_notice(engine->bus, _("The model will see no images this time. %s"), failure->message);
    g_clear_pointer(&engine->model.projector.path, g_free);
    return TRUE;
}

static gboolean
load(Engine *engine, const char *program, const EngineOptions *options, const char *log,
     GCancellable *cancel, GError **error)
{
    g_autofree char *what = g_strdup_printf(_("Loading %s"), engine->model.name);
    const LlamaLaunch launch = {
        .program = program,
        .weights = engine->model.weights.path,
        .projector = engine->model.projector.path,
        .context_tokens = options->context_tokens,
        .cpu_only = !options->use_gpu,
        .log = log,
        .time_limit_ms = LOAD_TIME_LIMIT_MS,
    };

    bus_progress(engine->bus, what, 0, 0);
    engine->server = llama_server_start(&launch, cancel, error);
    return engine->server != NULL;
}

static gboolean
run_plain(Engine *engine, const EngineOptions *options, GCancellable *cancel, GError **error)
{
    g_autofree char *program = install_get_server(NULL, engine->bus, cancel, error);
    g_autofree char *log = paths_get(FOLDER_STATE, "llama-server.log");

    return program && load(engine, program, options, log, cancel, error);
}

static gboolean
run_on_gpu(Engine *engine, const Gpu *gpu, const EngineOptions *options, GCancellable *cancel,
           GError **error)
{
    g_autofree char *program = install_get_server(gpu, engine->bus, cancel, error);
    g_autofree char *log = paths_get(FOLDER_STATE, "llama-server-gpu.log");
    EngineOptions on_cpu = *options;

    if (!program)
        return FALSE;
    if (load(engine, program, options, log, cancel, NULL))
        return TRUE;
    if (g_cancellable_set_error_if_cancelled(cancel, error))
        return FALSE;

    bus_notice(engine->bus,
               _("The model did not start on the GPU, so Hob tries the CPU. See %s, or set llm_gpu "
                 "to off."),
               log);
    on_cpu.use_gpu = FALSE;
    return run_plain(engine, &on_cpu, cancel, error);
}

static gboolean
choose_model(const EngineOptions *options, const Gpu *gpu, ModelChoice *model, GError **error)
{
    const Machine machine = { catalogue_machine_memory(), install_has_basic_kernels(gpu) };

    return catalogue_choose(options->model, machine, model, error);
}

gboolean
engine_check_alive(Engine *engine, GError **error)
{
    if (!engine->server || child_is_running(engine->server->child))
        return TRUE;

    g_autofree char *why = child_explain_end(engine->server->child);
    return error_set(error, HOB_ERROR_FAILED,
                     _("The model's server stopped (%s). If memory is short, choose a smaller "
                       "llm_model or llm_context."),
                     why);
}

static gboolean
restart(Engine *engine, const EngineOptions *options, GCancellable *cancel, GError **error)
{
    if (!engine_check_alive(engine, NULL))
        bus_notice(engine->bus, _("The model's server had stopped, so Hob starts it again."));
    engine_stop(engine);

    const Gpu *gpu = options->use_gpu ? gpu_find() : NULL;
    if (!choose_model(options, gpu, &engine->model, error) || !fetch_model(engine, cancel, error))
        return FALSE;
    return gpu ? run_on_gpu(engine, gpu, options, cancel, error)
               : run_plain(engine, options, cancel, error);
}

gboolean
engine_start(Engine *engine, const EngineOptions *options, Endpoint *endpoint, GCancellable *cancel,
             GError **error)
{
    g_autofree char *key = g_strdup_printf("%u %d %s", options->context_tokens, options->use_gpu,
                                           options->model ? options->model : "");

    if (g_strcmp0(engine->options_key, key) != 0 || !child_is_running(engine->server->child)) {
        if (!restart(engine, options, cancel, error))
            return FALSE;
        engine->options_key = g_steal_pointer(&key);
    }

    *endpoint = (Endpoint){
        .base_url = g_strconcat(engine->server->address, "/v1", NULL),
        .model = g_strdup(engine->model.name),
        .key = g_strdup(engine->server->key),
        .blind = !engine->model.projector.path,
    };
    return TRUE;
}

void
engine_stop(Engine *engine)
{
    g_clear_pointer(&engine->server, llama_server_stop);
    g_clear_pointer(&engine->options_key, g_free);
    model_choice_clear(&engine->model);
}

void
engine_free(Engine *engine)
{
    engine_stop(engine);
    g_free(engine);
}

static gint64
bytes_to_fetch(const ModelFile *file)
{
    return model_file_is_missing(file) ? file->bytes : 0;
}

gboolean
engine_inspect(const EngineOptions *options, EngineStatus *status, GError **error)
{
    const Gpu *gpu = options->use_gpu ? gpu_find() : NULL;
    g_auto(ModelChoice) model = { 0 };

    *status = (EngineStatus){ 0 };
    if (!choose_model(options, gpu, &model, error))
        return FALSE;

    status->server_path = install_find_server(gpu);
    status->model_name = g_strdup(model.name);
    if (!model_file_is_missing(&model.weights))
        status->model_path = g_strdup(model.weights.path);
    status->download_bytes = bytes_to_fetch(&model.weights) + bytes_to_fetch(&model.projector);
    status->gpu = gpu ? g_strdup(gpu->name) : NULL;
    status->slow = install_has_basic_kernels(gpu);
    return TRUE;
}

void
engine_status_clear(EngineStatus *status)
{
    g_free(status->server_path);
    g_free(status->model_name);
    g_free(status->model_path);
    g_free(status->gpu);
    *status = (EngineStatus){ 0 };
}
