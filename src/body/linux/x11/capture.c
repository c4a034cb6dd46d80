#include "body/linux/x11/capture.h"

#include "base/error.h"

/* Small bands keep memory flat on any screen, and need no shared memory with the server. */
Image *
x11_capture(Seat *seat, Rect region, Size size, GCancellable *cancel, GError **error)
{
    X11 *x11 = (X11 *)seat;
    g_autoptr(Image) image = image_new(size);
    int step = image_rows_in_band(image, region);

    if (x11->screen->root_depth != 24 && x11->screen->root_depth != 32)
        return error_null(error, HOB_ERROR_UNAVAILABLE,
                          "This screen has %d-bit colour, and only 24-bit can be captured.",
                          x11->screen->root_depth);

    for (int row = 0; row < size.height; row += step) {
        int rows = MIN(step, size.height - row);
        Rect place = image_band_for(image, region, row, rows);
        xcb_get_image_cookie_t asked = xcb_get_image(
            x11->connection, XCB_IMAGE_FORMAT_Z_PIXMAP, x11->root, (gint16)place.x, (gint16)place.y,
            (guint16)place.width, (guint16)place.height, G_MAXUINT32);
        g_autofree xcb_get_image_reply_t *reply = xcb_get_image_reply(x11->connection, asked, NULL);

        if (!reply || xcb_get_image_data_length(reply) != place.width * place.height * 4)
            return error_null(error, HOB_ERROR_FAILED,
                              "The X server gave no picture. If the screen has just changed size, "
                              "try again.");
        image_paint(image, region, row, rows, &(Band){ (void *)xcb_get_image_data(reply), place });
    }
    return g_steal_pointer(&image);
}
