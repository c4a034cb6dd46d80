/* The selection CLIPBOARD, as the ICCCM has it handed over. */
#include "body/linux/device/clipboard.h"
#include "body/linux/device/computer.h"
#include "body/linux/x11/connection.h"

#include <glib/gi18n.h>

typedef struct {
    xcb_connection_t *connection;
    xcb_window_t window;
    xcb_atom_t clipboard, piecemeal;
    Deadline deadline;
    GCancellable *cancel;
} Reader;

static xcb_atom_t
intern(xcb_connection_t *connection, const char *name)
{
    g_autofree xcb_intern_atom_reply_t *reply = xcb_intern_atom_reply(
        connection, xcb_intern_atom(connection, FALSE, (guint16)strlen(name), name), NULL);

    return reply ? reply->atom : XCB_NONE;
}

static gboolean
is_delivery(const xcb_generic_event_t *event, int type)
{
    return (event->response_type & 0x7f) == type &&
           (type != XCB_PROPERTY_NOTIFY ||
            ((const xcb_property_notify_event_t *)event)->state == XCB_PROPERTY_NEW_VALUE);
}

/* Waits for that kind of event, and takes what the owner has left. */
static xcb_get_property_reply_t *
collect(Reader *reader, int type, GError **error)
{
    xcb_connection_t *connection = reader->connection;

    xcb_flush(connection);
    for (;;) {
        g_autofree xcb_generic_event_t *event = xcb_poll_for_event(connection);

        if (xcb_connection_has_error(connection) || (event && is_delivery(event, type)))
            break;
        if (!event && !clipboard_await(xcb_get_file_descriptor(connection), reader->deadline,
                                       reader->cancel, error))
            return NULL;
    }

    xcb_get_property_reply_t *piece = xcb_get_property_reply(
        connection,
        xcb_get_property(connection, TRUE, reader->window, reader->clipboard,
                         XCB_GET_PROPERTY_TYPE_ANY, 0, CLIPBOARD_MAX_BYTES / 4 + 1),
        NULL);
    if (piece && piece->type != XCB_NONE)
        return piece;
    g_free(piece);
    computer_lacks(error, "%s",
                   _("The app that copied has withdrawn it. Ask the person to copy it again."));
    return NULL;
}

static GString *
fetch(Reader *reader, const char *form, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);

    xcb_convert_selection(reader->connection, reader->window, reader->clipboard,
                          intern(reader->connection, form), reader->clipboard, XCB_CURRENT_TIME);
    for (int awaited = XCB_SELECTION_NOTIFY;; awaited = XCB_PROPERTY_NOTIFY) {
        g_autofree xcb_get_property_reply_t *piece = collect(reader, awaited, error);

        if (!piece)
            return NULL;
        if (piece->type == reader->piecemeal)
            continue;

        gsize length = (gsize)xcb_get_property_value_length(piece);
        if (!clipboard_append(bytes, xcb_get_property_value(piece), length, error))
            return NULL;
        if (awaited == XCB_SELECTION_NOTIFY || length == 0)
            return g_steal_pointer(&bytes);
    }
}

static const char *
choose_form(Reader *reader, GError **error)
{
    g_autoptr(GString) atoms = fetch(reader, "TARGETS", error);
    g_autoptr(GPtrArray) forms = g_ptr_array_new_with_free_func(g_free);
    xcb_atom_t atom;

    if (!atoms)
        return NULL;
    for (gsize at = 0; at + sizeof atom <= atoms->len; at += sizeof atom) {
        memcpy(&atom, atoms->str + at, sizeof atom);

        g_autofree xcb_get_atom_name_reply_t *name = xcb_get_atom_name_reply(
            reader->connection, xcb_get_atom_name(reader->connection, atom), NULL);
        if (name)
            g_ptr_array_add(forms, g_strndup(xcb_get_atom_name_name(name), name->name_len));
    }
    g_ptr_array_add(forms, NULL);
    return clipboard_choose((const char *const *)forms->pdata, error);
}

static char *
read_selection(Reader *reader, xcb_window_t root, GError **error)
{
    g_autofree xcb_get_selection_owner_reply_t *held = xcb_get_selection_owner_reply(
        reader->connection, xcb_get_selection_owner(reader->connection, reader->clipboard), NULL);

    if (held && held->owner == XCB_NONE)
        return g_strdup("");
    xcb_create_window(reader->connection, 0, reader->window, root, 0, 0, 1, 1, 0,
                      XCB_WINDOW_CLASS_INPUT_ONLY, XCB_COPY_FROM_PARENT, XCB_CW_EVENT_MASK,
                      (const guint32[]){ XCB_EVENT_MASK_PROPERTY_CHANGE });

    const char *form = choose_form(reader, error);
    g_autoptr(GString) bytes = form ? fetch(reader, form, error) : NULL;
    /* A password may have been copied between the two. */
    return bytes && choose_form(reader, error) ? clipboard_decode(g_steal_pointer(&bytes), form)
                                               : NULL;
}

char *
clipboard_read_x11(GCancellable *cancel, GError **error)
{
    X11 *x11 = x11_connect(error);

    if (!x11)
        return NULL;

    xcb_connection_t *connection = x11->connection;
    Reader reader = { connection,
                      xcb_generate_id(connection),
                      intern(connection, "CLIPBOARD"),
                      intern(connection, "INCR"),
                      deadline_after_ms(CLIPBOARD_PATIENCE_MS),
                      cancel };
    char *text = read_selection(&reader, x11->root, error);

    x11_free(&x11->seat);
    return text;
}
