/* hob pages */
#include "app/commands/command.h"
#include "app/moving/outfile.h"
#include "app/moving/viewer.h"
#include "app/terminal.h"
#include "base/clock.h"
#include "base/error.h"
#include "mind/pages/cage.h"

#include <glib/gi18n.h>

static gboolean as_json, force;

static long long
number(const json_t *object, const char *key)
{
    return json_get_int(object, key, 0);
}

static void
print_item(const json_t *item)
{
    g_autofree char *when = clock_word(number(item, "created"));

    terminal_print("%4lld  %s  v%-2lld  %s", number(item, "id"), when, number(item, "version"),
                   json_get_text(item, "title"));
}

static void
print_items(const json_t *items)
{
    command_list(items, as_json, print_item, _("There are no pages. Ask Hob to make one."));
}

static gboolean
list(gint64 none, const char *path, GError **error)
{
    g_autoptr(json_t) items = json_array();
    json_int_t offset = 0;

    do {
        g_autoptr(json_t) part =
            command_call("list_pages", json_pack("{sI}", "offset", offset), error);

        if (!part)
            return FALSE;
        json_array_extend(items, json_object_get(part, "items"));
        offset = number(part, "next_offset");
    } while (offset > 0);
    print_items(items);
    return TRUE;
}

static json_t *
manage(const char *action, gint64 id, GError **error)
{
    return command_demand("manage_page",
                          json_pack("{ss sI}", "action", action, "id", (json_int_t)id), error);
}

static gboolean
versions(gint64 id, const char *path, GError **error)
{
    g_autoptr(json_t) result = manage("versions", id, error);

    if (result)
        print_items(json_object_get(result, "items"));
    return result != NULL;
}

static gboolean
save(gint64 id, const char *path, GError **error)
{
    g_autoptr(json_t) page = manage("fetch", id, error);
    g_autoptr(Outfile) outfile = page ? outfile_open(path, force, error) : NULL;

    if (!outfile)
        return FALSE;

    g_autofree char *document =
        cage_page(json_get_string(page, "html"), json_get_string(page, "title") ?: "");
    fputs(document, outfile_stream(outfile));
    return outfile_keep(outfile, error);
}

static gboolean
open_page(gint64 id, const char *path, GError **error)
{
    g_autoptr(json_t) page = manage("fetch", id, error);

    if (!page)
        return FALSE;

    /* The browser would write the real title into its history. */
    g_autofree char *name = g_strdup_printf(_("Hob's page %lld"), (long long)id);
    g_autofree char *document = cage_page(json_get_string(page, "html"), name);
    g_autofree char *file = g_strdup_printf("%lld", (long long)id);
    g_autofree char *otherwise = g_strdup_printf("hob pages save %s FILE", file);
    return viewer_show(file, document, otherwise, error);
}

static gboolean
roll_back(gint64 id, const char *path, GError **error)
{
    g_autoptr(json_t) heading = manage("rollback", id, error);

    if (heading)
        terminal_note(_("“%s” is back as version %lld, with the id %lld."),
                      json_get_string(heading, "title"), number(heading, "version"),
                      number(heading, "id"));
    return heading != NULL;
}

static gboolean
remove_page(gint64 id, const char *path, GError **error)
{
    g_autoptr(json_t) heading = manage("remove", id, error);

    if (!heading)
        return FALSE;
    viewer_forget();
    terminal_note(_("Removed “%s”, with all its versions."),
                  json_get_string(heading, "title") ?: "");
    return TRUE;
}

static int
pages(char **operands, GError **error)
{
    const struct {
        const char *verb;
        int operands;
        gboolean options_fit;
        gboolean (*run)(gint64 id, const char *path, GError **error);
    } verbs[] = {
        { "list", 0, !force, list },
        { "versions", 1, !force, versions },
        { "open", 1, !force && !as_json, open_page },
        { "save", 2, !as_json, save },
        { "rollback", 1, !force && !as_json, roll_back },
        { "remove", 1, !force && !as_json, remove_page },
    };
    guint count = g_strv_length(command_rest(operands));
    gint64 id = 0;

    if (count > 0 && !g_ascii_string_to_signed(operands[1] + (operands[1][0] == '#'), 10, 0,
                                               G_MAXINT64, &id, NULL))
        return error_set(error, HOB_ERROR_INVALID, "%s",
                         _("A page's id is a number. “hob pages” lists them."));
    for (gsize i = 0; i < G_N_ELEMENTS(verbs); i++) {
        if (command_is(operands, verbs[i].verb, verbs[i].operands, verbs[i].operands) &&
            verbs[i].options_fit)
            return verbs[i].run(id, count > 1 ? operands[2] : NULL, error) ? EXIT_DONE
                                                                           : EXIT_FAILED;
    }
    return error_set(error, HOB_ERROR_INVALID, _("Usage: hob pages %s"), _(pages_command.operands));
}

const Command pages_command = {
    .name = "pages",
    .operands = N_("[open ID | save ID FILE | versions ID | rollback ID | remove ID]"),
    .summary = N_("List, open and save the pages that Hob has made"),
    .details = N_("Each version has its own id. rollback adds a copy of that version as the\n"
                  "newest, and remove takes a page with all its versions. A page that is opened\n"
                  "or saved runs no script and reaches no network.\n"),
    .options =
        (const GOptionEntry[]){
            { "force", 0, 0, G_OPTION_ARG_NONE, &force, N_("Overwrite FILE if it exists") },
            { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON") },
            G_OPTION_ENTRY_NULL,
        },
    .most_operands = 3,
    .removal = "remove",
    .run = pages,
};
