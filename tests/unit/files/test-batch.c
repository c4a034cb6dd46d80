#include "body/files/batch.h"
#include "body/files/disk.h"
#include "body/files/hazard.h"
#include "body/files/plan.h"
#include "body/files/tour.h"
#include "store/rig.h"

#include <dirent.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/wait.h>

static char *
at(const char *name)
{
    g_autofree char *path = g_build_filename(g_get_home_dir(), name, NULL);

    return path_make_real(path);
}

static void
backdate(const char *name)
{
    g_autofree char *path = at(name);

    g_assert_no_errno(utimensat(AT_FDCWD, path, (struct timespec[2]){ 0 }, 0));
}

static void
put(const char *name, const char *text)
{
    g_autofree char *path = at(name);
    g_autofree char *folder = g_path_get_dirname(path);

    g_mkdir_with_parents(folder, 0700);
    g_assert_true(g_file_set_contents_full(path, text, -1, 0, 0600, NULL));
}

static void
link_to(const char *target, const char *name)
{
    g_autofree char *path = at(name);

    g_assert_no_errno(symlink(target, path));
}

static void
rename_in_home(const char *from, const char *to)
{
    g_autofree char *old = at(from);
    g_autofree char *new = at(to);

    g_assert_no_errno(rename(old, new));
}

static void
clear_home(void)
{
    assert_holds(g_get_home_dir(), "/hob-files-");
    g_assert_no_errno(nftw(g_get_home_dir(), remove_entry, 64, FTW_DEPTH | FTW_PHYS));
}

/* A fresh home, in which ~/ok is granted. */
static Grounds *
furnish(void)
{
    g_autofree char *own = at("ok/hob");

    clear_home();
    g_setenv("HOB_HOME", own, TRUE);
    put("ok/a", "1");
    put("ok/b", "22");
    put("ok/d/c", "333");
    put("ok/.ssh/id", "key");
    put("ok/hob/data/keys", "key");
    put("out/x", "secret");
    put("okay/x", "secret");
    link_to("../out", "ok/way");
    link_to("d", "ok/inner");
    link_to(".ssh/id", "ok/id");
    return grounds_new("~/ok");
}

static gboolean
note_file(const Found *found, gpointer lines)
{
    g_autofree char *root = at("ok");
    g_autofree char *text = NULL;

    if (found->type == DT_REG && g_file_get_contents(found->path, &text, NULL, NULL))
        g_ptr_array_add(lines, g_strdup_printf("%s=%s", path_below(found->path, root), text));
    return TRUE;
}

static int
by_text(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void
assert_files(const Grounds *grounds, const char *expected)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_autofree char *root = at("ok");

    g_assert_true(
        tour_folder(&(Tour){ grounds, TOUR_MAX_DEPTH, NULL, note_file, lines }, root, NULL));
    g_ptr_array_sort(lines, by_text);

    g_autofree char *found = g_strjoinv(" ", (GStrv)lines->pdata);
    g_assert_cmpstr(found, ==, expected);
}

#define AS_FURNISHED "a=1 b=22 d/c=333"

typedef struct {
    const char *path, *asked, *refusal;
} Reading;

static const Reading readings[] = {
    { "/read/whole", "~/ok/d/c" },
    { "/read/relative", "d/c" },
    { "/read/by-the-folders-name", "ok/d/c" },
    { "/read/dots-that-stay-in", "~/ok/d/../a" },
    { "/read/link-that-stays-in", "inner/c" },
    { "/read/dots", "~/ok/../out/x", "outside" },
    { "/read/relative-dots", "../out/x", "outside" },
    { "/read/link", "way/x", "~/ok/way/x is outside" },
    { "/read/link-to-nothing", "way/none", "~/ok/way/none is outside" },
    { "/read/longer-name", "~/okay/x", "outside" },
    { "/read/hidden", ".ssh/id", "hidden" },
    { "/read/link-to-hidden", "id", "hidden" },
    { "/read/escaped-dot", "\\x2Essh/id", "does not exist" },
    { "/read/own", "hob/data/keys", "belongs to Hob" },
    { "/read/own-by-its-link", "linked.ini", "belongs to Hob" },
    { "/read/own-that-is-yet-to-be", "unborn.ini", "belongs to Hob" },
    { "/read/pipe", "pipe", "neither" },
    { "/read/loop", "loop", "neither" },
    { "/read/empty", "", "A path must" },
};

