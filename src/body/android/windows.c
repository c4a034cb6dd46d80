#include "body/android/windows.h"

#include "body/android/handset.h"

json_t *
rect_to_edges(Rect rect)
{
    return json_pack("[iiii]", rect.x, rect.y, rect.x + rect.width, rect.y + rect.height);
}

static Rect
rect_of_edges(json_t *edges)
{
    int left = 0, top = 0, right = 0, bottom = 0;

    json_unpack(edges, "[iiii]", &left, &top, &right, &bottom);
    return (Rect){ left, top, right - left, bottom - top };
}

/* A window that is closed to accessibility names no package, but still has a title. */
static Pane
read_pane(const Windows *windows, const json_t *window)
{
    const char *package = json_get_text(window, "pkg");

    return (Pane){ (int)json_get_int(window, "id", 0),
                   package,
                   rect_of_edges(json_object_get(window, "bounds")),
                   json_get_bool(window, "application"),
                   *package ? g_str_equal(package, windows->own_package)
                            : g_strcmp0(json_get_string(window, "title"), windows->own_label) == 0,
                   json_get_bool(window, "visible") };
}

Windows *
windows_ask(gboolean if_visible, GCancellable *cancel, GError **error)
{
    json_t *reply =
        handset_ask("screen.windows", json_pack("{sb}", "visible", if_visible), 0, cancel, error);
    json_t *window;
    gsize i;

    if (!reply)
        return NULL;

    Windows *windows = g_new(Windows, 1);
    *windows = (Windows){ reply, json_get_text(reply, "pkg"), json_get_text(reply, "label"),
                          g_array_new(FALSE, FALSE, sizeof(Pane)), .front.package = "" };
    json_array_foreach(json_object_get(reply, "windows"), i, window) {
        Pane pane = read_pane(windows, window);

        if (json_get_bool(window, "keyboard"))
            windows->keyboard = pane.bounds;
        else
            g_array_append_val(windows->panes, pane);
        if (json_get_bool(window, "front"))
            windows->front = pane;
    }
    return windows;
}

void
windows_free(Windows *windows)
{
    json_decref(windows->reply);
    g_array_unref(windows->panes);
    g_free(windows);
}

/* From Android 14 on, Hob's overlays are among those that name no package. */
static gboolean
may_be_own_overlay(const Pane *pane)
{
    return !pane->application && (pane->own || !*pane->package);
}

const Pane *
windows_at(const Windows *windows, Point point)
{
    for (guint i = 0; i < windows->panes->len; i++) {
        const Pane *pane = &g_array_index(windows->panes, Pane, i);

        if (rect_contains(pane->bounds, point) && !may_be_own_overlay(pane))
            return pane;
    }
    return NULL;
}

gboolean
windows_own_at(const Windows *windows, Point point)
{
    const Pane *reached = windows_at(windows, point);

    for (guint i = 0; i < windows->panes->len; i++) {
        const Pane *pane = &g_array_index(windows->panes, Pane, i);

        if (pane->own && rect_contains(pane->bounds, point))
            return TRUE;
        if (pane == reached)
            break;
    }
    return FALSE;
}
