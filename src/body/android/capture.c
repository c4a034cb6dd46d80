#include "body/android/capture.h"

#include "base/error.h"
#include "body/android/own.h"
#include "body/android/tree.h"
#include "body/phone/pixels.h"

#define UNSEEN (ASIDE_LOOKING | ASIDE_UNSEEN)

enum {
    TURN_MS = 3000, /* Android 11 gives one picture a second, and later ones three. */
    RETRY_MS = 120,
    FRESH_MS = 700,
    BAR_PART = 12, /* No bar of the system's is thicker than this part of the screen. */
};

/* Clear of the bars, which are drawn over even a secure window, and of the keyboard. */
static Rect
middle_of(const Windows *windows, Size screen)
{
    int margin = MAX(screen.width, screen.height) / BAR_PART;
    Rect inner = { margin, margin, screen.width - 2 * margin, screen.height - 2 * margin };

    if (!rect_is_empty(windows->keyboard))
        inner.height = MIN(inner.height, windows->keyboard.y - margin);
    return rect_intersect(windows->front.bounds, inner);
}

/* One look takes several pictures. The shell may cut them from one, if nothing has happened since.
 */
static json_t *
ask(Handset *handset, const Windows *windows, Rect region, Size size, GCancellable *cancel,
    GError **error)
{
    Deadline deadline = deadline_after_ms(TURN_MS);

    do {
        gint64 calm_ms = (g_get_monotonic_time() - handset->acted) / G_TIME_SPAN_MILLISECOND;
        json_t *params = json_pack("{so si si so si}", "region", rect_to_edges(region), "width",
                                   size.width, "height", size.height, "probe",
                                   rect_to_edges(middle_of(windows, handset->display.size)),
                                   "max_age", (int)MIN(calm_ms, FRESH_MS));
        g_autoptr(json_t) reply = handset_ask("screen.picture", params, 0, cancel, error);

        if (!reply || json_get_string(reply, "rgb"))
            return g_steal_pointer(&reply);
        if (!json_get_bool(reply, "too_soon") || deadline_passed(deadline))
            return error_null(error, HOB_ERROR_UNAVAILABLE,
                              "Android gave no picture. The window may forbid screenshots, or the "
                              "phone was being turned. Try again, or use the elements.");
    } while (wait_ms(RETRY_MS, cancel, error));
    return NULL;
}

gboolean
handset_is_black(Handset *handset, GCancellable *cancel)
{
    if (!handset_make_way(handset, UNSEEN, cancel, NULL))
        return FALSE;

    g_autoptr(Windows) windows = windows_ask(FALSE, cancel, NULL);
    g_autoptr(json_t) reply =
        windows ? ask(handset, windows, (Rect){ 0, 0, 1, 1 }, (Size){ 1, 1 }, cancel, NULL) : NULL;

    handset->aside->release(handset->aside, UNSEEN);
    return json_get_bool(reply, "black");
}

static gboolean
is_bar(const Pane *pane, Size screen)
{
    return MIN(pane->bounds.width, pane->bounds.height) <=
           MAX(screen.width, screen.height) / BAR_PART;
}

/* Adds the places that are Hob's own, and fails if the whole window in front is. */
static gboolean
find_own(Handset *handset, const Windows *windows, GArray *places, GCancellable *cancel,
         GError **error)
{
    for (guint i = 0; i < windows->panes->len; i++) {
        const Pane *pane = &g_array_index(windows->panes, Pane, i);
        gboolean in_front = pane->id == windows->front.id;
        g_auto(Tree) tree = { .curtained = pane->own };

        if (!pane->own && own_may_show_in(pane->package) && !is_bar(pane, handset->display.size) &&
            !tree_read(&tree, handset, pane, cancel, error))
            return FALSE;
        /* The card in a browser is known only from the last reading. */
        if (!tree.screen && seen_window_of(pane->package) == handset->seen.window_id)
            tree.curtained |= handset->curtained;
        if (in_front && tree.curtained)
            return error_set(error, HOB_ERROR_REFUSED, OWN_PAGE);
        if (tree.kept)
            g_array_append_vals(places, tree.kept->data, tree.kept->len);
        else if (pane->own && pane->application)
            g_array_append_val(places, pane->bounds);
    }
    return TRUE;
}

static Image *
take(Handset *handset, Rect region, Size size, GCancellable *cancel, GError **error)
{
    g_autoptr(Windows) windows = windows_ask(FALSE, cancel, error);
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Rect));

    if (!windows || !find_own(handset, windows, places, cancel, error))
        return NULL;

    g_autoptr(json_t) reply = ask(handset, windows, region, size, cancel, error);
    if (!reply)
        return NULL;
    if (json_get_bool(reply, "black"))
        return error_null(error, HOB_ERROR_REFUSED,
                          "This window is all black in a picture: it forbids screenshots, as those "
                          "for payments and passwords do, or shows nothing yet. Use its elements.");

    gsize length;
    guchar *bytes = g_base64_decode(json_get_string(reply, "rgb"), &length);
    g_autoptr(GBytes) packed = g_bytes_new_take(bytes, length);
    Image *image = pixels_unpack(packed, size, error);

    for (guint i = 0; image && i < places->len; i++)
        image_blank(image, region, g_array_index(places, Rect, i));
    return image;
}

Image *
handset_capture(Handset *handset, Rect region, Size size, GCancellable *cancel, GError **error)
{
    if (!handset_reach_unlocked(handset, cancel, error) ||
        !handset_make_way(handset, UNSEEN, cancel, error))
        return NULL;

    Image *image = take(handset, region, size, cancel, error);
    handset->aside->release(handset->aside, UNSEEN);
    return image;
}
