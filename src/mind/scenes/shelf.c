#include "mind/scenes/shelf.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/json-members.h"
#include "base/text.h"
#include "mind/scenes/replies.h"
#include "mind/scenes/scene.h"

#include <glib/gi18n.h>

/* Changes the view, and writes the scenes that it changes. The state is written for it. */
typedef gboolean (*Change)(Database *database, json_t *view, const json_t *args, GError **error);

json_t *
view_state(const json_t *view)
{
    return json_object_get(view, "state");
}

json_t *
view_find(const json_t *view, const char *name, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    json_t *scene;
    gsize i;

    json_array_foreach(json_object_get(view, "scenes"), i, scene) {
        if (name && g_strcmp0(json_get_string(scene, "name"), name) == 0)
            return scene;
        text_list_add(known, json_get_string(scene, "name") ?: "?");
    }
    if (known->len == 0)
        return error_null(error, HOB_ERROR_NOT_FOUND, "%s",
                          _("There are no scenes yet. Save one first."));
    return error_null(error, HOB_ERROR_NOT_FOUND, _("No scene has that name. Choose from: %s."),
                      known->str);
}

json_t *
view_active(const json_t *view)
{
    return view_find(view, json_get_string(view_state(view), "active"), NULL);
}

gboolean
view_has_room(const json_t *view, const char *name, GError **error)
{
    if (json_array_size(json_object_get(view, "scenes")) >= SCENE_MAX_COUNT &&
        !view_find(view, name, NULL))
        return error_set(error, HOB_ERROR_REFUSED,
                         _("There are %d scenes, which is the most. Delete one first."),
                         SCENE_MAX_COUNT);
    return TRUE;
}

/* Scenes used at the same moment, or never, stay newest first. */
static json_t *
list_by_use(Database *database, GError **error)
{
    g_autoptr(json_t) rows = database_list(database, TABLE_SCENES, G_MAXINT64, G_MAXINT, error);
    json_t *sorted = rows ? json_array() : NULL;
    json_t *row;
    gsize i;

    json_array_foreach(rows, i, row) {
        gsize place = i;

        while (place > 0 && json_get_int(json_array_get(sorted, place - 1), "last_used_at", 0) <
                                json_get_int(row, "last_used_at", 0))
            place--;
        json_array_insert(sorted, place, row);
    }
    return sorted;
}

static gboolean
read_scenes(Database *database, json_t *view, GError **error)
{
    return json_object_set_new(view, "scenes", list_by_use(database, error)) == 0;
}

static void
leave(json_t *state)
{
    replies_close(state);
    json_object_del(state, "active");
}

static json_t *
transact(Database *database, Change change, const json_t *args, GError **error)
{
    g_autoptr(json_t) row = database_get(database, TABLE_STATE, STATE_SCENE, error);
    g_autoptr(json_t) before = json_is_object(row) ? json_incref(row) : json_object();
    g_autoptr(json_t) view = json_pack("{so sI}", "state", json_deep_copy(before), "as_of",
                                       (json_int_t)g_get_monotonic_time());
    json_t *state = view_state(view);

    if (!row || !read_scenes(database, view, error))
        return NULL;
    if (!view_active(view))
        leave(state);
    if (!replies_until(state, clock_now_ms()))
        replies_close(state);
    if (change && !change(database, view, args, error))
        return NULL;
    if (!json_equal(state, before) &&
        !database_put(database, TABLE_STATE, STATE_SCENE, state, error))
        return NULL;
    return g_steal_pointer(&view);
}

json_t *
shelf_look(Database *database, const json_t *args, GError **error)
{
    return transact(database, NULL, NULL, error);
}

static gboolean
write_scene(Database *database, json_t *view, const json_t *scene, GError **error)
{
    gint64 id = json_get_int(scene, "id", 0);

    return (id ? database_put(database, TABLE_SCENES, id, scene, error)
               : database_add(database, TABLE_SCENES, scene, error) != 0) &&
           read_scenes(database, view, error);
}

