#include "app/health/android.h"

#include "app/card/request.h"
#include "app/health/remedy.h"
#include "base/error.h"
#include "base/paths.h"

#include <glib/gi18n.h>
#include <sys/statvfs.h>

enum { LOW_SPACE_MB = 500, NO_SPACE_MB = 100 };

static App *living;

static void
check_settings(json_t *findings, Settings *settings)
{
    g_autoptr(GError) error = NULL;

    if (!settings_check(settings, &error))
        checks_add(findings, "settings", LEVEL_FAIL, NULL, "%s", error->message);
}

static void
check_thinking(json_t *findings, Settings *settings, void (*check_server)(json_t *, Settings *))
{
    if (settings_is(settings, "brain", "hub"))
        checks_brain(findings, settings);
    else if (settings_get(settings, "llm_base_url"))
        check_server(findings, settings);
    else
        checks_add(findings, "brain", LEVEL_FAIL, _("Choose a model with: hob setup"), "%s",
                   _("Hob has nothing to think with yet: it needs a model server or a hub."));
}

static void
check_model(json_t *findings, Settings *settings)
{
    check_thinking(findings, settings, checks_model);
}

static void
check_model_for_free(json_t *findings, Settings *settings)
{
    check_thinking(findings, settings, checks_model_for_free);
}

/* Its path means nothing on a phone, and the place of its key has a row of its own. */
static void
check_store(json_t *findings, Settings *settings)
{
    g_autoptr(json_t) rows = json_array();

    checks_store(rows, settings);
    if (finding_level(json_array_get(rows, 0)) < LEVEL_WARN) {
        checks_add(findings, "store", LEVEL_OK, NULL, "%s", _("What Hob remembers is whole."));
        json_array_remove(rows, 0);
    }
    json_array_extend(findings, rows);
}

static void
check_storage(json_t *findings, Settings *settings)
{
    g_autofree char *path = paths_get(FOLDER_DATA, NULL);
    struct statvfs disk;

    if (!paths_make_folder(path, NULL) || statvfs(path, &disk) != 0)
        return;

    guint64 bytes = (guint64)disk.f_bavail * disk.f_frsize;
    g_autofree char *size = g_format_size(bytes);
    Level level = bytes / 1000000 < NO_SPACE_MB    ? LEVEL_FAIL
                  : bytes / 1000000 < LOW_SPACE_MB ? LEVEL_WARN
                                                   : LEVEL_OK;
    checks_add(findings, "storage", level, level == LEVEL_OK ? NULL : _("Free some space."),
               _("%s is free on the phone."), size);
    if (level != LEVEL_OK)
        checks_offer_fix(findings, "storage");
}

/* In the order in which they are shown, each with the parts that it belongs to. */
static const struct {
    void (*run)(json_t *findings, Settings *settings);
    const char *parts;
} checks[] = {
    { check_settings, "quick start" },
    { checks_android_grants, "quick start" },
    { checks_android_screen, "quick start" },
    { checks_android_device, "quick start" },
    { check_model, "probes model" },
    { check_model_for_free, "start" },
    { checks_android_keystore, "probes start" },
    { check_store, "probes start" },
    { checks_vault, "quick start" },
    { checks_android_sound, "quick start" },
    { checks_android_speech, "probes" },
    { checks_wake, "quick start" },
    { checks_android_dog, "quick start" },
    { checks_cloud, "probes start" },
    { checks_android_link, "quick start" },
    { check_storage, "quick start" },
};

static void
run_part(GTask *task, gpointer source, gpointer part, GCancellable *cancel)
{
    g_autoptr(GMainContext) context = g_main_context_new();
    g_autoptr(Settings) settings = settings_load();
    json_t *findings = json_array();

    g_main_context_push_thread_default(context);
    for (gsize i = 0; i < G_N_ELEMENTS(checks) && !g_cancellable_is_cancelled(cancel); i++) {
        gsize first = json_array_size(findings);

        if (strstr(checks[i].parts, part))
            checks[i].run(findings, settings);
        for (gsize at = first; at < json_array_size(findings); at++) {
            json_t *finding = json_array_get(findings, at);

            json_set_int(finding, "place", (gint64)i);
            if (!json_object_get(finding, "remedy"))
                json_object_set_new(finding, "remedy", remedy_find(finding, settings));
        }
    }
    g_main_context_pop_thread_default(context);
    g_task_return_pointer(task, findings, json_release);
}

void
android_checks_run(const char *part, GCancellable *cancel, GAsyncReadyCallback done,
                   gpointer user_data)
{
    static const char *const parts[] = { "quick", "probes", "model", "start", NULL };
    g_autoptr(GTask) task = g_task_new(NULL, cancel, done, user_data);

    if (!g_strv_contains(parts, part)) {
        g_task_return_new_error(task, HOB_ERROR, HOB_ERROR_INVALID, "There is no such part.");
        return;
    }
    g_task_set_task_data(task, g_strdup(part), g_free);
    /* A server's silence cannot be cut short, and must not hold up Hob's end. */
    g_task_set_return_on_cancel(task, TRUE);
    g_task_run_in_thread(task, run_part);
}

void
android_checks_attend(App *app)
{
    living = app;
}

static gboolean
pass_to_service(gpointer data)
{
    GTask *task = data;

    if (living) {
        services_serve(living->services, g_task_get_task_data(task), NULL, card_pass_on, task);
    } else {
        g_task_return_new_error(task, HOB_ERROR, HOB_ERROR_STOPPED, "%s",
                                _("Stopped: Hob is shutting down."));
        g_object_unref(task);
    }
    return G_SOURCE_REMOVE;
}

json_t *
checks_ask_service(json_t *request, GError **error)
{
    g_autoptr(GTask) task = g_task_new(NULL, NULL, NULL, NULL);

    g_task_set_task_data(task, request, json_release);
    g_idle_add(pass_to_service, g_object_ref(task));
    while (!g_task_get_completed(task))
        g_main_context_iteration(g_task_get_context(task), TRUE);
    return g_task_propagate_pointer(task, error);
}
