/* What Android has to allow before Hob can be seen, use the screen, and stay alive. */
#include "app/health/android.h"
#include "base/framework.h"

#include <glib/gi18n.h>

static void
check_accessibility(json_t *findings, const json_t *grants)
{
    if (json_get_bool(grants, "service")) {
        checks_add(findings, "accessibility", LEVEL_OK, NULL, "%s",
                   _("Hob may read and use the screen."));
        return;
    }
    if (json_get_bool(grants, "service_enabled")) {
        checks_add(
            findings, "accessibility", LEVEL_FAIL,
            _("In Accessibility, turn Hob off and on again."), "%s",
            _("Hob's accessibility service is switched on, but Android has not started it."));
        checks_offer_fix(findings, "accessibility");
        return;
    }
    checks_add(findings, "accessibility", LEVEL_FAIL,
               _("In Accessibility, find Hob among the downloaded apps, and turn it on."), "%s",
               _("Hob cannot read or use the screen: its accessibility service is off."));
    checks_offer_fix(findings, "accessibility");

    /* No public call says whether they have been allowed already. */
    if (!json_get_bool(grants, "may_be_restricted"))
        return;
    checks_add(findings, "restricted", LEVEL_WARN,
               _("Tap the grey switch once. Then, in App info, open the menu at the top and choose "
                 "“Allow restricted settings”."),
               "%s",
               _("The accessibility switch may be grey: Android restricts it for apps from "
                 "outside a store."));
    checks_offer_fix(findings, "app");
}

void
checks_android_grants(json_t *findings, Settings *settings)
{
    static const struct {
        const char *name; /* Of the grant, the row and the fix. */
        Level level;
        const char *given, *withheld, *advice;
    } rows[] = {
        { "overlay", LEVEL_FAIL, N_("The ball may float above your apps."),
          N_("There is no ball: Hob may not show itself above other apps."),
          N_("Choose Hob in the list, and turn on “Allow display over other apps”.") },
        { "notifications", LEVEL_WARN, N_("Hob may post notifications."),
          N_("Hob may not post notifications, so reminders and approvals can go unseen."),
          N_("Turn on Hob's notifications.") },
        { "battery", LEVEL_WARN, N_("Android lets Hob run in the background."),
          N_("Android may pause Hob to save the battery, which delays reminders and approvals."),
          N_("Let Hob run in the background. Some phones also have a switch for autostart.") },
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) grants =
        framework_call("face.grants", NULL, FRAMEWORK_PATIENCE_MS, NULL, &error);

    if (!grants) {
        checks_add(findings, "grants", LEVEL_FAIL, _("Try again later."), "%s", error->message);
        return;
    }
    if (!settings_is(settings, "body", "none"))
        check_accessibility(findings, grants);
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        if (json_get_bool(grants, rows[i].name)) {
            checks_add(findings, rows[i].name, LEVEL_OK, NULL, "%s", _(rows[i].given));
            continue;
        }
        checks_add(findings, rows[i].name, rows[i].level, _(rows[i].advice), "%s",
                   _(rows[i].withheld));
        checks_offer_fix(findings, rows[i].name);
    }
}