static void
test_reading(gconstpointer data)
{
    const Reading *row = data;
    g_autofree char *pipe = at("ok/pipe");
    g_autoptr(GError) error = NULL;
    struct stat status;

    grounds_free(furnish());
    put("ok/linked.ini", "");
    link_to("../../linked.ini", "ok/hob/data/settings");
    link_to("../../unborn.ini", "ok/hob/data/rules");
    link_to("loop", "ok/loop");
    mkfifo(pipe, 0600);

    g_autoptr(Grounds) grounds = grounds_new("~/ok");
    g_autofree char *path = grounds_locate(grounds, row->asked, NULL, LAST_LINK_FOLLOWED, &error);
    g_auto(Fd) file = path ? grounds_open(grounds, path, &status, &error) : -1;
    g_assert_cmpint(file < 0, ==, row->refusal != NULL);
    if (row->refusal)
        assert_holds(error->message, row->refusal);
}

static json_t *
plan(const Grounds *grounds, const char *moves, GError **error)
{
    g_autoptr(json_t) pairs = parse(moves);
    g_autoptr(json_t) list = json_array();
    g_autofree char *base = at("ok");
    const char *from;
    json_t *to;

    json_object_foreach(pairs, from, to)
        json_array_append_new(list, json_pack("{ss sO}", "from", from, "to", to));
    return plan_moves(grounds, base, list, error);
}

static void
assert_undoes(json_t *batch, const Grounds *grounds)
{
    g_autoptr(json_t) left = batch_undo(batch, grounds);

    assert_json(left, "[]");
    assert_files(grounds, AS_FURNISHED);
}

typedef struct {
    const char *path, *moves, *after, *refusal;
} Moving;

static const Moving movings[] = {
    { "/move/rename", "{'a': 'é 好'}", "b=22 d/c=333 é 好=1" },
    { "/move/stray-byte", "{'a': 'caf\\\\xE9'}", "b=22 caf\xE9=1 d/c=333" },
    { "/move/into-folder", "{'a': 'd', 'b': 'inner'}", "d/a=1 d/b=22 d/c=333" },
    { "/move/new-folders", "{'a': 'x/y/', 'b': 'x/b'}", "d/c=333 x/b=22 x/y/a=1" },
    { "/move/folder", "{'d': 'e'}", "a=1 b=22 e/c=333" },
    { "/move/link-itself", "{'way': 'road'}", AS_FURNISHED },
    { "/move/chain", "{'a': 'b', 'b': 'z'}", "b=1 d/c=333 z=22" },
    { "/move/ring", "{'a': 'b', 'b': 'd/c', 'd/c': 'a'}", "a=333 b=1 d/c=22" },
    { "/move/some-stay", "{'a': 'a', 'b': 'z'}", "a=1 d/c=333 z=22" },
    { "/move/overwrite", "{'a': 'b'}", NULL, "nothing is overwritten" },
    { "/move/onto-one-that-stays", "{'a': 'b', 'b': 'b'}", NULL, "two files" },
    { "/move/twice", "{'a': 'x', './a': 'y'}", NULL, "twice" },
    { "/move/missing", "{'a': 'x', 'q': 'y'}", NULL, "does not exist" },
    { "/move/into-itself", "{'d': 'd/e/f'}", NULL, "inside" },
    { "/move/with-its-folder", "{'d': 'e', 'd/c': 'c'}", NULL, "inside" },
    { "/move/below-a-file", "{'a': 'b/c'}", NULL, "Not a directory" },
    { "/move/out", "{'a': '../out/a'}", NULL, "outside" },
    { "/move/out-by-link", "{'a': 'way/'}", NULL, "outside" },
    { "/move/in-by-link", "{'way/x': 'x'}", NULL, "outside" },
    { "/move/to-hidden", "{'a': '.bashrc'}", NULL, "hidden" },
    { "/move/to-hooks", "{'a': 'd/.git/hooks/pre-commit'}", NULL, "hidden" },
    { "/move/from-hidden", "{'.ssh': 'ssh'}", NULL, "hidden" },
    { "/move/around-own", "{'hob': 'plain'}", NULL, "stays as it is" },
    { "/move/to-be-own", "{'d': 'hob/config'}", NULL, "belongs to Hob" },
    { "/move/line-break", "{'a': 'x\\ny'}", NULL, "control characters" },
    { "/move/nothing", "{}", NULL, "1 to 500" },
};

