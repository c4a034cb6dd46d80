#include "body/files/plan.h"

#include "base/error.h"
#include "base/text.h"
#include "body/files/batch.h"
#include "body/files/disk.h"
#include "body/files/trash.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdint.h>

typedef struct Change Change;

struct Change {
    char *from, *to; /* Either may be NULL. */
    struct stat status;
    Change *blocker; /* Its file is at `to`, and must leave first. */
    gboolean is_planned;
};

typedef struct {
    const Grounds *grounds;
    GPtrArray *changes;
    GHashTable *sources, *targets; /* The changes, by those paths. */
    GHashTable *made;              /* Folders, and places in the trash. */
    json_t *steps;
} Plan;

static void
change_free(gpointer data)
{
    g_autofree Change *change = data;

    g_free(change->from);
    g_free(change->to);
}

static Plan
plan_begin(const Grounds *grounds)
{
    return (Plan){ grounds,
                   g_ptr_array_new_with_free_func(change_free),
                   g_hash_table_new(g_str_hash, g_str_equal),
                   g_hash_table_new(g_str_hash, g_str_equal),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   json_array() };
}

static void
plan_clear(Plan *plan)
{
    g_hash_table_unref(plan->sources);
    g_hash_table_unref(plan->targets);
    g_hash_table_unref(plan->made);
    g_ptr_array_unref(plan->changes);
    json_decref(plan->steps);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)

static Change *
add_change(Plan *plan)
{
    Change *change = g_new0(Change, 1);

    g_ptr_array_add(plan->changes, change);
    return change;
}

static void
add_step(Plan *plan, const char *op, const char *from, const char *to, const struct stat *status)
{
    json_array_append_new(plan->steps, batch_step_new(op, from, to, status));
}

static gboolean
object_to(const char *path, const char *why, GError **error)
{
    g_autofree char *shown = path_for_person(path);

    return error_set(error, HOB_ERROR_INVALID, "%s %s.", shown, why);
}

static gboolean
check_count(const json_t *list, GError **error)
{
    return (json_array_size(list) > 0 && json_array_size(list) <= PLAN_MAX_CHANGES) ||
           error_set(error, HOB_ERROR_INVALID, "A batch takes 1 to %d changes.", PLAN_MAX_CHANGES);
}

static gboolean
check_path(const Plan *plan, const char *path, GError **error)
{
    g_autofree char *text = path_to_text(path);

    return grounds_admit_change(plan->grounds, path, error) &&
           (strlen(text) <= PLAN_MAX_PATH_BYTES || object_to(path, "is too long a path", error));
}

/* A line break or a change of direction would make the preview lie. */
static gboolean
is_plain_name(const char *path)
{
    g_autofree char *name = path_to_text(path_name(path));
    g_autofree char *printable = text_printable(name);

    return g_str_equal(name, printable) && !strpbrk(name, "\n\t") &&
           strlen(path_name(path)) <= NAME_MAX;
}

static gboolean
check_name(const char *path, GError **error)
{
    return is_plain_name(path) ||
           object_to(path, "is too long a name, or has control characters", error);
}

static gboolean
set_source(Plan *plan, Change *change, const char *text, const char *base, GError **error)
{
    change->from = grounds_locate(plan->grounds, text, base, LAST_LINK_KEPT, error);
    return change->from && check_path(plan, change->from, error) &&
           grounds_stat(plan->grounds, change->from, &change->status, error) &&
           (g_hash_table_insert(plan->sources, change->from, change) ||
            object_to(change->from, "is named twice", error));
}

/* Whether moving there means moving into it. */
static gboolean
is_other_folder(const Plan *plan, const Change *change, const char *path)
{
    struct stat status;

    return !g_hash_table_contains(plan->sources, path) && stat(path, &status) == 0 &&
           S_ISDIR(status.st_mode) && status.st_ino != change->status.st_ino;
}

static char *
locate_target(const Plan *plan, const Change *change, const char *text, const char *base,
              GError **error)
{
    gboolean is_folder = g_str_has_suffix(text, "/");
    g_autofree char *path =
        grounds_locate(plan->grounds, text, base, LAST_LINK_FOLLOWED, is_folder ? error : NULL);

    if (path && (is_folder || is_other_folder(plan, change, path)))
        return g_build_filename(path, path_name(change->from), NULL);
    return is_folder ? NULL : grounds_locate(plan->grounds, text, base, LAST_LINK_KEPT, error);
}

