#include "embedded/rig.h"
#include "model/embedded/catalogue.h"
#include "model/embedded/engine.h"
#include "model/embedded/llama.h"
#include "model/http.h"

#include <signal.h>
#include <sys/wait.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Engine, engine_free)

static const EngineOptions local = { "~/a.gguf", 4096, TRUE };

static Engine *
new_engine(Rig *rig, const char *fault)
{
    rig_stand_in("llama-server", "llama_server.py");
    rig_write("a.gguf", "GGUF");
    g_setenv("STAND_IN_SERVER", fault, TRUE);
    return engine_new(rig->bus);
}

/* What the stand-in recorded when it last started. */
static json_t *
last_run(void)
{
    g_autofree char *path = rig_path("server.json");

    return json_read_object(path, NULL);
}

static pid_t
last_pid(void)
{
    g_autoptr(json_t) run = last_run();
    pid_t pid = (pid_t)json_get_int(run, "pid", 0);

    g_assert_cmpint(pid, >, 1);
    return pid;
}

static pid_t
start(Rig *rig, Engine *engine, const EngineOptions *options, Endpoint *endpoint)
{
    g_auto(Endpoint) unwanted = { 0 };

    engine_start(engine, options, endpoint ? endpoint : &unwanted, rig->cancel, &rig->error);
    g_assert_no_error(rig->error);
    return last_pid();
}

static void
assert_command_has(const char *part)
{
    g_autoptr(json_t) run = last_run();

    assert_has(json_get_string(run, "command"), part);
}

/* Returns the signal that ended it, and leaves it for the engine to reap. */
static int
await_end(pid_t pid)
{
    siginfo_t how;

    g_assert_no_errno(waitid(P_PID, (id_t)pid, &how, WEXITED | WNOWAIT));
    return how.si_status;
}

static void
test_launch(Rig *rig, gconstpointer data)
{
    g_autoptr(Engine) engine = new_engine(rig, "");
    g_auto(Endpoint) endpoint = { 0 };
    pid_t pid = start(rig, engine, &local, &endpoint);
    g_autoptr(json_t) run = last_run();
    json_t *environment = json_object_get(run, "environment");

    g_assert_true(g_pattern_match_simple("http://127.0.0.1:*/v1", endpoint.base_url));
    g_assert_true(endpoint.blind);
    g_assert_cmpint(getpgid(pid), ==, pid);
    assert_command_has("--host 127.0.0.1");
    assert_command_has("--ctx-size 4096 --parallel 1");
    assert_command_has("--temp 0.2");

    g_assert_cmpstr(json_get_string(environment, "LLAMA_API_KEY"), ==, endpoint.key);
    assert_lacks(json_get_string(run, "command"), endpoint.key);
    g_assert_cmpstr(json_get_string(environment, "LLAMA_ARG_REASONING"), ==, "off");
    g_assert_null(json_object_get(environment, "HF_TOKEN"));
    g_assert_null(json_object_get(environment, "HOB_SYSROOT"));
}

static void
test_log(Rig *rig, gconstpointer data)
{
    g_autoptr(Engine) engine = new_engine(rig, "");
    g_auto(Endpoint) endpoint = { 0 };

    start(rig, engine, &local, &endpoint);

    g_autofree char *url = g_strconcat(endpoint.base_url, "/private-words", NULL);
    g_autoptr(SoupSession) session = http_session_new(url, 10);
    g_autoptr(SoupMessage) message = soup_message_new("GET", url);
    g_autoptr(GBytes) answer = soup_session_send_and_read(session, message, NULL, NULL);
    g_assert_nonnull(answer);
    engine_stop(engine);

    g_autofree char *path = paths_get(FOLDER_STATE, "llama-server.log");
    g_autofree char *log = rig_read(path);
    assert_has(log, "starting with the key");
    assert_lacks(log, endpoint.key);
    assert_lacks(log, "private-words");
}

static void
test_restarts(Rig *rig, gconstpointer data)
{
    g_autoptr(Engine) engine = new_engine(rig, "");
    g_auto(Endpoint) before = { 0 };
    g_auto(Endpoint) after = { 0 };
    const EngineOptions wider = { local.model, 8192, TRUE };
    pid_t first = start(rig, engine, &local, &before);

    g_assert_cmpint(start(rig, engine, &local, NULL), ==, first);

    pid_t second = start(rig, engine, &wider, &after);
    assert_command_has("--ctx-size 8192");
    g_assert_cmpstr(before.key, !=, after.key);
    g_assert_cmpint(kill(first, 0), ==, -1);

    kill(second, SIGTERM);
    await_end(second);
    pid_t third = start(rig, engine, &wider, NULL);
    g_assert_cmpint(third, !=, second);
    assert_has(rig->events->str, "had stopped");

    engine_stop(engine);
    g_assert_cmpint(kill(third, 0), ==, -1);
}

static gpointer
start_and_leave(gpointer engine)
{
    g_auto(Endpoint) endpoint = { 0 };

    g_assert_true(engine_start(engine, &local, &endpoint, NULL, NULL));
    return NULL;
}

/* To the kernel this is the same event as Hob's being killed. */
static void
test_ends_with_its_thread(Rig *rig, gconstpointer data)
{
    g_autoptr(Engine) engine = new_engine(rig, "");

    g_thread_join(g_thread_new("lane", start_and_leave, engine));
    g_assert_cmpint(await_end(last_pid()), ==, SIGKILL);
    while (g_main_context_iteration(NULL, FALSE))
        continue;
}

