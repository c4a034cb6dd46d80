/* On a phone the only command is the one with which the app starts its core. */
#include "app/commands/command.h"
#include "base/environment.h"
#include "base/language.h"

#include <signal.h>

int
main(int argc, char **argv)
{
    environment_remember();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    g_log_writer_default_set_use_stderr(TRUE);

    g_autoptr(Settings) settings = settings_load();
    language_apply(settings_get(settings, "lang"));
    return command_run(&android_command, argv + MIN(argc, 2));
}
