/* The MCP servers, as far as can be told without starting one. */
#include "app/checks/checks.h"
#include "model/http.h"
#include "wire/toolbox/inventory.h"
#include "wire/toolbox/recipe.h"

#include <glib/gi18n.h>

static gboolean
can_start(const json_t *resolved, GError **error)
{
    if (json_object_get(resolved, "url"))
        return TRUE;

    g_autofree char *program = resolved ? recipe_program(resolved, error) : NULL;
    return program != NULL;
}

static gboolean
travels_in_clear(const char *url)
{
    return url && g_strcmp0(g_uri_peek_scheme(url), "http") == 0 && !http_is_private(url);
}

static void
check_server(json_t *findings, const char *group, const json_t *recipe, const char *mend)
{
    g_autofree char *id = g_strconcat("toolbox.", group, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) resolved =
        recipe_is_usable(recipe) ? recipe_resolve(recipe, NULL, &error) : NULL;

    if (!can_start(resolved, &error))
        checks_add(findings, id, LEVEL_WARN, mend, _("The MCP server “%s” cannot be used. %s"),
                   group, error ? error->message : json_get_text(recipe, "problem"));
    else if (travels_in_clear(json_get_string(resolved, "url")))
        checks_add(findings, id, LEVEL_WARN, mend,
                   _("What goes to the MCP server “%s” is not encrypted. Use https."), group);
    else if (recipe_lists(recipe, "unasked", NULL))
        checks_add(findings, id, LEVEL_NOTE, NULL,
                   _("All the tools of the MCP server “%s” run without asking."), group);
    else
        checks_add(findings, id, LEVEL_OK, NULL,
                   _("The MCP server “%s” is set up. “hob toolbox try” connects to it."), group);
}

void
checks_toolbox(json_t *findings, Settings *settings)
{
    g_autofree char *path = inventory_path();
    g_autofree char *mend = g_strdup_printf(_("Edit %s."), path);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) inventory = inventory_read(&error);
    const char *group;
    json_t *recipe;

    if (!inventory)
        checks_add(findings, "toolbox", LEVEL_WARN, mend, _("No MCP server can be used. %s"),
                   error->message);
    json_object_foreach(inventory, group, recipe) {
        if (!json_get_bool(recipe, "disabled"))
            check_server(findings, group, recipe, mend);
    }
}
