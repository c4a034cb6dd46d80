/* hob autostart */
#include "app/autostart.h"

#include "app/commands/command.h"
#include "app/home.h"
#include "app/terminal.h"
#include "base/error.h"
#include "wire/hub/invitation.h"

#include <glib/gi18n.h>

static gboolean as_json, as_hub;

static void
explain_enabling(const char *path)
{
    g_autoptr(json_t) overrides = settings_overrides();

    terminal_note(_("Hob will start when you log in, by %s."), path);
    if (json_object_size(overrides) > 0)
        terminal_note("%s", _("It will not have this shell's HOB_ settings. Keep those with "
                              "“hob config set”."));
    if (!as_hub && invitation_count(NULL) > 0)
        terminal_note("%s", _("It will not serve its bodies. For that: hob autostart on --hub"));
    if (!home_is_occupied())
        terminal_note("%s", as_hub
                                ? _("The hub is not serving. Start it with: hob hub")
                                : _("It is not running now. Until then, start it with “hob run”."));
}

static int
autostart(char **operands, GError **error)
{
    gboolean on = g_strcmp0(operands[0], "on") == 0;
    g_autofree char *path = autostart_path();

    if (operands[0] && !on && !g_str_equal(operands[0], "off")) {
        error_set(error, HOB_ERROR_INVALID, "%s",
                  _("Use “hob autostart”, “hob autostart on” or “hob autostart off”."));
        return EXIT_USAGE;
    }
    if (as_hub && !on)
        return error_set(error, HOB_ERROR_INVALID, "%s", _("--hub goes with “hob autostart on”."));

    /* An entry beside the unit would start a second Hob. */
    const char *unit = autostart_unit();
    if (operands[0] && !(on && !unit ? autostart_enable(as_hub, error) : autostart_disable(error)))
        return EXIT_FAILED;

    Autostart state = autostart_state();
    g_autoptr(json_t) report = json_pack("{sb sb so}", "on", state == AUTOSTART_ON, "hub",
                                         autostart_is_hub(), "path", json_text(path));
    if (as_json)
        terminal_print_json(report);
    else
        terminal_print("%s", state == AUTOSTART_ON ? "on" : "off");
    if (unit)
        terminal_note(_("systemd starts Hob. To change that: systemctl --user disable %s"), unit);
    else if (on)
        explain_enabling(path);
    if (state == AUTOSTART_BROKEN)
        terminal_note("%s",
                      _("The entry names a program that has gone. “hob autostart on” mends it."));
    return unit && operands[0] && (!on || as_hub != autostart_is_hub()) ? EXIT_FAILED : EXIT_DONE;
}

const Command autostart_command = {
    .name = "autostart",
    .operands = N_("[on|off]"),
    .summary = N_("Start Hob when you log in, or show whether it does"),
    .details = N_("Todos come up only while Hob is running.\n"),
    .options =
        (const GOptionEntry[]){
            { "hub", 0, 0, G_OPTION_ARG_NONE, &as_hub,
              N_("With on: start “hob hub”, and not “hob run”") },
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = 1,
    .run = autostart,
};