static void
test_moving(gconstpointer data)
{
    const Moving *row = data;
    g_autoptr(Grounds) grounds = furnish();
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) batch = plan(grounds, row->moves, &error);

    assert_files(grounds, AS_FURNISHED);
    if (row->refusal) {
        g_assert_null(batch);
        assert_holds(error->message, row->refusal);
        return;
    }
    g_assert_no_error(error);
    g_assert_true(batch_apply(batch, grounds, NULL, NULL, NULL));
    assert_files(grounds, row->after);
    assert_undoes(batch, grounds);
}

/* A second link stands in for a disk that ignores case. */
static void
test_name_in_another_case_stays_taken(void)
{
    g_autoptr(Grounds) grounds = furnish();
    g_autofree char *lower = at("ok/a");
    g_autofree char *upper = at("ok/A");
    g_autoptr(GError) error = NULL;

    g_assert_no_errno(link(lower, upper));
    g_assert_null(plan(grounds, "{'b': 'a', 'a': 'A'}", &error));
    assert_holds(error->message, "two files");
}

#define MANY_STEPS "{'a': 'b', 'b': 'a', 'd/c': 'x/y/c'}"

static void
test_failure_at_each_step(void)
{
    g_autoptr(Grounds) grounds = furnish();
    g_autoptr(json_t) planned = plan(grounds, MANY_STEPS, NULL);
    g_autofree char *made = at("ok/x");

    for (gsize i = 0; i < json_array_size(json_object_get(planned, "steps")); i++) {
        g_autoptr(json_t) batch = json_deep_copy(planned);
        g_autoptr(GError) error = NULL;

        json_set_string(json_array_get(json_object_get(batch, "steps"), i), "to", "/nowhere");
        g_assert_false(batch_apply(batch, grounds, NULL, NULL, &error));
        assert_holds(error->message, "Nothing was changed");
        assert_files(grounds, AS_FURNISHED);
        g_assert_false(g_file_test(made, G_FILE_TEST_EXISTS));
    }
}

static void
crash_at_each_step(const json_t *planned, const Grounds *grounds, const char *before)
{
    for (gsize i = 0; i <= json_array_size(json_object_get(planned, "steps")); i++) {
        g_autoptr(json_t) noted = json_deep_copy(planned);
        g_autoptr(json_t) taken = json_deep_copy(planned);

        while (json_array_remove(json_object_get(taken, "steps"), i) == 0)
            continue;
        g_assert_true(batch_apply(taken, grounds, NULL, NULL, NULL));

        g_autoptr(json_t) left = batch_undo(noted, grounds);
        assert_json(left, "[]");
        assert_files(grounds, before);
    }
}

static void
test_crash_at_each_step(void)
{
    g_autoptr(Grounds) grounds = furnish();

    put("ok/a", "11");
    backdate("ok/a");
    backdate("ok/b");

    g_autoptr(json_t) planned = plan(grounds, MANY_STEPS, NULL);
    crash_at_each_step(planned, grounds, "a=11 b=22 d/c=333");
}

/* Moves a to z, as if that were on another disk. */
static json_t *
plan_crossing(const Grounds *grounds)
{
    g_autoptr(json_t) paths = parse("['a']");
    json_t *batch = plan_trash(grounds, NULL, paths, NULL);
    g_autofree char *from = at("ok/a");
    g_autofree char *to = at("ok/z");
    struct stat status;

    g_assert_no_errno(stat(from, &status));
    json_array_insert_new(json_object_get(batch, "steps"), 0,
                          batch_step_new("copy", from, to, &status));
    return batch;
}

static gboolean
fill_and_crash(Fd file, gconstpointer text)
{
    _exit(!disk_fill_with_text(file, text));
}

