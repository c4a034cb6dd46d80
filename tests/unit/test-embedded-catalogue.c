#include "embedded/rig.h"
#include "model/embedded/catalogue.h"
#include "model/embedded/gpu.h"

typedef struct {
    const char *path, *wanted;
    guint memory_gib;
    const char *files[4];  /* Models to put in the home first. */
    const char *weights;   /* How the path ends. */
    const char *projector; /* The same, or NULL. */
    gboolean basic_kernels;
} ChoiceCase;

static const ChoiceCase choices[] = {
    { "/choice/large-machine", NULL, 7, {}, "4B-Q4_K_M.gguf", "4B-GGUF/mmproj-F16.gguf" },
    { "/choice/huge-machine", NULL, 64, {}, "4B-Q4_K_M.gguf", "mmproj-F16.gguf" },
    { "/choice/basic-kernels", NULL, 11, {}, "4B-Q8_0.gguf", "mmproj-F16.gguf", TRUE },
    { "/choice/basic-kernels-no-room", NULL, 10, {}, "4B-Q4_K_M.gguf", "mmproj-F16.gguf", TRUE },
    { "/choice/small-machine", NULL, 6, {}, "2B-Q4_K_M.gguf", "2B-GGUF/mmproj-F16.gguf" },
    { "/choice/tiny-machine", "", 2, {}, "2B-Q4_K_M.gguf" },
    { "/choice/named", "Qwen3.5-2B", 64, {}, "2B-Q4_K_M.gguf", "2B-GGUF/mmproj-F16.gguf" },
    { "/choice/named-beyond-memory", "qwen3.5-4b", 6, {}, "4B-Q4_K_M.gguf" },
    { "/choice/remote", "o/r/deep/m.gguf", 8, {}, "hob/models/o/r/deep/m.gguf" },
    { "/choice/local", "~/my models/a 1.gguf", 8, { "my models/a 1.gguf" }, "my models/a 1.gguf" },
    { "/choice/local-without-suffix", "~/blob", 8, { "blob" }, "/blob" },
    { "/choice/pair",
      "~/a.gguf",
      8,
      { "a.gguf", "mmproj.gguf", "x.txt" },
      "a.gguf",
      "mmproj.gguf" },
    { "/choice/two-models", "~/a.gguf", 8, { "a.gguf", "b.gguf", "mmproj.gguf" }, "a.gguf" },
    { "/choice/two-projectors",
      "~/a.gguf",
      8,
      { "a.gguf", "mmproj1.gguf", "mmproj2.gguf" },
      "a.gguf" },
    { "/choice/namesake",
      "~/a.gguf",
      8,
      { "a.gguf", "b.gguf", "mmproj-a.gguf" },
      "/a.gguf",
      "mmproj-a.gguf" },
};

static void
test_choice(Rig *rig, gconstpointer data)
{
    const ChoiceCase *c = data;
    const Machine machine = { (guint64)c->memory_gib << 30, c->basic_kernels };
    g_auto(ModelChoice) model = { 0 };

    for (const char *const *file = c->files; *file; file++)
        rig_write(*file, "GGUF");
    catalogue_choose(c->wanted, machine, &model, &rig->error);
    g_assert_no_error(rig->error);
    g_assert_true(g_str_has_suffix(model.weights.path, c->weights));
    g_assert_cmpint(model_file_is_missing(&model.weights), ==, c->files[0] == NULL);
    if (c->projector)
        g_assert_true(g_str_has_suffix(model.projector.path, c->projector));
    else
        g_assert_null(model.projector.path);
}

typedef struct {
    const char *path, *wanted, *complaint;
} RefusalCase;

static const RefusalCase refusals[] = {
    { "/refusal/leftover", "deepseek-flash", "names no embedded model, and llm_base_url is unset" },
    { "/refusal/routed-name", "openai/gpt-5", "names no embedded model" },
    { "/refusal/address", "https://example.invalid/a/b.gguf", "names no embedded model" },
    { "/refusal/missing", "~/absent.gguf", "no model file" },
    { "/refusal/folder", "~/bin", "no model file" },
    { "/refusal/climbing", "o/r/../../../x.gguf", "no model file" },
    { "/refusal/other-format", "~/page.gguf", "not a GGUF model" },
    { "/refusal/empty", "~/empty.gguf", "not a GGUF model" },
};

static void
test_refusal(Rig *rig, gconstpointer data)
{
    const RefusalCase *c = data;
    g_auto(ModelChoice) model = { 0 };

    rig_write("page.gguf", "<html>");
    rig_write("empty.gguf", "");
    g_assert_false(catalogue_choose(c->wanted, (Machine){ G_MAXUINT64 }, &model, &rig->error));
    assert_has(rig->error->message, c->complaint);
    assert_has(rig->error->message, "hob setup");
}

static void
test_gpu(Rig *rig, gconstpointer data)
{
    rig_write("sys/class/drm/renderD128/device/vendor", "0x1af4\n");
    rig_write("sys/class/drm/card1/device/vendor", "0x1002\n");
    g_assert_null(gpu_find());

    rig_write("sys/class/drm/renderD129/device/vendor", "0x8086\n");
    g_assert_cmpstr(gpu_find()->name, ==, "Intel (Vulkan)");
    rig_write("sys/class/drm/renderD130/device/vendor", "0x1002\n");
    g_assert_cmpstr(gpu_find()->name, ==, "AMD (Vulkan)");
    rig_write("dev/nvidiactl", "");
    g_assert_cmpstr(gpu_find()->build, ==, "cuda");
}

int
main(int argc, char **argv)
{
    rig_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(choices); i++)
        rig_add(choices[i].path, &choices[i], test_choice);
    for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++)
        rig_add(refusals[i].path, &refusals[i], test_refusal);
    rig_add("/gpu/best-first", NULL, test_gpu);
    return g_test_run();
}
