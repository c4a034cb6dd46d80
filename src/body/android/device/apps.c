#include "body/android/device/android-device.h"
#include "body/android/device/ops.h"

/* Each label is read from its app's own resources. */
enum { LISTING_PATIENCE_MS = 20 * 1000 };

GPtrArray *
android_list_apps(GCancellable *cancel, GError **error)
{
    g_autoptr(json_t) labels =
        framework_call("device.apps", NULL, LISTING_PATIENCE_MS, cancel, error);
    const char *package;
    json_t *label;

    if (!labels)
        return NULL;

    GPtrArray *apps = g_ptr_array_new_with_free_func((GDestroyNotify)installed_app_free);
    json_object_foreach(labels, package, label) {
        /* By its package's last word, a Chinese phone's 设置 is still found as “settings”. */
        const char *dot = strrchr(package, '.');
        InstalledApp app = { g_strdup(package), g_strdup(json_string_value(label) ?: package),
                             .keywords = g_strsplit(dot ? dot + 1 : package, ".", 1) };

        g_ptr_array_add(apps, g_memdup2(&app, sizeof app));
    }
    return apps;
}

gboolean
android_launch(const char *package, GCancellable *cancel, GError **error)
{
    return android_start(json_pack("{ss}", "launch", package), cancel, error);
}

gboolean
android_open_url(const char *url, GCancellable *cancel, GError **error)
{
    /* Android matches schemes by case. Browsable, so that it reaches only what a link could. */
    return android_start(json_pack("{ss ss ss+}", "action", "android.intent.action.VIEW",
                                   "category", "android.intent.category.BROWSABLE", "data",
                                   g_uri_peek_scheme(url), strchr(url, ':')),
                         cancel, error);
}
