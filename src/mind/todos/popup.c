/* Each has a connection of its own: they are rare, and the bus may have gone since the last. */
#include "mind/todos/popup.h"

#include "base/cancellation.h"
#include "base/framework.h"
#include "base/session-bus.h"
#include "base/text.h"
#include "mind/todos/popup-android.h"

#include <gio/gio.h>

#define SERVICE "org.freedesktop.Notifications"
#define PATH "/org/freedesktop/Notifications"
#define AS_CLIENT                                                                                  \
    (G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT | G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION)

enum { MAX_CHARS = 1000, NEVER_EXPIRES = 0, USUAL_EXPIRY = -1, PROBE_DEADLINE_MS = 2000 };

typedef struct {
    char *title, *text;
    gboolean stays;
    GDBusConnection *connection;
    /* The rest is for an offer. */
    char *button;
    GTask *task;
    guint id, subscription;
    GSource *cancellation;
} Popup;

static guint on_their_way;

static void
popup_free(Popup *popup)
{
    cancellation_unwatch(popup->cancellation);
    if (popup->subscription)
        g_dbus_connection_signal_unsubscribe(popup->connection, popup->subscription);
    if (popup->connection)
        g_dbus_connection_close(popup->connection, NULL, NULL, NULL);
    g_clear_object(&popup->connection);
    g_clear_object(&popup->task);
    g_free(popup->title);
    g_free(popup->text);
    g_free(popup->button);
    g_free(popup);
}

/* It has been shown or lost, and nothing follows. */
static void
popup_end(Popup *popup)
{
    on_their_way--;
    if (popup->task)
        g_task_return_new_error(popup->task, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                                "no notification server");
    popup_free(popup);
}

static void
on_signal(GDBusConnection *connection, const char *sender, const char *path, const char *interface,
          const char *name, GVariant *args, gpointer data)
{
    Popup *popup = data;
    gboolean is_taken = g_str_equal(name, "ActionInvoked");
    guint id = 0;

    if (g_variant_is_of_type(args, G_VARIANT_TYPE("(u?)")))
        g_variant_get_child(args, 0, "u", &id);
    if (popup->cancellation && id == popup->id &&
        (is_taken || g_str_equal(name, "NotificationClosed"))) {
        g_task_return_boolean(popup->task, is_taken);
        popup_free(popup);
    }
}

static gboolean
on_cancelled(GCancellable *cancel, gpointer data)
{
    Popup *popup = data;

    g_task_return_boolean(popup->task, FALSE);
    popup_free(popup);
    return G_SOURCE_REMOVE;
}

static void
call(Popup *popup, const char *method, GVariant *args, const char *reply, GAsyncReadyCallback done)
{
    g_dbus_connection_call(popup->connection, SERVICE, PATH, SERVICE, method, args,
                           G_VARIANT_TYPE(reply), G_DBUS_CALL_FLAGS_NONE, -1, NULL, done, popup);
}

static void
on_shown(GObject *source, GAsyncResult *pending, gpointer data)
{
    Popup *popup = data;
    g_autoptr(GVariant) reply = g_dbus_connection_call_finish(popup->connection, pending, NULL);

    if (!reply || !popup->task) {
        popup_end(popup);
        return;
    }
    on_their_way--;
    g_variant_get(reply, "(u)", &popup->id);
    popup->cancellation =
        cancellation_watch(g_task_get_cancellable(popup->task), on_cancelled, popup);
}

static void
on_capabilities(GObject *source, GAsyncResult *pending, gpointer data)
{
    Popup *popup = data;
    g_autoptr(GVariant) reply = g_dbus_connection_call_finish(popup->connection, pending, NULL);
    g_autofree const char **capabilities = NULL;

    if (reply)
        g_variant_get(reply, "(^a&s)", &capabilities);

    /* A server without markup would show the escapes. */
    g_autofree char *body = capabilities && !g_strv_contains(capabilities, "body-markup")
                                ? g_strdup(popup->text)
                                : g_markup_escape_text(popup->text, -1);
    /* "default" is a click on the notification itself. */
    const char *actions[] = { popup->button ? "default" : NULL, popup->button, "take",
                              popup->button, NULL };

    if (popup->task)
        popup->subscription = g_dbus_connection_signal_subscribe(
            popup->connection, SERVICE, SERVICE, NULL, PATH, NULL, G_DBUS_SIGNAL_FLAGS_NONE,
            on_signal, popup, NULL);
    call(popup, "Notify",
         g_variant_new("(susss^asa{sv}i)", "Hob", 0, "", popup->title, body, actions, NULL,
                       popup->stays ? NEVER_EXPIRES : USUAL_EXPIRY),
         "(u)", on_shown);
}

static void
on_connected(GObject *source, GAsyncResult *pending, gpointer data)
{
    Popup *popup = data;

    popup->connection = g_dbus_connection_new_for_address_finish(pending, NULL);
    if (popup->connection)
        call(popup, "GetCapabilities", NULL, "(as)", on_capabilities);
    else
        popup_end(popup);
}

static void
start(const char *title, const char *text, Popup popup)
{
    g_autofree char *address = session_bus_address();
    g_autofree char *printable = text_printable(text);
    g_autofree char *shown = text_shorten(printable, MAX_CHARS);

    if (framework_is_attached()) {
        popup_android_show(title, shown, popup.button, popup.stays, popup.task);
        g_free(popup.button);
        return;
    }
    popup.title = g_strdup(title);
    popup.text = g_steal_pointer(&shown);
    on_their_way++;
    g_dbus_connection_new_for_address(address, AS_CLIENT, NULL, NULL, on_connected,
                                      g_memdup2(&popup, sizeof popup));
}

void
popup_show(const char *title, const char *text, gboolean stays)
{
    start(title, text, (Popup){ .stays = stays });
}

void
popup_offer(const char *title, const char *text, const char *button, GCancellable *cancel,
            GAsyncReadyCallback done, gpointer user_data)
{
    start(title, text,
          (Popup){ .button = g_strdup(button), .task = g_task_new(NULL, cancel, done, user_data) });
}

void
popup_insist(const char *title, const char *text, const char *button, GCancellable *cancel,
             GAsyncReadyCallback done, gpointer user_data)
{
    start(title, text,
          (Popup){ .stays = TRUE,
                   .button = g_strdup(button),
                   .task = g_task_new(NULL, cancel, done, user_data) });
}

gboolean
popup_is_on_its_way(void)
{
    return on_their_way > 0;
}

static gboolean
is_listed(GDBusConnection *connection, const char *method)
{
    g_autoptr(GVariant) reply = g_dbus_connection_call_sync(
        connection, "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus", method,
        NULL, G_VARIANT_TYPE("(as)"), G_DBUS_CALL_FLAGS_NONE, PROBE_DEADLINE_MS, NULL, NULL);
    g_autofree const char **names = NULL;

    if (reply)
        g_variant_get(reply, "(^a&s)", &names);
    return names && g_strv_contains(names, SERVICE);
}

gboolean
popup_is_possible(void)
{
    g_autofree char *address = session_bus_address();
    g_autoptr(GDBusConnection) connection =
        g_dbus_connection_new_for_address_sync(address, AS_CLIENT, NULL, NULL, NULL);

    return connection &&
           (is_listed(connection, "ListNames") || is_listed(connection, "ListActivatableNames"));
}
