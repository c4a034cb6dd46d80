#include "app/checks/checks.h"
#include "app/commands/command.h"
#include "app/home.h"
#include "link/client/membership.h"

#include <glib/gi18n.h>

#define ID "link.joined"

static void
check_link(json_t *findings, const json_t *state)
{
    const char *name = json_get_text(state, "name");

    if (json_get_bool(state, "connected"))
        checks_add(findings, ID, LEVEL_OK, NULL, _("Hob is connected to the computer “%s”."), name);
    else
        checks_add(findings, ID,
                   g_str_equal(json_get_text(state, "state"), "stopped") ? LEVEL_WARN : LEVEL_NOTE,
                   _("Look for the cause with: hob link check"),
                   _("Hob is not connected to the computer “%s”. %s"), name,
                   json_get_text(json_object_get(state, "loss"), "text"));
}

/* A Hob that has joined nothing has no row. */
void
checks_joined(json_t *findings, Settings *settings)
{
    if (!membership_exists())
        return;

    g_autoptr(GError) error = NULL;
    if (!home_is_occupied()) {
        checks_add(findings, ID, LEVEL_OK, NULL, "%s",
                   _("A computer is joined. Its approvals come here while Hob runs."));
        return;
    }

    g_autoptr(json_t) state = command_request(
        json_pack("{ss ss sb}", "op", "joined", "do", "status", "fresh", TRUE), &error);
    const char *problem = error ? error->message : json_get_string(state, "problem");
    if (problem)
        checks_add(findings, ID, LEVEL_WARN, _("To do without it: hob link leave"),
                   _("The joined computer cannot be used. %s"), problem);
    else
        check_link(findings, state);
}
