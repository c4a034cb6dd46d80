#include "body/linux/portal/capture.h"

#include "base/error.h"
#include "body/linux/portal/pipewire.h"
#include "body/linux/portal/portal.h"
#include "body/linux/wayland/mosaic.h"

static void
tile_clear(gpointer tile)
{
    pixman_image_unref(((Tile *)tile)->pixels);
}

Image *
portal_capture(Seat *seat, Rect region, Size size, GCancellable *cancel, GError **error)
{
    Portal *portal = (Portal *)seat;

    /* A picture that would only come along with another result is not worth a dialog. */
    if (!error && !grant_is_at_hand(&portal->grant))
        return NULL;

    PortalSession *session = grant_obtain(&portal->grant, PORTAL_PICTURES, cancel, error);
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(Tile));

    if (!session)
        return NULL;
    g_array_set_clear_func(tiles, tile_clear);

    const GArray *casts = portal_session_casts(session);
    for (guint i = 0; i < casts->len; i++) {
        const Cast *cast = &g_array_index(casts, Cast, i);
        Tile tile = { .place = display_to_pixels(portal->display, portal_area_of(portal, cast)) };

        if (rect_is_empty(rect_intersect(tile.place, region)))
            continue;

        int pipewire = portal_session_open_pipewire(session, error);
        tile.pixels = pipewire >= 0 ? pipewire_grab(pipewire, cast->node, error) : NULL;
        if (!tile.pixels) {
            grant_release(&portal->grant);
            return NULL;
        }
        g_array_append_val(tiles, tile);
    }
    if (tiles->len == 0)
        return error_null(error, HOB_ERROR_REFUSED, "The person has not shared that monitor.");
    return mosaic_compose((Tile *)tiles->data, tiles->len, region, size);
}
