/* hob gnome */
#include "app/commands/command.h"
#include "app/terminal.h"
#include "base/environment.h"
#include "base/error.h"
#include "body/chord.h"
#include "body/linux/portal/extension.h"

#include <glib/gi18n.h>
#include <xkbcommon/xkbcommon.h>

static gboolean as_json;
static char *talk_keys, *stop_keys;

/* As GNOME writes it. A key that types something would be taken away from every app. */
static char *
accelerator_for(const char *keys, GError **error)
{
    g_autoptr(GArray) chords = chords_parse(keys, NULL);
    const Chord *chord = chords && chords->len == 1 ? (Chord *)chords->data : NULL;
    char name[64];

    if (!chord || !(chord->modifiers & ~MODIFIER_SHIFT || (chord->name && chord->name[0] == 'F')))
        return error_null(error, HOB_ERROR_INVALID,
                          _("“%s” cannot be a shortcut. Give a function key, or one key with ctrl, "
                            "alt or super, such as super+alt+h."),
                          keys);
    xkb_keysym_get_name(xkb_utf32_to_keysym(chord->character), name, sizeof name);
    return g_strconcat(chord->modifiers & MODIFIER_SUPER ? "<Super>" : "",
                       chord->modifiers & MODIFIER_CTRL ? "<Control>" : "",
                       chord->modifiers & MODIFIER_ALT ? "<Alt>" : "",
                       chord->modifiers & MODIFIER_SHIFT ? "<Shift>" : "", chord->name ?: name,
                       NULL);
}

/* This very program, with this home. */
static json_t *
command_for(const char *verb, GError **error)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    const char *given = environment_get("HOB_HOME");
    g_autofree char *home = given ? g_canonicalize_filename(given, NULL) : NULL;

    if (!program)
        return NULL;
    return (home ? json_pack("[s s+ s s]", "env", "HOB_HOME=", home, program, verb)
                 : json_pack("[s s]", program, verb))
               ?: error_null(error, HOB_ERROR_FAILED, "%s",
                             _("A shortcut cannot name the folder that Hob or its home is in. Move "
                               "it to one with a plainer name."));
}

/* Keys that were chosen before stay, unless others are given. */
static gboolean
set_shortcut(json_t *shortcuts, const char *verb, const char *given, const char *usual,
             GError **error)
{
    const char *before = json_get_string(json_object_get(shortcuts, verb), "keys");
    g_autofree char *keys = given ? accelerator_for(given, error) : g_strdup(before ?: usual);
    json_t *command = keys ? command_for(verb, error) : NULL;

    if (command)
        json_object_set_new(shortcuts, verb,
                            json_pack("{ss so}", "keys", keys, "command", command));
    return command != NULL;
}

static gboolean
install(GError **error)
{
    g_autoptr(json_t) shortcuts = extension_shortcuts();

    return set_shortcut(shortcuts, "listen", talk_keys, "<Super><Alt>h", error) &&
           set_shortcut(shortcuts, "stop", stop_keys, "<Super><Alt>Escape", error) &&
           extension_install(shortcuts, error);
}

static void
print_state(gboolean just_installed, gboolean just_removed)
{
    static const char *const names[] = { "absent", "stale", "disabled", "waiting", "running" };
    ExtensionState state = extension_state();
    g_autofree char *folder = extension_folder();
    g_autoptr(json_t) shortcuts = extension_shortcuts();
    const char *talk = json_get_string(json_object_get(shortcuts, "listen"), "keys");
    const char *stop = json_get_string(json_object_get(shortcuts, "stop"), "keys");
    g_autoptr(json_t) report = json_pack("{ss so ss? ss?}", "state", names[state], "path",
                                         json_text(folder), "talk", talk, "stop", stop);
    const char *advice = just_removed ? NULL : extension_advice(state);

    if (as_json) {
        terminal_print_json(report);
        return;
    }
    terminal_print("%s", names[state]);
    if (talk && stop)
        terminal_note(_("To talk to Hob: %s. To stop it: %s."), talk, stop);
    if (advice || just_installed)
        terminal_note("%s", advice ?: extension_advice(EXTENSION_WAITING));
}

static int
gnome(char **operands, GError **error)
{
    gboolean installing = g_strcmp0(operands[0], "install") == 0;

    if (operands[0] && !installing && !g_str_equal(operands[0], "remove"))
        return error_set(error, HOB_ERROR_INVALID, "%s",
                         _("Use “hob gnome”, “hob gnome install” or “hob gnome remove”."));
    if ((talk_keys || stop_keys) && !installing)
        return error_set(error, HOB_ERROR_INVALID, "%s",
                         _("--talk and --stop go with “hob gnome install”."));
    if (operands[0] && !(installing ? install(error) : extension_remove(error)))
        return EXIT_FAILED;
    print_state(installing, operands[0] && !installing);
    return EXIT_DONE;
}

const Command gnome_command = {
    .name = "gnome",
    .operands = N_("[install|remove]"),
    .summary = N_("Install Hob's extension for GNOME Shell, or show how it stands"),
    .details =
        N_("On Wayland it tells Hob where the windows are. It also keeps the ball on top, and\n"
           "adds shortcuts for talking to Hob and for stopping it.\n"),
    .options =
        (const GOptionEntry[]){
            { "talk", 0, 0, G_OPTION_ARG_STRING, &talk_keys,
              N_("With install: the shortcut for “hob listen” (super+alt+h)"), N_("KEYS") },
            { "stop", 0, 0, G_OPTION_ARG_STRING, &stop_keys,
              N_("With install: the shortcut for “hob stop” (super+alt+Escape)"), N_("KEYS") },
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = 1,
    .removal = "remove",
    .run = gnome,
};
