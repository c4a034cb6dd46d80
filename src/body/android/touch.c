#include "body/android/touch.h"

#include "base/error.h"
#include "body/android/own.h"
#include "body/android/tree.h"
#include "body/phone/strokes.h"

enum {
    TAP_MS = 40,
    PICK_UP_MS = 300, /* Beyond the phone's time for a long press. */
    DROP_MS = 300,
    CREEP = 2,
    PERMEABLE_MS = 1000, /* Android's list of windows may lag by half a second. */
    RECHECK_MS = 30,
};

static Windows *
await_clear_way(Point point, GCancellable *cancel, GError **error)
{
    Deadline deadline = deadline_after_ms(PERMEABLE_MS);

    do {
        g_autoptr(Windows) windows = windows_ask(FALSE, cancel, error);

        if (!windows || !windows_own_at(windows, point))
            return g_steal_pointer(&windows);
        if (deadline_passed(deadline))
            return error_null(error, HOB_ERROR_REFUSED,
                              "A window of Hob's own is there, which is only for the person.");
    } while (wait_ms(RECHECK_MS, cancel, error));
    return NULL;
}

/* The shade is read again, since a notification may have arrived and moved the others. */
static gboolean
check_not_own(Handset *handset, const Pane *pane, const Gesture *gesture, Point point,
              GCancellable *cancel, GError **error)
{
    gboolean only_scrolls = gesture->kind == GESTURE_SCROLL && gesture->to.x == 0;
    g_auto(Tree) tree = { 0 };

    if (pane && own_may_show_in(pane->package) && !tree_read(&tree, handset, pane, cancel, error))
        return FALSE;
    if (handset->curtained || tree.curtained)
        return error_set(error, HOB_ERROR_REFUSED, OWN_PAGE);
    return only_scrolls || !tree.kept || !own_is_kept(tree.kept, point) ||
           error_set(error, HOB_ERROR_REFUSED,
                     "What is there is " OWN_PART ". Nothing was touched.");
}

static gboolean
check_aim(Handset *handset, const Windows *windows, const Gesture *gesture, Point point,
          GCancellable *cancel, GError **error)
{
    const Pane *pane = windows_at(windows, point);

    if (!handset_check_front(handset, windows->front.package, error))
        return FALSE;
    if (gesture->on_element && pane && !g_str_equal(pane->package, windows->front.package))
        return error_set(error, HOB_ERROR_REFUSED,
                         "Another window lies over that element, such as a bar or a notification, "
                         "so nothing was touched. Wait for it to go, or scroll.");
    return check_not_own(handset, pane, gesture, point, cancel, error);
}

static void
add_leg(json_t *legs, Point to, int ms)
{
    json_array_append_new(legs, json_pack("[iii]", to.x, to.y, MAX(ms, 1)));
}

static int
creep(int from, int to)
{
    return to - CLAMP(to - from, -CREEP, CREEP);
}

/* A finger that stands still sends no events, and lists before Android 14 then fling at its last
 * speed. So it rests by creeping. */
static json_t *
legs_of(const Touch *touch, int pick_up_ms)
{
    Point near = { creep(touch->from.x, touch->to.x), creep(touch->from.y, touch->to.y) };
    gboolean rests = touch->rest_ms && (near.x != touch->from.x || near.y != touch->from.y);
    json_t *legs = json_array();

    if (pick_up_ms)
        add_leg(legs, touch->from, pick_up_ms);
    add_leg(legs, rests ? near : touch->to, touch->duration_ms ?: TAP_MS);
    if (rests)
        add_leg(legs, touch->to, touch->rest_ms);
    return legs;
}

static gboolean
make(const Touch *touch, int pick_up_ms, GCancellable *cancel, GError **error)
{
    json_t *params = json_pack("{si si so si}", "x", touch->from.x, "y", touch->from.y, "legs",
                               legs_of(touch, pick_up_ms), "count", MAX(touch->count, 1));
    gboolean completed;

    return handset_try("screen.touch", params, pick_up_ms + touch->duration_ms + touch->rest_ms,
                       &completed, cancel, error) &&
           (completed ||
            error_set(error, HOB_ERROR_FAILED,
                      "Android cut the touch short, as it does when the person touches the screen. "
                      "Look before trying again."));
}

gboolean
handset_gesture(Handset *handset, const Gesture *gesture, GCancellable *cancel, GError **error)
{
    if (!strokes_check_button(gesture, error) ||
        !seen_check_display(&handset->seen, &handset->display, error))
        return FALSE;

    g_autoptr(Windows) before = windows_ask(FALSE, cancel, error);
    Touch touch;
    int times =
        before ? strokes_plan(&handset->seen, gesture, before->keyboard, &touch, error) : -1;
    g_autoptr(Windows) windows = times < 0 ? NULL : await_clear_way(touch.from, cancel, error);

    if (!windows || !check_aim(handset, windows, gesture, touch.from, cancel, error))
        return FALSE;
    if (gesture->carries)
        touch.rest_ms = DROP_MS;
    for (; times > 0; times--) {
        if (!make(&touch, gesture->carries ? handset->long_press_ms + PICK_UP_MS : 0, cancel,
                  error))
            return FALSE;
    }
    return TRUE;
}
