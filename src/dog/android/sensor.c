/* The game rotation vector, which unlike the ordinary one uses no compass; or without a gyroscope,
 * the accelerometer alone. Samples come on the main thread, where a sensor that was set is freed.
 */
#include "base/framework.h"
#include "dog/android/android.h"
#include "dog/fusion.h"

static const double period_s = 0.02;

typedef struct {
    Sensor sensor;
    SampleListener listener;
    gpointer user_data;
    Fusion fusion;
} Motion;

static Motion *sensing;

static double
number_at(const json_t *list, gsize index)
{
    return json_number_value(json_array_get(list, index));
}

void
android_sensor_hear(const json_t *event)
{
    Motion *motion = g_atomic_pointer_get(&sensing);
    const json_t *q = json_object_get(event, "rotation"), *a = json_object_get(event, "force");
    Vector force = { number_at(a, 0), number_at(a, 1), number_at(a, 2) };
    Sample sample = { { number_at(q, 0), number_at(q, 1), number_at(q, 2), number_at(q, 3) },
                      vector_length(force) };

    if (motion &&
        (q || fusion_take(&motion->fusion, (Reading){ .force = force }, period_s, FALSE, &sample)))
        motion->listener(&sample, motion->user_data);
}

static void
set_sensing(Sensor *sensor, Sensing wanted)
{
    Motion *motion = (Motion *)sensor;
    gboolean is_on = wanted != SENSING_OFF;

    if (g_atomic_pointer_compare_and_exchange(&sensing, is_on ? NULL : motion,
                                              is_on ? motion : NULL))
        framework_tell("dog.sense", json_pack("{sb}", "on", is_on));
}

static void
motion_free(Sensor *sensor)
{
    set_sensing(sensor, SENSING_OFF);
    g_free(sensor);
}

Sensor *
android_sensor_new(gboolean has_bearing, SampleListener listener, gpointer user_data)
{
    Motion motion = { { has_bearing ? "game rotation vector" : "accelerometer", has_bearing,
                        set_sensing, motion_free },
                      listener,
                      user_data };

    return g_memdup2(&motion, sizeof motion);
}
