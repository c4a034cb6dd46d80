#include "app/health/android.h"
#include "base/framework.h"
#include "store/keyring.h"

#include <glib/gi18n.h>

void
checks_android_keystore(json_t *findings, Settings *settings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) probed = NULL;

    if (settings_is(settings, "keystore", "file") || !keyring_is_present(NULL)) {
        checks_add(findings, "keystore", LEVEL_WARN, NULL, "%s",
                   _("Android's Keystore is not in use, so new keys are protected only by the "
                     "app's sandbox."));
        return;
    }
    probed = framework_call("keys.try", NULL, FRAMEWORK_PATIENCE_MS, NULL, &error);
    if (probed)
        checks_add(findings, "keystore", LEVEL_OK, NULL, "%s",
                   _("Keys are sealed by Android's Keystore."));
    else
        checks_add(findings, "keystore", LEVEL_FAIL,
                   _("Restart the phone. Do not clear Hob's data: no key has been changed."), "%s",
                   error->message);
}
