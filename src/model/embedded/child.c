#include "model/embedded/child.h"

#include "base/error.h"
#include "base/offspring.h"
#include "base/text.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_QUOTE_CHARACTERS = 240 };

struct Child {
    GPid pid;
    int output;
};

Child *
child_spawn(GStrv argv, GStrv environment, GError **error)
{
    return child_spawn_with_input(argv, environment, -1, error);
}

Child *
child_spawn_with_input(GStrv argv, GStrv environment, int input, GError **error)
{
    /* Unlike a pipe, this needs no reader; unlike a file, it leaves nothing on disk. */
    Child child = { .output = memfd_create("child-output", MFD_CLOEXEC) };
    g_autoptr(GError) cause = NULL;

    if (child.output < 0)
        return error_null(error, HOB_ERROR_FAILED, _("Cannot start %s: %s."), argv[0],
                          g_strerror(errno));
    if (!g_spawn_async_with_fds(NULL, argv, environment, G_SPAWN_DO_NOT_REAP_CHILD,
                                offspring_in_group, OFFSPRING_PARENT, &child.pid, input,
                                child.output, child.output, &cause)) {
        close(child.output);
        return error_null(error, HOB_ERROR_FAILED, _("Cannot start %s: %s."), argv[0],
                          cause->message);
    }
    return g_memdup2(&child, sizeof child);
}

/* Leaves it unreaped, so that its id stays ours to signal until child_free(). */
static gboolean
has_ended(Child *child, siginfo_t *how)
{
    *how = (siginfo_t){ 0 };
    return waitid(P_PID, (id_t)child->pid, how, WEXITED | WNOHANG | WNOWAIT) != 0 || how->si_pid;
}

gboolean
child_is_running(Child *child)
{
    siginfo_t how;

    return !has_ended(child, &how);
}

gboolean
child_succeeded(Child *child)
{
    siginfo_t how;

    return has_ended(child, &how) && how.si_code == CLD_EXITED && how.si_status == 0;
}

char *
child_output(Child *child)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(child->output, FALSE, NULL);
    const char *bytes = file ? g_mapped_file_get_contents(file) : NULL;

    return bytes ? g_utf8_make_valid(bytes, (gssize)g_mapped_file_get_length(file)) : g_strdup("");
}

/* The first complaint names the cause, and the later ones only its consequences. One that ends in
 * a colon is a mere heading. */
static char *
telling_line(const char *output)
{
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    const char *last = NULL;

    for (char **line = lines; *line; line++) {
        if (TEXT_MENTIONS(*line, "error", "critical", "failed", "couldn't") &&
            !g_str_has_suffix(*line, ":"))
            return text_one_line(*line, MAX_QUOTE_CHARACTERS);
        if (!text_is_blank(*line))
            last = *line;
    }
    return last ? text_one_line(last, MAX_QUOTE_CHARACTERS) : NULL;
}

char *
child_explain_end(Child *child)
{
    g_autofree char *output = child_output(child);
    g_autofree char *line = telling_line(output);
    siginfo_t how;

    has_ended(child, &how);
    g_autofree char *end = how.si_code == CLD_EXITED
                               ? g_strdup_printf(_("exit status %d"), how.si_status)
                               : g_strdup(g_strsignal(how.si_status));
    return line ? g_strdup_printf("%s; \"%s\"", end, line) : g_steal_pointer(&end);
}

void
child_free(Child *child)
{
    kill(-child->pid, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(child->pid, NULL, 0));
    close(child->output);
    g_free(child);
}