static void
test_early_exit(Rig *rig, gconstpointer data)
{
    g_autoptr(Engine) engine = new_engine(rig, "fails");
    g_auto(Endpoint) endpoint = { 0 };

    g_assert_false(engine_start(engine, &local, &endpoint, NULL, &rig->error));
    assert_has(rig->error->message, "(exit status 1; \"E error loading model: out of memory\")");

    g_clear_error(&rig->error);
    g_unsetenv("STAND_IN_SERVER");
    start(rig, engine, &local, NULL);
}

static void
test_deadline(Rig *rig, gconstpointer data)
{
    g_autofree char *program = rig_path("bin/llama-server");
    g_autofree char *log = rig_path("log");
    const LlamaLaunch launch = { program, "a.gguf", .log = log, .time_limit_ms = 100 };

    rig_stand_in("llama-server", "llama_server.py");
    g_setenv("STAND_IN_SERVER", "hangs", TRUE);
    g_assert_null(llama_server_start(&launch, NULL, &rig->error));
    g_assert_error(rig->error, HOB_ERROR, HOB_ERROR_TIMED_OUT);
}

static void
test_cancel(Rig *rig, gconstpointer data)
{
    g_autoptr(Engine) engine = new_engine(rig, "hangs");
    g_auto(Endpoint) endpoint = { 0 };

    rig_write("dev/nvidiactl", "");
    rig->cancel_on = "Loading a.gguf";
    g_assert_false(engine_start(engine, &local, &endpoint, rig->cancel, &rig->error));
    g_assert_error(rig->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    assert_lacks(rig->events->str, "tries the CPU");
    g_assert_cmpint(waitpid(-1, NULL, WNOHANG), ==, -1);
}

static void
test_gpu_fails(Rig *rig, gconstpointer data)
{
    g_autoptr(Engine) engine = new_engine(rig, "fails on the GPU");

    rig_write("dev/nvidiactl", "");
    start(rig, engine, &local, NULL);
    assert_has(rig->events->str, "tries the CPU");
    assert_command_has("--device none");
}

static void
test_gpu_off(Rig *rig, gconstpointer data)
{
    g_autoptr(Engine) engine = new_engine(rig, "fails on the GPU");

    rig_write("dev/nvidiactl", "");
    start(rig, engine, &(EngineOptions){ local.model, 4096, FALSE }, NULL);
    assert_lacks(rig->events->str, "tries the CPU");
}

static void
test_vision(Rig *rig, gconstpointer data)
{
    g_autoptr(Engine) engine = new_engine(rig, "");
    g_auto(Endpoint) endpoint = { 0 };

    rig_write("mmproj-a.gguf", "GGUF");
    start(rig, engine, &local, &endpoint);
    g_assert_false(endpoint.blind);
    assert_command_has("--mmproj /");
}

static void
test_projector_unavailable(Rig *rig, gconstpointer data)
{
    g_autoptr(Engine) engine = new_engine(rig, "");
    g_auto(Endpoint) endpoint = { 0 };
    g_auto(ModelChoice) model = { 0 };

    catalogue_choose(NULL, (Machine){ catalogue_machine_memory() }, &model, NULL);
    if (!model.projector.path) {
        g_test_skip("this machine has too little memory for vision");
        return;
    }
    rig->hub.manner.lacks = "mmproj";
    start(rig, engine, &(EngineOptions){ NULL, 4096, TRUE }, &endpoint);
    g_assert_true(endpoint.blind);
    assert_has(rig->events->str, "will see no images");
}

static void
test_from_nothing(Rig *rig, gconstpointer data)
{
    const EngineOptions defaults = { NULL, 4096, TRUE };
    g_autoptr(Engine) engine = engine_new(rig->bus);
    g_auto(EngineStatus) before = { 0 };
    g_auto(EngineStatus) after = { 0 };

    rig_stand_in("micromamba", "micromamba.py");
    rig_write("dev/nvidiactl", "");
    g_assert_true(engine_inspect(&defaults, &before, NULL));
    g_assert_null(before.server_path);
    g_assert_null(before.model_path);
    g_assert_cmpint(before.download_bytes, >, 1000000000);
    g_assert_cmpstr(before.gpu, ==, "NVIDIA (CUDA)");

    start(rig, engine, &defaults, NULL);
    engine_stop(engine);
    fake_hub_stop(&rig->hub);
    start(rig, engine, &defaults, NULL);
    assert_lacks(rig->events->str, "will see no images");

    g_assert_true(engine_inspect(&defaults, &after, NULL));
    g_assert_cmpint(after.download_bytes, ==, 0);
    assert_command_has(after.server_path);
    assert_command_has(after.model_path);
}

int
main(int argc, char **argv)
{
    rig_init(&argc, &argv);
    rig_add("/engine/launch", NULL, test_launch);
    rig_add("/engine/log-is-discreet", NULL, test_log);
    rig_add("/engine/restarts-only-when-needed", NULL, test_restarts);
    rig_add("/engine/ends-with-its-thread", NULL, test_ends_with_its_thread);
    rig_add("/engine/early-exit", NULL, test_early_exit);
    rig_add("/engine/deadline", NULL, test_deadline);
    rig_add("/engine/cancel", NULL, test_cancel);
    rig_add("/engine/gpu-fails", NULL, test_gpu_fails);
    rig_add("/engine/gpu-off", NULL, test_gpu_off);
    rig_add("/engine/vision", NULL, test_vision);
    rig_add("/engine/projector-unavailable", NULL, test_projector_unavailable);
    rig_add("/engine/from-nothing-then-offline", NULL, test_from_nothing);
    return g_test_run();
}
