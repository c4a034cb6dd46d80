#include "body/linux/device/webcam.h"

#include "base/sysfs.h"
#include "body/linux/desk/lock.h"
#include "body/linux/device/computer.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

enum { DIMMEST = 8 };

/* A camera's further nodes carry metadata, and the kernel lists codecs and infrared eyes too. */
static gboolean
is_camera(const char *folder, const char *name)
{
    return name && strstr(folder, "/video4linux/video") && sysfs_number(folder, "index", 0) == 0 &&
           !g_regex_match_simple("\\bIR\\b|infrared|codec|\\b(dec|enc)(oder?)?\\b|\\bisp\\b", name,
                                 G_REGEX_CASELESS, 0);
}

static char *
discover(gboolean *front)
{
    g_auto(GStrv) folders = sysfs_list("/sys/class/video4linux");
    const char *sides[2] = { NULL };

    for (char **folder = folders; *folder; folder++) {
        g_autofree char *name = sysfs_read(*folder, "name");

        if (is_camera(*folder, name)) {
            const char **side =
                &sides[!g_regex_match_simple("\\b(rear|back)\\b", name, G_REGEX_CASELESS, 0)];

            *side = *side ?: strrchr(*folder, '/');
        }
    }
    if (!sides[*front])
        *front = !*front;
    return sides[*front] ? g_strconcat("/dev", sides[*front], NULL) : NULL;
}

static gboolean
forbid(GError **error, const char *how)
{
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED, how);
    return FALSE;
}

static gboolean
check_source(const char *path, GError **error)
{
    struct stat status;

    if (!path)
        return computer_lacks(error, "%s", _("No camera is plugged in."));
    if (g_str_equal(path, "off"))
        return forbid(error, _("The camera is off. To allow it, run: hob config unset camera"));
    if (stat(path, &status) != 0 || !(S_ISCHR(status.st_mode) || S_ISREG(status.st_mode)))
        return computer_lacks(error, _("There is no camera or video file at %s."), path);
    return access(path, S_ISCHR(status.st_mode) ? R_OK | W_OK : R_OK) == 0 ||
           forbid(error, _("Hob may not open the camera. Join the group that owns it, usually "
                           "video, and log in again."));
}

char *
webcam_choose(const Settings *settings, gboolean *front, GError **error)
{
    const char *named = settings_get(settings, "camera");

    /* Settings that cannot be read may have turned it off. */
    if (!named && !settings_check(settings, error))
        return NULL;

    g_autofree char *path = named ? g_strdup(named) : discover(front);
    *front |= named != NULL;
    return check_source(path, error) ? g_steal_pointer(&path) : NULL;
}

gboolean
webcam_check_view(GError **error)
{
    g_autoptr(ScreenLock) lock = screen_lock_new();
    int brightness;

    if (screen_lock_is_on(lock, TRUE))
        return computer_lacks(error, "%s",
                              _("The screen is locked, so nobody would see that the camera is "
                                "on. Ask the person to unlock it."));
    return !computer_brightness(NULL, -1, &brightness, NULL, NULL) || brightness >= DIMMEST ||
           computer_lacks(error, "%s",
                          _("The screen is too dark to show that the camera is on. Raise it "
                            "with set_brightness."));
}
