#include "body/linux/portal/session.h"

#include "base/error.h"
#include "body/linux/portal/lifeline.h"
#include "body/linux/private-bus.h"

#include <gio/gunixfdlist.h>

#define PORTAL_NAME "org.freedesktop.portal.Desktop"
#define PORTAL_PATH "/org/freedesktop/portal/desktop"
#define SCREEN_CAST "org.freedesktop.portal.ScreenCast"
#define REMOTE_DESKTOP "org.freedesktop.portal.RemoteDesktop"

enum { CALL_MS = 20000, PERSIST_UNTIL_REVOKED = 2, KEYBOARD_AND_POINTER = 3, SOURCE_MONITOR = 1 };
enum { RESPONSE_YES, RESPONSE_NO };

struct PortalSession {
    PrivateBus bus;
    GSource *expiry;
    char *handle;
    guint requests;
    gboolean answered; /* The one request under way. Then the next two are set. */
    guint32 response;
    GVariant *results;
    gboolean ended;
    gboolean is_gnomes; /* GNOME's part of the portal had it when it started. */
    GArray *casts;
};

static const char *const interfaces[] = { SCREEN_CAST, REMOTE_DESKTOP };

guint
portal_version(PortalKind kind)
{
    g_autoptr(GDBusConnection) bus = g_bus_get_sync(G_BUS_TYPE_SESSION, NULL, NULL);
    g_autoptr(GVariant) reply =
        bus ? g_dbus_connection_call_sync(bus, PORTAL_NAME, PORTAL_PATH,
                                          "org.freedesktop.DBus.Properties", "Get",
                                          g_variant_new("(ss)", interfaces[kind], "version"),
                                          G_VARIANT_TYPE("(v)"), 0, CALL_MS, NULL, NULL)
            : NULL;
    g_autoptr(GVariant) version = NULL;

    if (!reply)
        return 0;
    g_variant_get(reply, "(v)", &version);
    return g_variant_get_uint32(version);
}

gboolean
portal_can_remember(PortalKind kind, guint version)
{
    return version >= (kind == PORTAL_INPUT ? 2 : 4);
}

static void
on_signal(GDBusConnection *bus, const char *sender, const char *path, const char *interface,
          const char *name, GVariant *arguments, gpointer user_data)
{
    PortalSession *session = user_data;

    if (g_str_equal(name, "Closed") && g_strcmp0(path, session->handle) == 0) {
        session->ended = TRUE;
    } else if (g_str_equal(name, "Response") && !session->answered &&
               g_variant_is_of_type(arguments, G_VARIANT_TYPE("(ua{sv})"))) {
        g_variant_get(arguments, "(u@a{sv})", &session->response, &session->results);
        session->answered = TRUE;
    }
}

static PortalSession *
session_connect(GCancellable *cancel, GError **error)
{
    g_autoptr(PortalSession) session = g_new0(PortalSession, 1);

    session->casts = g_array_new(FALSE, FALSE, sizeof(Cast));
    if (!private_bus_open(&session->bus, G_BUS_TYPE_SESSION, PORTAL_NAME, on_signal, session,
                          cancel, error))
        return NULL;
    return g_steal_pointer(&session);
}

void
portal_session_free(PortalSession *session)
{
    if (session->expiry)
        g_source_destroy(session->expiry);
    g_clear_pointer(&session->expiry, g_source_unref);
    private_bus_close(&session->bus);
    g_clear_pointer(&session->results, g_variant_unref);
    g_array_unref(session->casts);
    g_free(session->handle);
    g_free(session);
}

static gboolean
portal_failed(GError *failure, GError **error)
{
    g_dbus_error_strip_remote_error(failure);
    return error_set(error, HOB_ERROR_UNAVAILABLE,
                     "The desktop's portal failed: %s. The person can run “hob doctor”.",
                     failure->message);
}

static gboolean
call(PortalSession *session, const char *interface, const char *method, GVariant *arguments,
     GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GVariant) reply =
        g_dbus_connection_call_sync(session->bus.connection, PORTAL_NAME, PORTAL_PATH, interface,
                                    method, arguments, NULL, 0, CALL_MS, NULL, &failure);

    return reply || portal_failed(failure, error);
}

static gboolean
await_response(PortalSession *session, Deadline deadline, GCancellable *cancel, GError **error)
{
    private_bus_await(&session->bus, &session->answered, deadline, cancel);
    if (g_cancellable_set_error_if_cancelled(cancel, error))
        return FALSE;
    if (!session->answered)
        return error_set(error, HOB_ERROR_TIMED_OUT, "The desktop's portal does not answer.");
    if (session->response == RESPONSE_NO)
        return error_set(error, HOB_ERROR_REFUSED, "The person said no.");
    return session->response == RESPONSE_YES ||
           error_set(error, HOB_ERROR_UNAVAILABLE,
                     "The desktop did not share the screen: its dialog was closed, the screen is "
                     "locked, or PipeWire is not running. Tell the person.");
}

/* The options of a request, which is a call whose results come later, in a signal. */
static GVariant *
begin_request(PortalSession *session, GVariantDict *options)
{
    g_autofree char *name = g_strdup_printf("hob%u", ++session->requests);

    session->answered = FALSE;
    g_clear_pointer(&session->results, g_variant_unref);
    g_variant_dict_insert(options, "handle_token", "s", name);
    return g_variant_dict_end(options);
}

