/* The phone's location and sensors. */
#include "base/clock.h"
#include "body/android/device/grants.h"
#include "body/android/device/ops.h"

/* Sensor's. */
enum { TYPE_ACCELEROMETER = 1, TYPE_LIGHT = 5, TYPE_STEP_COUNTER = 19 };

/* The shell's answer takes as long as it is allowed to wait. */
static json_t *
await(const char *method, json_t *params, int timeout_ms, GCancellable *cancel, GError **error)
{
    json_set_int(params, "wait_ms", timeout_ms);
    return framework_call(method, params, timeout_ms + FRAMEWORK_PATIENCE_MS, cancel, error);
}

static gboolean
read_fix(int timeout_ms, Fix *fix, GCancellable *cancel, GError **error)
{
    g_autoptr(json_t) found = await("device.location", json_object(), timeout_ms, cancel, error);

    /* By its age, since a satellite's clock and the phone's may disagree. */
    if (json_object_get(found, "age_ms"))
        *fix = (Fix){ json_number_value(json_object_get(found, "lat")),
                      json_number_value(json_object_get(found, "lng")),
                      json_number_value(json_object_get(found, "accuracy_m")),
                      clock_now_ms() - json_get_int(found, "age_ms", 0) };
    return found != NULL;
}

gboolean
android_locate(Device *self, int timeout_ms, Fix *fix, GCancellable *cancel, GError **error)
{
    *fix = (Fix){ 0 };
    if (!grants_require("location", cancel, error) || !read_fix(0, fix, cancel, error))
        return FALSE;
    if (clock_now_ms() - fix->time >= FIX_FRESH_MS && !read_fix(timeout_ms, fix, cancel, error))
        return FALSE;
    /* Android gives an app that is not in front nothing, and no reason. */
    if (!fix->time && grants_require("location_always", cancel, error))
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                            "No fix came in time, and the phone remembers none. Try again with a "
                            "longer timeout_ms, or near a window.");
    return fix->time != 0;
}

static gboolean
sample(int type, int timeout_ms, double values[3], GCancellable *cancel, GError **error)
{
    g_autoptr(json_t) found =
        await("device.sense", json_pack("{si}", "type", type), timeout_ms, cancel, error);

    for (gsize i = 0; i < 3; i++)
        values[i] = json_number_value(json_array_get(found, i));
    return found != NULL;
}

gboolean
android_sense(Device *self, Sense sense, int timeout_ms, double values[3], GCancellable *cancel,
              GError **error)
{
    return sample(sense == SENSE_LIGHT ? TYPE_LIGHT : TYPE_ACCELEROMETER, timeout_ms, values,
                  cancel, error);
}

gboolean
android_steps(Device *self, int timeout_ms, gint64 *steps, GCancellable *cancel, GError **error)
{
    double values[3];

    if (!grants_require("steps", cancel, error) ||
        !sample(TYPE_STEP_COUNTER, timeout_ms, values, cancel, error))
        return FALSE;
    *steps = (gint64)values[0];
    return TRUE;
}
