#include "app/health/health.h"

#include "app/health/android.h"
#include "app/health/subcommand.h"
#include "base/error.h"
#include "base/framework.h"
#include "base/paths.h"

#include <glib/gi18n.h>

json_t *
health_recall(const char *name)
{
    g_autofree char *path = paths_get(FOLDER_STATE, HEALTH_FILE);
    g_autoptr(json_t) file = json_read_object(path, NULL);

    return json_incref(json_object_get(file, name));
}

void
health_keep(const char *name, json_t *value)
{
    g_autofree char *path = paths_get(FOLDER_STATE, HEALTH_FILE);
    g_autoptr(json_t) file = json_read_object(path, NULL) ?: json_object();
    g_autoptr(json_t) owned = value;

    if (json_equal(json_object_get(file, name) ?: json_null(), owned ?: json_null()))
        return;
    if (owned)
        json_object_set(file, name, owned);
    else
        json_object_del(file, name);
    json_write_private(path, file, NULL);
}

static void
on_checked(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GTask) task = data;
    gboolean has_probes = GPOINTER_TO_INT(g_task_get_task_data(task));
    GError *error = NULL;
    g_autoptr(Subcommand) subcommand = subcommand_finish(result, &error);
    g_autoptr(json_t) findings = subcommand ? json_loads(subcommand->output, 0, NULL) : NULL;

    if (subcommand && !json_is_array(findings))
        error_set(&error, HOB_ERROR_FAILED,
                  _("The self-check did not finish. Try “hob doctor”. %s"), subcommand->notes);
    if (error) {
        g_task_return_error(task, error);
        return;
    }
    if (has_probes)
        health_keep("probes_fail", findings_worst(findings) == LEVEL_FAIL ? json_true() : NULL);
    g_task_return_pointer(task, g_steal_pointer(&findings), json_release);
}

void
health_check(const char *part, GCancellable *cancel, GAsyncReadyCallback done, gpointer user_data)
{
    if (framework_is_attached()) {
        android_checks_run(part, cancel, done, user_data);
        return;
    }

    GTask *task = g_task_new(NULL, cancel, done, user_data);
    gboolean has_probes = g_str_equal(part, "probes") || g_str_equal(part, "start");

    g_task_set_task_data(task, GINT_TO_POINTER(has_probes), NULL);
    subcommand_run((const char *[]){ "doctor", "--part", part, NULL }, cancel, on_checked, task);
}
