#include "body/android/apps.h"

#include "base/error.h"
#include "body/android/device/android-device.h"
#include "body/android/windows.h"

enum {
    STARTING_MS = 4000,
    RECHECK_MS = 60,
    FOLLOW_MS = 60 * 60 * 1000,
    CHANGING_MS = 250, /* One change of app is a run of changes of window. */
    TROUBLE_MS = 5000,
};

/* Android says nothing when it blocks a start from the background. An app may open another's
 * window, such as a dialog for a permission, so any new one will do. */
static gboolean
await_start(const Pane *before, const char *package, GCancellable *cancel, GError **error)
{
    Deadline deadline = deadline_after_ms(STARTING_MS);

    do {
        g_autoptr(Windows) now = windows_ask(FALSE, cancel, error);

        if (!now)
            return FALSE;
        if (g_str_equal(now->front.package, package) ||
            (now->front.application && now->front.id != before->id))
            return TRUE;
        if (deadline_passed(deadline))
            return error_set(error, HOB_ERROR_FAILED,
                             "The app has not come to the front. Some phones forbid Hob to open "
                             "windows from the background until the person allows it in Hob's App "
                             "info. Look, or go home and tap its icon.");
    } while (wait_ms(RECHECK_MS, cancel, error));
    return FALSE;
}

gboolean
handset_launch(const char *package, GCancellable *cancel, GError **error)
{
    g_autoptr(Windows) before = windows_ask(FALSE, cancel, error);

    if (before && g_str_equal(package, before->own_package))
        return error_set(error, HOB_ERROR_REFUSED, "Hob's own app is only for the person.");
    return before && android_launch(package, cancel, error) &&
           await_start(&before->front, package, cancel, error);
}

gboolean
handset_open_url(const char *url, GCancellable *cancel, GError **error)
{
    /* So that no earlier change passes for the screen's answer. */
    handset_ask_if_stirred(&(gboolean){ 0 }, cancel, NULL);
    return android_open_url(url, cancel, error);
}

gboolean
handset_system_action(const char *action, GCancellable *cancel, GError **error)
{
    /* In the order of AccessibilityService's GLOBAL_ACTION_ numbers, from 1. */
    static const char *const actions[] = { "back", "home", "recents", "notifications",
                                           "quick_settings" };
    gboolean done = FALSE;

    for (int i = 0; i < (int)G_N_ELEMENTS(actions); i++) {
        if (g_str_equal(actions[i], action) &&
            !handset_try("screen.global", json_pack("{si}", "action", i + 1), 0, &done, cancel,
                         error))
            return FALSE;
    }
    return done || error_set(error, HOB_ERROR_FAILED, "Android would not do that now. Try again.");
}

/* "" while the phone is locked or the service is off. Hob's own card is no change of app. */
static char *
ask_front(const char *last, GCancellable *cancel)
{
    g_autoptr(Windows) windows = handset_is_locked() ? NULL : windows_ask(FALSE, cancel, NULL);

    return g_strdup(!windows ? "" : windows->front.own ? last ?: "" : windows->front.package);
}

void
handset_follow_front(FrontChanged changed, gpointer user_data, GCancellable *cancel)
{
    g_autofree char *reported = NULL;
    gint64 serial = -1;

    while (!g_cancellable_is_cancelled(cancel)) {
        g_autoptr(json_t) change =
            handset_ask("screen.change", json_pack("{sI}", "after", (json_int_t)serial), FOLLOW_MS,
                        cancel, NULL);

        if (!wait_ms(!change ? TROUBLE_MS : serial < 0 ? 0 : CHANGING_MS, cancel, NULL))
            break;
        serial = change ? json_integer_value(change) : -1;

        g_autofree char *app = ask_front(reported, cancel);
        if (g_strcmp0(app, reported) != 0 && !g_cancellable_is_cancelled(cancel)) {
            changed((const char *[]){ *app ? app : NULL, NULL }, user_data);
            g_free(reported);
            reported = g_steal_pointer(&app);
        }
    }
}
