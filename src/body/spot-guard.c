#include "body/spot-guard.h"

#include "base/error.h"

gboolean
spot_guard_admit(json_t *state, Point pixel, gint64 now_ms, GError **error)
{
    g_autofree char *square =
        g_strdup_printf("%d,%d", pixel.x / SPOT_PIXELS, pixel.y / SPOT_PIXELS);
    gint64 age_ms = now_ms - json_get_int(state, "since", 0);

    if (age_ms < 0 || age_ms >= SPOT_PERIOD_MS) {
        json_object_clear(state);
        json_set_int(state, "since", now_ms);
    }

    gint64 attempts = json_get_int(state, square, 0);
    if (attempts >= SPOT_ATTEMPTS)
        return error_set(error, HOB_ERROR_REFUSED,
                         "Not touched: this same spot has been tried %d times in the last few "
                         "minutes. Look at the screen again, and use an element number or the "
                         "keyboard, or tell the person what is in the way.",
                         SPOT_ATTEMPTS);
    json_set_int(state, square, attempts + 1);
    return TRUE;
}
