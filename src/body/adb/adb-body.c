#include "body/adb/adb-body.h"

#include "base/environment.h"
#include "base/error.h"
#include "body/adb/apps.h"
#include "body/adb/capture.h"
#include "body/adb/device/shell.h"
#include "body/adb/keyboard.h"
#include "body/adb/observe.h"
#include "body/adb/server.h"
#include "body/adb/touch.h"

#include <glib/gi18n.h>

#define WITH_SERIAL "adb:"
#define SERIAL_VARIABLE "ANDROID_SERIAL"
#define PORT_VARIABLE "ANDROID_ADB_SERVER_PORT"

enum { FOLLOW_MS = 2000 };

typedef struct {
    Body body;
    Phone phone;
} AdbBody;

static Phone *
phone_of(Body *body)
{
    return &((AdbBody *)body)->phone;
}

static gboolean
adb_measure(Body *body, Size *size, GCancellable *cancel, GError **error)
{
    if (!phone_reach(phone_of(body), cancel, error))
        return FALSE;
    *size = phone_of(body)->display.size;
    return TRUE;
}

static Screen *
adb_observe(Body *body, GCancellable *cancel, GError **error)
{
    return phone_observe(phone_of(body), cancel, error);
}

static guint
adb_window_at(Body *body, Point point)
{
    return phone_of(body)->seen.window_id;
}

static Screen *
adb_observe_window(Body *body, guint window_id, GCancellable *cancel, GError **error)
{
    return seen_as_window(phone_observe(phone_of(body), cancel, error), window_id);
}

static Image *
adb_capture(Body *body, Rect region, Size size, GCancellable *cancel, GError **error)
{
    return phone_capture(phone_of(body), region, size, cancel, error);
}

static Node *
adb_read_whole(Body *body, const Node *node, GCancellable *cancel, GError **error)
{
    return phone_read_whole(phone_of(body), node, cancel, error);
}

/* No view tells its shortcut. */
static Node *
adb_find_shortcut(Body *body, const Node *root, const Chord *chord, GCancellable *cancel,
                  GError **error)
{
    return node_new("", "Group");
}

static gboolean
adb_gesture(Body *body, const Gesture *gesture, GCancellable *cancel, GError **error)
{
    return phone_gesture(phone_of(body), gesture, cancel, error);
}

static gboolean
adb_can_type(Body *body, const Typing *typing, GCancellable *cancel, GError **error)
{
    return phone_can_type(phone_of(body), typing, cancel, error);
}

static gboolean
adb_type(Body *body, const Typing *typing, Typed *typed, GCancellable *cancel, GError **error)
{
    return phone_type(phone_of(body), typing, typed, cancel, error);
}

static gboolean
adb_press(Body *body, const Chord *chords, gsize count, GCancellable *cancel, GError **error)
{
    return phone_press(phone_of(body), chords, count, cancel, error);
}

static gboolean
adb_system_action(Body *body, const char *action, GCancellable *cancel, GError **error)
{
    return phone_system_action(phone_of(body), action, cancel, error);
}

/* Events go only to the one helper, which is the body lane's, so this has to ask. A phone that is
 * away or locked has no app in front. */
static gboolean
adb_follow_front(Body *body, FrontChanged changed, gpointer user_data, GCancellable *cancel,
                 GError **error)
{
    g_autofree char *reported = NULL;

    do {
        Front front = { 0 };

        phone_ask_front(phone_of(body)->adb, &front, cancel, NULL);

        const char *app = front.locked ? "" : front.package;
        if (g_strcmp0(app, reported) != 0) {
            changed((const char *[]){ *app ? app : NULL, NULL }, user_data);
            g_free(reported);
            reported = g_strdup(app);
        }
    } while (wait_ms(FOLLOW_MS, cancel, NULL));
    return TRUE;
}

static GPtrArray *
adb_list_apps(Body *body, GCancellable *cancel, GError **error)
{
    return phone_list_apps(phone_of(body), cancel, error);
}

static gboolean
adb_launch(Body *body, const char *id, GCancellable *cancel, GError **error)
{
    return phone_launch(phone_of(body), id, cancel, error);
}

static gboolean
adb_open_url(Body *body, const char *url, GCancellable *cancel, GError **error)
{
    return phone_open_url(phone_of(body), url, cancel, error);
}

static void
adb_body_free(Body *body)
{
    body->device->ops->free(body->device);
    phone_clear(phone_of(body));
    g_free(body);
}

static const BodyOps adb_ops = {
    .measure = adb_measure,
    .observe = adb_observe,
    .window_at = adb_window_at,
    .observe_window = adb_observe_window,
    .capture = adb_capture,
    .read_whole = adb_read_whole,
    .find_shortcut = adb_find_shortcut,
    .gesture = adb_gesture,
    .can_type = adb_can_type,
    .type = adb_type,
    .press = adb_press,
    .system_action = adb_system_action,
    .follow_front = adb_follow_front,
    .list_apps = adb_list_apps,
    .launch = adb_launch,
    .open_url = adb_open_url,
    .free = adb_body_free,
};

const char *
adb_body_serial(const char *setting)
{
    return setting && g_str_has_prefix(setting, WITH_SERIAL) ? setting + strlen(WITH_SERIAL) : NULL;
}

gboolean
adb_body_is_named(const char *setting)
{
    return g_strcmp0(setting, "adb") == 0 || adb_body_serial(setting);
}

void
adb_body_add_variables(json_t *overrides)
{
    json_set_string(overrides, SERIAL_VARIABLE, environment_get(SERIAL_VARIABLE));
    json_set_string(overrides, PORT_VARIABLE, environment_get(PORT_VARIABLE));
}

const char *
adb_body_phone(Body *body)
{
    return adb_serial(phone_of(body)->adb);
}

static gboolean
check_variable(const json_t *overrides, const char *name, const char *present, GError **error)
{
    const char *wanted = json_get_string(overrides, name);

    return !wanted || g_strcmp0(wanted, present) == 0 ||
           error_set(error, HOB_ERROR_FAILED,
                     _("%s is %s, but the running Hob was not started with that. Restart it, or "
                       "set HOB_HOME."),
                     name, wanted);
}

gboolean
adb_body_check_variables(Body *body, const char *setting, const json_t *overrides, GError **error)
{
    const char *port = environment_get(PORT_VARIABLE) ?: G_STRINGIFY(ADB_USUAL_PORT);

    return check_variable(overrides, PORT_VARIABLE, port, error) &&
           (adb_body_serial(setting) ||
            check_variable(overrides, SERIAL_VARIABLE, adb_body_phone(body), error));
}

Body *
adb_body_new(const char *setting, const char *helper, Bus *bus)
{
    AdbBody *self = g_new(AdbBody, 1);

    self->body = (Body){ &adb_ops, CAP_SCREEN | CAP_INPUT | CAP_APPS | CAP_TOUCH,
                         "an Android phone", .name = g_intern_string(setting) };
    phone_init(&self->phone, adb_body_serial(setting), helper, bus);
    self->body.device = shell_device_new(self->phone.adb, &self->body, &self->phone.helper);
    return &self->body;
}
