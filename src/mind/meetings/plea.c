#include "mind/meetings/plea.h"

#include "base/cancellation.h"
#include "base/wait.h"

#include <glib/gi18n.h>

static void
plea_clear(gpointer data)
{
    Plea *plea = data;

    json_decref(plea->args);
    g_object_unref(plea->cancel);
    g_object_unref(plea->answered);
    json_decref(plea->result);
    g_clear_error(&plea->error);
}

void
plea_watch(Plea *plea, GCancellableSourceFunc withdrawn, gpointer user_data)
{
    plea->watch = cancellation_watch(plea->cancel, withdrawn, user_data);
}

void
plea_answer(Plea *plea, const json_t *result, const GError *error)
{
    if (!plea)
        return;
    cancellation_unwatch(plea->watch);
    plea->result = json_deep_copy(result);
    plea->error = error ? g_error_copy(error) : NULL;
    g_cancellable_cancel(plea->answered);
    g_atomic_rc_box_release_full(plea, plea_clear);
}

void
plea_refuse(Plea *plea, HobError code, const char *why)
{
    g_autoptr(GError) error = g_error_new_literal(HOB_ERROR, code, why);

    plea_answer(plea, NULL, error);
}

static gboolean
on_plea(gpointer data)
{
    Plea *plea = data;

    if (g_cancellable_is_cancelled(plea->cancel))
        plea_refuse(plea, HOB_ERROR_STOPPED, _("Stopped."));
    else
        plea->serve(plea);
    return G_SOURCE_REMOVE;
}

json_t *
plea_make(Plea wanted, GCancellable *cancel, GError **error)
{
    Plea *plea = g_atomic_rc_box_dup(sizeof wanted, &wanted);
    json_t *result = NULL;
    gboolean may_wait = TRUE;
    GPollFD answered;

    plea->cancel = g_object_ref(cancel);
    plea->answered = g_cancellable_new();
    g_cancellable_make_pollfd(plea->answered, &answered);
    g_idle_add_full(G_PRIORITY_DEFAULT, on_plea, g_atomic_rc_box_acquire(plea), NULL);
    while (may_wait && !g_cancellable_is_cancelled(plea->answered))
        may_wait = wait_for_fds(&answered, 1, deadline_after_ms(G_MAXINT), cancel, error);
    if (may_wait && !(result = g_steal_pointer(&plea->result)))
        g_propagate_error(error, g_steal_pointer(&plea->error));
    g_cancellable_release_fd(plea->answered);
    g_atomic_rc_box_release_full(plea, plea_clear);
    return result;
}
