#include "tools/registry.h"

#include "base/error.h"
#include "base/text.h"
#include "tools/lent.h"
#include "tools/policy.h"
#include "tools/schema.h"
#include "tools/shelf.h"

#include <glib/gi18n.h>

struct Registry {
    GPtrArray *entries;
    GPtrArray *loans;
    Shelf *shelf;
    GHookList watchers;
};

static void
entry_free(gpointer data)
{
    Entry *entry = data;

    json_decref(entry->schema);
    g_free(entry->withheld);
    g_free(entry);
}

Registry *
registry_new(void)
{
    Registry *registry = g_new0(Registry, 1);

    registry->entries = g_ptr_array_new_with_free_func(entry_free);
    registry->loans = g_ptr_array_new_with_free_func((GDestroyNotify)loan_unref);
    g_hook_list_init(&registry->watchers, sizeof(GHook));
    return registry;
}

void
registry_free(Registry *registry)
{
    g_ptr_array_unref(registry->entries);
    g_ptr_array_unref(registry->loans);
    g_hook_list_clear(&registry->watchers);
    g_free(registry);
}

static Entry *
own_entry(const Registry *registry, const char *name)
{
    for (guint i = 0; i < registry->entries->len; i++) {
        Entry *entry = registry->entries->pdata[i];

        if (g_str_equal(entry->tool->name, name) || g_str_equal(entry->tool->method, name))
            return entry;
    }
    return NULL;
}

/* A caller that lives in a remote body has that body's hands, vault, person and pages. */
static gboolean
is_replaced(const Entry *own, const Loan *body)
{
    Realm realm = own->tool->realm;

    return body && (realm == REALM_DEVICE || realm == REALM_MESSAGES || realm == REALM_VAULT ||
                    realm == REALM_PERSON || (realm == REALM_MIND && !own->tool->local_only));
}

/* Hob's own and the shelf's come first, so that no peer can shadow one. */
static const Entry *
lookup(const Registry *registry, const char *name, const Loan *body)
{
    const Entry *entry = own_entry(registry, name);

    if (!entry && strstr(name, SHELF_JOINT) && shelf_holds(registry->shelf, name))
        return registry->shelf->find(registry->shelf, name);
    if (!entry || is_replaced(entry, body))
        entry = body ? loan_find(body, name) : NULL;
    for (guint i = 0; !entry && i < registry->loans->len; i++)
        entry = loan_find(registry->loans->pdata[i], name);
    return entry;
}

static void
announce(Registry *registry)
{
    g_hook_list_invoke(&registry->watchers, FALSE);
}

static void
append(Registry *registry, Entry entry)
{
    g_assert(!own_entry(registry, entry.tool->name) && !own_entry(registry, entry.tool->method));
    g_ptr_array_add(registry->entries, g_memdup2(&entry, sizeof entry));
    announce(registry);
}

void
registry_add(Registry *registry, const Tool *tool, Lane *lane, gpointer user_data)
{
    json_t *schema = json_pack("{ss s{}}", "type", "object", "properties");

    if (tool->schema &&
        json_object_update_new(schema, json_loads(tool->schema, JSON_REJECT_DUPLICATES, NULL)) != 0)
        g_error("the schema of %s is no JSON object", tool->name);
    append(registry, (Entry){ tool, lane, user_data, schema });
}

void
registry_withhold(Registry *registry, const Tool *tool, const char *reason)
{
    append(registry, (Entry){ .tool = tool, .withheld = g_strdup(reason) });
}

void
registry_remove(Registry *registry, const Tool *tool)
{
    g_ptr_array_remove(registry->entries, own_entry(registry, tool->name));
    announce(registry);
}

void
registry_borrow(Registry *registry, Loan *loan)
{
    g_ptr_array_add(registry->loans, loan_ref(loan));
    announce(registry);
}

void
registry_give_back(Registry *registry, Loan *loan)
{
    loan_end(loan);
    g_ptr_array_remove(registry->loans, loan);
    announce(registry);
}

