#include "body/shot.h"

#include "base/error.h"
#include "body/marks.h"
#include "body/sight.h"
#include "body/veil.h"

enum { SMALLEST_CROP_PIXELS = 8, SHOT_ID_CHARS = 16 };

/* Of the window in front, and of those behind it that have filled fields. NULL if one of those
 * places is not known. */
static GArray *
places_to_blank(ToolCall *call, const Screen *front)
{
    json_t *filled = sight_of(call)->filled;
    g_autoptr(GArray) windows = veil_windows(filled);
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Rect));
    gboolean known = !front || veil_places(front, places);

    for (guint i = 0; known && i < windows->len; i++) {
        guint id = g_array_index(windows, guint, i);

        if (front && front->root && front->window_id == id)
            continue;

        g_autoptr(Screen) screen = sight_observe_window(call, id, NULL);
        if (screen && screen->window_id == 0)
            veil_forget_window(filled, id);
        else if (screen && screen->root)
            known = veil_places(screen, places);
        else
            known = veil_recall_places(filled, id, places);
    }
    return known ? g_steal_pointer(&places) : NULL;
}

static Image *
capture_over(ToolCall *call, const Screen *front, Rect region, Size size, GError **error)
{
    Body *body = sight_of(call)->body;
    g_autoptr(GArray) places = places_to_blank(call, front);

    if (!places)
        return error_null(error, HOB_ERROR_REFUSED,
                          "No picture was taken: a window holds a stored secret, and this desktop "
                          "does not tell where to blank it. Use get_screen_element.");

    Image *image = body->ops->capture(body, region, size, call->cancel, error);
    for (guint i = 0; image && i < places->len; i++)
        image_blank(image, region, g_array_index(places, Rect, i));
    return image;
}

static Image *
capture(ToolCall *call, Rect region, Size size, GError **error)
{
    g_autoptr(Screen) front = scrubber_is_empty(call->scrubber) ? NULL : sight_observe(call, NULL);

    return capture_over(call, front, region, size, error);
}

static Size
size_of_shot(Size screen)
{
    return size_fit(screen, MIN(SHOT_LONG_SIDE, MAX(screen.width, screen.height)));
}

static json_t *
encode(const Image *image, Size reported)
{
    g_autoptr(GBytes) png = image_to_png(image);
    g_autofree char *base64 = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    g_autofree char *id = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, png);

    return json_pack("{so si si sI ss#}", "png_base64", json_string_nocheck(base64), "width",
                     reported.width, "height", reported.height, "bytes",
                     (json_int_t)g_bytes_get_size(png), "shot_id", id, SHOT_ID_CHARS);
}

json_t *
shot_take(ToolCall *call, gboolean with_grid, GError **error)
{
    Body *body = sight_of(call)->body;
    Size screen;

    if (!body->ops->measure(body, &screen, call->cancel, error))
        return NULL;

    g_autoptr(Image) image = capture(call, rect_of_size(screen), size_of_shot(screen), error);
    if (!image)
        return NULL;
    if (!with_grid)
        return encode(image, screen);
    marks_draw_grid(image, 'A');

    json_t *shot = encode(image, screen);
    json_set_string(shot, "aim_grid", "Columns A-H, rows 1-12. The labels are not on the screen.");
    return shot;
}

void
shot_attach(ToolCall *call, json_t *result, const char *field)
{
    g_autoptr(GError) error = NULL;
    json_t *shot = shot_take(call, TRUE, &error);

    if (shot)
        json_object_set_new(result, field, shot);
    else
        json_set_string(result, "shot_error", error->message);
}

json_t *
shot_zoom(ToolCall *call, Rect region, const Point *mark, gboolean with_grid, GError **error)
{
    Body *body = sight_of(call)->body;
    Size screen;

    if (!body->ops->measure(body, &screen, call->cancel, error))
        return NULL;

    Rect crop = rect_to_pixels(region, screen);
    if (MIN(crop.width, crop.height) < SMALLEST_CROP_PIXELS)
        return error_null(error, HOB_ERROR_INVALID,
                          "That region is under %d pixels across. Give a larger \"w\" and \"h\".",
                          SMALLEST_CROP_PIXELS);

    Size size = size_fit((Size){ crop.width, crop.height }, SHOT_LONG_SIDE);
    g_autoptr(Image) image = capture(call, crop, size, error);
    if (!image)
        return NULL;
    if (with_grid)
        marks_draw_grid(image, 'a');
    if (mark)
        marks_draw_crosshair(image, (Point){ (mark->x - region.x) * size.width / region.width,
                                             (mark->y - region.y) * size.height / region.height });

    json_t *zoom = encode(image, size);
    json_object_update_new(
        zoom,
        json_pack("{s{si si si si} sf sf ss}", "region", "left", region.x, "top", region.y, "right",
                  region.x + region.width, "bottom", region.y + region.height, "scale_x",
                  (double)size.width / region.width, "scale_y", (double)size.height / region.height,
                  "zoom_hint", "Aim in this picture by its lower-case cells, such as c4."));
    return zoom;
}

GBytes *
shot_of_point(ToolCall *call, const Screen *front, Point point)
{
    Size size = size_of_shot(front->size);
    g_autoptr(Image) image = capture_over(call, front, rect_of_size(front->size), size, NULL);

    if (!image)
        return NULL;
    marks_draw_crosshair(image, (Point){ point.x * size.width / front->size.width,
                                         point.y * size.height / front->size.height });
    return image_to_png(image);
}
