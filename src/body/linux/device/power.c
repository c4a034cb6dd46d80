/* The battery, from UPower or else the kernel. */
#include "base/sysfs.h"
#include "body/linux/device/computer.h"
#include "body/linux/device/service.h"

#include <glib/gi18n.h>
#include <math.h>

#define UPOWER "org.freedesktop.UPower"
#define UPOWER_PATH "/org/freedesktop/UPower"

static gboolean
ask_upower(Battery *battery, GCancellable *cancel)
{
    enum { CHARGING = 1, FULL = 4 };
    g_autoptr(SystemService) upower = service_open(UPOWER, cancel);
    g_autoptr(GVariant) daemon = service_properties(upower, UPOWER_PATH, UPOWER);
    g_autoptr(GVariant) all_batteries =
        service_properties(upower, UPOWER_PATH "/devices/DisplayDevice", UPOWER ".Device");
    gboolean is_present = FALSE, on_battery = FALSE;
    double percent = 0;
    guint32 state = 0;

    g_variant_lookup(daemon, "OnBattery", "b", &on_battery);
    g_variant_lookup(all_batteries, "IsPresent", "b", &is_present);
    g_variant_lookup(all_batteries, "Percentage", "d", &percent);
    g_variant_lookup(all_batteries, "State", "u", &state);
    *battery = (Battery){ (int)lround(percent), state == CHARGING || state == FULL, !on_battery };
    return is_present;
}

/* Several batteries count by their sizes. */
static gboolean
ask_kernel(Battery *battery)
{
    g_auto(GStrv) supplies = sysfs_list("/sys/class/power_supply");
    gboolean charging = FALSE, all_full = TRUE, plugged = FALSE;
    double charge = 0, room = 0;

    for (char **supply = supplies; *supply; supply++) {
        double percent = sysfs_number(*supply, "capacity", -1);

        if (sysfs_is(*supply, "scope", "Device")) /* A mouse's, say. */
            continue;
        if (!sysfs_is(*supply, "type", "Battery")) {
            plugged |= sysfs_number(*supply, "online", 0) > 0;
        } else if (percent >= 0) {
            double size =
                sysfs_number(*supply, "energy_full", sysfs_number(*supply, "charge_full", 1));

            charge += MIN(percent, 100) * size;
            room += size;
            charging |= sysfs_is(*supply, "status", "Charging");
            all_full &= sysfs_is(*supply, "status", "Full");
        }
    }
    if (room > 0)
        *battery =
            (Battery){ (int)lround(charge / room), charging || all_full, plugged || charging };
    return room > 0;
}

gboolean
computer_battery(Device *self, Battery *battery, GCancellable *cancel, GError **error)
{
    return ask_upower(battery, cancel) || ask_kernel(battery) ||
           computer_lacks(error, "%s", _("This computer has no battery."));
}
