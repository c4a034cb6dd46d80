#include "dog/android/android.h"

#include "base/error.h"
#include "base/framework.h"

#include <glib/gi18n.h>

/* The shell's last word on what is attached. */
static json_t *gear;
G_LOCK_DEFINE_STATIC(gear);

static json_t *
copy_gear(void)
{
    G_LOCK(gear);
    json_t *copy = json_deep_copy(gear);
    G_UNLOCK(gear);
    return copy;
}

static void
on_event(const char *kind, json_t *data, gpointer unused)
{
    if (g_str_equal(kind, "dog.gear")) {
        G_LOCK(gear);
        json_decref(gear);
        gear = json_deep_copy(data);
        G_UNLOCK(gear);
    } else if (g_str_equal(kind, "dog.sample")) {
        android_sensor_hear(data);
    } else if (g_str_has_prefix(kind, "dog.") || g_str_equal(kind, "gone")) {
        android_port_hear(kind, data);
    }
}

/* A device has a new name each time that it is plugged in, so none can be chosen. */
static Dongle
find(const char *chosen)
{
    g_autoptr(json_t) known = copy_gear();
    const json_t *best = NULL, *device;
    Dongle dongle = { 0 };
    gsize i;

    json_array_foreach(json_object_get(known, "devices"), i, device) {
        if (bridge_rank(device) >= 0 && (!best || bridge_rank(device) < bridge_rank(best)))
            best = device;
    }
    if (!best)
        return dongle;
    dongle.path = g_strdup(json_get_text(best, "path"));
    dongle.is_permitted = json_get_bool(best, "permitted");
    g_snprintf(dongle.usb_id, sizeof dongle.usb_id, "%04x:%04x",
               (guint16)json_get_int(best, "vendor", 0), (guint16)json_get_int(best, "product", 0));
    return dongle;
}

typedef struct {
    GSource source; /* Never ready: it is there to be removed. */
    gulong listener;
    GHookFunc changed;
    gpointer user_data;
} Watch;

static void
on_watched(const char *kind, json_t *data, gpointer self)
{
    const Watch *watch = self;

    if (g_str_equal(kind, "dog.gear"))
        watch->changed(watch->user_data);
}

static void
end_watch(GSource *watch)
{
    bus_leave(framework_bus(), ((Watch *)watch)->listener);
}

static guint
watch(const char *chosen, GHookFunc changed, gpointer user_data)
{
    static GSourceFuncs functions = { .finalize = end_watch };
    g_autoptr(GSource) source = g_source_new(&functions, sizeof(Watch));
    Watch *self = (Watch *)source;

    self->listener = bus_listen(framework_bus(), on_watched, self);
    self->changed = changed;
    self->user_data = user_data;
    return g_source_attach(source, NULL);
}

static Port *
open_port(const Dongle *dongle, GError **error)
{
    g_autoptr(json_t) known = copy_gear();
    const json_t *device;
    gsize i;

    json_array_foreach(json_object_get(known, "devices"), i, device) {
        if (g_str_equal(json_get_text(device, "path"), dongle->path) && bridge_rank(device) >= 0)
            return android_port_open(device, error);
    }
    return error_null(error, HOB_ERROR_NOT_FOUND, "%s",
                      _("The dongle was unplugged. Plug it in again."));
}

static Sensor *
find_sensor(SampleListener listener, gpointer user_data)
{
    g_autoptr(json_t) known = copy_gear();

    if (!json_get_bool(known, "accelerometer"))
        return NULL;
    return android_sensor_new(json_get_bool(known, "rotation"), listener, user_data);
}

const Hardware *
android_dog_hardware(void)
{
    static const Hardware hardware = { find, watch, open_port, find_sensor };
    static gulong listener;

    if (!listener) {
        listener = bus_listen(framework_bus(), on_event, NULL);
        framework_tell("dog.look", json_object());
    }
    return &hardware;
}
