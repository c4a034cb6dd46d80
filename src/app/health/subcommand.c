#include "app/health/subcommand.h"

void
subcommand_free(Subcommand *subcommand)
{
    g_free(subcommand->output);
    g_free(subcommand->notes);
    g_free(subcommand);
}

static char *
text_of(GBytes *bytes)
{
    gsize length;
    const char *data = g_bytes_get_data(bytes, &length);

    return g_strstrip(g_utf8_make_valid(data ?: "", (gssize)length));
}

static void
on_ended(GObject *source, GAsyncResult *result, gpointer data)
{
    GSubprocess *child = G_SUBPROCESS(source);
    g_autoptr(GTask) task = data;
    g_autoptr(GBytes) output = NULL;
    g_autoptr(GBytes) notes = NULL;
    GError *error = NULL;

    if (!g_subprocess_communicate_finish(child, result, &output, &notes, &error)) {
        g_subprocess_force_exit(child);
        g_task_return_error(task, error);
        return;
    }

    Subcommand subcommand = { g_subprocess_get_successful(child), text_of(output), text_of(notes) };
    g_task_return_pointer(task, g_memdup2(&subcommand, sizeof subcommand),
                          (GDestroyNotify)subcommand_free);
}

void
subcommand_run(const char *const *words, GCancellable *cancel, GAsyncReadyCallback done,
               gpointer user_data)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancel, done, user_data);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    GError *error = NULL;

    /* It names this very program, even after an update has replaced the file. */
    g_strv_builder_add(builder, "/proc/self/exe");
    g_strv_builder_addv(builder, (const char **)words);

    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autoptr(GSubprocess) child =
        g_subprocess_newv((const char *const *)argv,
                          G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, &error);
    if (child)
        g_subprocess_communicate_async(child, NULL, cancel, on_ended, g_steal_pointer(&task));
    else
        g_task_return_error(task, error);
}

Subcommand *
subcommand_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}
