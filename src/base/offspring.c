#include "base/offspring.h"

#include <signal.h>
#include <sys/prctl.h>

static void
die_with(gpointer parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* It may have died before that took effect. */
    if (getppid() != GPOINTER_TO_INT(parent))
        _exit(1);
}

void
offspring_in_group(gpointer parent)
{
    setpgid(0, 0);
    die_with(parent);
}

void
offspring_in_session(gpointer parent)
{
    setsid();
    die_with(parent);
}