static void
test_crash_while_copying(void)
{
    g_autoptr(Grounds) grounds = furnish();
    g_autoptr(json_t) planned = plan_crossing(grounds);
    g_autofree char *root = at("ok");
    g_auto(Fd) folder = open(root, O_PATH | O_CLOEXEC);
    g_autoptr(json_t) noted = json_deep_copy(planned);
    int status;

    if (fork() == 0)
        _exit(2 + disk_create(folder, "z", 0600, fill_and_crash, "half"));
    wait(&status);
    g_assert_cmpint(status, ==, 0);
    assert_files(grounds, AS_FURNISHED);
    assert_undoes(noted, grounds);

    g_autoptr(GDir) listing = g_dir_open(root, 0, NULL);
    for (const char *name; (name = g_dir_read_name(listing));)
        g_assert_null(strstr(name, "draft"));
    crash_at_each_step(planned, grounds, AS_FURNISHED);
}

static void
test_the_only_copy_stays(void)
{
    g_autoptr(Grounds) grounds = furnish();
    g_autoptr(json_t) batch = plan_crossing(grounds);

    g_assert_true(batch_apply(batch, grounds, NULL, NULL, NULL));
    g_assert_no_errno(
        unlink(json_get_text(json_array_get(json_object_get(batch, "steps"), 1), "to")));
    put("ok/a", "another");
    json_decref(batch_undo(batch, grounds));
    assert_files(grounds, "a=another b=22 d/c=333 z=1");
}

static void
test_growing_file_is_not_copied(void)
{
    g_autoptr(Grounds) grounds = furnish();
    g_autoptr(json_t) batch = plan_crossing(grounds);

    put("ok/a", "more");
    g_assert_false(batch_apply(batch, grounds, NULL, NULL, NULL));
    assert_files(grounds, "a=more b=22 d/c=333");
}

static void
test_undo_keeps_edits(void)
{
    g_autoptr(Grounds) grounds = furnish();
    g_autoptr(json_t) batch = plan_write(grounds, "z", FALSE, NULL);

    g_assert_true(batch_apply(batch, grounds, "draft", NULL, NULL));
    put("ok/z", "an-hour's-work");

    g_autoptr(json_t) left = batch_undo(batch, grounds);
    assert_json(left, "['~/ok/z may have been edited since, so it stays.']");
    assert_files(grounds, AS_FURNISHED " z=an-hour's-work");
}

/* Else another link could take its name, and so lead the grant or Hob's own settings elsewhere. */
static void
test_links_on_the_way_stay(void)
{
    static const char *const moves[] = { "{'inner': 'x'}", "{'dotfiles': 'x'}", "{'links': 'x'}" };

    grounds_free(furnish());
    put("ok/links/readme", "");
    link_to("../../out", "ok/links/second");
    link_to("links/second", "ok/dotfiles");
    link_to("../../dotfiles/x", "ok/hob/data/settings");

    g_autoptr(Grounds) grounds = grounds_new("~/ok,~/ok/inner");
    for (gsize i = 0; i < G_N_ELEMENTS(moves); i++) {
        g_autoptr(GError) error = NULL;

        g_assert_null(plan(grounds, moves[i], &error));
        assert_holds(error->message, "stays as it is");
    }
}

static void
test_link_that_comes_late(void)
{
    g_autoptr(Grounds) grounds = furnish();
    g_autofree char *path = grounds_locate(grounds, "d/x", NULL, LAST_LINK_FOLLOWED, NULL);
    g_autoptr(json_t) batch = plan(grounds, "{'b': 'z', 'a': 'd/a'}", NULL);
    struct stat status;

    rename_in_home("ok/d", "ok/e");
    link_to("../out", "ok/d");
    g_assert_cmpint(grounds_open(grounds, path, &status, NULL), <, 0);
    g_assert_false(batch_apply(batch, grounds, NULL, NULL, NULL));
    assert_files(grounds, "a=1 b=22 e/c=333");
}

static void
test_undo_leaves_what_is_in_the_way(void)
{
    g_autoptr(Grounds) grounds = furnish();
    g_autoptr(json_t) batch = plan(grounds, "{'a': 'x', 'b': 'y'}", NULL);

    g_assert_true(batch_apply(batch, grounds, NULL, NULL, NULL));
    put("ok/a", "new");

    g_autoptr(json_t) left = batch_undo(batch, grounds);
    assert_json(left, "['~/ok/a exists already, and nothing is overwritten.']");
    assert_files(grounds, "a=new b=22 d/c=333 x=1");
    rename_in_home("ok/a", "out/a");
    assert_undoes(batch, grounds);
}

