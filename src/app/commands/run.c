/* hob run, hob stop, hob quit */
#include "app/commands/run.h"

#include "app/commands/command.h"
#include "app/desk.h"
#include "app/home.h"
#include "app/terminal.h"
#include "base/error.h"
#include "base/wait.h"

#include <glib/gi18n.h>
#include <signal.h>

enum { PATIENCE_MS = 1500, RETRY_MS = 20, QUIT_DEADLINE_MS = 30 * 1000 };

static gboolean no_ball;

/* A short command may have the home just now. */
static Control *
move_in(GError **error)
{
    Deadline deadline = deadline_after_ms(PATIENCE_MS);

    for (;;) {
        g_autoptr(GError) failure = NULL;
        Control *control = control_open(&failure);

        if (control)
            return control;
        if (!g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_BUSY) || deadline_passed(deadline)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return NULL;
        }
        wait_ms(RETRY_MS, NULL, NULL);
    }
}

int
run_until_signalled(char *(*begin)(Remote *remote, GError **error), gboolean shows_ball,
                    GError **error)
{
    g_auto(Remote) remote = { 0 };
    g_autoptr(Status) status = status_new(TRUE);
    g_autoptr(Desk) desk = desk_new(&remote, status);

    remote_init(&remote);
    remote.own = move_in(error);

    g_autofree char *greeting = remote.own ? begin(&remote, error) : NULL;
    if (!greeting)
        return EXIT_FAILED;
    control_attend(remote.own);
    if (shows_ball)
        control_show_ball(remote.own);

    /* Scripts wait for the first word, so it is never translated. */
    terminal_print("ready: %s", greeting);
    if (desk_is_staffed())
        json_decref(desk_request(desk, json_pack("{ss}", "op", "watch"), NULL));
    while (!remote_is_signalled(&remote))
        g_main_context_iteration(NULL, TRUE);
    return EXIT_DONE;
}

static char *
greet(Remote *remote, GError **error)
{
    return g_strdup(_("Hob is running. Use “hob ask” or “hob chat”; Ctrl-C ends it."));
}

static int
run(char **operands, GError **error)
{
    return run_until_signalled(greet, !no_ball, error);
}

const Command run_command = {
    .name = "run",
    .summary = N_("Live in the foreground, serving the other commands"),
    .details = N_("Only a running Hob keeps promises, reviews, and considers notifications.\n"),
    .options =
        (const GOptionEntry[]){
            { "no-ball", 0, 0, G_OPTION_ARG_NONE, &no_ball, N_("Show nothing on the desktop") },
            G_OPTION_ENTRY_NULL,
        },
    .run = run,
};

static int
stop(char **operands, GError **error)
{
    g_autoptr(json_t) result = NULL;

    if (home_is_occupied()) {
        result = command_request(json_pack("{ss}", "op", "stop"), error);
        if (!result)
            return EXIT_FAILED;
    }
    if (json_object_get(result, "error")) {
        error_set(error, HOB_ERROR_FAILED, "%s",
                  _("The dog has not acknowledged a stop, and may be moving. Switch it off, or "
                    "check the dongle's cable."));
        return EXIT_FAILED;
    }
    terminal_note("%s", json_get_bool(result, "stopped") ? _("Stopped.")
                                                         : _("Hob is not doing anything."));
    return EXIT_DONE;
}

const Command stop_command = {
    .name = "stop",
    .summary = N_("Stop what Hob is doing, at once"),
    .details = N_("The task ends, and Hob itself goes on running.\n"),
    .run = stop,
};

static int
quit(char **operands, GError **error)
{
    Deadline deadline = deadline_after_ms(QUIT_DEADLINE_MS);
    pid_t pid = home_tenant();

    if (pid == 0) {
        terminal_note("%s", _("Hob is not running."));
        return EXIT_DONE;
    }
    if (pid < 0 || kill(pid, SIGTERM) != 0)
        return error_set(error, HOB_ERROR_FAILED, "%s",
                         _("Hob cannot be ended from here. End it where it was started."));
    while (home_tenant() == pid) {
        if (deadline_passed(deadline))
            return error_set(error, HOB_ERROR_FAILED,
                             _("Hob has not ended yet. To force it: kill -KILL %d"), (int)pid);
        wait_ms(RETRY_MS, NULL, NULL);
    }
    terminal_note("%s", _("Hob has ended."));
    return EXIT_DONE;
}

const Command quit_command = {
    .name = "quit",
    .summary = N_("End the running Hob"),
    .details = N_("Its ball and its card go with it. No todo comes up until it runs again.\n"),
    .run = quit,
};
