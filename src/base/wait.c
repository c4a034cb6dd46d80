#include "base/wait.h"

enum { MAX_FDS = 4 };

Deadline
deadline_after_ms(gint64 ms)
{
    return g_get_monotonic_time() + ms * G_TIME_SPAN_MILLISECOND;
}

gboolean
deadline_passed(Deadline deadline)
{
    return g_get_monotonic_time() >= deadline;
}

gboolean
wait_for_fds(const GPollFD *fds, gsize count, Deadline deadline, GCancellable *cancel,
             GError **error)
{
    GPollFD all[MAX_FDS + 1];
    gint64 left_ms = (deadline - g_get_monotonic_time() + 999) / G_TIME_SPAN_MILLISECOND;

    g_assert(count <= MAX_FDS);
    for (gsize i = 0; i < count; i++)
        all[i] = fds[i];

    gboolean cancellable = g_cancellable_make_pollfd(cancel, &all[count]);
    g_poll(all, count + (cancellable ? 1 : 0), (int)CLAMP(left_ms, 0, G_MAXINT));
    if (cancellable)
        g_cancellable_release_fd(cancel);
    return !g_cancellable_set_error_if_cancelled(cancel, error);
}

gboolean
wait_ms(gint64 ms, GCancellable *cancel, GError **error)
{
    Deadline deadline = deadline_after_ms(ms);

    do {
        if (!wait_for_fds(NULL, 0, deadline, cancel, error))
            return FALSE;
    } while (!deadline_passed(deadline));
    return TRUE;
}
