#include "app/autostart.h"

#include "base/companion.h"
#include "base/environment.h"
#include "base/error.h"
#include "base/paths.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

#define GROUP G_KEY_FILE_DESKTOP_GROUP

/* NULL for the usual folders. */
static char *
own_home(void)
{
    const char *home = environment_get("HOB_HOME");

    return home ? g_canonicalize_filename(home, NULL) : NULL;
}

char *
autostart_path(void)
{
    g_autofree char *home = own_home();
    g_autofree char *hash =
        home ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, home, -1) : NULL;
    g_autofree char *name = hash ? g_strdup_printf("hob-%.8s.desktop", hash) : NULL;

    return g_build_filename(g_get_user_config_dir(), "autostart", name ?: "hob.desktop", NULL);
}

const char *
autostart_unit(void)
{
    static const char *const links[] = { "default.target.wants/hob-hub.service",
                                         "graphical-session.target.wants/hob.service" };

    /* The units serve the usual folders. */
    for (gsize i = 0; i < G_N_ELEMENTS(links) && !environment_get("HOB_HOME"); i++) {
        g_autofree char *path =
            g_build_filename(g_get_user_config_dir(), "systemd", "user", links[i], NULL);

        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return strchr(links[i], '/') + 1;
    }
    return NULL;
}

static GKeyFile *
read_entry(void)
{
    g_autofree char *path = autostart_path();
    g_autoptr(GKeyFile) entry = g_key_file_new();

    return g_key_file_load_from_file(entry, path, G_KEY_FILE_NONE, NULL) ? g_steal_pointer(&entry)
                                                                         : NULL;
}

Autostart
autostart_state(void)
{
    g_autoptr(GKeyFile) entry = read_entry();

    if (autostart_unit())
        return AUTOSTART_ON;
    if (!entry)
        return AUTOSTART_OFF;

    /* The desktop's own settings switch an entry off in these two ways. */
    g_autofree char *in_gnome =
        g_key_file_get_value(entry, GROUP, "X-GNOME-Autostart-enabled", NULL);
    if (g_key_file_get_boolean(entry, GROUP, "Hidden", NULL) || g_strcmp0(in_gnome, "false") == 0)
        return AUTOSTART_OFF;

    g_autofree char *program = g_key_file_get_string(entry, GROUP, "TryExec", NULL);
    return !program || access(program, X_OK) == 0 ? AUTOSTART_ON : AUTOSTART_BROKEN;
}

gboolean
autostart_is_hub(void)
{
    g_autoptr(GKeyFile) entry = read_entry();
    g_autofree char *command = entry ? g_key_file_get_string(entry, GROUP, "Exec", NULL) : NULL;

    if (autostart_unit())
        return g_str_equal(autostart_unit(), "hob-hub.service");
    return command && g_str_has_suffix(command, " hub");
}

/* By the rules of the Exec key, which are not the shell's. */
static void
append_quoted(GString *command, const char *prefix, const char *argument)
{
    g_string_append_printf(command, "\"%s", prefix);
    for (const char *at = argument; *at; at++) {
        if (strchr("\"`$\\%", *at))
            g_string_append_c(command, *at == '%' ? '%' : '\\');
        g_string_append_c(command, *at);
    }
    g_string_append(command, "\" ");
}

static char *
command_for(const char *program, const char *verb)
{
    g_autofree char *home = own_home();
    GString *command = g_string_new(NULL);

    /* GLib looks for the first word before it has turned %% back into %. */
    if (home || strchr(program, '%'))
        g_string_append(command, "env ");
    if (home)
        append_quoted(command, "HOB_HOME=", home);
    append_quoted(command, "", program);
    return g_string_free(g_string_append(command, verb), FALSE);
}

gboolean
autostart_set_command(GKeyFile *entry, const char *words, GError **error)
{
    g_autofree char *program = companion_program(error);

    if (!program)
        return FALSE;

    g_autofree char *command = command_for(program, words);
    if (!g_utf8_validate(command, -1, NULL) ||
        (g_str_has_prefix(command, "env ") && strchr(program, '=')))
        return error_set(error, HOB_ERROR_FAILED, "%s",
                         _("A desktop entry cannot name the folder that Hob or its home is in. "
                           "Move it to one with a plainer name."));
    g_key_file_set_string(entry, GROUP, "TryExec", program);
    g_key_file_set_string(entry, GROUP, "Exec", command);
    return TRUE;
}

gboolean
autostart_enable(gboolean as_hub, GError **error)
{
    g_autoptr(GKeyFile) entry = g_key_file_new();

    g_key_file_set_string(entry, GROUP, "Type", "Application");
    g_key_file_set_string(entry, GROUP, "Name", "Hob");
    if (!autostart_set_command(entry, as_hub ? "hub" : "run", error))
        return FALSE;

    g_autofree char *path = autostart_path();
    g_autofree char *text = g_key_file_to_data(entry, NULL, NULL);
    return paths_write_private(path, text, error);
}

gboolean
autostart_disable(GError **error)
{
    g_autofree char *path = autostart_path();

    return unlink(path) == 0 || errno == ENOENT ||
           error_set(error, HOB_ERROR_FAILED, _("%s cannot be removed: %s. Remove it yourself."),
                     path, g_strerror(errno));
}
