#include "mind/todos/lookout.h"

#include "base/clock.h"
#include "base/rouse.h"
#include "mind/todos/agenda.h"
#include "mind/todos/zone-watch.h"

enum { AWAKE_MS = 3000, RETRY_MS = 60000 };

struct Lookout {
    const Faculties *with;
    const LookoutOps *ops;
    gpointer user_data;
    gulong listener;
    guint alarm, zone_watch;
    gboolean is_looking, look_again, is_closed;
};

Lookout *
lookout_new(const Faculties *with, const LookoutOps *ops, gpointer user_data)
{
    return g_memdup2(&(Lookout){ with, ops, user_data }, sizeof(Lookout));
}

static gboolean
on_alarm(gpointer data)
{
    Lookout *lookout = data;

    lookout->alarm = 0;
    lookout_look(lookout);
    return G_SOURCE_REMOVE;
}

static void
on_looked(GObject *source, GAsyncResult *pending, gpointer data)
{
    Lookout *lookout = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) found = store_run_finish(pending, &error);
    /* At login the keyring may still be locked. */
    gint64 next = error ? clock_now_ms() + RETRY_MS : json_get_int(found, "next_run_at", 0);
    gboolean has_fired =
        !lookout->is_closed && lookout->ops->take(found, error, lookout->user_data);

    lookout->is_looking = FALSE;
    if (lookout->is_closed)
        return;
    if (!has_fired)
        rouse_at(lookout->ops->name, next);
    if (has_fired || lookout->look_again)
        lookout_look(lookout);
    else if (next)
        lookout->alarm = clock_alarm(next, on_alarm, lookout);
}

void
lookout_look(Lookout *lookout)
{
    g_clear_handle_id(&lookout->alarm, g_source_remove);
    lookout->look_again = lookout->is_looking;
    if (lookout->is_closed || lookout->is_looking || !database_exists())
        return;

    json_t *args = lookout->ops->ask(lookout->user_data);
    if (!args)
        return;
    lookout->is_looking = TRUE;
    rouse_stay(AWAKE_MS); /* Or a phone could doze off before its next alarm is set. */
    store_run(lookout->with->store, agenda_fire, args, on_looked, lookout);
}

static void
on_event(const char *kind, json_t *event, gpointer lookout)
{
    if (g_str_equal(kind, "todo.change") || g_str_equal(kind, "zone"))
        lookout_look(lookout);
}

static gboolean
on_zone_changed(gpointer lookout)
{
    lookout_look(lookout);
    return G_SOURCE_CONTINUE;
}

/* Not at once, since the inbox must first let go of what an earlier Hob left held. */
void
lookout_start(Lookout *lookout)
{
    lookout->listener = bus_listen(lookout->with->bus, on_event, lookout);
    lookout->zone_watch = zone_watch_add(on_zone_changed, lookout);
    lookout->alarm = g_idle_add(on_alarm, lookout);
}

gboolean
lookout_is_busy(const Lookout *lookout)
{
    return lookout->is_looking;
}

void
lookout_close(Lookout *lookout)
{
    lookout->is_closed = TRUE;
    if (lookout->listener)
        bus_leave(lookout->with->bus, lookout->listener);
    lookout->listener = 0;
    g_clear_handle_id(&lookout->alarm, g_source_remove);
    g_clear_handle_id(&lookout->zone_watch, g_source_remove);
}

void
lookout_free(Lookout *lookout)
{
    g_free(lookout);
}
