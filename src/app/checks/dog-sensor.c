#include "app/checks/dog-sensor.h"

#include "app/checks/checks.h"

#include <glib/gi18n.h>

void
checks_dog_sensor(json_t *findings, const Hardware *hardware)
{
    Sensor *sensor = hardware->find_sensor(NULL, NULL);

    if (!sensor)
        checks_add(findings, "dog_sensor", LEVEL_NOTE, NULL, "%s",
                   _("This device has no motion sensor, so the dog cannot turn by an angle, and a "
                     "fall goes unnoticed."));
    else if (!sensor->has_bearing)
        checks_add(findings, "dog_sensor", LEVEL_NOTE, NULL, "%s",
                   _("This device has no gyroscope, so the dog cannot turn by an angle."));
    else
        checks_add(findings, "dog_sensor", LEVEL_OK, NULL, "%s",
                   _("If this device rides on the dog, it measures turns and notices a fall."));
    if (sensor)
        sensor->free(sensor);
}
