#include "mind/todos/popup-android.h"

#include "base/cancellation.h"
#include "base/framework.h"

typedef struct {
    char *key;
    GTask *task;
    gulong listener;
    GSource *cancellation;
} Offer;

static void
offer_end(Offer *offer)
{
    framework_tell("notice.hide", json_pack("{ss}", "key", offer->key));
    bus_leave(framework_bus(), offer->listener);
    cancellation_unwatch(offer->cancellation);
    g_object_unref(offer->task);
    g_free(offer->key);
    g_free(offer);
}

static void
on_event(const char *kind, json_t *data, gpointer user_data)
{
    Offer *offer = user_data;

    if (!g_str_has_prefix(kind, "notice.") || !g_str_equal(json_get_text(data, "key"), offer->key))
        return;
    if (g_str_equal(kind, "notice.blocked"))
        g_task_return_new_error(offer->task, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                                "notifications are off");
    else
        g_task_return_boolean(offer->task, g_str_equal(kind, "notice.act"));
    offer_end(offer);
}

static gboolean
on_cancelled(GCancellable *cancel, gpointer data)
{
    Offer *offer = data;

    g_task_return_boolean(offer->task, FALSE);
    offer_end(offer);
    return G_SOURCE_REMOVE;
}

static void
await(const char *key, GTask *task)
{
    Offer *offer = g_new(Offer, 1);

    *offer = (Offer){ g_strdup(key), task, bus_listen(framework_bus(), on_event, offer) };
    offer->cancellation = cancellation_watch(g_task_get_cancellable(task), on_cancelled, offer);
}

void
popup_android_show(const char *title, const char *text, const char *button, gboolean stays,
                   GTask *task)
{
    g_autofree char *key = g_uuid_string_random();
    json_t *notice = json_pack("{ss so so sb}", "key", key, "title", json_text(title), "text",
                               json_text(text), "is_urgent", stays);

    /* What insists is an alarm, which must be easy to stop. */
    if (task) {
        json_object_update_new(notice,
                               json_pack("{sb s[{ss sb sb}]}", "is_offer", TRUE, "actions", "label",
                                         button, "prompts", !stays, "when_locked", stays));
        await(key, task);
    } else {
        json_set_string(notice, "view", "todos/inbox");
    }
    framework_tell("notice.show", notice);
}
