#include "app/checks/checks.h"
#include "body/grounding.h"
#include "body/linux/desk/lock.h"
#include "body/linux/session.h"

#include <glib/gi18n.h>

static void
check_lock(json_t *findings)
{
    g_autoptr(ScreenLock) lock = screen_lock_new();

    if (screen_lock_is_on(lock, TRUE))
        checks_add(findings, "lock", LEVEL_NOTE, NULL, "%s",
                   _("The screen is locked, so Hob cannot use it now."));
}

void
checks_desk(json_t *findings, Settings *settings)
{
    g_autofree char *folder = grounding_folder();

    if (linux_session() != SESSION_NONE &&
        (!settings_get(settings, "body") || settings_is(settings, "body", "linux")))
        check_lock(findings);
    if (settings_is(settings, "grounding", "on"))
        checks_add(findings, "grounding", LEVEL_NOTE, "hob config unset grounding",
                   _("A screenshot of each tap is kept, unsealed, in %s."), folder);
    else if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        checks_add(findings, "grounding", LEVEL_NOTE, _("Delete that folder when you are done."),
                   _("Screenshots of earlier taps lie unsealed in %s."), folder);
}
