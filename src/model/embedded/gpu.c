#include "model/embedded/gpu.h"

#include "base/environment.h"
#include "base/sysfs.h"

static const Gpu cuda = { "NVIDIA (CUDA)", "cuda" };

/* By PCI vendor, best first. A virtual machine's adapter is slower than its CPU, and is absent. */
static const struct {
    const char *vendor;
    Gpu gpu;
} vulkan[] = {
    { "0x1002", { "AMD (Vulkan)", "vulkan" } },
    { "0x10de", { "NVIDIA (Vulkan)", "vulkan" } },
    { "0x8086", { "Intel (Vulkan)", "vulkan" } },
};

static gboolean
has_render_node(const char *root, const char *vendor)
{
    g_autofree char *folder = g_build_filename(root, "sys/class/drm", NULL);
    g_autoptr(GDir) nodes = g_dir_open(folder, 0, NULL);

    for (const char *node; nodes && (node = g_dir_read_name(nodes));) {
        g_autofree char *path = g_build_filename(folder, node, NULL);

        if (g_str_has_prefix(node, "renderD") && sysfs_is(path, "device/vendor", vendor))
            return TRUE;
    }
    return FALSE;
}

const Gpu *
gpu_find(void)
{
    const char *stand_in = environment_get("HOB_SYSROOT");
    const char *root = stand_in ? stand_in : "/";
    g_autofree char *nvidia = g_build_filename(root, "dev/nvidiactl", NULL);

    if (g_file_test(nvidia, G_FILE_TEST_EXISTS))
        return &cuda;
    for (gsize i = 0; i < G_N_ELEMENTS(vulkan); i++) {
        if (has_render_node(root, vulkan[i].vendor))
            return &vulkan[i].gpu;
    }
    return NULL;
}