void
registry_set_shelf(Registry *registry, Shelf *shelf)
{
    registry->shelf = shelf;
}

Shelf *
registry_shelf(const Registry *registry)
{
    return registry->shelf;
}

void
registry_watch(Registry *registry, void (*changed)(gpointer user_data), gpointer user_data)
{
    GHook *hook = g_hook_alloc(&registry->watchers);

    hook->func = changed;
    hook->data = user_data;
    g_hook_append(&registry->watchers, hook);
}

void
registry_unwatch(Registry *registry, gpointer user_data)
{
    GHook *hook = g_hook_find_data(&registry->watchers, TRUE, user_data);

    if (hook)
        g_hook_destroy_link(&registry->watchers, hook);
}

/* NULL if the tool is offered. */
static const char *
obstacle(const Entry *entry, const Caller *caller)
{
    if (policy_bar(caller, entry->tool))
        return policy_bar(caller, entry->tool);
    if (!entry->withheld && entry->tool->needs_vision && caller->pictures == PICTURES_NEVER)
        return "You cannot see pictures. Read the screen with get_screen_element instead.";
    return entry->withheld;
}

static void
refuse_unknown(const Registry *registry, const char *name, const Caller *caller, GError **error)
{
    g_autoptr(GPtrArray) offered = registry_offered(registry, caller);
    g_autoptr(GString) known = g_string_new(NULL);
    g_autofree char *shown = text_one_line(name, 64);

    for (guint i = 0; i < offered->len; i++)
        text_list_add(known, ((const Entry *)offered->pdata[i])->tool->name);
    error_set(error, HOB_ERROR_NOT_FOUND, "unknown tool: %s. The tools are: %s.", shown,
              known->len ? known->str : "none");
}

const Entry *
registry_find(const Registry *registry, const char *name, const Caller *caller, GError **error)
{
    const Entry *entry = lookup(registry, name, caller->body);

    if (!entry) {
        refuse_unknown(registry, name, caller, error);
        return NULL;
    }

    const char *why = obstacle(entry, caller);
    if (!why)
        return entry;
    /* The language may have changed since the tool was withheld. */
    return error_null(error,
                      policy_bar(caller, entry->tool) ? HOB_ERROR_REFUSED : HOB_ERROR_UNAVAILABLE,
                      "%s", why == entry->withheld ? _(why) : why);
}

const Tool *
registry_tool(const Registry *registry, const char *name)
{
    const Entry *entry = lookup(registry, name, NULL);

    return entry ? entry->tool : NULL;
}

static void
offer(const Registry *registry, const GPtrArray *entries, const Caller *caller, GPtrArray *offered)
{
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = entries->pdata[i];
        gboolean reachable = entry->loan
                                 ? lookup(registry, entry->tool->name, caller->body) == entry
                                 : !is_replaced(entry, caller->body);

        if (reachable && entry->tool->realm != REALM_OWNER && !obstacle(entry, caller))
            g_ptr_array_add(offered, entries->pdata[i]);
    }
}

GPtrArray *
registry_offered(const Registry *registry, const Caller *caller)
{
    GPtrArray *offered = g_ptr_array_new();

    offer(registry, registry->entries, caller, offered);
    if (caller->body)
        offer(registry, loan_entries(caller->body), caller, offered);
    for (guint i = 0; i < registry->loans->len; i++)
        offer(registry, loan_entries(registry->loans->pdata[i]), caller, offered);
    return offered;
}

json_t *
entry_declare(const Entry *entry)
{
    return json_pack("{ss ss so}", "name", entry->tool->name, "description", entry->tool->summary,
                     "parameters",
                     entry->loan ? json_deep_copy(entry->schema) : schema_public(entry->schema));
}

json_t *
entry_describe(const Entry *entry)
{
    json_t *description = entry_declare(entry);

    json_set_string(description, "method", entry->tool->method);
    json_set_string(description, "effect", effect_name(entry->tool->effect));
    json_set_string(description, "group", entry->tool->group);
    return description;
}
