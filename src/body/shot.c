#include "body/shot.h"

#include "base/error.h"
#include "body/marks.h"

enum { SMALLEST_CROP_PIXELS = 8 };

static json_t *
encode(const Image *image, Size reported)
{
    g_autoptr(GBytes) png = image_to_png(image);
    g_autofree char *base64 = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));

    return json_pack("{so si si sI}", "png_base64", json_string_nocheck(base64), "width",
                     reported.width, "height", reported.height, "bytes",
                     (json_int_t)g_bytes_get_size(png));
}

json_t *
shot_take(Body *body, gboolean with_grid, GError **error)
{
    Size screen;

    if (!body->ops->measure(body, &screen, error))
        return NULL;

    Size size = size_fit(screen, MIN(SHOT_LONG_SIDE, MAX(screen.width, screen.height)));
    g_autoptr(Image) image = body->ops->capture(body, rect_of_size(screen), size, error);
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
shot_attach(Body *body, json_t *result, const char *field)
{
    g_autoptr(GError) error = NULL;
    json_t *shot = shot_take(body, TRUE, &error);

    if (shot)
        json_object_set_new(result, field, shot);
    else
        json_set_string(result, "shot_error", error->message);
}

json_t *
shot_zoom(Body *body, Rect region, const Point *mark, gboolean with_grid, GError **error)
{
    Size screen;

    if (!body->ops->measure(body, &screen, error))
        return NULL;

    Rect crop = rect_to_pixels(region, screen);
    if (MIN(crop.width, crop.height) < SMALLEST_CROP_PIXELS)
        return error_null(error, HOB_ERROR_INVALID,
                          "That region is under %d pixels across. Give a larger \"w\" and \"h\".",
                          SMALLEST_CROP_PIXELS);

    Size size = size_fit((Size){ crop.width, crop.height }, SHOT_LONG_SIDE);
    g_autoptr(Image) image = body->ops->capture(body, crop, size, error);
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
