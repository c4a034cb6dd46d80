/* The phone's rows about a joined computer. One that has joined none has no row. */
#include "app/health/android.h"
#include "base/framework.h"
#include "link/client/membership.h"

#include <glib/gi18n.h>

static void
check_link(json_t *findings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) state =
        checks_ask_service(json_pack("{ss ss}", "op", "joined", "do", "status"), &error);
    const char *problem = error ? error->message : json_get_string(state, "problem");
    const char *name = json_get_text(state, "name");
    gboolean is_refused = g_str_equal(json_get_text(state, "state"), "stopped");

    if (json_get_bool(state, "connected")) {
        checks_add(findings, "link.joined", LEVEL_OK, NULL,
                   _("Hob is connected to the computer “%s”."), name);
        return;
    }
    if (problem)
        checks_add(findings, "link.joined", LEVEL_WARN, _("Pair with it again."),
                   _("The joined computer cannot be used. %s"), problem);
    else
        checks_add(findings, "link.joined", is_refused ? LEVEL_WARN : LEVEL_NOTE,
                   _("See that it is awake, and on the same network."),
                   _("Hob is not connected to the computer “%s”. %s"), name,
                   json_get_text(json_object_get(state, "loss"), "text"));
    checks_offer_view(findings, "computer/connection", _("Can't connect?"));
}

static void
check_lock(json_t *findings)
{
    g_autoptr(json_t) standing =
        framework_call("link.standing", NULL, FRAMEWORK_PATIENCE_MS, NULL, NULL);

    if (json_get_bool(standing, "has_lock")) {
        checks_add(findings, "link.lock", LEVEL_OK, NULL, "%s",
                   _("The screen lock guards what you allow on your computer."));
    } else if (standing) {
        checks_add(findings, "link.lock", LEVEL_WARN, _("Set a PIN, a pattern or a password."),
                   "%s",
                   _("This phone has no screen lock, so your computer's requests can only be "
                     "denied here."));
        checks_offer_fix(findings, "lock");
    }
}

void
checks_android_link(json_t *findings, Settings *settings)
{
    if (!membership_exists())
        return;
    check_link(findings);
    check_lock(findings);
}
