/* hob card */
#include "app/commands/command.h"
#include "app/health/health.h"
#include "app/health/welcome.h"
#include "app/home.h"
#include "app/terminal.h"
#include "base/environment.h"
#include "base/error.h"
#include "base/wait.h"
#include "body/linux/session.h"

#include <glib/gi18n.h>

enum { START_DEADLINE_MS = 30 * 1000, RETRY_MS = 10 };

static gboolean as_url, as_launcher;

static void
detach(gpointer unused)
{
    setsid();
}

/* Unlike Hob's other children, this one gets the HOB_ variables. */
static GSubprocess *
spawn_hob(GError **error)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_auto(GStrv) environment = environment_as_given();

    g_subprocess_launcher_set_environ(launcher, environment);
    g_subprocess_launcher_set_child_setup(launcher, detach, NULL, NULL);
    return program ? g_subprocess_launcher_spawn(launcher, error, program, "run", NULL) : NULL;
}

static gboolean
start_hob(GError **error)
{
    g_autoptr(GSubprocess) hob = spawn_hob(error);
    Deadline deadline = deadline_after_ms(START_DEADLINE_MS);

    if (!hob)
        return FALSE;
    while (!home_is_occupied()) {
        if (!g_subprocess_get_identifier(hob) || deadline_passed(deadline))
            return error_set(error, HOB_ERROR_FAILED, "%s",
                             _("Hob did not start. “hob run” will say why."));
        wait_ms(RETRY_MS, NULL, NULL);
    }
    terminal_note("%s", _("Hob is now running in the background. To end it: hob quit"));
    return TRUE;
}

/* NULL for the conversation, or wherever the card was left. */
static const char *
view_for_launcher(void)
{
    g_autoptr(Settings) settings = settings_load();

    if (welcome_is_due())
        return "welcome";
    return health_is_well(settings) ? NULL : "check";
}

static int
card(char **operands, GError **error)
{
    const char *view = operands[0] ?: as_launcher ? view_for_launcher() : NULL;

    if (!as_url && !home_is_occupied()) {
        if (linux_session() == SESSION_NONE)
            return error_set(error, HOB_ERROR_UNAVAILABLE, "%s",
                             _("There is no display. Start Hob with “hob run”, and then get an "
                               "address for a browser with “hob card --url”."));
        if (!start_hob(error))
            return EXIT_FAILED;
    }

    g_autoptr(json_t) result = command_request(
        json_pack("{ss ss*}", "op", as_url ? "card" : "card.open", "view", view), error);
    if (result && as_url)
        terminal_print("%s", json_get_text(result, "address"));
    else if (g_str_equal(json_get_text(result, "shown"), "browser"))
        terminal_note("%s",
                      _("The card has no window of its own here, so it opens in your browser."));
    return result ? EXIT_DONE : EXIT_FAILED;
}

const Command card_command = {
    .name = "card",
    .operands = N_("[VIEW]"),
    .summary = N_("Open the card"),
    .details = N_("If Hob is not running, this starts it in the background. VIEW is one of chat,\n"
                  "pages, meetings, files, notebook, todos, scenes, vault, agents, phone,\n"
                  "computer, looks, wake, trust, settings, check, data and welcome.\n"),
    .options =
        (const GOptionEntry[]){
            { "url", 0, 0, G_OPTION_ARG_NONE, &as_url, N_("Print an address for any browser") },
            { "launcher", 0, 0, G_OPTION_ARG_NONE, &as_launcher,
              N_("Open the self-check if Hob is not well, as its icon does") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = 1,
    .run = card,
};
