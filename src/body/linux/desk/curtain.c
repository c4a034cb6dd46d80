#include "body/linux/desk/curtain.h"

#include "base/error.h"
#include "body/lineage.h"

#include <pixman.h>

#define EXPLANATION                                                                                \
    "This window shows Hob's own card, which is only for the person. Use open_url, launch_app or " \
    "focus_window to go elsewhere."

static int
card_port(const Desktop *desktop)
{
    return g_atomic_int_get(&desktop->aside->card_port);
}

static gboolean
is_card_address(const Desktop *desktop, const char *url)
{
    static const char *const hosts[] = { "127.0.0.1", "localhost", "::1", NULL };
    /* Past a scheme that wraps another, as view-source: and blob: do. */
    const char *web = url && card_port(desktop) ? strstr(url, "http") : NULL;
    g_autoptr(GUri) uri = web ? g_uri_parse(web, G_URI_FLAGS_PARSE_RELAXED, NULL) : NULL;

    return uri && g_uri_get_port(uri) == card_port(desktop) &&
           g_strv_contains(hosts, g_uri_get_host(uri) ?: "");
}

static gboolean
holds_card(const Desktop *desktop, const Node *node)
{
    gboolean found = is_card_address(desktop, node->url);

    for (guint i = 0; !found && i < node->children->len; i++)
        found = holds_card(desktop, node->children->pdata[i]);
    return found;
}

gboolean
curtain_draw(const Desktop *desktop, Screen *screen)
{
    if (!strstr(screen->title, CARD_TITLE_MARK) && !name_is_own(screen->app) &&
        !(screen->root && holds_card(desktop, screen->root)))
        return FALSE;
    g_clear_pointer(&screen->root, node_free);
    g_free(screen->hint);
    screen->hint = g_strdup(EXPLANATION);
    screen->no_picture = TRUE;
    return TRUE;
}

void
curtain_tree(const Desktop *desktop, Node *root)
{
    if (is_card_address(desktop, root->url)) {
        g_ptr_array_set_size(root->children, 0);
        g_clear_pointer(&root->value, g_free);
    }
    for (guint i = 0; i < root->children->len; i++)
        curtain_tree(desktop, root->children->pdata[i]);
}

static gboolean
shows_card(const Desktop *desktop, const Window *window)
{
    return g_str_equal(window->instance, CARD_PROGRAM) || strstr(window->title, CARD_TITLE_MARK) ||
           (window->id == desktop->seen_window && desktop->seen_card);
}

gboolean
curtain_check(const Desktop *desktop, const Window *window, GError **error)
{
    return !(window ? shows_card(desktop, window) : desktop->seen_card) ||
           error_set(error, HOB_ERROR_REFUSED, EXPLANATION);
}

/* Adds what shows of the card to `places`. FALSE if it is not known where that is. */
static gboolean
find_card(const Desktop *desktop, pixman_region32_t *places)
{
    Seat *seat = desktop->seat;
    g_autoptr(GArray) ids = seat->ops->list(seat);

    for (guint i = ids->len; i-- > 0;) {
        g_autoptr(Window) window = seat->ops->describe(seat, g_array_index(ids, WindowId, i));
        pixman_region32_t area;

        if (!window || window->minimized || window->elsewhere)
            continue;
        if (window->unplaced && shows_card(desktop, window))
            return FALSE;

        Rect box = window->content;
        pixman_region32_init_rect(&area, box.x, box.y, MAX(0, box.width), MAX(0, box.height));
        if (shows_card(desktop, window))
            pixman_region32_union(places, places, &area);
        else if (!window_is_own(window))
            pixman_region32_subtract(places, places, &area);
        pixman_region32_fini(&area);
    }
    return TRUE;
}

Image *
curtain_capture(const Desktop *desktop, Rect region, Size size, GCancellable *cancel,
                GError **error)
{
    pixman_region32_t places;
    int count;

    pixman_region32_init(&places);

    Image *image =
        find_card(desktop, &places)
            ? desktop->seat->ops->capture(desktop->seat, region, size, cancel, error)
            : error_null(error, HOB_ERROR_REFUSED,
                         "No picture was taken: Hob's own card is open, and this desktop "
                         "does not tell where to blank it. Use get_screen_element.");
    const pixman_box32_t *box = pixman_region32_rectangles(&places, &count);
    for (; image && count-- > 0; box++)
        image_blank(image, region,
                    (Rect){ box->x1, box->y1, box->x2 - box->x1, box->y2 - box->y1 });
    pixman_region32_fini(&places);
    return image;
}
