/* hob launcher */
#include "app/autostart.h"
#include "app/commands/command.h"
#include "app/terminal.h"
#include "base/error.h"
#include "base/paths.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define GROUP G_KEY_FILE_DESKTOP_GROUP

/* Made by the build, from data/. */
GResource *launcher_get_resource(void);

static gboolean as_json;

/* Each home has its own, named like its autostart entry. */
static char *
path_of(const char *folder, const char *suffix)
{
    g_autofree char *entry = autostart_path();
    g_autofree char *name = g_path_get_basename(entry);

    *strrchr(name, '.') = '\0';
    return g_strconcat(g_get_user_data_dir(), "/", folder, "/", name, suffix, NULL);
}

static gboolean
write_icon(const char *path, GError **error)
{
    g_autoptr(GBytes) icon = g_resource_lookup_data(launcher_get_resource(), "/hob.png", 0, NULL);
    g_autofree char *folder = g_path_get_dirname(path);

    return paths_make_folder(folder, error) &&
           g_file_set_contents(path, g_bytes_get_data(icon, NULL), (gssize)g_bytes_get_size(icon),
                               error);
}

static gboolean
install(const char *path, const char *icon, GError **error)
{
    g_autoptr(GBytes) model =
        g_resource_lookup_data(launcher_get_resource(), "/hob.desktop", 0, NULL);
    g_autoptr(GKeyFile) entry = g_key_file_new();

    g_key_file_load_from_bytes(entry, model, G_KEY_FILE_KEEP_TRANSLATIONS, NULL);
    g_key_file_set_string(entry, GROUP, "Icon", icon);
    if (!autostart_set_command(entry, "quit", error))
        return FALSE;

    g_autofree char *quit = g_key_file_get_string(entry, GROUP, "Exec", NULL);
    g_key_file_set_string(entry, "Desktop Action quit", "Exec", quit);
    if (!autostart_set_command(entry, "card --launcher", error) || !write_icon(icon, error))
        return FALSE;

    g_autofree char *text = g_key_file_to_data(entry, NULL, NULL);
    return paths_write_private(path, text, error);
}

static gboolean
take_away(const char *path, GError **error)
{
    return g_unlink(path) == 0 || errno == ENOENT ||
           error_set(error, HOB_ERROR_FAILED, _("%s cannot be removed: %s. Remove it yourself."),
                     path, g_strerror(errno));
}

static gboolean
is_installed(void)
{
    for (const char *const *folder = g_get_system_data_dirs(); *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, "applications", "hob.desktop", NULL);

        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return TRUE;
    }
    return FALSE;
}

static int
launcher(char **operands, GError **error)
{
    g_autofree char *path = path_of("applications", ".desktop");
    g_autofree char *icon = path_of("icons", ".png");
    gboolean on = g_strcmp0(operands[0], "on") == 0;

    if (operands[0] && !on && !g_str_equal(operands[0], "off"))
        return error_set(error, HOB_ERROR_INVALID, "%s",
                         _("Use “hob launcher”, “hob launcher on” or “hob launcher off”."));
    if (operands[0] &&
        !(on ? install(path, icon, error) : take_away(path, error) && take_away(icon, error)))
        return EXIT_FAILED;

    gboolean is_there = g_file_test(path, G_FILE_TEST_EXISTS);
    g_autoptr(json_t) report = json_pack("{sb so}", "on", is_there, "path", json_text(path));
    if (as_json)
        terminal_print_json(report);
    else
        terminal_print("%s", is_there ? "on" : "off");
    if (on)
        terminal_note(_("Hob is now among your apps, by %s."), path);
    else if (!is_there && is_installed())
        terminal_note("%s", _("The installed Hob has an icon of its own, which stays."));
    return EXIT_DONE;
}

const Command launcher_command = {
    .name = "launcher",
    .operands = N_("[on|off]"),
    .summary = N_("Put Hob's icon among your apps, or show whether it is there"),
    .details = N_("The icon starts Hob if need be, and opens the card. An installed Hob already\n"
                  "has one.\n"),
    .options =
        (const GOptionEntry[]){
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = 1,
    .run = launcher,
};
