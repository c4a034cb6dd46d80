#include "mind/scenes/doorway.h"

#include <glib/gi18n.h>

/* A window that Hob opened may take the focus just after the action has ended. */
enum { AFTERMATH_MS = 500 };

struct Doorway {
    const Faculties *with;
    DoorwayCrossed crossed;
    gpointer user_data;
    gulong listener;
    Lane *lane;
    GCancellable *watch; /* NULL while it is off. */
    GStrv front;         /* The app's names; NULL until the first sighting. */

    gboolean in_turn;
    guint actions;   /* Under way. */
    gint64 acted_at; /* Monotonic. */
};

/* Made on the lane. */
typedef struct {
    Doorway *doorway;
    GCancellable *watch;
    GStrv names;
    gint64 at;
} Sighting;

static gboolean
is_action(const Doorway *doorway, const json_t *event)
{
    const Tool *tool = registry_tool(doorway->with->registry, json_get_string(event, "name"));

    return tool && tool->realm == REALM_DEVICE && tool->effect >= EFFECT_ACT;
}

static void
on_event(const char *kind, json_t *data, gpointer user_data)
{
    Doorway *doorway = user_data;

    if (g_str_equal(kind, "turn.start") || g_str_equal(kind, "turn.end")) {
        /* A review touches no app. */
        doorway->in_turn =
            g_str_equal(kind, "turn.start") &&
            g_strcmp0(json_get_string(data, "caller"), trust_name(TRUST_SILENT_TURN)) != 0;
    } else if (g_str_equal(kind, "tool.start") && is_action(doorway, data)) {
        doorway->actions++;
    } else if (g_str_equal(kind, "tool.end") && is_action(doorway, data) && doorway->actions > 0) {
        doorway->actions--;
        doorway->acted_at = g_get_monotonic_time();
    }
}

static gboolean
is_own_doing(const Doorway *doorway, gint64 at)
{
    return doorway->in_turn || doorway->actions > 0 ||
           (doorway->acted_at && at < doorway->acted_at + AFTERMATH_MS * G_TIME_SPAN_MILLISECOND);
}

static gboolean
is_hob(const char *name)
{
    return g_str_equal(name, "hob") || g_str_has_prefix(name, "hob-");
}

/* A moment without focus and Hob's own windows are no place, so whoever leaves a scene is not drawn
 * back into it before they have been somewhere else. */
static void
weigh(Doorway *doorway, const Sighting *sighting)
{
    if (doorway->front && (!sighting->names[0] || is_hob(sighting->names[0])))
        return;

    g_auto(GStrv) from = doorway->front;
    doorway->front = g_strdupv(sighting->names);
    if (from && !is_own_doing(doorway, sighting->at))
        doorway->crossed(from, sighting->names, doorway->user_data);
}

static gboolean
on_sighting(gpointer data)
{
    g_autofree Sighting *sighting = data;

    if (!g_cancellable_is_cancelled(sighting->watch))
        weigh(sighting->doorway, sighting);
    g_object_unref(sighting->watch);
    g_strfreev(sighting->names);
    return G_SOURCE_REMOVE;
}

static void
on_front(const char *const *names, gpointer task)
{
    Sighting sighting = { g_task_get_task_data(task), g_object_ref(g_task_get_cancellable(task)),
                          g_strdupv((GStrv)names), g_get_monotonic_time() };

    g_idle_add_full(G_PRIORITY_DEFAULT, on_sighting, g_memdup2(&sighting, sizeof sighting), NULL);
}

static void
follow(GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
    const Faculties *with = ((const Doorway *)data)->with;
    g_autoptr(GError) error = NULL;

    if (!with->body->ops->follow_front(with->body, on_front, task, cancel, &error))
        bus_notice(with->bus, _("Scenes will not start by app. %s"), error->message);
    g_task_return_boolean(task, TRUE);
}

Doorway *
doorway_new(const Faculties *with, DoorwayCrossed crossed, gpointer user_data)
{
    Doorway *doorway = g_new(Doorway, 1);

    *doorway = (Doorway){ with, crossed, user_data, bus_listen(with->bus, on_event, doorway),
                          lane_new("front") };
    return doorway;
}

void
doorway_watch(Doorway *doorway, gboolean on)
{
    const Body *body = doorway->with->body;

    if (!on) {
        g_cancellable_cancel(doorway->watch);
        g_clear_object(&doorway->watch);
        g_clear_pointer(&doorway->front, g_strfreev);
    } else if (!doorway->watch && doorway->lane && body && body->caps & CAP_SCREEN &&
               body->ops->follow_front) {
        doorway->watch = g_cancellable_new();

        g_autoptr(GTask) task = g_task_new(NULL, doorway->watch, NULL, NULL);
        g_task_set_task_data(task, doorway, NULL);
        lane_run(doorway->lane, task, follow);
    }
}

void
doorway_close(Doorway *doorway)
{
    doorway_watch(doorway, FALSE);
    g_clear_pointer(&doorway->lane, lane_free);
}

void
doorway_free(Doorway *doorway)
{
    doorway_close(doorway);
    bus_leave(doorway->with->bus, doorway->listener);
    g_free(doorway);
}
