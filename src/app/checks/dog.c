/* The dog, as far as can be told without opening its port, which would restart the dongle. */
#include "app/checks/checks.h"
#include "app/checks/dog-sensor.h"
#include "dog/linux/linux.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

static gboolean
is_character_device(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && S_ISCHR(status.st_mode);
}

static void
check_dongle(json_t *findings, const Dongle *dongle, const char *chosen)
{
    if (!dongle->path || (chosen && !is_character_device(chosen)))
        checks_add(findings, "dog", LEVEL_WARN,
                   _("Plug the dongle in, or run: hob config unset dog_port"),
                   _("dog_port is %s, but there is no serial device there."), chosen);
    else if (!dongle->is_permitted)
        checks_add(findings, "dog", chosen ? LEVEL_WARN : LEVEL_NOTE,
                   _("Join the group that owns it, usually dialout, and log in again."),
                   _("The dog's dongle may be at %s, but Hob may not open that."), dongle->path);
    else
        checks_add(findings, "dog", LEVEL_OK, NULL,
                   _("Hob takes %s for the dog's dongle. “hob call dog_sense” tries the radio."),
                   dongle->path);
}

void
checks_dog(json_t *findings, Settings *settings)
{
    const char *chosen = settings_get(settings, "dog_port");
    g_auto(Dongle) dongle = linux_dog_hardware.find(chosen);

    if (!chosen && !dongle.path)
        return;
    check_dongle(findings, &dongle, chosen);
    checks_dog_sensor(findings, &linux_dog_hardware);
}
