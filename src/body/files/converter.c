#include "body/files/converter.h"

#include "base/error.h"
#include "base/framework.h"
#include "base/wait.h"
#include "body/files/grounds.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { MAX_MEMORY_MB = 2000 };

static char *
find_program(const char *command)
{
    g_autofree char *name = g_strndup(command, strcspn(command, " "));

    return g_find_program_in_path(name);
}

gboolean
converter_is_installed(const char *command)
{
    g_autofree char *program = find_program(command);

    return program != NULL;
}

/* Runs between fork and exec. The alarm outlasts both that and Hob. */
static void
confine(gpointer unused)
{
    const rlim_t memory = (rlim_t)MAX_MEMORY_MB << 20;

    setpgid(0, 0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
    setrlimit(RLIMIT_AS, &(struct rlimit){ memory, memory });
    alarm(CONVERTER_MAX_SECONDS + 1);
}

static gboolean
collect(Fd source, GString *output, GCancellable *cancel, GError **error)
{
    Deadline deadline = deadline_after_ms((gint64)CONVERTER_MAX_SECONDS * 1000);
    char block[64 * 1024];

    for (;;) {
        GPollFD ready = { source, G_IO_IN };

        if (!wait_for_fds(&ready, 1, deadline, cancel, error))
            return FALSE;
        if (deadline_passed(deadline))
            return error_set(error, HOB_ERROR_TIMED_OUT, _("Converting it took over %d seconds."),
                             CONVERTER_MAX_SECONDS);
        if (g_poll(&ready, 1, 0) <= 0)
            continue;

        gssize count = read(source, block, sizeof block);
        if (count <= 0)
            return TRUE;
        if (g_string_append_len(output, block, count)->len > CONVERTER_MAX_OUTPUT_MB << 20)
            return error_set(error, HOB_ERROR_FAILED, _("It comes to over %d MB when converted."),
                             CONVERTER_MAX_OUTPUT_MB);
    }
}

GString *
converter_run(const char *command, int file, GCancellable *cancel, GError **error)
{
    g_auto(GStrv) argv = g_strsplit(command, " ", -1);
    g_autofree char *path = g_strconcat("PATH=", g_getenv("PATH") ?: "/usr/bin:/bin", NULL);
    const char *environment[] = { path, "LC_ALL=C.UTF-8", "HOME=/", "GIO_USE_VFS=local", NULL };
    g_autoptr(GString) output = g_string_new(NULL);
    g_auto(Fd) source = -1;
    int status = 0;
    GPid pid;

    /* Android's own unzip cannot start within the limits of confine(). */
    if (framework_is_attached())
        return error_null(error, HOB_ERROR_UNAVAILABLE, "%s",
                          _("On a phone, Hob cannot read this kind of file. Send its text, or a "
                            "screenshot."));
    if (!converter_is_installed(command))
        return error_null(error, HOB_ERROR_UNAVAILABLE,
                          _("Reading it takes the program %s. “hob doctor” says what to install."),
                          argv[0]);
    lseek(file, 0, SEEK_SET);
    if (!g_spawn_async_with_pipes_and_fds(
            "/", (const char *const *)argv, environment,
            G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL, confine,
            NULL, file, -1, -1, NULL, NULL, 0, &pid, NULL, &source, NULL, error))
        return NULL;

    gboolean is_whole = collect(source, output, cancel, error);
    if (!is_whole)
        kill(-pid, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    if (is_whole && status != 0)
        return error_null(error, HOB_ERROR_FAILED,
                          _("%s cannot read it. It may be damaged, too complex, or protected by a "
                            "password."),
                          argv[0]);
    return is_whole ? g_steal_pointer(&output) : NULL;
}
