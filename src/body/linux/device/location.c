/* The location, from GeoClue. Its agent on the desktop decides whether Hob may know. */
#include "base/clock.h"
#include "body/linux/device/computer.h"
#include "body/linux/device/service.h"

#include <glib/gi18n.h>

#define GEOCLUE "org.freedesktop.GeoClue2"
#define MANAGER_PATH "/org/freedesktop/GeoClue2/Manager"

#define NO_SERVICE N_("There is no location service. Install GeoClue (geoclue-2.0).")
#define NO_LEAVE N_("Turn location services on in the desktop's privacy settings, and allow Hob.")

enum { ACCURACY_EXACT = 8, PERSON_PATIENCE_MS = 45000 };

/* Returns the path of a client that is looking. The agent may first ask the person. */
static char *
start(SystemService *geoclue, int timeout_ms, GError **error)
{
    g_autoptr(GVariant) reply = NULL;
    const char *client;

    if (!service_call(geoclue, MANAGER_PATH, GEOCLUE ".Manager.GetClient", NULL,
                      SERVICE_PATIENCE_MS, &reply, error))
        return NULL;
    if (!g_variant_is_of_type(reply, G_VARIANT_TYPE("(o)"))) {
        g_set_error_literal(error, G_DBUS_ERROR, G_DBUS_ERROR_INVALID_SIGNATURE, "an odd reply");
        return NULL;
    }
    g_variant_get(reply, "(&o)", &client);
    return service_set(geoclue, client, GEOCLUE ".Client", "DesktopId", g_variant_new_string("hob"),
                       error) &&
                   service_set(geoclue, client, GEOCLUE ".Client", "RequestedAccuracyLevel",
                               g_variant_new_uint32(ACCURACY_EXACT), error) &&
                   service_call(geoclue, client, GEOCLUE ".Client.Start", NULL, timeout_ms, NULL,
                                error)
               ? g_strdup(client)
               : NULL;
}

static Consent
consent_of(const GError *error)
{
    if (!error)
        return CONSENT_GRANTED;
    if (g_error_matches(error, G_DBUS_ERROR, G_DBUS_ERROR_ACCESS_DENIED))
        return CONSENT_DENIED;
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT) ? CONSENT_WAITING
                                                                    : CONSENT_NO_DIALOG;
}

static gboolean
explain(GError *cause, GError **error)
{
    if (consent_of(cause) == CONSENT_DENIED) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED, NO_LEAVE);
        return FALSE;
    }
    if (consent_of(cause) == CONSENT_WAITING)
        return computer_lacks(error, "%s",
                              _("The location service has not answered. The desktop may be "
                                "asking the person whether you may know."));
    if (g_error_matches(cause, G_DBUS_ERROR, G_DBUS_ERROR_SERVICE_UNKNOWN))
        return computer_lacks(error, NO_SERVICE);
    g_dbus_error_strip_remote_error(cause);
    return computer_lacks(error, _("The location service failed: %s"), cause->message);
}

/* Leaves `fix` as it is if the client has none. */
static void
read_fix(SystemService *geoclue, const char *client, Fix *fix)
{
    g_autoptr(GVariant) state = service_properties(geoclue, client, GEOCLUE ".Client");
    const char *path = "/";
    guint64 seconds, microseconds;
    Fix found = { .time = clock_now_ms() };

    g_variant_lookup(state, "Location", "&o", &path);

    g_autoptr(GVariant) place = service_properties(geoclue, path, GEOCLUE ".Location");
    g_variant_lookup(place, "Accuracy", "d", &found.accuracy_m);
    if (g_variant_lookup(place, "Timestamp", "(tt)", &seconds, &microseconds) && seconds > 0)
        found.time = (gint64)(seconds * 1000 + microseconds / 1000);
    if (g_variant_lookup(place, "Latitude", "d", &found.latitude) &&
        g_variant_lookup(place, "Longitude", "d", &found.longitude))
        *fix = found;
}

/* Even a fresh fix is told only after starting a client, since leave may have been withdrawn. */
gboolean
computer_locate(Device *self, int timeout_ms, Fix *fix, GCancellable *cancel, GError **error)
{
    Fix *last = &((Computer *)self)->last_fix;
    Deadline deadline = deadline_after_ms(timeout_ms);
    g_autoptr(SystemService) geoclue = service_open(GEOCLUE, cancel);
    g_autoptr(GError) cause = NULL;
    g_autofree char *client = start(geoclue, MAX(timeout_ms, SERVICE_PATIENCE_MS), &cause);

    if (!client)
        return explain(cause, error);
    do
        read_fix(geoclue, client, last);
    while (clock_now_ms() - last->time >= FIX_FRESH_MS && service_await(geoclue, deadline));
    *fix = *last;
    return fix->time ||
           computer_lacks(error, "%s",
                          _("No location was found in time. It takes Wi-Fi, a modem or GPS. "
                            "Ask the person where they are."));
}

const char *
location_obstacle(GCancellable *cancel)
{
    g_autoptr(SystemService) geoclue = service_open(GEOCLUE, cancel);
    g_autoptr(GVariant) manager = service_properties(geoclue, MANAGER_PATH, GEOCLUE ".Manager");
    guint32 accuracy;

    if (!g_variant_lookup(manager, "AvailableAccuracyLevel", "u", &accuracy))
        return _(NO_SERVICE);
    return accuracy > 0 ? NULL : _(NO_LEAVE);
}

Consent
location_request(GCancellable *cancel)
{
    g_autoptr(SystemService) geoclue = service_open(GEOCLUE, cancel);
    g_autoptr(GError) error = NULL;

    g_free(start(geoclue, PERSON_PATIENCE_MS, &error));
    return consent_of(error);
}
