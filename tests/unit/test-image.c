#include "body/snap.h"
#include "table.h"

#include <png.h>

typedef struct {
    const char *path;
    Rect region;
    Size size;
} BandCase;

static const BandCase cases[] = {
    { "/bands/same-size", { 0, 0, 64, 48 }, { 64, 48 } },
    { "/bands/shrunk", { 0, 0, 192, 108 }, { 128, 72 } },
    { "/bands/averaged", { 7, 13, 301, 503 }, { 41, 69 } },
    { "/bands/tall", { 0, 0, 14, 2400 }, { 6, 1013 } },
    { "/bands/enlarged", { 31, 17, 9, 8 }, { 128, 113 } },
};

/* Noise, so that a row taken from the wrong place shows. */
static guint32
screen_pixel(int x, int y)
{
    return ((guint32)(x + 1) * 2654435761U ^ (guint32)(y + 1) * 2246822519U) >> 8;
}

static GBytes *
paint(const BandCase *c, int band_rows)
{
    g_autoptr(Image) image = image_new(c->size);

    for (int row = 0; row < c->size.height; row += band_rows) {
        int rows = MIN(band_rows, c->size.height - row);
        Rect place = image_band_for(image, c->region, row, rows);
        int count = place.width * place.height;
        g_autofree guint32 *pixels = g_new(guint32, count);

        for (int i = 0; i < count; i++)
            pixels[i] = screen_pixel(place.x + i % place.width, place.y + i / place.width);
        image_paint(image, c->region, row, rows, &(Band){ pixels, place });
    }
    return image_to_png(image);
}

static void
test_bands(gconstpointer data)
{
    g_autoptr(GBytes) at_once = paint(data, G_MAXINT);

    for (int rows = 1; rows < 64; rows *= 5) {
        g_autoptr(GBytes) in_bands = paint(data, rows);

        g_assert_true(g_bytes_equal(in_bands, at_once));
    }
}

/* An odd width, so that rows are padded. */
static void
test_colours(void)
{
    g_autoptr(GBytes) bytes = paint(&(BandCase){ "", { 3, 4, 5, 2 }, { 5, 2 } }, 1);
    png_image png = { .version = PNG_IMAGE_VERSION };
    guint8 rgb[10][3];

    g_assert_true(png_image_begin_read_from_memory(&png, g_bytes_get_data(bytes, NULL),
                                                   g_bytes_get_size(bytes)));
    g_assert_cmpuint(PNG_IMAGE_SIZE(png), ==, sizeof rgb);
    g_assert_true(png_image_finish_read(&png, NULL, rgb, 0, NULL));
    for (int i = 0; i < 10; i++)
        g_assert_cmphex(rgb[i][0] << 16 | rgb[i][1] << 8 | rgb[i][2], ==,
                        screen_pixel(3 + i % 5, 4 + i / 5));
}

typedef struct {
    const char *path;
    Rect inks[3];
    Point to; /* From 100,100. Zero if it stays. */
    guint32 colour;
} SnapCase;

static const SnapCase snaps[] = {
    { "/snap/beside", { { 110, 90, 40, 30 } }, { 130, 105 } },
    { "/snap/by-a-pixel", { { 70, 70, 30, 30 } }, { 85, 85 } },
    { "/snap/letters",
      { { 60, 110, 20, 12 }, { 84, 110, 20, 12 }, { 108, 110, 12, 12 } },
      { 90, 116 } },
    { "/snap/other-out-of-reach", { { 110, 90, 20, 20 }, { 50, 90, 20, 20 } }, { 120, 100 } },
    { "/snap/not/blank" },
    { "/snap/not/out-of-reach", { { 125, 90, 20, 20 } } },
    { "/snap/not/on-it", { { 90, 85, 20, 20 } } },
    { "/snap/not/in-its-hollow", { { 90, 80, 4, 40 }, { 90, 80, 40, 4 } } },
    { "/snap/not/two", { { 105, 90, 20, 20 }, { 65, 90, 20, 20 } } },
    { "/snap/not/two-as-near", { { 111, 105, 20, 20 }, { 70, 105, 20, 20 } } },
    { "/snap/not/large", { { 110, 30, 40, 140 } } },
    { "/snap/not/caret", { { 110, 90, 2, 20 } } },
    { "/snap/not/off-the-edge", { { 110, 90, 90, 20 } } },
    { "/snap/not/faint", { { 110, 90, 40, 30 } }, .colour = 0xfff0f0f0 },
};

static void
test_snap(gconstpointer data)
{
    const SnapCase *c = data;
    g_autoptr(Image) image = image_new((Size){ 200, 200 });
    Point point = { 100, 100 };

    image_fill(image, rect_of_size(image_size(image)), 0xffffffff);
    for (gsize i = 0; i < G_N_ELEMENTS(c->inks); i++)
        image_fill(image, c->inks[i], c->colour ?: 0xffffff00);
    g_assert_cmpint(snap_in_image(image, 24, &point), ==, c->to.x != 0);
    g_assert_cmpint(point.x, ==, c->to.x ?: 100);
    g_assert_cmpint(point.y, ==, c->to.y ?: 100);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(cases, test_bands);
    ADD_ROWS(snaps, test_snap);
    g_test_add_func("/colours", test_colours);
    return g_test_run();
}
