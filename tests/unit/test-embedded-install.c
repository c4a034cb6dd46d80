#include "embedded/rig.h"
#include "model/embedded/install.h"
#include "model/embedded/micromamba.h"

#define ASKED_FOR(build)                                                                           \
    "create --yes --override-channels -c conda-forge llama.cpp >=9222 " build "*\n"

static const Gpu cuda = { "A GPU", "cuda" };

static void
assert_gets(Rig *rig, const Gpu *gpu, const char *ending)
{
    g_clear_error(&rig->error);

    g_autofree char *server = install_get_server(gpu, rig->bus, rig->cancel, &rig->error);
    g_assert_no_error(rig->error);
    assert_has(server, ending);
}

static void
assert_installs(const char *expected)
{
    g_autofree char *path = rig_path("installs");
    g_autofree char *installs = rig_read(path);

    g_assert_cmpstr(installs, ==, expected);
}

static void
test_path_first(Rig *rig, gconstpointer data)
{
    g_autofree char *on_path = rig_path("bin/llama-server");

    rig_stand_in("micromamba", "micromamba.py");
    g_assert_false(install_has_basic_kernels(&cuda));
#ifdef __x86_64__
    g_assert_true(install_has_basic_kernels(NULL));
#endif
    rig_stand_in("llama-server", "llama_server.py");
    g_assert_false(install_has_basic_kernels(NULL));
    assert_gets(rig, &cuda, on_path);
    assert_installs("");
}

static void
test_once_per_build(Rig *rig, gconstpointer data)
{
    g_autofree char *packages = paths_get(FOLDER_DOWNLOADS, "engine/packages");

    rig_stand_in("micromamba", "micromamba.py");
    for (int round = 0; round < 2; round++) {
        assert_gets(rig, NULL, "engine/cpu/bin/llama-server");
        assert_gets(rig, &cuda, "engine/cuda/bin/llama-server");
    }
    assert_installs(ASKED_FOR("cpu") ASKED_FOR("cuda"));
    g_assert_false(g_file_test(packages, G_FILE_TEST_EXISTS));
}

static void
test_no_gpu_build(Rig *rig, gconstpointer data)
{
    rig_stand_in("micromamba", "micromamba.py");
    g_setenv("STAND_IN_INSTALLER", "has no GPU build", TRUE);
    for (int round = 0; round < 2; round++)
        assert_gets(rig, &cuda, "bin/llama-server");
    assert_installs(ASKED_FOR("cuda") ASKED_FOR("cpu"));
    assert_has(rig->events->str, "The cuda build of llama.cpp could not be installed");
}

static void
test_half_finished(Rig *rig, gconstpointer data)
{
    rig_stand_in("micromamba", "micromamba.py");
    g_setenv("STAND_IN_INSTALLER", "fails late", TRUE);
    g_assert_null(install_get_server(&cuda, rig->bus, NULL, &rig->error));
    assert_has(rig->error->message, "\"Download error (6)\"");
    g_assert_null(install_find_server(&cuda));
    g_assert_null(install_find_server(NULL));

    g_unsetenv("STAND_IN_INSTALLER");
    assert_gets(rig, &cuda, "bin/llama-server");
    assert_installs(ASKED_FOR("cuda") ASKED_FOR("cpu") ASKED_FOR("cuda"));
}

static void
test_cancel(Rig *rig, gconstpointer data)
{
    rig_stand_in("micromamba", "micromamba.py");
    g_setenv("STAND_IN_INSTALLER", "hangs", TRUE);
    rig->cancel_on = "Installing llama.cpp";
    g_assert_null(install_get_server(&cuda, rig->bus, rig->cancel, &rig->error));
    g_assert_error(rig->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    assert_lacks(rig->events->str, "cpu build");
    g_assert_null(install_find_server(&cuda));
}

static void
test_impostor(Rig *rig, gconstpointer data)
{
    gsize size = (gsize)32 * 1024 * 1024;

    g_bytes_unref(rig->hub.file);
    rig->hub.file = g_bytes_new_take(g_malloc0(size), size);
    g_assert_null(install_get_server(NULL, rig->bus, NULL, &rig->error));
    assert_has(rig->error->message, "micromamba did not match its SHA-256 checksum");
    assert_has(rig->error->message, "HOB_MICROMAMBA_MIRROR");
}

/* Nothing but the real release can pass the pinned checksum. */
static void
test_genuine(Rig *rig, gconstpointer local_copy)
{
    g_autoptr(GMappedFile) file = local_copy ? g_mapped_file_new(local_copy, FALSE, NULL) : NULL;

    if (file) {
        g_bytes_unref(rig->hub.file);
        rig->hub.file = g_mapped_file_get_bytes(file);
    }

    g_autofree char *sum = fake_hub_sum(&rig->hub, "%s");
    if (g_strcmp0(sum, micromamba_sha256()) != 0) {
        g_test_skip("the pinned release of micromamba is not on PATH");
        return;
    }

    for (int round = 0; round < 2; round++) {
        g_autofree char *own = micromamba_get(rig->bus, NULL, &rig->error);

        g_assert_no_error(rig->error);
        g_assert_true(g_file_test(own, G_FILE_TEST_IS_EXECUTABLE));
    }
    g_assert_cmpint(rig->hub.bodies, ==, 1);
    g_assert_cmpint(rig->hub.tokens_in_storage, ==, 0);
}

int
main(int argc, char **argv)
{
    g_autofree char *micromamba = g_find_program_in_path("micromamba");

    rig_init(&argc, &argv);
    rig_add("/install/path-first", NULL, test_path_first);
    rig_add("/install/once-per-build", NULL, test_once_per_build);
    rig_add("/install/no-gpu-build", NULL, test_no_gpu_build);
    rig_add("/install/half-finished", NULL, test_half_finished);
    rig_add("/install/cancel", NULL, test_cancel);
    rig_add("/micromamba/impostor", NULL, test_impostor);
    rig_add("/micromamba/genuine", micromamba, test_genuine);
    return g_test_run();
}
