#include "body/marks.h"

#include "body/aim.h"

enum { GLYPH_WIDTH = 5, GLYPH_HEIGHT = 7, GLYPH_ADVANCE = 6, DOT = 2, PADDING = 2 };

/* Translucent, so that what lies beneath can still be read. */
#define LINE_COLOUR 0x70ff2d78U
#define PLATE_COLOUR 0x68000000U
#define LETTER_COLOUR 0xe0ffee33U
#define CROSSHAIR_COLOUR 0xffff1020U
#define HALO_COLOUR 0xe0ffffffU

/* The grid needs 26 glyphs, and a font library would weigh more than the rest of Hob. */
static const char *const font[][GLYPH_HEIGHT] = {
    {
        ".###. ####. .#### ####. ##### ##### .#### #...#",
        "#...# #...# #.... #...# #.... #.... #.... #...#",
        "#...# #...# #.... #...# #.... #.... #.... #...#",
        "##### ####. #.... #...# ####. ####. #..## #####",
        "#...# #...# #.... #...# #.... #.... #...# #...#",
        "#...# #...# #.... #...# #.... #.... #...# #...#",
        "#...# ####. .#### ####. ##### #.... .###. #...#",
    },
    {
        "..... #.... ..... ....# ..... ..### ..... #....",
        "..... #.... ..... ....# ..... .#... .#### #....",
        ".###. ####. .#### .#### .###. ####. #...# ####.",
        "....# #...# #.... #...# #...# .#... #...# #...#",
        ".#### #...# #.... #...# ##### .#... .#### #...#",
        "#...# #...# #.... #...# #.... .#... ....# #...#",
        ".#### ####. .#### .#### .#### .#... ####. #...#",
    },
    {
        ".###. ..#.. .###. ####. #..#. ##### .###. ##### .###. .###.",
        "#...# .##.. #...# ....# #..#. #.... #.... ....# #...# #...#",
        "#...# ..#.. ....# ....# #..#. ####. #.... ...#. #...# #...#",
        "#...# ..#.. ...#. .###. ##### ....# ####. ...#. .###. .####",
        "#...# ..#.. ..#.. ....# ...#. ....# #...# ..#.. #...# ....#",
        "#...# ..#.. .#... ....# ...#. ....# #...# ..#.. #...# ....#",
        ".###. .###. ##### ####. ...#. ####. .###. ..#.. .###. .###.",
    },
};

static void
draw_glyph(Image *image, char glyph, Point corner)
{
    int sheet = g_ascii_isupper(glyph) ? 0 : g_ascii_islower(glyph) ? 1 : 2;
    int left = (glyph - "Aa0"[sheet]) * GLYPH_ADVANCE;

    for (int y = 0; y < GLYPH_HEIGHT; y++) {
        for (int x = 0; x < GLYPH_WIDTH; x++) {
            if (font[sheet][y][left + x] == '#')
                image_fill(image, (Rect){ corner.x + x * DOT, corner.y + y * DOT, DOT, DOT },
                           LETTER_COLOUR);
        }
    }
}

static void
draw_label(Image *image, const char *text, Point centre)
{
    int length = (int)strlen(text);
    Size size = { (length * GLYPH_ADVANCE - 1) * DOT + 2 * PADDING,
                  GLYPH_HEIGHT * DOT + 2 * PADDING };
    Rect plate = rect_around(centre, size, image_size(image));

    image_fill(image, plate, PLATE_COLOUR);
    for (int i = 0; i < length; i++)
        draw_glyph(image, text[i],
                   (Point){ plate.x + PADDING + i * GLYPH_ADVANCE * DOT, plate.y + PADDING });
}

void
marks_draw_grid(Image *image, char first_column)
{
    Size size = image_size(image);

    for (int column = 1; column < GRID_COLUMNS; column++)
        image_fill(image, (Rect){ column * size.width / GRID_COLUMNS, 0, 1, size.height },
                   LINE_COLOUR);
    for (int row = 1; row < GRID_ROWS; row++)
        image_fill(image, (Rect){ 0, row * size.height / GRID_ROWS, size.width, 1 }, LINE_COLOUR);

    for (int column = 0; column < GRID_COLUMNS; column++) {
        for (int row = 0; row < GRID_ROWS; row++) {
            char name[16];

            g_snprintf(name, sizeof name, "%c%d", first_column + column, row + 1);
            draw_label(image, name,
                       (Point){ (2 * column + 1) * size.width / (2 * GRID_COLUMNS),
                                (2 * row + 1) * size.height / (2 * GRID_ROWS) });
        }
    }
}

/* Four arms around a gap, which leaves the point itself in view. */
static void
draw_arms(Image *image, Point point, int half_width, guint32 colour)
{
    enum { GAP = 8, ARM = 36 };
    int width = 2 * half_width + 1;

    image_fill(image, (Rect){ point.x - GAP - ARM, point.y - half_width, ARM, width }, colour);
    image_fill(image, (Rect){ point.x + GAP + 1, point.y - half_width, ARM, width }, colour);
    image_fill(image, (Rect){ point.x - half_width, point.y - GAP - ARM, width, ARM }, colour);
    image_fill(image, (Rect){ point.x - half_width, point.y + GAP + 1, width, ARM }, colour);
}

void
marks_draw_crosshair(Image *image, Point point)
{
    draw_arms(image, point, 3, HALO_COLOUR);
    draw_arms(image, point, 1, CROSSHAIR_COLOUR);
}
