#include "link/client/quest.h"

#include "base/cancellation.h"

#include <glib/gi18n.h>

static void
destroy(Quest *quest)
{
    if (quest->drop)
        quest->drop(quest->work);
    g_clear_handle_id(&quest->timer, g_source_remove);
    cancellation_unwatch(quest->cancellation);
    json_decref(quest->request);
    g_free(quest);
}

GTask *
quest_detach(Quest *quest)
{
    GTask *reply = quest->reply;

    g_queue_remove(quest->open, quest);
    destroy(quest);
    return reply;
}

void
quest_grant(Quest *quest, json_t *result)
{
    g_autoptr(GTask) reply = quest_detach(quest);

    g_task_return_pointer(reply, result, json_release);
}

void
quest_fail(Quest *quest, const GError *error)
{
    GError *copy = g_error_copy(error);
    g_autoptr(GTask) reply = quest_detach(quest);

    g_task_return_error(reply, copy);
}

void
quest_refuse(Quest *quest, HobError code, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    g_autoptr(GError) error = g_error_new_valist(HOB_ERROR, (int)code, format, values);
    va_end(values);
    quest_fail(quest, error);
}

void
quest_abandon(Quest *quest)
{
    quest_refuse(quest, HOB_ERROR_STOPPED, "%s", _("Stopped."));
}

static gboolean
on_cancelled(GCancellable *cancel, gpointer quest)
{
    quest_abandon(quest);
    return G_SOURCE_REMOVE;
}

static gboolean
on_overdue(gpointer data)
{
    Quest *quest = data;

    quest->timer = 0;
    quest_refuse(quest, HOB_ERROR_TIMED_OUT, "%s", _("The computer did not answer. Try again."));
    return G_SOURCE_REMOVE;
}

void
quest_limit(Quest *quest, guint ms)
{
    quest->timer = g_timeout_add(ms, on_overdue, quest);
}

Quest *
quest_new(GQueue *open, const json_t *request, GTask *reply, gpointer owner)
{
    Quest *quest = g_new(Quest, 1);

    *quest = (Quest){ open,
                      json_deep_copy(request),
                      g_object_ref(reply),
                      AWAITS_WORK,
                      owner,
                      .cancellation =
                          cancellation_watch(g_task_get_cancellable(reply), on_cancelled, quest) };
    g_queue_push_tail(open, quest);
    return quest;
}

Quest *
quest_find(const GQueue *open, Awaits awaits)
{
    for (const GList *link = open->head; link; link = link->next) {
        if (((Quest *)link->data)->awaits == awaits)
            return link->data;
    }
    return NULL;
}
