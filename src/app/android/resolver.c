#include "app/android/network.h"
#include "base/framework.h"

#include <glib/gi18n.h>

enum { PATIENCE_MS = 30 * 1000 };

typedef GResolver AndroidResolver;
typedef GResolverClass AndroidResolverClass;

GType android_resolver_get_type(void);
G_DEFINE_TYPE(AndroidResolver, android_resolver, G_TYPE_RESOLVER)

static json_t *
describe(const char *name, GResolverNameLookupFlags flags)
{
    return json_pack("{so si}", "name", json_text(name), "flags", flags);
}

static gboolean
is_wanted(GInetAddress *address, GResolverNameLookupFlags flags)
{
    return !(flags & (g_inet_address_get_family(address) == G_SOCKET_FAMILY_IPV4
                          ? G_RESOLVER_NAME_LOOKUP_FLAGS_IPV6_ONLY
                          : G_RESOLVER_NAME_LOOKUP_FLAGS_IPV4_ONLY));
}

/* `failure` is the call's, if any. */
static GList *
read_addresses(const json_t *query, const json_t *result, const GError *failure, GError **error)
{
    GList *found = NULL;

    for (gsize i = json_array_size(result); i-- > 0;) {
        g_autoptr(GInetAddress) address =
            g_inet_address_new_from_string(json_string_value(json_array_get(result, i)) ?: "");

        if (address && is_wanted(address, json_get_int(query, "flags", 0)))
            found = g_list_prepend(found, g_steal_pointer(&address));
    }
    if (g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        g_propagate_error(error, g_error_copy(failure));
    else if (!found)
        g_set_error(error, G_RESOLVER_ERROR,
                    failure ? G_RESOLVER_ERROR_TEMPORARY_FAILURE : G_RESOLVER_ERROR_NOT_FOUND,
                    _("Android finds no address for “%s”"), json_get_text(query, "name"));
    return found;
}

static GList *
look_up(GResolver *self, const char *name, GResolverNameLookupFlags flags, GCancellable *cancel,
        GError **error)
{
    g_autoptr(json_t) query = describe(name, flags);
    g_autoptr(GError) failure = NULL;
    g_autoptr(json_t) result =
        framework_call("system.resolve", json_deep_copy(query), PATIENCE_MS, cancel, &failure);

    return read_addresses(query, result, failure, error);
}

static void
on_answer(GObject *source, GAsyncResult *pending, gpointer data)
{
    g_autoptr(GTask) task = data;
    g_autoptr(GError) failure = NULL;
    g_autoptr(json_t) result = framework_call_finish(pending, &failure);
    GError *error = NULL;
    GList *found = read_addresses(g_task_get_task_data(task), result, failure, &error);

    if (found)
        g_task_return_pointer(task, found, (GDestroyNotify)g_resolver_free_addresses);
    else
        g_task_return_error(task, error);
}

static void
look_up_async(GResolver *self, const char *name, GResolverNameLookupFlags flags,
              GCancellable *cancel, GAsyncReadyCallback done, gpointer user_data)
{
    GTask *task = g_task_new(self, cancel, done, user_data);

    g_task_set_task_data(task, describe(name, flags), json_release);
    framework_call_async("system.resolve", describe(name, flags), PATIENCE_MS, cancel, on_answer,
                         task);
}

static GList *
look_up_finish(GResolver *self, GAsyncResult *pending, GError **error)
{
    return g_task_propagate_pointer(G_TASK(pending), error);
}

static GList *
look_up_any(GResolver *self, const char *name, GCancellable *cancel, GError **error)
{
    return look_up(self, name, G_RESOLVER_NAME_LOOKUP_FLAGS_DEFAULT, cancel, error);
}

static void
look_up_any_async(GResolver *self, const char *name, GCancellable *cancel, GAsyncReadyCallback done,
                  gpointer user_data)
{
    look_up_async(self, name, G_RESOLVER_NAME_LOOKUP_FLAGS_DEFAULT, cancel, done, user_data);
}

/* Hob looks up nothing but names. */
static void
android_resolver_class_init(AndroidResolverClass *class)
{
    class->lookup_by_name = look_up_any;
    class->lookup_by_name_async = look_up_any_async;
    class->lookup_by_name_finish = look_up_finish;
    class->lookup_by_name_with_flags = look_up;
    class->lookup_by_name_with_flags_async = look_up_async;
    class->lookup_by_name_with_flags_finish = look_up_finish;
}

static void
android_resolver_init(AndroidResolver *self)
{
}

void
android_resolver_install(void)
{
    g_autoptr(GResolver) resolver = g_object_new(android_resolver_get_type(), NULL);

    g_resolver_set_default(resolver);
}
