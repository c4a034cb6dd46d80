#include "link/discovery/nsd.h"

#include "base/error.h"
#include "base/framework.h"

#include <glib/gi18n.h>

typedef struct {
    gint64 id;
    ServiceFound found;
    gpointer data;
    gulong listener;
} Browser;

/* A phone is never the computer's end. */
static void
publish(const char *type, const NetService *service, GCancellable *until)
{
}

static void
take(const Browser *browser, const json_t *found)
{
    const json_t *entries = json_object_get(found, "txt");
    g_autofree const char **txt = g_new0(const char *, json_array_size(entries) + 1);

    for (gsize i = 0; i < json_array_size(entries); i++)
        txt[i] = json_string_value(json_array_get(entries, i));
    browser->found(&(NetService){ NULL, json_get_text(found, "host"),
                                  (guint16)json_get_int(found, "port", 0), txt },
                   NULL, browser->data);
}

static void
on_event(const char *kind, json_t *data, gpointer user_data)
{
    const Browser *browser = user_data;
    g_autoptr(GError) error = NULL;

    if (!g_str_equal(kind, "link.found") || json_get_int(data, "id", 0) != browser->id)
        return;
    if (!json_object_get(data, "error")) {
        take(browser, data);
        return;
    }
    error_set(&error, HOB_ERROR_UNAVAILABLE, _("Android cannot search the network (error %d)."),
              (int)json_get_int(data, "error", 0));
    browser->found(NULL, error, browser->data);
}

static void
on_over(GCancellable *until, gpointer data)
{
    const Browser *browser = data;

    bus_leave(framework_bus(), browser->listener);
    framework_tell("link.search_end", json_pack("{sI}", "id", (json_int_t)browser->id));
}

static void
browse(const char *type, GCancellable *until, ServiceFound found, gpointer data)
{
    static gint64 last_id;
    Browser *browser = g_new(Browser, 1);

    *browser = (Browser){ ++last_id, found, data, bus_listen(framework_bus(), on_event, browser) };
    framework_tell("link.search", json_pack("{sI ss}", "id", (json_int_t)last_id, "type", type));
    g_cancellable_connect(until, G_CALLBACK(on_over), browser, g_free);
}

const Responder nsd_responder = { publish, browse };