static gboolean
save(Database *database, json_t *view, const json_t *draft, GError **error)
{
    const char *name = json_get_string(draft, "name");
    json_t *old = view_find(view, name, NULL);
    g_autoptr(json_t) scene = json_deep_copy(draft);
    gint64 now = clock_now_ms();

    if (!view_has_room(view, name, error))
        return FALSE;
    if (old && old == view_active(view) && !scene_grants_the_same(old, draft))
        replies_close(view_state(view));

    json_object_set(scene, "id", json_object_get(old, "id"));
    json_set_int(scene, "created_at", json_get_int(old, "created_at", now));
    json_set_int(scene, "updated_at", now);
    json_set_int(scene, "last_used_at", json_get_int(old, "last_used_at", 0));
    json_set_int(scene, "uses", json_get_int(old, "uses", 0));
    json_set_bool(scene, "time_unspent",
                  !json_object_get(view_state(view), "stretch") || old != view_active(view));
    json_set_bool(view, "created", !old);
    return write_scene(database, view, scene, error);
}

json_t *
shelf_save(Database *database, const json_t *draft, GError **error)
{
    return transact(database, save, draft, error);
}

static void
step_into(json_t *view, json_t *scene)
{
    if (scene != view_active(view)) {
        leave(view_state(view));
        json_set_string(view_state(view), "active", json_get_string(scene, "name"));
        json_add_int(scene, "uses", 1);
    }
    json_set_int(scene, "last_used_at", clock_now_ms());
}

static gboolean
enter(Database *database, json_t *view, const json_t *args, GError **error)
{
    json_t *scene = view_find(view, json_get_string(args, "name"), error);

    if (!scene)
        return FALSE;
    step_into(view, scene);
    if (scene_grants_replies(scene) &&
        (json_get_bool(args, "renew") || json_get_bool(scene, "time_unspent"))) {
        replies_open(view_state(view), scene, clock_now_ms());
        json_set_bool(scene, "time_unspent", FALSE);
    }
    return write_scene(database, view, scene, error);
}

json_t *
shelf_enter(Database *database, const json_t *args, GError **error)
{
    return transact(database, enter, args, error);
}

static gboolean
enter_by_app(Database *database, json_t *view, const json_t *args, GError **error)
{
    json_t *scene = view_find(view, json_get_string(args, "name"), NULL);

    if (!scene || view_active(view))
        return TRUE;
    step_into(view, scene);
    return write_scene(database, view, scene, error);
}

json_t *
shelf_enter_by_app(Database *database, const json_t *args, GError **error)
{
    return transact(database, enter_by_app, args, error);
}

static gboolean
step_out(Database *database, json_t *view, const json_t *args, GError **error)
{
    json_object_set_new(view, "left", json_text(json_get_string(view_state(view), "active")));
    leave(view_state(view));
    return TRUE;
}

json_t *
shelf_exit(Database *database, const json_t *args, GError **error)
{
    return transact(database, step_out, args, error);
}

static gboolean
discard(Database *database, json_t *view, const json_t *args, GError **error)
{
    json_t *scene = view_find(view, json_get_string(args, "name"), error);
    gint64 id = json_get_int(scene, "id", 0);

    if (!scene)
        return FALSE;
    if (scene == view_active(view))
        leave(view_state(view));
    return database_remove(database, TABLE_SCENES, id, id, error) >= 0 &&
           read_scenes(database, view, error);
}

json_t *
shelf_delete(Database *database, const json_t *args, GError **error)
{
    return transact(database, discard, args, error);
}

static gboolean
add_reply(Database *database, json_t *view, const json_t *reply, GError **error)
{
    json_t *state = view_state(view);

    /* The stretch ended just after it let this one go, which then gets a digest of its own. */
    if (!replies_add(state, reply)) {
        json_object_set_new(state, "stretch",
                            json_pack("{ss* s[o]}", "title", json_get_string(reply, "title"),
                                      "sent", json_deep_copy(reply)));
        replies_close(state);
    }
    return TRUE;
}

json_t *
shelf_add_reply(Database *database, const json_t *reply, GError **error)
{
    return transact(database, add_reply, reply, error);
}

static gboolean
doubt_reply(Database *database, json_t *view, const json_t *args, GError **error)
{
    replies_doubt_last(view_state(view));
    return TRUE;
}

json_t *
shelf_doubt_reply(Database *database, const json_t *args, GError **error)
{
    return transact(database, doubt_reply, args, error);
}

static gboolean
drop_digest(Database *database, json_t *view, const json_t *args, GError **error)
{
    json_array_remove(json_object_get(view_state(view), "digests"), 0);
    return TRUE;
}

json_t *
shelf_drop_digest(Database *database, const json_t *args, GError **error)
{
    return transact(database, drop_digest, args, error);
}
