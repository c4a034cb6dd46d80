#include "base/rouse.h"

#include "base/framework.h"

static json_t *times; /* By name. */
static gint is_inexact;

static void
tell_time(const char *name, json_t *at)
{
    framework_tell("alarm.set", json_pack("{ss sI}", "name", name, "at", json_integer_value(at)));
}

/* An alarm stays as exact as it was set, so a new grant needs them all set again. */
static void
on_event(const char *kind, json_t *data, gpointer unused)
{
    const char *name;
    json_t *at;

    if (!g_str_equal(kind, "alarm.state"))
        return;
    g_atomic_int_set(&is_inexact, !json_get_bool(data, "exact"));
    json_object_foreach(times, name, at)
        tell_time(name, at);
}

void
rouse_attend(void)
{
    if (framework_is_attached() && !times) {
        times = json_object();
        bus_listen(framework_bus(), on_event, NULL);
    }
}

void
rouse_at(const char *name, gint64 at_ms)
{
    if (times && json_get_int(times, name, -1) != at_ms) {
        json_set_int(times, name, at_ms);
        tell_time(name, json_object_get(times, name));
    }
}

void
rouse_stay(int ms)
{
    if (framework_is_attached())
        framework_tell("alarm.stay", json_pack("{si}", "ms", ms));
}

gboolean
rouse_is_exact(void)
{
    return !g_atomic_int_get(&is_inexact);
}
