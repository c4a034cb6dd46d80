#include "body/cadence.h"

#include "base/wait.h"

enum {
    DOUBLE_CLICK_MS = 500, /* Chromium's. GTK's and Qt's are 400. */
    TRIPLE_CLICK_MS = 800, /* GTK 3 gives a third click twice its time. */
    DOUBLE_TAP_MS = 300,
    SAME_PLACE_PIXELS = 16, /* The toolkits' five, at 300%. */
};

static gint64
ms_left(const Press *last)
{
    gint64 left = last->lapses_ms - g_get_real_time() / 1000;

    /* More means that the clock was set back. */
    return left <= TRIPLE_CLICK_MS ? left : 0;
}

gboolean
cadence_is_hasty(ToolCall *call, const Gesture *gesture)
{
    const Press *last = &sight_of(call)->press;

    return ms_left(last) > 0 && gesture->button == last->button &&
           ABS(gesture->at.x - last->at.x) <= SAME_PLACE_PIXELS &&
           ABS(gesture->at.y - last->at.y) <= SAME_PLACE_PIXELS;
}

gboolean
cadence_rest(ToolCall *call, GError **error)
{
    Press *last = &sight_of(call)->press;

    if (!wait_ms(ms_left(last), call->cancel, error))
        return FALSE;
    last->lapses_ms = 0;
    return TRUE;
}

/* From the gesture's end, since a body may wait before it presses. */
static int
lasts_ms(ToolCall *call, const Gesture *gesture)
{
    int usual = sight_is_touched(call) ? DOUBLE_TAP_MS : DOUBLE_CLICK_MS;

    if (gesture->kind != GESTURE_CLICK)
        return usual - gesture->duration_ms;
    return gesture->clicks > 1 ? TRIPLE_CLICK_MS : usual;
}

gboolean
cadence_perform(ToolCall *call, const Gesture *gesture, GError **error)
{
    Sight *sight = sight_of(call);

    if (!sight->body->ops->gesture(sight->body, gesture, call->cancel, error))
        return FALSE;
    if (gesture->kind != GESTURE_SCROLL)
        sight->press = (Press){ gesture->at, gesture->button,
                                g_get_real_time() / 1000 + lasts_ms(call, gesture) };
    return TRUE;
}
