#include "app/autostart.h"
#include "app/checks/checks.h"
#include "app/commands/command.h"
#include "app/home.h"
#include "wire/hub/invitation.h"

#include <glib/gi18n.h>

/* NULL if no Hob is running. */
static json_t *
ask_running_hob(void)
{
    return home_is_occupied()
               ? command_request(json_pack("{ss ss}", "op", "hub", "do", "list"), NULL)
               : NULL;
}

static int
count_connected(const json_t *bodies)
{
    int count = 0;

    for (gsize i = 0; i < json_array_size(bodies); i++)
        count += json_get_bool(json_array_get(bodies, i), "connected");
    return count;
}

/* A Hob that has invited no body is no hub, and gets no row. */
void
checks_hub(json_t *findings, Settings *settings)
{
    int invited = invitation_count(NULL);
    g_autoptr(json_t) hub = invited ? ask_running_hob() : NULL;
    const json_t *bodies = json_object_get(hub, "bodies");

    if (json_get_string(hub, "url") && autostart_state() == AUTOSTART_ON && !autostart_is_hub())
        checks_add(findings, "hub_service", LEVEL_WARN,
                   _("Have it start with: hob autostart on --hub"), "%s",
                   _("The hub serves, but at your next login “hob run” will start in its place."));
    else if (json_get_string(hub, "url"))
        checks_add(findings, "hub_service", LEVEL_OK, NULL,
                   _("The hub serves on %s. Devices connected: %d of %d."),
                   json_get_string(hub, "url"), count_connected(bodies),
                   (int)json_array_size(bodies));
    else if (json_get_bool(hub, "is_hub"))
        checks_add(findings, "hub_service", LEVEL_FAIL,
                   _("Choose a free port with: hob config set hub_port NUMBER"), "%s",
                   _("The hub is running, but cannot listen where the settings say."));
    else if (invited)
        checks_add(findings, "hub_service", LEVEL_WARN,
                   _("Start it with “hob hub”, in the place of “hob run”."),
                   _("Tokens for bodies: %d. The hub is not running, so they have no brain."),
                   invited);
}
