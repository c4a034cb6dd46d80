/* What a computer has besides its screen. Nothing is changed, located or filmed. */
#include "app/checks/checks.h"
#include "base/companion.h"
#include "base/text.h"
#include "body/linux/device/computer.h"
#include "body/linux/device/webcam.h"
#include "body/linux/session.h"

#include <glib/gi18n.h>

static void
check_parts(json_t *findings)
{
    g_autoptr(GString) found = g_string_new(_("the network"));
    g_autoptr(GString) missing = g_string_new(NULL);
    Device *device = computer_new(FALSE);
    const DeviceOps *ops = device->ops;
    double values[3];

    text_list_add(ops->battery(device, &(Battery){ 0 }, NULL, NULL) ? found : missing,
                  _("a battery"));
    text_list_add(ops->volume(device, -1, &(Volume){ 0 }, NULL, NULL) ? found : missing,
                  _("the volume"));
    text_list_add(ops->brightness(device, -1, &(int){ 0 }, NULL, NULL) ? found : missing,
                  _("a backlight"));
    text_list_add(ops->sense(device, SENSE_LIGHT, 1, values, NULL, NULL) ? found : missing,
                  _("a light sensor"));
    text_list_add(ops->sense(device, SENSE_ACCELERATION, 1, values, NULL, NULL) ? found : missing,
                  _("an accelerometer"));
    ops->free(device);
    if (missing->len > 0)
        checks_add(findings, "device", LEVEL_OK, NULL, _("Hob can use: %s. Not here: %s."),
                   found->str, missing->str);
    else
        checks_add(findings, "device", LEVEL_OK, NULL, _("Hob can use: %s."), found->str);
}

static void
check_location(json_t *findings)
{
    const char *obstacle = location_obstacle(NULL);

    checks_add(findings, "location", obstacle ? LEVEL_NOTE : LEVEL_OK, obstacle, "%s",
               obstacle ? _("Hob cannot tell where this computer is.")
                        : _("Hob can ask GeoClue where this computer is."));
}

static void
check_camera(json_t *findings, Settings *settings)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *source = webcam_choose(settings, &(gboolean){ TRUE }, &error);
    g_autofree char *program = companion_path(CAMERA_PROGRAM, NULL);
    gboolean is_named = settings_get(settings, "camera") && !settings_is(settings, "camera", "off");

    if (!source)
        checks_add(findings, "camera", is_named ? LEVEL_WARN : LEVEL_NOTE,
                   is_named ? _("Plug it in, or run: hob config unset camera") : NULL, "%s",
                   error->message);
    else if (!program)
        checks_add(findings, "camera", LEVEL_NOTE,
                   _("Install GTK 3, gtk-layer-shell, GStreamer and zbar, and build Hob again."),
                   "%s", _("Hob was built without its camera."));
    else
        checks_add(findings, "camera", LEVEL_OK, NULL, _("Hob's camera is %s."), source);
}

void
checks_device(json_t *findings, Settings *settings)
{
    if (!g_str_equal(settings_get(settings, "body") ?: "linux", "linux"))
        return;
    check_parts(findings);
    check_location(findings);
    if (linux_session() != SESSION_NONE)
        check_camera(findings, settings);
}
