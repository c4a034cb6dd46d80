#include "body/android/handset.h"

#include "base/error.h"
#include "base/framework.h"
#include "body/android/windows.h"

#include <glib/gi18n.h>

enum {
    PATIENCE_MS = 2 * FRAMEWORK_PATIENCE_MS, /* Android itself waits five seconds for an app. */
    BINDING_MS = 3000,
    WAKING_MS = 2000,
    UNCOVER_MS = 1500,
    RECHECK_MS = 30,
    REPAINT_MS = 50,
    ANSWER_MS = 400,
    QUIET_MS = 150, /* Android reports a view's changes at most every 100 ms. */
    RESTLESS_MS = 1500,
};

void
handset_init(Handset *handset, Bus *bus, Aside *aside)
{
    *handset = (Handset){ bus, aside, .kept = g_array_new(FALSE, FALSE, sizeof(Rect)),
                          .legible = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
    seen_init(&handset->seen);
}

void
handset_clear(Handset *handset)
{
    seen_clear(&handset->seen);
    g_array_unref(handset->kept);
    g_hash_table_unref(handset->legible);
}

json_t *
handset_ask(const char *method, json_t *params, int busy_ms, GCancellable *cancel, GError **error)
{
    g_autoptr(GError) why = NULL;
    json_t *result = framework_call(method, params, PATIENCE_MS + busy_ms, cancel, &why);

    if (g_error_matches(why, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
        return error_null(error, HOB_ERROR_UNAVAILABLE,
                          _("Hob's accessibility service stopped while it was in use. Look at the "
                            "screen before doing anything again."));
    if (why)
        g_propagate_error(error, g_steal_pointer(&why));
    return result;
}

gboolean
handset_try(const char *method, json_t *params, int busy_ms, gboolean *done, GCancellable *cancel,
            GError **error)
{
    g_autoptr(json_t) result = handset_ask(method, params, busy_ms, cancel, error);

    *done = json_is_true(result);
    return result != NULL;
}

gboolean
handset_is_locked(void)
{
    g_autoptr(json_t) display = handset_ask("screen.display", NULL, 0, NULL, NULL);

    return !display || json_get_bool(display, "locked");
}

gboolean
handset_is_blind(GCancellable *cancel)
{
    g_autoptr(json_t) display = handset_ask("screen.display", NULL, 0, cancel, NULL);

    return display && !json_get_bool(display, "locked") && !json_get_bool(display, "enabled");
}

static json_t *
measure(Handset *handset, GCancellable *cancel, GError **error)
{
    json_t *display = handset_ask("screen.display", NULL, 0, cancel, error);

    handset->display = (Display){ { (int)json_get_int(display, "width", 1),
                                    (int)json_get_int(display, "height", 1) },
                                  (int)json_get_int(display, "rotation", 0),
                                  json_get_bool(display, "awake") };
    handset->locked = json_get_bool(display, "locked");
    handset->long_press_ms = (int)json_get_int(display, "long_press_ms", 0);
    handset->connection = (int)json_get_int(display, "connection", 0);
    return display;
}

/* Android binds the service again by itself, a moment after the app has started or crashed. */
static gboolean
find_service(Handset *handset, GCancellable *cancel, GError **error)
{
    Deadline deadline = deadline_after_ms(BINDING_MS);

    do {
        g_autoptr(json_t) display = measure(handset, cancel, error);

        if (!display || handset->connection)
            return display != NULL;
        if (!json_get_bool(display, "enabled"))
            return error_set(error, HOB_ERROR_UNAVAILABLE,
                             _("Hob cannot use the screen, because its accessibility service is "
                               "off. Turn Hob on in Android's Accessibility settings."));
        if (deadline_passed(deadline))
            return error_set(error, HOB_ERROR_UNAVAILABLE,
                             _("Hob's accessibility service is switched on, but Android is not "
                               "running it. Turn Hob off and on again in Android's Accessibility "
                               "settings."));
    } while (wait_ms(RECHECK_MS, cancel, error));
    return FALSE;
}

/* The screen times out while a model thinks. A locked one stays dark: it may be in a pocket. */
static gboolean
wake(Handset *handset, GCancellable *cancel, GError **error)
{
    Deadline deadline = deadline_after_ms(WAKING_MS);

    json_decref(handset_ask("screen.wake", NULL, 0, cancel, NULL));
    while (!handset->display.awake && !deadline_passed(deadline)) {
        if (!wait_ms(RECHECK_MS, cancel, error) || !find_service(handset, cancel, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
handset_reach(Handset *handset, GCancellable *cancel, GError **error)
{
    return find_service(handset, cancel, error) &&
           (handset->display.awake || handset->locked || wake(handset, cancel, error));
}

gboolean
handset_reach_unlocked(Handset *handset, GCancellable *cancel, GError **error)
{
    return handset_reach(handset, cancel, error) &&
           ((handset->display.awake && !handset->locked) ||
            error_set(error, HOB_ERROR_UNAVAILABLE,
                      _("The phone is locked, so nothing was done. Unlock it; Hob never does.")));
}

/* Android works out what is visible some frames after a window has gone, and until then the app
 * beneath looks empty. If it never shows, that is for the reading or the action to explain. */
static gboolean
await_uncovering(GCancellable *cancel, GError **error)
{
    Deadline deadline = deadline_after_ms(UNCOVER_MS);

    do {
        g_autoptr(Windows) windows = windows_ask(TRUE, cancel, NULL);

        if (windows && windows->front.visible && !windows->front.own)
            return TRUE;
    } while (!deadline_passed(deadline) && wait_ms(RECHECK_MS, cancel, NULL));
    return !g_cancellable_set_error_if_cancelled(cancel, error);
}

gboolean
handset_make_way(Handset *handset, guint flags, GCancellable *cancel, GError **error)
{
    guint changed;

    if (!handset->aside->hold(handset->aside, flags, &changed, cancel, error))
        return FALSE;
    if ((!(changed & ASIDE_FOLDED) || await_uncovering(cancel, error)) &&
        (!(changed & ASIDE_UNSEEN) || wait_ms(REPAINT_MS, cancel, error)))
        return TRUE;
    handset->aside->release(handset->aside, flags);
    return FALSE;
}

/* Given no time to wait, the shell finds the screen at rest only if nothing has changed. */
gboolean
handset_ask_if_stirred(gboolean *stirred, GCancellable *cancel, GError **error)
{
    json_t *times = json_pack("{si si si}", "answer", 0, "quiet", RESTLESS_MS, "limit", 0);
    gboolean rests, answered = handset_try("screen.settle", times, 0, &rests, cancel, error);

    *stirred = !rests;
    return answered;
}

gboolean
handset_settle(Handset *handset, GCancellable *cancel, GError **error)
{
    json_t *times =
        json_pack("{si si si}", "answer", ANSWER_MS, "quiet", QUIET_MS, "limit", RESTLESS_MS);
    gboolean rests;

    /* The action has been done, so nothing but a stop makes it a failure. */
    handset->settling =
        handset_try("screen.settle", times, RESTLESS_MS, &rests, cancel, NULL) && !rests;
    return !g_cancellable_set_error_if_cancelled(cancel, error);
}

gboolean
handset_check_front(const Handset *handset, const char *package, GError **error)
{
    return seen_window_of(package) == handset->seen.window_id ||
           error_set(error, HOB_ERROR_REFUSED,
                     "Another app has come to the front, so nothing was done. Call "
                     "get_screen_element.");
}
