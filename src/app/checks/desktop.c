#include "body/linux/desktop.h"
#include "app/checks/checks.h"
#include "body/adb/adb-body.h"
#include "body/linux/session.h"

#include <glib/gi18n.h>

static void
add_finding(const char *id, gboolean essential, const char *detail, const char *fix,
            gpointer findings)
{
    Level lacking = essential ? LEVEL_FAIL : LEVEL_WARN;

    checks_add(findings, id, fix ? lacking : LEVEL_OK, fix, "%s", detail);
}

static void
check_accessibility(json_t *findings, const Desktop *desktop)
{
    if (desktop->atspi)
        checks_add(findings, "accessibility", LEVEL_OK, NULL, "%s",
                   _("The accessibility bus answers."));
    else
        checks_add(findings, "accessibility", LEVEL_FAIL,
                   _("Install at-spi2-core, and log in again."), "%s",
                   _("The accessibility bus is not running, so Hob cannot read windows."));
}

static void
check_display(json_t *findings)
{
    g_autoptr(GError) error = NULL;
    Desktop desktop = { 0 };

    if (desktop_connect(&desktop, &error)) {
        desktop.seat->ops->check(desktop.seat, add_finding, findings);
        check_accessibility(findings, &desktop);
    } else {
        checks_add(findings, "display", LEVEL_FAIL, _("Run Hob from a terminal on your desktop."),
                   "%s", error->message);
    }
    desktop_disconnect(&desktop);
}

void
checks_desktop(json_t *findings, Settings *settings)
{
    if (adb_body_is_named(settings_get(settings, "body")))
        return;
    if (settings_is(settings, "body", "none"))
        checks_add(findings, "display", LEVEL_NOTE, _("To give it one: hob config unset body"),
                   "%s", _("Hob has no screen to use, because the setting “body” is none."));
    else if (linux_session() == SESSION_NONE)
        checks_add(findings, "display", settings_get(settings, "body") ? LEVEL_FAIL : LEVEL_WARN,
                   _("Run Hob from a terminal on your desktop."), "%s",
                   _("There is no display, so Hob can only talk."));
    else
        check_display(findings);
}