static gboolean
set_target(Plan *plan, Change *change, const char *text, const char *base, GError **error)
{
    g_autofree char *beside = g_path_get_dirname(change->from);

    change->to = locate_target(plan, change, text, base ?: beside, error);
    return change->to && check_path(plan, change->to, error) && check_name(change->to, error) &&
           (g_hash_table_insert(plan->targets, change->to, change) ||
            object_to(change->to, "would be the name of two files", error));
}

static gboolean
check_apart(const Plan *plan, const char *path, GError **error)
{
    g_autofree char *above = g_strdup(path);

    for (char *slash; (slash = strrchr(above, '/'));) {
        *slash = '\0';
        if (g_hash_table_contains(plan->sources, above) ||
            g_hash_table_contains(plan->targets, above))
            return object_to(path, "is inside something else that this batch changes", error);
    }
    return TRUE;
}

static gboolean
find_blocker(const Plan *plan, Change *change, GError **error)
{
    struct stat status;

    change->blocker = g_hash_table_lookup(plan->sources, change->to);
    if (change->blocker)
        return TRUE;
    if (lstat(change->to, &status) != 0)
        return errno == ENOENT || grounds_fail(change->to, error);
    /* On a memory card, a name in another case is the same name, and so is not left free. */
    if (status.st_ino == change->status.st_ino && !g_ascii_strcasecmp(change->from, change->to)) {
        change->blocker = change;
        return !g_hash_table_contains(plan->targets, change->from) ||
               object_to(change->from, "would be the name of two files", error);
    }
    errno = EEXIST;
    return grounds_fail(change->to, error);
}

static gboolean
add_folders_above(Plan *plan, const char *path, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(path);

    if (g_hash_table_contains(plan->made, parent) || g_file_test(parent, G_FILE_TEST_EXISTS))
        return TRUE;
    if (!check_path(plan, parent, error) || !check_name(parent, error) ||
        !add_folders_above(plan, parent, error))
        return FALSE;
    add_step(plan, "folder", NULL, parent, NULL);
    return g_hash_table_add(plan->made, g_steal_pointer(&parent));
}

static void
add_trashing(Plan *plan, const char *path, const struct stat *status)
{
    g_autofree char *place = trash_choose_place(path, plan->made);

    add_step(plan, "trash", path, place, status);
}

static void
add_move(Plan *plan, const char *from, const char *to, const struct stat *status)
{
    gboolean crosses = disk_of(from) != disk_of(to);

    add_step(plan, crosses ? "copy" : "move", from, to, status);
    if (crosses)
        add_trashing(plan, from, status);
}

static void
add_after_blockers(Plan *plan, Change *change)
{
    if (!change || change->is_planned)
        return;
    change->is_planned = TRUE;
    add_after_blockers(plan, change->blocker);
    add_move(plan, change->from, change->to, &change->status);
}

/* Where files take each other's names in a ring, one of them first steps aside. */
static void
add_in_order(Plan *plan, Change *first)
{
    const Change *next = first->blocker;

    while (next && next != first)
        next = next->blocker;
    if (!next || first->is_planned) {
        add_after_blockers(plan, first);
        return;
    }

    g_autofree char *folder = g_path_get_dirname(first->from);
    g_autofree char *aside =
        g_strdup_printf("%s/hob-moving-%ju", folder, (uintmax_t)first->status.st_ino);
    first->is_planned = TRUE;
    add_move(plan, first->from, aside, &first->status);
    add_after_blockers(plan, first->blocker);
    add_move(plan, aside, first->to, &first->status);
}

static void
widen(char **folder, const char *path)
{
    if (path && !*folder)
        *folder = g_path_get_dirname(path);
    while (path && (!path_is_within(path, *folder) || g_str_equal(path, *folder)))
        *MAX(strrchr(*folder, '/'), *folder + 1) = '\0';
}

static json_t *
describe(const Change *change, const char *folder)
{
    const char *slash = S_ISDIR(change->status.st_mode) ? "/" : "";
    g_autofree char *first = path_to_text(path_below(change->from ?: change->to, folder));

    if (!change->from || !change->to)
        return json_sprintf("%s%s", first, slash);

    g_autofree char *second = path_to_text(path_below(change->to, folder));
    return json_sprintf("%s%s → %s%s", first, slash, second, slash);
}

