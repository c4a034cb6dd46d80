#include "body/linux/wlroots/capture.h"

#include "base/error.h"
#include "body/linux/wayland/mosaic.h"
#include "body/linux/wlroots/screencopy.h"

enum { FRAME_DEADLINE_MS = 5000 };

static const struct {
    guint32 wayland;
    pixman_format_code_t pixman;
} formats[] = {
    { WL_SHM_FORMAT_XRGB8888, PIXMAN_x8r8g8b8 },
    { WL_SHM_FORMAT_ARGB8888, PIXMAN_x8r8g8b8 },
    { WL_SHM_FORMAT_XBGR8888, PIXMAN_x8b8g8r8 },
    { WL_SHM_FORMAT_ABGR8888, PIXMAN_x8b8g8r8 },
    { WL_SHM_FORMAT_XRGB2101010, PIXMAN_x2r10g10b10 },
    { WL_SHM_FORMAT_ARGB2101010, PIXMAN_x2r10g10b10 },
    { WL_SHM_FORMAT_XBGR2101010, PIXMAN_x2b10g10r10 },
    { WL_SHM_FORMAT_ABGR2101010, PIXMAN_x2b10g10r10 },
    { WL_SHM_FORMAT_RGB888, PIXMAN_r8g8b8 },
    { WL_SHM_FORMAT_BGR888, PIXMAN_b8g8r8 },
};

static pixman_image_t *
pixels_of(Screencopy *frame, Deadline deadline, GError **error)
{
    if (!screencopy_await(frame, deadline))
        return error_null(error, HOB_ERROR_FAILED,
                          "The compositor gave no picture. A monitor may be switched off.");

    guint8 *top = (guint8 *)frame->pixels +
                  (frame->upside_down ? (gsize)frame->stride * (frame->size.height - 1) : 0);
    for (gsize i = 0; i < G_N_ELEMENTS(formats) && frame->stride % 4 == 0; i++) {
        if (formats[i].wayland == frame->format)
            return pixman_image_create_bits(formats[i].pixman, frame->size.width,
                                            frame->size.height, (gpointer)top,
                                            frame->upside_down ? -frame->stride : frame->stride);
    }
    return error_null(error, HOB_ERROR_UNAVAILABLE,
                      "The compositor's pictures are in a format that Hob cannot read (%#x).",
                      frame->format);
}

static void
tile_clear(gpointer data)
{
    g_clear_pointer(&((Tile *)data)->pixels, pixman_image_unref);
}

Image *
wlroots_capture(Seat *seat, Rect region, Size size, GCancellable *cancel, GError **error)
{
    Compositor *self = (Compositor *)seat;
    g_autoptr(GPtrArray) frames = g_ptr_array_new_with_free_func((GDestroyNotify)screencopy_free);
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(Tile));
    Deadline deadline = deadline_after_ms(FRAME_DEADLINE_MS);

    g_array_set_clear_func(tiles, tile_clear);
    if (!self->screencopy || !self->shm)
        return error_null(error, HOB_ERROR_UNAVAILABLE,
                          "This compositor does not offer screencopy.");
    if (!display_sync(self->display, error))
        return NULL;

    for (guint i = 0; i < self->display->monitors->len; i++) {
        const Monitor *monitor = self->display->monitors->pdata[i];
        Tile tile = { NULL, monitor->transform, display_to_pixels(self->display, monitor->area) };

        if (rect_is_empty(rect_intersect(tile.place, region)))
            continue;
        g_array_append_val(tiles, tile);
        g_ptr_array_add(frames, screencopy_request(self, monitor, FRAME_PICTURE));
    }
    for (guint i = 0; i < frames->len; i++) {
        Tile *tile = &g_array_index(tiles, Tile, i);

        tile->pixels = pixels_of(frames->pdata[i], deadline, error);
        if (!tile->pixels)
            return NULL;
    }
    return mosaic_compose((Tile *)(gpointer)tiles->data, tiles->len, region, size);
}
