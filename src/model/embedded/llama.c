#include "model/embedded/llama.h"

#include "base/environment.h"
#include "base/error.h"
#include "base/paths.h"
#include "model/embedded/loopback.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <sys/random.h>

enum { KEY_BYTES = 24 };

/* Options that only some versions know go in the environment, where an unknown one is no error and
 * where the person's own value wins. */
static const struct {
    const char *name, *value;
} defaults[] = {
    { "LLAMA_ARG_UI", "false" },
    { "LLAMA_ARG_WEBUI", "false" },
    /* On a CPU, thinking adds minutes to every step. */
    { "LLAMA_ARG_REASONING", "off" },
    /* Unchecked, saved prompts may take 8 GiB, and checkpoints more than a small model does. */
    { "LLAMA_ARG_CACHE_RAM", "512" },
    { "LLAMA_ARG_CTX_CHECKPOINTS", "8" },
};

/* The server prints the last four characters of its key, so those are not the random ones. */
static char *
new_key(GError **error)
{
    guint8 bytes[KEY_BYTES];

    if (getentropy(bytes, sizeof bytes) != 0)
        return error_null(error, HOB_ERROR_FAILED, _("Cannot make a random key: %s."),
                          g_strerror(errno));

    g_autofree char *random = g_base64_encode(bytes, sizeof bytes);
    return g_strconcat(random, "-hob", NULL);
}

static GStrv
build_command(const LlamaLaunch *launch, const char *port)
{
    g_autofree char *context = g_strdup_printf("%u", launch->context_tokens);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();

    g_strv_builder_add_many(command, launch->program, "--model", launch->weights, NULL);
    g_strv_builder_add_many(command, "--host", LOOPBACK_HOST, "--port", port, NULL);
    /* One slot has the whole context, and always holds the previous request's prefix. */
    g_strv_builder_add_many(command, "--ctx-size", context, "--parallel", "1", NULL);
    g_strv_builder_add_many(command, "--cache-reuse", "256", "--jinja", NULL);
    /* Element numbers and paths must be copied exactly, and the server's default is 0.8. */
    g_strv_builder_add_many(command, "--temp", "0.2", NULL);
    if (launch->projector)
        g_strv_builder_add_many(command, "--mmproj", launch->projector, NULL);
    if (launch->cpu_only)
        g_strv_builder_add_many(command, "--device", "none", "--no-mmproj-offload", NULL);
    return g_strv_builder_end(command);
}

static GStrv
build_environment(const char *key)
{
    GStrv environment = g_environ_unsetenv(environment_for_child(), "HF_TOKEN");

    for (gsize i = 0; i < G_N_ELEMENTS(defaults); i++)
        environment = g_environ_setenv(environment, defaults[i].name, defaults[i].value, FALSE);
    /* Any user can read a command line. */
    return g_environ_setenv(environment, "LLAMA_API_KEY", key, TRUE);
}

static gboolean
explain_failed_start(const LlamaServer *server, const char *log, GCancellable *cancel,
                     GError **error)
{
    if (g_cancellable_set_error_if_cancelled(cancel, error))
        return FALSE;
    if (child_is_running(server->child))
        return error_set(error, HOB_ERROR_TIMED_OUT,
                         _("llama-server did not load the model in time. See %s. Choose a "
                           "smaller llm_model, or run `hob setup`."),
                         log);

    g_autofree char *why = child_explain_end(server->child);
    return error_set(error, HOB_ERROR_FAILED,
                     _("llama-server stopped while loading the model (%s). See %s. If memory is "
                       "short, lower llm_context; otherwise check llm_model, or run `hob setup`."),
                     why, log);
}

/* Only the start is logged: later on, the server's warnings quote the conversation. */
static void
save_log(const LlamaServer *server, const char *log)
{
    g_autofree char *output = child_output(server->child);
    g_autoptr(GString) text = g_string_new(output);

    g_string_replace(text, server->key, "[key]", 0);
    paths_write_private(log, text->str, NULL);
}

static gboolean
spawn(LlamaServer *server, const LlamaLaunch *launch, GError **error)
{
    g_autofree char *port = loopback_free_port(error);

    server->key = port ? new_key(error) : NULL;
    if (!server->key)
        return FALSE;

    g_auto(GStrv) argv = build_command(launch, port);
    g_auto(GStrv) environment = build_environment(server->key);

    server->address = g_strconcat("http://" LOOPBACK_HOST ":", port, NULL);
    server->child = child_spawn(argv, environment, error);
    return server->child != NULL;
}

LlamaServer *
llama_server_start(const LlamaLaunch *launch, GCancellable *cancel, GError **error)
{
    g_autoptr(LlamaServer) server = g_new0(LlamaServer, 1);

    if (!spawn(server, launch, error))
        return NULL;

    gboolean ready = loopback_await_health(server->child, server->address, server->key,
                                           launch->time_limit_ms, cancel) ||
                     explain_failed_start(server, launch->log, cancel, error);

    save_log(server, launch->log);
    return ready ? g_steal_pointer(&server) : NULL;
}

void
llama_server_stop(LlamaServer *server)
{
    g_clear_pointer(&server->child, child_free);
    g_free(server->address);
    g_free(server->key);
    g_free(server);
}
