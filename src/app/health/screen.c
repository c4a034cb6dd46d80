/* How well the accessibility service serves, once it is on. */
#include "app/health/android.h"
#include "body/android/observe.h"
#include "body/android/spare.h"

#include <glib/gi18n.h>

static void
check_typing(json_t *findings, const json_t *status)
{
    if (json_get_bool(status, "input_method")) {
        checks_add(findings, "typing", LEVEL_OK, NULL, "%s",
                   _("Hob types as a keyboard does, and yours stays in use."));
    } else if (spare_is_usable(status)) {
        checks_add(findings, "typing", LEVEL_OK, NULL, "%s",
                   _("Hob hands a field its text, and uses ADBKeyboard where that fails."));
    } else {
        checks_add(
            findings, "typing", LEVEL_NOTE,
            g_str_equal(json_get_text(status, "spare"), "none")
                ? _("ADBKeyboard can type in those: see docs/android-screen.md.")
                : _("Turn ADBKeyboard on, and let Hob switch to it: see docs/android-screen.md."),
            "%s",
            _("Before Android 13, Hob can only hand a field its text, which a few apps "
              "ignore."));
    }
}

void
checks_android_screen(json_t *findings, Settings *settings)
{
    g_autoptr(json_t) status = settings_is(settings, "body", "none")
                                   ? NULL
                                   : handset_ask("screen.status", NULL, 0, NULL, NULL);
    int connection = (int)json_get_int(status, "connection", 0);

    if (!connection)
        return;
    if (handset_was_stale(connection)) {
        checks_add(findings, "stale", LEVEL_WARN, _("In Accessibility, turn Hob off and on again."),
                   "%s",
                   _("Android last gave Hob nothing of a screen that it should be able to read."));
        checks_offer_fix(findings, "accessibility");
    }
    check_typing(findings, status);
}
