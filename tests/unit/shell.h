/* Plays the Android app's shell at the other end of the core's pipes. */
#pragma once

#include "base/framework.h"
#include "base/json.h"

#include <glib-unix.h>
#include <stdio.h>

/* Returns the result, or NULL if Android lacks that. The caller waits meanwhile. */
typedef json_t *(*ShellAnswer)(const char *method, const json_t *params, gpointer user_data);

static struct {
    ShellAnswer answer;
    gpointer user_data;
    int to_core[2], from_core[2];
} shell;

static inline gpointer
shell_serve(gpointer unused)
{
    /* Not a FILE: musl's exit waits for one that a thread is reading. */
    g_autoptr(GIOChannel) requests = g_io_channel_unix_new(shell.from_core[0]);

    for (char *line;
         g_io_channel_read_line(requests, &line, NULL, NULL, NULL) == G_IO_STATUS_NORMAL;
         g_free(line)) {
        g_autoptr(json_t) request = json_loads(line, 0, NULL);
        json_t *result = shell.answer(json_get_text(request, "method"),
                                      json_object_get(request, "params"), shell.user_data);
        g_autoptr(json_t) response = json_pack(
            "{ss sO so}", "type", "response", "id", json_object_get(request, "id"),
            result ? "result" : "error", result ?: json_string("missing: Android lacks that."));
        g_autofree char *text = json_to_text(response);

        dprintf(shell.to_core[1], "%s\n", text);
    }
    return NULL;
}

/* From the first call on, the process is the core of the app. */
static inline void
shell_play(ShellAnswer answer, gpointer user_data)
{
    shell.answer = answer;
    shell.user_data = user_data;
    if (framework_is_attached())
        return;

    int results = dup(STDOUT_FILENO);
    g_assert_true(g_unix_open_pipe(shell.to_core, FD_CLOEXEC, NULL));
    g_assert_true(g_unix_open_pipe(shell.from_core, FD_CLOEXEC, NULL));
    fflush(stdout);
    dup2(shell.to_core[0], STDIN_FILENO);
    dup2(shell.from_core[1], STDOUT_FILENO);
    framework_attach();
    dup2(results, STDOUT_FILENO);
    close(results);
    g_thread_unref(g_thread_new("shell", shell_serve, NULL));
}
