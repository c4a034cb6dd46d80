/* What the embedded model's tests share: a home and a PATH of their own, a hub, and a bus. */
#pragma once

#include "base/bus.h"
#include "base/error.h"
#include "base/paths.h"
#include "fake-hub.h"
#include "model/embedded/disk.h"

#include <unistd.h>

typedef struct {
    FakeHub hub;
    Bus *bus;
    GString *events; /* A line of "kind: text" for each. */
    guint progress_count;
    GCancellable *cancel;
    const char *cancel_on; /* Cancel from another thread, soon after an event with this text. */
    GThread *canceller;
    GError *error;
} Rig;

#define assert_has(text, part)                                                                     \
    G_STMT_START                                                                                   \
    {                                                                                              \
        if (!strstr(text, part))                                                                   \
            g_error("%s: \"%s\" is not in \"%s\"", G_STRLOC, part, text);                          \
    }                                                                                              \
    G_STMT_END

#define assert_lacks(text, part) g_assert_null(strstr(text, part))

static inline char *
rig_path(const char *name)
{
    return g_build_filename(g_get_home_dir(), name, NULL);
}

static inline void
rig_write(const char *name, const char *text)
{
    g_autofree char *path = rig_path(name);

    g_assert_true(paths_write_private(path, text, NULL));
}

/* Empty if there is no such file. */
static inline char *
rig_read(const char *path)
{
    char *text = NULL;

    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

static inline void
rig_put_on_path(const char *name, const char *target)
{
    g_autofree char *link = g_build_filename(g_get_home_dir(), "bin", name, NULL);

    g_assert_no_errno(symlink(target, link));
}

static inline void
rig_stand_in(const char *name, const char *script)
{
    g_autofree char *folder = g_path_get_dirname(__FILE__);
    g_autofree char *relative = g_build_filename(folder, script, NULL);
    g_autofree char *target = g_canonicalize_filename(relative, NULL);

    g_assert_true(g_file_test(target, G_FILE_TEST_IS_EXECUTABLE));
    rig_put_on_path(name, target);
}

static gpointer
rig_cancel_soon(gpointer cancel)
{
    g_usleep(200 * G_TIME_SPAN_MILLISECOND);
    g_cancellable_cancel(cancel);
    return NULL;
}

static void
rig_hear(const char *kind, json_t *data, gpointer user_data)
{
    Rig *rig = user_data;
    const char *text = json_get_string(data, "text");

    g_string_append_printf(rig->events, "%s: %s\n", kind, text);
    rig->progress_count += g_str_equal(kind, "progress");
    if (rig->cancel_on && !rig->canceller && g_str_equal(text, rig->cancel_on))
        rig->canceller = g_thread_new("cancel", rig_cancel_soon, rig->cancel);
}

static void
rig_set_up(Rig *rig, gconstpointer data)
{
    g_autofree char *bin = rig_path("bin");

    IGNORE_LEAKS(fake_hub_listen(&rig->hub));
    g_assert_true(paths_make_folder(bin, NULL));
    rig_put_on_path("python3", "/usr/bin/python3");
    g_unsetenv("STAND_IN_SERVER");
    g_unsetenv("STAND_IN_INSTALLER");
    g_setenv("PATH", bin, TRUE);
    g_setenv("HF_ENDPOINT", rig->hub.url, TRUE);
    g_setenv("HF_TOKEN", "secret", TRUE);
    g_setenv("HOB_MICROMAMBA_MIRROR", rig->hub.storage_url, TRUE);
    g_setenv("HOB_SYSROOT", g_get_home_dir(), TRUE);
    g_setenv("STAND_IN_RECORDS", g_get_home_dir(), TRUE);

    rig->bus = bus_new();
    rig->events = g_string_new(NULL);
    rig->cancel = g_cancellable_new();
    bus_listen(rig->bus, rig_hear, rig);
    rig->hub.thread = g_thread_new("hub", fake_hub_serve, &rig->hub);
}

static void
rig_tear_down(Rig *rig, gconstpointer data)
{
    if (rig->canceller)
        g_thread_join(rig->canceller);
    fake_hub_clear(&rig->hub);
    bus_free(rig->bus);
    g_string_free(rig->events, TRUE);
    g_object_unref(rig->cancel);
    g_clear_error(&rig->error);
    disk_remove_tree(g_get_home_dir());
}

static void
rig_init(int *argc, char ***argv)
{
    /* G_TEST_OPTION_ISOLATE_DIRS would do this, but it leaks. */
    g_autofree char *home = g_dir_make_tmp("hob-test-XXXXXX", NULL);

    g_assert_nonnull(home);
    g_setenv("HOME", home, TRUE);
    g_setenv("HOB_HOME", home, TRUE);
    g_setenv("XDG_CACHE_HOME", home, TRUE);
    g_test_init(argc, argv, NULL);
    g_assert_cmpstr(g_get_home_dir(), ==, home);
    g_setenv("GIO_USE_VFS", "local", TRUE);
    g_setenv("GIO_USE_PROXY_RESOLVER", "dummy", TRUE);
}

static void
rig_add(const char *path, gconstpointer data, void (*test)(Rig *rig, gconstpointer data))
{
    g_test_add(path, Rig, data, rig_set_up, test, rig_tear_down);
}
