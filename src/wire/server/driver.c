#include "wire/server/driver.h"

#include "base/socket/frame.h"
#include "dog/tools.h"
#include "wire/server/methods.h"

enum { MAX_REQUESTS = 128, MAX_REQUESTS_MIB = 4, MAX_HELD_EVENTS = 64, FIRST_REQUEST_MS = 1000 };

/* Held by its connection, and by each unanswered request. */
struct Driver {
    Server *server;
    Connection *connection; /* NULL once it has gone. */
    Scope scopes;
    gboolean is_local;
    Exposure *exposure;
    GCancellable *cancel;
    guint requests;
    gsize requests_size;

    /* Simple clients take the first frame for their response. So events are held back until the
     * first response, or until it is plain that this client only listens. */
    gboolean has_been_sent_to;
    guint first_moments;
    GQueue held;
};

static void
driver_clear(gpointer data)
{
    Driver *driver = data;

    exposure_unref(driver->exposure);
    g_object_unref(driver->cancel);
}

static void
send_held(Driver *driver)
{
    while (driver->held.length > 0) {
        driver->has_been_sent_to = TRUE;
        connection_send(driver->connection, g_queue_pop_head(&driver->held));
    }
}

static void
send_held_if_due(Driver *driver)
{
    if (driver->has_been_sent_to || (!driver->first_moments && driver->requests == 0))
        send_held(driver);
}

static gboolean
on_first_moments_over(gpointer data)
{
    Driver *driver = data;

    driver->first_moments = 0;
    send_held_if_due(driver);
    return G_SOURCE_REMOVE;
}

void
driver_tell(Driver *driver, const char *kind, json_t *data)
{
    /* Every event but a stop holds what the person said, read or was sent. */
    if (extension_is(driver->server->extension, driver->connection) ||
        !(driver->scopes & SCOPE_SAY || g_str_equal(kind, "task.stop")))
        return;
    if (driver->held.length == MAX_HELD_EVENTS)
        json_decref(g_queue_pop_head(&driver->held));
    g_queue_push_tail(&driver->held, frame_event(kind, NULL, json_incref(data)));
    send_held_if_due(driver);
}

/* Steals `frame`. */
static void
respond(Request *request, json_t *frame)
{
    Driver *driver = request->driver;

    driver->requests--;
    driver->requests_size -= request->size;
    request->server->requests--;
    if (driver->connection) {
        driver->has_been_sent_to = TRUE;
        connection_send(driver->connection, frame);
        send_held(driver);
    } else {
        json_decref(frame);
    }
    json_decref(request->frame);
    g_free(request);
    g_rc_box_release_full(driver, driver_clear);
}

void
request_answer(Request *request, json_t *result)
{
    g_autofree char *id = frame_id(request->frame);

    respond(request, frame_success(id, result));
}

void
request_refuse(Request *request, const char *format, ...)
{
    g_autofree char *id = frame_id(request->frame);
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *why = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    respond(request, frame_failure(id, why));
}

static void
on_called(GObject *source, GAsyncResult *pending, gpointer request)
{
    g_autoptr(GError) error = NULL;
    json_t *result = dispatcher_call_finish(pending, &error);

    if (result)
        request_answer(request, result);
    else
        request_refuse(request, "%s", error->message);
}

void
request_call(Request *request, const char *tool, Loan *body)
{
    Driver *driver = request->driver;
    Caller guest = { TRUST_GUEST, PICTURES_ALWAYS, .exposure = driver->exposure, .body = body,
                     .is_passenger = TRUE };

    dispatcher_call(request->server->household->with.dispatcher, &guest, tool,
                    frame_params(request->frame), driver->cancel, on_called, request);
}

static void
take_request(Driver *driver, json_t *frame)
{
    Request *request = g_new(Request, 1);
    guint room = dog_tool_stops(json_get_string(frame, "method")) ? 2 * MAX_REQUESTS : MAX_REQUESTS;

    *request = (Request){ driver->server,     g_rc_box_acquire(driver),
                          json_incref(frame), connection_frame_size(driver->connection),
                          driver->scopes,     driver->is_local };
    driver->server->requests++;
    driver->requests_size += request->size;
    if (++driver->requests > room)
        request_refuse(request,
                       "%d requests are already waiting. Send it again when one has ended.",
                       MAX_REQUESTS);
    else if (driver->requests_size > (gsize)MAX_REQUESTS_MIB << 20)
        request_refuse(request,
                       "At most %d MiB of requests may wait. Send it again when one has ended.",
                       MAX_REQUESTS_MIB);
    else
        methods_serve(request);
}

static void
announce_drivers(Server *server)
{
    guint count = server->drivers.length - extension_is_there(server->extension);

    bus_emit(server->household->with.bus, "drivers", json_pack("{si}", "count", (int)count));
}

static void
make_extension(Driver *driver, const json_t *registration)
{
    Server *server = driver->server;

    if (!(driver->scopes & SCOPE_EXTENSION)) {
        driver_send_away(driver, SOUP_WEBSOCKET_CLOSE_POLICY_VIOLATION,
                         "Lending tools takes a token with the scope extension.");
        return;
    }
    for (GList *link = server->drivers.head; link; link = link->next) {
        Driver *other = link->data;

        if (other != driver && extension_is(server->extension, other->connection)) {
            driver_send_away(other, SOUP_WEBSOCKET_CLOSE_NORMAL,
                             "A newer extension has registered.");
            break;
        }
    }
    g_queue_clear_full(&driver->held, json_release);
    extension_register(server->extension, driver->connection, registration);
    announce_drivers(server);
}

static void
on_frame(Connection *connection, json_t *frame, gpointer data)
{
    Driver *driver = data;
    Extension *extension = driver->server->extension;

    if (frame_is(frame, "request"))
        take_request(driver, frame);
    else if (frame_is(frame, "register") &&
             g_str_equal(json_get_text(frame, "role"), "call_extension"))
        make_extension(driver, frame);
    else if (extension_is(extension, connection))
        extension_hear(extension, frame);
}

static void
on_ended(Connection *connection, guint code, const char *why, gpointer data)
{
    Driver *driver = data;
    Server *server = driver->server;

    if (extension_is(server->extension, connection))
        extension_leave(server->extension);
    driver->connection = NULL;
    g_queue_remove(&server->drivers, driver);
    g_queue_clear_full(&driver->held, json_release);
    g_clear_handle_id(&driver->first_moments, g_source_remove);
    g_cancellable_cancel(driver->cancel);
    g_rc_box_release_full(driver, driver_clear);
    announce_drivers(server);
}

void
driver_send_away(Driver *driver, guint code, const char *reason)
{
    Connection *connection = driver->connection;

    on_ended(connection, code, reason, driver);
    connection_close(connection, code, reason);
}

void
driver_welcome(Server *server, Connection *connection, const Visitor *visitor)
{
    static const ConnectionHandlers handlers = { on_frame, on_ended };
    Driver *driver = g_rc_box_new(Driver);

    *driver = (Driver){
        .server = server,
        .connection = connection,
        .scopes = visitor->token->scopes,
        .is_local = visitor->is_local,
        .exposure = exposure_new(),
        .cancel = g_cancellable_new(),
        .first_moments = g_timeout_add(FIRST_REQUEST_MS, on_first_moments_over, driver),
    };
    connection_attend(connection, &handlers, driver);
    g_queue_push_tail(&server->drivers, driver);
    announce_drivers(server);
}
