#include "body/adb/touch.h"

#include "base/error.h"

/* `input` cannot rest before it lifts, and only a slow stroke does not fling. */
enum { PLAIN_SCROLL_MS = 700 };

static gboolean
input(Phone *phone, const char *verb, const Touch *touch, GCancellable *cancel, GError **error)
{
    int numbers[] = { touch->from.x, touch->from.y, touch->to.x, touch->to.y, touch->duration_ms };
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();

    g_strv_builder_add_many(words, "input", verb, NULL);
    for (gsize i = 0; i < (touch->duration_ms > 0 ? G_N_ELEMENTS(numbers) : 2); i++) {
        g_autofree char *number = g_strdup_printf("%d", numbers[i]);

        g_strv_builder_add(words, number);
    }

    g_auto(GStrv) argv = g_strv_builder_end(words);
    return phone_command(phone, (const char *const *)argv, touch->duration_ms, cancel, error);
}

static gboolean
make(Phone *phone, const Touch *touch, GCancellable *cancel, GError **error)
{
    if (phone->helper)
        return helper_touch(phone->helper, touch, cancel, error);
    if (touch->count > 1)
        return error_set(error, HOB_ERROR_UNAVAILABLE,
                         "This phone's own commands are too slow for a double tap, so nothing was "
                         "touched. Tap once, or hold.");
    return input(phone, touch->duration_ms > 0 ? "swipe" : "tap", touch, cancel, error);
}

static gboolean
perform(Phone *phone, const Gesture *gesture, Rect keyboard, GCancellable *cancel, GError **error)
{
    Touch touch;
    int times = strokes_plan(&phone->seen, gesture, keyboard, &touch, error);

    if (times < 0)
        return FALSE;
    if (gesture->carries)
        return input(phone, "draganddrop", &touch, cancel, error);
    if (gesture->kind == GESTURE_SCROLL && !phone->helper)
        touch.duration_ms = PLAIN_SCROLL_MS;
    for (; times > 0; times--) {
        if (!make(phone, &touch, cancel, error))
            return FALSE;
    }
    return TRUE;
}

/* The keyboard is in no tree, so its Send key would get past the gate; and it stays when its field
 * is scrolled away. Asking takes time, which only the helper's aim at an element is spared. */
static gboolean
may_meet_keyboard(const Phone *phone, const Gesture *gesture)
{
    return phone->seen.field || !phone->helper || !gesture->on_element ||
           gesture->kind == GESTURE_SCROLL;
}

gboolean
phone_gesture(Phone *phone, const Gesture *gesture, GCancellable *cancel, GError **error)
{
    Front front = { 0 };

    if (!strokes_check_button(gesture, error) || !phone_reach_unlocked(phone, cancel, error) ||
        !seen_check_display(&phone->seen, &phone->display, error))
        return FALSE;
    if (may_meet_keyboard(phone, gesture) && !phone_ask_front(phone->adb, &front, cancel, error))
        return FALSE;
    return perform(phone, gesture, front.keyboard, cancel, error) &&
           phone_settle(phone, cancel, error);
}
