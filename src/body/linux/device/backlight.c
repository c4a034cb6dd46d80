/* The built-in screen's brightness. logind sets it for whoever is at the seat. */
#include "base/sysfs.h"
#include "body/linux/device/computer.h"
#include "body/linux/device/service.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

enum { FULL = 255 };

/* In the order that the kernel's documentation recommends. */
static char *
find_backlight(void)
{
    static const char *const types[] = { "firmware", "platform", "raw" };
    g_auto(GStrv) folders = sysfs_list("/sys/class/backlight");

    for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
        for (char **folder = folders; *folder; folder++) {
            if (sysfs_is(*folder, "type", types[i]) &&
                sysfs_number(*folder, "max_brightness", 0) > 0)
                return g_strdup(*folder);
        }
    }
    return NULL;
}

static gboolean
ask_logind(const char *folder, guint32 steps, GCancellable *cancel)
{
    g_autoptr(SystemService) logind = service_open("org.freedesktop.login1", cancel);
    g_autofree char *name = g_path_get_basename(folder);

    return service_call(logind, "/org/freedesktop/login1/session/auto",
                        "org.freedesktop.login1.Session.SetBrightness",
                        g_variant_new("(ssu)", "backlight", name, steps), SERVICE_PATIENCE_MS, NULL,
                        NULL);
}

static gboolean
tell_kernel(const char *folder, guint32 steps)
{
    g_autofree char *path = g_build_filename(folder, "brightness", NULL);
    int attribute = open(path, O_WRONLY | O_TRUNC | O_CLOEXEC);
    gboolean is_written = attribute >= 0 && dprintf(attribute, "%u\n", steps) > 0;

    if (attribute >= 0)
        close(attribute);
    return is_written;
}

static gboolean
set_steps(const char *folder, guint32 steps, GCancellable *cancel, GError **error)
{
    if (ask_logind(folder, steps, cancel))
        return TRUE;
    if (g_cancellable_set_error_if_cancelled(cancel, error))
        return FALSE;
    if (tell_kernel(folder, steps))
        return TRUE;
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                        _("Only the session at the computer's own screen may set its brightness, "
                          "or a member of the group video."));
    return FALSE;
}

gboolean
computer_brightness(Device *self, int level, int *now, GCancellable *cancel, GError **error)
{
    g_autofree char *folder = find_backlight();

    if (!folder)
        return computer_lacks(error, "%s",
                              _("This computer has no backlight to control. An external "
                                "monitor is set with its own buttons."));

    double most = sysfs_number(folder, "max_brightness", 1);
    /* At 0, many panels go black. */
    if (level >= 0 &&
        !set_steps(folder, (guint32)MAX(lround(level * most / FULL), 1), cancel, error))
        return FALSE;
    *now = (int)CLAMP(lround(sysfs_number(folder, "brightness", 0) * FULL / most), 1, FULL);
    return TRUE;
}
