#include "app/android/network.h"
#include "base/framework.h"

enum { ABOVE_ALL_MODULES = 1000 };

typedef GObject AndroidProxy;
typedef GObjectClass AndroidProxyClass;

static void implement(GProxyResolverInterface *interface);

GType android_proxy_get_type(void);
G_DEFINE_TYPE_WITH_CODE(AndroidProxy, android_proxy, G_TYPE_OBJECT,
                        G_IMPLEMENT_INTERFACE(G_TYPE_PROXY_RESOLVER, implement))

/* Only where it leads, since the rest may hold a key. */
static json_t *
describe(const char *url)
{
    g_autofree char *scheme = NULL;
    g_autofree char *host = NULL;

    g_uri_split_network(url, G_URI_FLAGS_NONE, &scheme, &host, NULL, NULL);
    return json_pack("{so sb}", "host", json_text(host ?: ""), "secure",
                     g_strcmp0(scheme, "http") != 0 && g_strcmp0(scheme, "ws") != 0);
}

/* Steals both. A proxy that cannot be learnt is not gone round. */
static char **
read_proxies(json_t *result, GError *failure, GError **error)
{
    g_autoptr(GStrvBuilder) proxies = g_strv_builder_new();

    if (failure && !g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED)) {
        g_propagate_error(error, failure);
        return NULL;
    }
    for (gsize i = 0; i < MAX(json_array_size(result), 1); i++)
        g_strv_builder_add(proxies, json_string_value(json_array_get(result, i)) ?: "direct://");
    g_clear_error(&failure);
    json_decref(result);
    return g_strv_builder_end(proxies);
}

static char **
look_up(GProxyResolver *self, const char *url, GCancellable *cancel, GError **error)
{
    GError *failure = NULL;
    json_t *result =
        framework_call("system.proxy", describe(url), FRAMEWORK_PATIENCE_MS, cancel, &failure);

    return read_proxies(result, failure, error);
}

static void
on_answer(GObject *source, GAsyncResult *pending, gpointer data)
{
    g_autoptr(GTask) task = data;
    GError *failure = NULL, *error = NULL;
    json_t *result = framework_call_finish(pending, &failure);
    char **proxies = read_proxies(result, failure, &error);

    if (proxies)
        g_task_return_pointer(task, proxies, (GDestroyNotify)g_strfreev);
    else
        g_task_return_error(task, error);
}

static void
look_up_async(GProxyResolver *self, const char *url, GCancellable *cancel, GAsyncReadyCallback done,
              gpointer user_data)
{
    framework_call_async("system.proxy", describe(url), FRAMEWORK_PATIENCE_MS, cancel, on_answer,
                         g_task_new(self, cancel, done, user_data));
}

static char **
look_up_finish(GProxyResolver *self, GAsyncResult *pending, GError **error)
{
    return g_task_propagate_pointer(G_TASK(pending), error);
}

static gboolean
is_supported(GProxyResolver *self)
{
    return TRUE;
}

static void
implement(GProxyResolverInterface *interface)
{
    interface->is_supported = is_supported;
    interface->lookup = look_up;
    interface->lookup_async = look_up_async;
    interface->lookup_finish = look_up_finish;
}

static void
android_proxy_class_init(AndroidProxyClass *class)
{
}

static void
android_proxy_init(AndroidProxy *self)
{
}

void
android_proxy_install(void)
{
    g_io_extension_point_register(G_PROXY_RESOLVER_EXTENSION_POINT_NAME);
    g_io_extension_point_implement(G_PROXY_RESOLVER_EXTENSION_POINT_NAME, android_proxy_get_type(),
                                   "android", ABOVE_ALL_MODULES);
}
