#include "tools/groups.h"

#include "base/error.h"
#include "base/json-members.h"
#include "tools/policy.h"
#include "tools/schema.h"
#include "tools/shelf.h"

#include <glib/gi18n.h>

/* {group: [tool name, ...]} */
static json_t *
index_groups(const GPtrArray *offered)
{
    json_t *groups = json_object();

    for (guint i = 0; i < offered->len; i++) {
        const Tool *tool = ((const Entry *)offered->pdata[i])->tool;

        if (!tool->group)
            continue;
        json_array_append_new(json_ensure_array(groups, tool->group), json_string(tool->name));
    }
    return groups;
}

/* NULL if the caller has none. */
static Shelf *
shelf_for(const Registry *registry, const Caller *caller)
{
    Shelf *shelf = registry_shelf(registry);

    return shelf && !policy_bar(caller, shelf->loader->tool) ? shelf : NULL;
}

/* "pointer (drag, swipe); windows (list_windows)", or "" if there are no groups. */
static char *
list_groups(const Registry *registry, const Caller *caller)
{
    Shelf *shelf = shelf_for(registry, caller);
    g_autoptr(json_t) shelved = shelf ? shelf->list(shelf) : NULL;
    g_autoptr(GPtrArray) offered = registry_offered(registry, caller);
    g_autoptr(json_t) groups = index_groups(offered);
    GString *list = g_string_new(NULL);
    const char *group;
    json_t *names, *name;
    gsize i;

    json_object_foreach(groups, group, names) {
        g_string_append_printf(list, "%s%s (", list->len ? "; " : "", group);
        json_array_foreach(names, i, name)
            g_string_append_printf(list, "%s%s", i ? ", " : "", json_string_value(name));
        g_string_append_c(list, ')');
    }
    json_object_foreach(shelved, group, name)
        g_string_append_printf(list, "%s%s (%s)", list->len ? "; " : "", group,
                               json_string_value(name));
    return g_string_free(list, FALSE);
}

json_t *
groups_load(const GPtrArray *entries, const char *wanted)
{
    g_autoptr(json_t) tools = json_array();

    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = entries->pdata[i];

        /* Models often give the name of the one tool that they want. */
        if (g_strcmp0(entry->tool->group, wanted) == 0 || g_str_equal(entry->tool->name, wanted))
            json_array_append_new(tools, entry_declare(entry));
    }
    if (json_array_size(tools) == 0)
        return NULL;
    return json_pack("{ss sO ss}", "group", wanted, "tools", tools, "note",
                     "Call these with use_tool.");
}

static json_t *
load_tools(ToolCall *call, GError **error)
{
    const char *wanted = json_get_string(call->args, "group");
    g_autoptr(GPtrArray) offered = registry_offered(call->user_data, &call->caller);
    json_t *loaded = groups_load(offered, wanted);

    tool_call_set_subject(call, wanted);
    if (!loaded) {
        g_autofree char *groups = list_groups(call->user_data, &call->caller);

        error_set(error, HOB_ERROR_NOT_FOUND, "There is no such group. The groups: %s.",
                  *groups ? groups : "none");
    }
    return loaded;
}

/* clang-format off */
static const Tool load_tools_tool = {
    .name = "load_tools",
    .method = "tools.load",
    .summary = "Get the parameters of a group of further tools.",
    .doing = N_("Loading tools"),
    .schema = JSON({ "required": ["group"], "properties": { "group": { "type": "string" } } }),
    .effect = EFFECT_READ,
    .realm = REALM_CATALOGUE,
    .run = load_tools,
};

/* It has no handler: the dispatcher unwraps it first, so the rules meet the call inside. */
static const Tool use_tool_tool = {
    .name = "use_tool",
    .method = "tools.use",
    .summary = "Call a tool of a group.",
    .schema = JSON({ "required": ["name"], "properties": {
        "name": { "type": "string" },
        "arguments": { "type": "object" } } }),
    .effect = EFFECT_ACT,
    .realm = REALM_CATALOGUE,
};
/* clang-format on */

void
groups_register(Registry *registry)
{
    registry_add(registry, &load_tools_tool, NULL, registry);
    registry_add(registry, &use_tool_tool, NULL, NULL);
}

json_t *
groups_declare(const Registry *registry, const Caller *caller)
{
    g_autofree char *groups = list_groups(registry, caller);
    g_autoptr(GPtrArray) offered = registry_offered(registry, caller);
    json_t *declarations = json_array();

    for (guint i = 0; i < offered->len; i++) {
        const Entry *entry = offered->pdata[i];
        const Tool *tool = entry->tool;

        if (tool->group || (!*groups && (tool == &load_tools_tool || tool == &use_tool_tool)))
            continue;

        json_t *declaration = entry_declare(entry);
        if (tool == &load_tools_tool)
            json_set_printf(declaration, "description", "%s Groups: %s.", tool->summary, groups);
        json_array_append_new(declarations, declaration);
    }
    return declarations;
}

gboolean
groups_must_fetch(const Registry *registry, const Caller *caller, const char *name)
{
    return strstr(name, SHELF_JOINT) && !registry_find(registry, name, caller, NULL) &&
           shelf_holds(shelf_for(registry, caller), name);
}

const Entry *
groups_route(const Registry *registry, const Caller *caller, const Entry *entry, const json_t *args)
{
    return entry->tool == &load_tools_tool &&
                   shelf_holds(shelf_for(registry, caller), json_get_string(args, "group"))
               ? registry_shelf(registry)->loader
               : entry;
}

gboolean
groups_unwrap(char **name, json_t **args, GError **error)
{
    while (g_str_equal(*name, use_tool_tool.name) || g_str_equal(*name, use_tool_tool.method)) {
        g_autoptr(json_t) schema = json_loads(use_tool_tool.schema, 0, NULL);
        g_autoptr(json_t) wrapper = schema_apply(schema, *args, TRUE, error);

        if (!wrapper)
            return FALSE;
        g_free(*name);
        json_decref(*args);
        *name = g_strdup(json_get_string(wrapper, "name"));
        *args = json_incref(json_object_get(wrapper, "arguments"));
    }
    return TRUE;
}
