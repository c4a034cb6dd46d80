#include "mind/todos/agenda.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/json-members.h"
#include "mind/todos/letters.h"
#include "mind/todos/todo.h"

#include <glib/gi18n.h>

enum { KEPT_FINISHED = 50, KEPT_DAYS = 30 };

/* Each kind of maker has its own, so that none can use up the person's. */
typedef struct {
    const char *name;
    int most_ahead;
    int most_in_a_day; /* Ends a chain of todos that each set the next. 0 for any number. */
} Quota;

static const Quota *
quota_of(Trust maker)
{
    static const Quota person = { "person", 500 }, wake = { "wake", 20, 100 },
                       unasked = { "unasked", 10, 20 };

    return maker >= TRUST_USER_TURN ? &person : maker == TRUST_WAKE_TURN ? &wake : &unasked;
}

static void
now_clear(Now *now)
{
    g_time_zone_unref(now->zone);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Now, now_clear)

static Now
now_read(void)
{
    return (Now){ g_time_zone_new_local(), clock_now_ms() };
}

static gboolean
save(Database *database, const json_t *todo, GError **error)
{
    return database_put(database, TABLE_TODOS, json_get_int(todo, "id", 0), todo, error);
}

static gint64
rank(const json_t *todo)
{
    return todo_next_run(todo) ?: todo_is_pending(todo) ? G_MAXINT64 - 1 : G_MAXINT64;
}

static int
soonest_first(gconstpointer a, gconstpointer b)
{
    gint64 first = rank(*(json_t *const *)a), second = rank(*(json_t *const *)b);

    return (first > second) - (first < second);
}

/* All of them, soonest first and then oldest first, and true to the local time. */
static GPtrArray *
load(Database *database, const Now *now, GError **error)
{
    g_autoptr(json_t) rows = database_list(database, TABLE_TODOS, G_MAXINT64, G_MAXINT, error);
    g_autoptr(GPtrArray) todos = g_ptr_array_new_with_free_func(json_release);

    for (gsize i = json_array_size(rows); i-- > 0;) {
        json_t *todo = json_array_get(rows, i);

        if (todo_follow_clock(todo, now) && !save(database, todo, error))
            return NULL;
        g_ptr_array_add(todos, json_incref(todo));
    }
    g_ptr_array_sort(todos, soonest_first);
    return rows ? g_steal_pointer(&todos) : NULL;
}

static gint64
finished_at(const json_t *todo)
{
    return json_get_int(todo, "closed_at", json_get_int(todo, "last_run_at", 0));
}

static int
last_finished_first(gconstpointer a, gconstpointer b)
{
    gint64 first = finished_at(*(json_t *const *)a), second = finished_at(*(json_t *const *)b);

    return (first < second) - (first > second);
}

static gboolean
prune(Database *database, const Now *now, GError **error)
{
    g_autoptr(GPtrArray) todos = load(database, now, error);
    int kept = 0;

    if (!todos)
        return FALSE;
    g_ptr_array_sort(todos, last_finished_first);
    for (guint i = 0; i < todos->len; i++) {
        const json_t *todo = todos->pdata[i];
        gint64 id = json_get_int(todo, "id", 0);

        if (!todo_is_ahead(todo) &&
            (++kept > KEPT_FINISHED || finished_at(todo) < now->ms - KEPT_DAYS * DAY_MS) &&
            database_remove(database, TABLE_TODOS, id, id, error) < 0)
            return FALSE;
    }
    return TRUE;
}

static gboolean
check_room(Database *database, const Quota *quota, const Now *now, GError **error)
{
    g_autoptr(GPtrArray) todos = load(database, now, error);
    int ahead = 0;

    if (!todos)
        return FALSE;
    for (guint i = 0; i < todos->len; i++)
        ahead += todo_is_ahead(todos->pdata[i]) && quota_of(todo_maker(todos->pdata[i])) == quota;
    return ahead < quota->most_ahead ||
           error_set(error, HOB_ERROR_REFUSED,
                     _("%d todos from this kind of turn are waiting already, which is the limit. "
                       "One of them must be dropped first."),
                     ahead);
}

static gboolean
count_against_day(Database *database, const Quota *quota, const Now *now, GError **error)
{
    g_autoptr(json_t) state = database_get(database, TABLE_STATE, STATE_TODOS, error);
    gint64 today = wall_at(now->zone, now->ms) / DAY_S;

    if (!state)
        return FALSE;
    if (json_get_int(state, "day", 0) != today) {
        json_decref(state);
        state = json_pack("{sI}", "day", (json_int_t)today);
    }

    gint64 count = json_get_int(state, quota->name, 0);
    if (count >= quota->most_in_a_day)
        return error_set(
            error, HOB_ERROR_REFUSED,
            "This kind of turn has set its %d todos for today. Tell the person instead.",
            quota->most_in_a_day);
    json_set_int(state, quota->name, count + 1);
    return database_put(database, TABLE_STATE, STATE_TODOS, state, error);
}

json_t *
agenda_add(Database *database, const json_t *todo, GError **error)
{
    g_auto(Now) now = now_read();
    const Quota *quota = quota_of(todo_maker(todo));

    if (!check_room(database, quota, &now, error) ||
        (quota->most_in_a_day && !count_against_day(database, quota, &now, error)) ||
        !prune(database, &now, error))
        return NULL;

    gint64 id = database_add(database, TABLE_TODOS, todo, error);
    return id ? database_get(database, TABLE_TODOS, id, error) : NULL;
}