static gboolean
create(PortalSession *session, PortalKind kind, GCancellable *cancel, GError **error)
{
    g_auto(GVariantDict) options = G_VARIANT_DICT_INIT(NULL);

    g_variant_dict_insert(&options, "session_handle_token", "s", "hob");
    return call(session, interfaces[kind], "CreateSession",
                g_variant_new("(@a{sv})", begin_request(session, &options)), error) &&
           await_response(session, deadline_after_ms(CALL_MS), cancel, error) &&
           (g_variant_lookup(session->results, "session_handle", "s", &session->handle) ||
            g_variant_lookup(session->results, "session_handle", "o", &session->handle) ||
            error_set(error, HOB_ERROR_UNAVAILABLE, "The desktop's portal made no session."));
}

/* Only the portal that made the session may be asked to remember it. One too old to know these
 * options ignores them. */
static gboolean
choose(PortalSession *session, PortalKind what, gboolean remember, const char *token,
       GCancellable *cancel, GError **error)
{
    g_auto(GVariantDict) options = G_VARIANT_DICT_INIT(NULL);

    g_variant_dict_insert(&options, "types", "u",
                          what == PORTAL_INPUT ? KEYBOARD_AND_POINTER : SOURCE_MONITOR);
    if (what == PORTAL_PICTURES)
        g_variant_dict_insert(&options, "multiple", "b", TRUE);
    if (remember)
        g_variant_dict_insert(&options, "persist_mode", "u", PERSIST_UNTIL_REVOKED);
    if (remember && token)
        g_variant_dict_insert(&options, "restore_token", "s", token);
    return call(session, interfaces[what], what == PORTAL_INPUT ? "SelectDevices" : "SelectSources",
                g_variant_new("(o@a{sv})", session->handle, begin_request(session, &options)),
                error) &&
           await_response(session, deadline_after_ms(CALL_MS), cancel, error);
}

PortalSession *
portal_session_request(PortalKind kind, const char *token, GCancellable *cancel, GError **error)
{
    g_autoptr(PortalSession) session = session_connect(cancel, error);
    g_auto(GVariantDict) options = G_VARIANT_DICT_INIT(NULL);

    if (session && create(session, kind, cancel, error) &&
        choose(session, kind, TRUE, token, cancel, error) &&
        (kind == PORTAL_PICTURES || choose(session, PORTAL_PICTURES, FALSE, NULL, cancel, error)) &&
        call(session, interfaces[kind], "Start",
             g_variant_new("(os@a{sv})", session->handle, "", begin_request(session, &options)),
             error))
        return g_steal_pointer(&session);
    return NULL;
}

gboolean
portal_session_await(PortalSession *session, Deadline deadline, GCancellable *cancel,
                     GError **error)
{
    g_autoptr(GVariantIter) streams = NULL;
    GVariant *properties;
    guint32 node;

    if (!await_response(session, deadline, cancel, error))
        return FALSE;
    session->is_gnomes = lifeline_holds(session->bus.connection, session->handle);
    g_variant_lookup(session->results, "streams", "a(ua{sv})", &streams);
    while (streams && g_variant_iter_loop(streams, "(u@a{sv})", &node, &properties)) {
        Cast cast = { node };

        if (g_variant_lookup(properties, "position", "(ii)", &cast.place.x, &cast.place.y))
            g_variant_lookup(properties, "size", "(ii)", &cast.place.width, &cast.place.height);
        g_array_append_val(session->casts, cast);
    }
    return TRUE;
}

const char *
portal_session_token(const PortalSession *session)
{
    const char *token = NULL;

    g_variant_lookup(session->results, "restore_token", "&s", &token);
    return token;
}

const GArray *
portal_session_casts(const PortalSession *session)
{
    return session->casts;
}

gboolean
portal_session_has_devices(const PortalSession *session)
{
    guint32 devices = 0;

    g_variant_lookup(session->results, "devices", "u", &devices);
    return (devices & KEYBOARD_AND_POINTER) == KEYBOARD_AND_POINTER;
}

gboolean
portal_session_was_ended(PortalSession *session)
{
    private_bus_drain(&session->bus);
    return session->ended ||
           (session->is_gnomes && !lifeline_holds(session->bus.connection, session->handle));
}

void
portal_session_end_at(PortalSession *session, Deadline deadline)
{
    gboolean first = !session->expiry;

    if (first)
        session->expiry = lifeline_cutter_new(session->bus.connection,
                                              session->is_gnomes ? session->handle : NULL);
    g_source_set_ready_time(session->expiry, deadline);
    if (first)
        g_source_attach(session->expiry, NULL);
}

gboolean
portal_session_notify(PortalSession *session, GError **error, const char *method,
                      const char *format, ...)
{
    g_auto(GVariantBuilder) all = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_TUPLE);
    va_list values;

    va_start(values, format);
    g_autoptr(GVariant) rest = g_variant_ref_sink(g_variant_new_va(format, NULL, &values));
    va_end(values);

    g_variant_builder_add(&all, "o", session->handle);
    g_variant_builder_add(&all, "a{sv}", NULL);
    for (gsize i = 0; i < g_variant_n_children(rest); i++) {
        g_autoptr(GVariant) value = g_variant_get_child_value(rest, i);

        g_variant_builder_add_value(&all, value);
    }
    return call(session, REMOTE_DESKTOP, method, g_variant_builder_end(&all), error);
}

int
portal_session_open_pipewire(PortalSession *session, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GUnixFDList) fds = NULL;
    g_autoptr(GVariant) reply = g_dbus_connection_call_with_unix_fd_list_sync(
        session->bus.connection, PORTAL_NAME, PORTAL_PATH, SCREEN_CAST, "OpenPipeWireRemote",
        g_variant_new("(oa{sv})", session->handle, NULL), G_VARIANT_TYPE("(h)"), 0, CALL_MS, NULL,
        &fds, NULL, &failure);

    if (reply)
        return g_unix_fd_list_get(fds, 0, error);
    portal_failed(failure, error);
    return -1;
}