static void
test_trash_and_write(void)
{
    g_autoptr(Grounds) grounds = furnish();
    g_autoptr(json_t) paths = parse("['a', 'd', 'way']");
    g_autoptr(json_t) trashing = plan_trash(grounds, NULL, paths, NULL);
    g_autoptr(json_t) writing = plan_write(grounds, "b", TRUE, NULL);

    g_assert_null(plan_write(grounds, "b", FALSE, NULL));
    g_assert_null(plan_write(grounds, "id", TRUE, NULL));
    g_assert_true(batch_apply(trashing, grounds, NULL, NULL, NULL));
    g_assert_true(batch_apply(writing, grounds, "new", NULL, NULL));
    assert_files(grounds, "b=new");
    json_decref(batch_undo(writing, grounds));
    assert_undoes(trashing, grounds);

    g_autofree char *trash = g_build_filename(g_get_user_data_dir(), "Trash/files", NULL);
    g_autoptr(GDir) listing = g_dir_open(trash, 0, NULL);
    g_autofree char *kept = g_build_filename(trash, g_dir_read_name(listing), NULL);
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(kept, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, "new");
}

static void
test_hazards(void)
{
    static const char *const names[] = { "notes.txt", "run.SH",    "d/Makefile",
                                         "AGENTS.md", "x.desktop", "d/c" };
    g_autoptr(Grounds) grounds = furnish();

    link_to("ok/d/c", ".bashrc");
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(json_t) batch = plan_write(grounds, names[i], TRUE, NULL);

        g_assert_cmpint(hazard_is_in(batch), ==, i > 0);
    }
}

static void
test_a_trash_that_leads_elsewhere_takes_nothing(void)
{
    g_autoptr(Grounds) grounds = furnish();
    g_autoptr(json_t) paths = parse("['a']");
    g_autoptr(json_t) trashing = plan_trash(grounds, NULL, paths, NULL);
    g_autofree char *elsewhere = at("elsewhere"), *file = at("ok/a");
    g_autoptr(GError) error = NULL;

    put("elsewhere/other", "");
    put(".local/share/Trash/info/other", "");
    link_to(elsewhere, ".local/share/Trash/files");
    g_assert_false(batch_apply(trashing, grounds, NULL, NULL, &error));
    assert_holds(error->message, "deletes nothing for good");
    g_assert_true(g_file_test(file, G_FILE_TEST_EXISTS));
}

int
main(int argc, char **argv)
{
    g_autofree char *home = g_dir_make_tmp("hob-files-XXXXXX", NULL);

    g_setenv("HOME", home, TRUE);
    g_unsetenv("XDG_DATA_HOME");
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(readings, test_reading);
    ADD_ROWS(movings, test_moving);
    g_test_add_func("/move/name-in-another-case", test_name_in_another_case_stays_taken);
    g_test_add_func("/batch/failure-at-each-step", test_failure_at_each_step);
    g_test_add_func("/batch/crash-at-each-step", test_crash_at_each_step);
    g_test_add_func("/batch/crash-while-copying", test_crash_while_copying);
    g_test_add_func("/batch/only-copy", test_the_only_copy_stays);
    g_test_add_func("/batch/growing-file", test_growing_file_is_not_copied);
    g_test_add_func("/batch/edits", test_undo_keeps_edits);
    g_test_add_func("/batch/links-on-the-way", test_links_on_the_way_stay);
    g_test_add_func("/batch/link-that-comes-late", test_link_that_comes_late);
    g_test_add_func("/batch/in-the-way", test_undo_leaves_what_is_in_the_way);
    g_test_add_func("/batch/trash-and-write", test_trash_and_write);
    g_test_add_func("/batch/false-trash", test_a_trash_that_leads_elsewhere_takes_nothing);
    g_test_add_func("/batch/hazards", test_hazards);

    int status = g_test_run();
    clear_home();
    return status;
}
