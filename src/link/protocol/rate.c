#include "link/protocol/rate.h"

gboolean
rate_admits(gint64 *times_ms, gsize count, gint64 window_ms, gint64 now_ms)
{
    for (gsize i = 0; i < count; i++) {
        if (times_ms[i] == 0 || now_ms < times_ms[i] || now_ms - times_ms[i] >= window_ms) {
            times_ms[i] = now_ms;
            return TRUE;
        }
    }
    return FALSE;
}