json_t *
agenda_replace(Database *database, const json_t *args, GError **error)
{
    gint64 id = todo_number(json_get_text(args, "id"));
    g_autoptr(json_t) old = database_get(database, TABLE_TODOS, id, error);
    g_autoptr(json_t) todo = json_deep_copy(json_object_get(args, "todo"));

    if (!old)
        return NULL;
    if (!todo_is_pending(old))
        return error_null(error, HOB_ERROR_REFUSED, "%s",
                          _("This todo was changed or closed meanwhile, so nothing was saved. "
                            "Look at the list again."));
    json_object_set(todo, "status", json_object_get(old, "status"));
    json_object_set(todo, "device", json_object_get(old, "device"));
    return database_remove(database, TABLE_TODOS, id, id, error) < 0
               ? NULL
               : agenda_add(database, todo, error);
}

static gboolean
may_change(const json_t *todo, const json_t *args)
{
    Trust caller = (Trust)json_get_int(args, "caller", TRUST_SILENT_TURN);
    gboolean woke_this_turn = json_get_int(args, "woken", 0) == json_get_int(todo, "id", 0);
    gboolean has_had_its_run = todo_is_pending(todo) && !todo_is_ahead(todo);

    if (caller >= TRUST_USER_TURN || todo_maker(todo) <= caller)
        return TRUE;
    return g_str_equal(json_get_string(args, "action"), "done") &&
           (woke_this_turn || has_had_its_run);
}

json_t *
agenda_change(Database *database, const json_t *args, GError **error)
{
    g_auto(Now) now = now_read();
    g_autoptr(json_t) todo =
        database_get(database, TABLE_TODOS, todo_number(json_get_string(args, "id")), error);

    if (!todo)
        return NULL;
    if (json_is_null(todo) || (json_get_bool(args, "alarms") && !json_get_bool(todo, "alarm")))
        return error_null(error, HOB_ERROR_NOT_FOUND, "%s",
                          _("There is no todo with that id. List the todos to find it."));
    if (!may_change(todo, args))
        return error_null(error, HOB_ERROR_REFUSED,
                          "Only the person can change that todo. Tell them instead.");
    if (!todo_change(todo, json_get_string(args, "action"), &now, error) ||
        !save(database, todo, error) || !prune(database, &now, error))
        return NULL;
    return g_steal_pointer(&todo);
}

static gboolean
passes(const json_t *todo, const char *filter)
{
    if (g_strcmp0(filter, "cron") == 0)
        return todo_has_status(todo, "active") && json_get_string(todo, "cron");
    if (g_strcmp0(filter, "alarms") == 0)
        return todo_is_pending(todo) && json_get_bool(todo, "alarm");
    return g_strcmp0(filter, "all") == 0 || todo_is_pending(todo);
}

json_t *
agenda_list(Database *database, const json_t *args, GError **error)
{
    g_auto(Now) now = now_read();
    g_autoptr(GPtrArray) todos = load(database, &now, error);
    json_t *listed = todos ? json_array() : NULL;

    for (guint i = 0; todos && i < todos->len; i++) {
        if (passes(todos->pdata[i], json_get_string(args, "filter")))
            json_array_append(listed, todos->pdata[i]);
    }
    return listed;
}

json_t *
agenda_count(Database *database, const json_t *args, GError **error)
{
    g_autoptr(json_t) todos = database_list(database, TABLE_TODOS, G_MAXINT64, G_MAXINT, error);
    gint64 now_ms = clock_now_ms();
    int scheduled = 0, overdue = 0;
    json_t *todo;
    gsize i;

    json_array_foreach(todos, i, todo) {
        scheduled += todo_next_run(todo) > 0;
        overdue += todo_next_run(todo) > 0 && todo_next_run(todo) <= now_ms;
    }
    return todos ? json_pack("{si si}", "scheduled", scheduled, "overdue", overdue) : NULL;
}

static json_t *
fire(Database *database, json_t *todo, const Now *now, GError **error)
{
    g_autofree char *id = todo_id(todo);
    g_autoptr(json_t) reminder = json_pack("{ss ss ss sb}", "kind", "reminder", "todo", id, "text",
                                           json_get_string(todo, "what") ?: "", "held", TRUE);

    json_object_set(reminder, "device", json_object_get(todo, "device"));
    json_object_set(reminder, "alarm", json_object_get(todo, "alarm"));
    json_set_int(reminder, "ts", now->ms);
    json_set_int(reminder, "due", todo_next_run(todo));
    json_set_int(reminder, "marks", json_get_int(todo, "marks", EXPOSED_TO_BOTH));
    json_set_bool(reminder, "untrusted", todo_wake_trust(todo) < TRUST_WAKE_TURN);
    json_set_bool(reminder, "late", todo_fire(todo, now));

    g_autoptr(json_t) posted =
        save(database, todo, error) ? letters_post(database, reminder, error) : NULL;
    return posted ? json_pack("{sO sO}", "todo", todo, "letter",
                              json_array_get(json_object_get(posted, "items"), 0))
                  : NULL;
}

static gboolean
is_passed_over(const json_t *todo, const json_t *args)
{
    return json_array_holds(json_object_get(args, "away"), json_object_get(todo, "device")) ||
           json_get_bool(todo, "alarm") != json_get_bool(args, "alarms");
}

json_t *
agenda_fire(Database *database, const json_t *args, GError **error)
{
    g_auto(Now) now = now_read();
    g_autoptr(GPtrArray) todos = load(database, &now, error);
    guint first = 0;

    if (!todos)
        return NULL;
    while (first < todos->len && is_passed_over(todos->pdata[first], args))
        first++;

    gint64 next = first < todos->len ? todo_next_run(todos->pdata[first]) : 0;
    if (next && next <= now.ms)
        return fire(database, todos->pdata[first], &now, error);
    return json_pack("{sI}", "next_run_at", (json_int_t)next);
}
