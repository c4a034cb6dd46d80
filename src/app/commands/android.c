/* hob android */
#include "app/android/system.h"
#include "app/commands/command.h"
#include "app/commands/run.h"
#include "base/framework.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <unistd.h>

static void
on_event(const char *kind, json_t *data, gpointer unused)
{
    if (g_str_equal(kind, "gone"))
        kill(getpid(), SIGTERM);
}

static char *
greet(Remote *remote, GError **error)
{
    framework_tell("ready", NULL);
    return g_strdup("android");
}

static int
run(char **operands, GError **error)
{
    framework_attach();
    android_system_start();
    bus_listen(framework_bus(), on_event, NULL);
    return run_until_signalled(greet, TRUE, error);
}

const Command android_command = {
    .name = "android",
    .summary = N_("Live as the core of the Android app, which starts it"),
    .details = N_("The app speaks to it on standard input and output.\n"),
    .run = run,
};
