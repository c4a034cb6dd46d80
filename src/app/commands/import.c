/* hob import */
#include "app/commands/command.h"
#include "app/home.h"
#include "app/moving/arrival.h"
#include "app/moving/tally.h"
#include "app/moving/viewer.h"
#include "app/terminal.h"
#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

enum { MAX_LINE_CHARS = 400 };

static Welcome welcome;

static gboolean
unlock(Parcel *parcel, GError **error)
{
    g_autofree char *passphrase = terminal_ask_secret(_("Passphrase:"), error);

    if (passphrase && !*passphrase)
        return error_set(error, HOB_ERROR_FAILED, "%s",
                         _("The export is sealed. Type its passphrase, or send that on standard "
                           "input."));
    return passphrase && parcel_unlock(parcel, passphrase, error);
}

/* Steals the text, which is the file's and so gets only one line. */
static void
print_item(char *text)
{
    g_autofree char *line = text_one_line(text, MAX_LINE_CHARS);

    terminal_note("  %s", line);
    g_free(text);
}

static void
print_grants(const json_t *grants)
{
    json_t *grant;
    gsize i;

    if (json_array_size(grants) > 0)
        terminal_note("%s", welcome.grants
                                ? _("These are now allowed without asking (see: hob grants):")
                                : _("These standing grants were left out, so Hob will ask again:"));
    json_array_foreach(grants, i, grant)
        print_item(g_strdup_printf("“%s” %s %s", json_get_string(grant, "control") ?: "", _("in"),
                                   json_get_string(grant, "site")
                                       ?: json_get_string(grant, "app")
                                       ?: ""));
}

static void
print_scene(const json_t *scene)
{
    g_autoptr(GString) apps = g_string_new(NULL);
    json_t *names, *name;
    gsize i, j;

    json_array_foreach(json_object_get(scene, "apps"), i, names) {
        json_array_foreach(names, j, name)
            text_list_add(apps, json_string_value(name) ?: "");
    }

    g_autofree char *title = text_one_line(json_get_string(scene, "name") ?: "", MAX_LINE_CHARS);
    g_autofree char *list = text_one_line(apps->str, apps->len + 1);
    if (apps->len == 0)
        return;
    if (welcome.grants)
        terminal_note(_("The scene “%s” may act unasked in: %s. See: hob scenes"), title, list);
    else
        terminal_note(_("The scene “%s” came without its grants to act or reply unasked in: %s. "
                        "Give them again with “hob scenes save”, or import with --grants."),
                      title, list);
}

static void
print_scenes(const json_t *scenes)
{
    json_t *scene;
    gsize i;

    json_array_foreach(scenes, i, scene)
        print_scene(scene);
}

static json_t *
take_in(const char *path, GError **error)
{
    g_autoptr(Settings) settings = settings_load();
    g_autoptr(Parcel) parcel = settings_check(settings, error) ? parcel_open(path, error) : NULL;

    if (!parcel || (parcel_is_sealed(parcel) && !unlock(parcel, error)))
        return NULL;
    return arrival_take(parcel, settings, welcome, error);
}

static int
run_import(char **operands, GError **error)
{
    if (!operands[0])
        return error_set(error, HOB_ERROR_INVALID, "%s", _("Name a file: hob import FILE"));

    Home *home = home_take(error);
    g_autoptr(json_t) report = home ? take_in(operands[0], error) : NULL;
    g_clear_pointer(&home, home_leave);
    if (!report) {
        g_prefix_error_literal(error, _("Nothing was imported. "));
        return EXIT_FAILED;
    }

    g_autofree char *list = tally_word(json_object_get(report, "counts"));
    viewer_forget();
    terminal_note(_("Imported: %s."), list);
    print_grants(json_object_get(report, "grants"));
    print_scenes(json_object_get(report, "scenes"));
    terminal_note("%s", _("Settings and API keys do not move. To choose a model here: hob setup"));
    return EXIT_DONE;
}

const Command import_command = {
    .name = "import",
    .operands = N_("FILE"),
    .summary = N_("Take in a file that hob export wrote"),
    .details = N_("All of it is imported, or nothing. Hob must not be running. Import only a file\n"
                  "that you trust: its notes, todos and scenes will count as your own.\n"),
    .options =
        (const GOptionEntry[]){
            { "replace", 0, 0, G_OPTION_ARG_NONE, &welcome.replace,
              N_("Erase what this home holds, in favour of the file") },
            { "grants", 0, 0, G_OPTION_ARG_NONE, &welcome.grants,
              N_("Also take the file's standing grants, and those of its scenes") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = 1,
    .run = run_import,
};
