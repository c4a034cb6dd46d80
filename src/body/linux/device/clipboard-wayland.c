/* The module "clipboard": reads it as clipboard managers do, which takes no window and no focus. */
#include "body/linux/device/clipboard.h"
#include "body/linux/device/computer.h"
#include "body/linux/wayland/display.h"

#include <data-control.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <glib/gi18n.h>

typedef struct {
    GPtrArray *proxies;
    struct data_control_offer *selection; /* NULL if the clipboard is empty. */
    GHashTable *forms;                    /* Each offer's, as a GPtrArray that ends with NULL. */
} Reader;

static void
on_form(void *forms, struct data_control_offer *offer, const char *form)
{
    g_ptr_array_add(forms, g_strdup(form));
}

static void
on_offer(void *data, struct data_control_device *device, struct data_control_offer *offer)
{
    static const struct data_control_offer_listener listener = { on_form };
    Reader *reader = data;
    GPtrArray *forms = g_ptr_array_new_null_terminated(1, g_free, TRUE);

    g_ptr_array_add(reader->proxies, offer);
    g_hash_table_insert(reader->forms, offer, forms);
    data_control_offer_add_listener(offer, &listener, forms);
}

static void
on_selection(void *reader, struct data_control_device *device, struct data_control_offer *offer)
{
    ((Reader *)reader)->selection = offer;
}

static void
on_finished(void *reader, struct data_control_device *device)
{
}

static void
on_primary(void *reader, struct data_control_device *device, struct data_control_offer *offer)
{
}

static gpointer
keep(Reader *reader, gpointer proxy)
{
    if (proxy)
        g_ptr_array_add(reader->proxies, proxy);
    return proxy;
}

static gboolean
subscribe(Reader *reader, Display *display)
{
    static const struct data_control_device_listener listener = { on_offer, on_selection,
                                                                  on_finished, on_primary };
    gpointer seat = keep(reader, display_bind(display, &wl_seat_interface, 1));
    gpointer manager =
        keep(reader, display_bind(display, &ext_data_control_manager_v1_interface, 1)
                         ?: display_bind(display, &zwlr_data_control_manager_v1_interface, 1));

    if (seat && manager)
        data_control_device_add_listener(
            keep(reader, ext_data_control_manager_v1_get_device(manager, seat)), &listener, reader);
    return seat && manager;
}

static gboolean
drain(int descriptor, GString *bytes, GCancellable *cancel, GError **error)
{
    Deadline deadline = deadline_after_ms(CLIPBOARD_PATIENCE_MS);
    char piece[16384];

    for (gssize count; (count = read(descriptor, piece, sizeof piece)) != 0;) {
        if (count > 0 ? !clipboard_append(bytes, piece, (gsize)count, error)
                      : !clipboard_await(descriptor, deadline, cancel, error))
            return FALSE;
    }
    return TRUE;
}

static char *
receive(Reader *reader, Display *display, GCancellable *cancel, GError **error)
{
    struct data_control_offer *offer = reader->selection;
    const GPtrArray *forms = g_hash_table_lookup(reader->forms, offer);
    int ends[2];

    if (!forms || forms->len == 0)
        return g_strdup("");

    const char *form = clipboard_choose((const char *const *)forms->pdata, error);
    if (!form || !g_unix_open_pipe(ends, FD_CLOEXEC, error))
        return NULL;
    g_unix_set_fd_nonblocking(ends[0], TRUE, NULL);
    data_control_offer_receive(offer, form, ends[1]);
    close(ends[1]);

    g_autoptr(GString) bytes = g_string_new(NULL);
    gboolean is_read = display_sync(display, error) && drain(ends[0], bytes, cancel, error) &&
                       display_sync(display, error);
    close(ends[0]);
    /* Some compositors serve an old offer from the new owner, who may be a password manager. */
    if (is_read && reader->selection != offer)
        is_read = computer_lacks(error, "%s",
                                 _("The clipboard changed while it was read. Read it again."));
    return is_read ? clipboard_decode(g_steal_pointer(&bytes), form) : NULL;
}

char *
clipboard_read_wayland(GCancellable *cancel, GError **error)
{
    g_autoptr(Display) display = display_connect(error);
    g_autoptr(GHashTable) forms =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) proxies = g_ptr_array_new_with_free_func((GDestroyNotify)wl_proxy_destroy);
    Reader reader = { proxies, NULL, forms };

    return display && subscribe(&reader, display) && display_sync(display, error)
               ? receive(&reader, display, cancel, error)
               : NULL;
}