static json_t *
finish(const Plan *plan, const char *kind)
{
    g_autofree char *folder = NULL;
    json_t *lines = json_array();

    for (guint i = 0; i < plan->changes->len; i++) {
        const Change *change = plan->changes->pdata[i];

        widen(&folder, change->from);
        widen(&folder, change->to);
    }
    for (guint i = 0; i < plan->changes->len; i++) {
        const Change *change = plan->changes->pdata[i];

        if (g_strcmp0(change->from, change->to) != 0)
            json_array_append_new(lines, describe(change, folder));
    }

    g_autofree char *text = path_to_text(folder);
    return json_pack("{ss ss so sO ss}", "kind", kind, "folder", text, "lines", lines, "steps",
                     plan->steps, "state", "started");
}

static gboolean
prepare_move(Plan *plan, Change *change, GError **error)
{
    change->is_planned = g_str_equal(change->from, change->to);
    if (!S_ISREG(change->status.st_mode) && disk_of(change->from) != disk_of(change->to))
        return object_to(change->from, "is not a file, and only files can move to another disk",
                         error);
    return check_apart(plan, change->from, error) && check_apart(plan, change->to, error) &&
           find_blocker(plan, change, error) && add_folders_above(plan, change->to, error);
}

json_t *
plan_moves(const Grounds *grounds, const char *base, const json_t *moves, GError **error)
{
    g_auto(Plan) plan = plan_begin(grounds);
    gboolean is_good = check_count(moves, error);
    gsize count = json_array_size(moves);

    for (gsize i = 0; is_good && i < count; i++) {
        const json_t *move = json_array_get(moves, i);

        if (!json_get_string(move, "from") || !json_get_string(move, "to"))
            return error_null(error, HOB_ERROR_INVALID, "Each move needs \"from\" and \"to\".");
        is_good = set_source(&plan, add_change(&plan), json_get_string(move, "from"), base, error);
    }
    for (gsize i = 0; is_good && i < count; i++)
        is_good = set_target(&plan, plan.changes->pdata[i],
                             json_get_string(json_array_get(moves, i), "to"), base, error);
    for (gsize i = 0; is_good && i < count; i++)
        is_good = prepare_move(&plan, plan.changes->pdata[i], error);
    for (gsize i = 0; is_good && i < count; i++)
        add_in_order(&plan, plan.changes->pdata[i]);
    return is_good ? finish(&plan, "move") : NULL;
}

json_t *
plan_trash(const Grounds *grounds, const char *base, const json_t *paths, GError **error)
{
    g_auto(Plan) plan = plan_begin(grounds);
    gboolean is_good = check_count(paths, error);
    gsize count = json_array_size(paths);

    for (gsize i = 0; is_good && i < count; i++)
        is_good = set_source(&plan, add_change(&plan),
                             json_string_value(json_array_get(paths, i)) ?: "", base, error);
    for (gsize i = 0; is_good && i < count; i++) {
        const Change *change = plan.changes->pdata[i];

        is_good = check_apart(&plan, change->from, error);
        add_trashing(&plan, change->from, &change->status);
    }
    return is_good ? finish(&plan, "trash") : NULL;
}

json_t *
plan_write(const Grounds *grounds, const char *path, gboolean replace, GError **error)
{
    g_auto(Plan) plan = plan_begin(grounds);
    Change *change = add_change(&plan);

    change->to = grounds_locate(grounds, path, NULL, LAST_LINK_FOLLOWED, error);
    if (!change->to || !check_path(&plan, change->to, error) || !check_name(change->to, error) ||
        !add_folders_above(&plan, change->to, error))
        return NULL;

    gboolean exists = lstat(change->to, &change->status) == 0;
    if (g_str_has_suffix(path, "/") || (exists && !S_ISREG(change->status.st_mode)))
        return error_null(error, HOB_ERROR_INVALID, "That is not the path of an ordinary file.");
    if (exists && !replace)
        return error_null(error, HOB_ERROR_REFUSED,
                          "That file exists. Choose another name, or set \"replace\", which puts "
                          "the old one in the trash.");
    if (exists)
        add_trashing(&plan, change->to, &change->status);
    add_step(&plan, "write", NULL, change->to, exists ? &change->status : NULL);
    return finish(&plan, "write");
}
