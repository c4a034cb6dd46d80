#include "body/aim.h"

#include "base/error.h"
#include "base/text.h"

/* The ninths of a cell in reading order, each with the other names that it goes by. */
static const char *const parts[9][6] = {
    { "top-left", "left-top", "左上" },
    { "top", "top-center", "上" },
    { "top-right", "right-top", "右上" },
    { "left", "center-left", "左" },
    { "center", "centre", "middle", "中", "中间", "中心" },
    { "right", "center-right", "右" },
    { "bottom-left", "left-bottom", "左下" },
    { "bottom", "bottom-center", "下" },
    { "bottom-right", "right-bottom", "右下" },
};

static int
find_part(const char *given)
{
    g_autofree char *name = g_ascii_strdown(text_is_blank(given) ? "center" : given, -1);

    g_strdelimit(g_strstrip(name), "_ ", '-');
    for (int part = 0; part < 9; part++) {
        for (gsize i = 0; i < G_N_ELEMENTS(parts[part]); i++) {
            if (g_strcmp0(parts[part][i], name) == 0)
                return part;
        }
    }
    return -1;
}

/* The middle of one of the three strips of a cell, along an axis of `cells` cells. */
static int
strip_centre(int cell, int strip, int cells)
{
    return (2 * (3 * cell + strip) + 1) * UNITS / (6 * cells);
}

static gboolean
aim_at_cell(const char *cell, const char *part_name, Aim *aim, GError **error)
{
    int column = g_ascii_toupper(*cell) - 'A';
    int part = find_part(part_name);
    gint64 row;

    if (column < 0 || column >= GRID_COLUMNS ||
        !g_ascii_string_to_signed(cell + 1, 10, 1, GRID_ROWS, &row, NULL))
        return error_set(error, HOB_ERROR_INVALID,
                         "A cell is a letter from A to H and a number from 1 to 12, such as C4.");
    if (part < 0)
        return error_set(error, HOB_ERROR_INVALID,
                         "\"part\" must be one of: top-left, top, top-right, left, center, right, "
                         "bottom-left, bottom, bottom-right.");

    aim->point = (Point){ strip_centre(column, part % 3, GRID_COLUMNS),
                          strip_centre((int)row - 1, part / 3, GRID_ROWS) };
    g_snprintf(aim->words, sizeof aim->words, "%c%d %s", *cell, (int)row, parts[part][0]);
    return TRUE;
}

static gboolean
aim_at_point(const json_t *args, Aim *aim, GError **error)
{
    gint64 x = json_get_int(args, "x", -1);
    gint64 y = json_get_int(args, "y", -1);

    if (x < 0 || x > UNITS || y < 0 || y > UNITS)
        return error_set(error, HOB_ERROR_INVALID,
                         "Give \"cell\", or both \"x\" and \"y\" from 0 to 1000.");
    aim->point = (Point){ (int)x, (int)y };
    g_snprintf(aim->words, sizeof aim->words, "%d,%d", (int)x, (int)y);
    return TRUE;
}

static gboolean
map_from_zoom(const Zoom *zoom, gint64 now_ms, Aim *aim, GError **error)
{
    const Rect *region = &zoom->region;

    if (!zoom->taken_ms || ABS(now_ms - zoom->taken_ms) > ZOOM_LIFETIME_MS)
        return error_set(error, HOB_ERROR_INVALID,
                         "There is no recent zoom to aim in. Call zoom_screen_region first, or use "
                         "an upper-case cell of the whole screen.");
    aim->point = (Point){ region->x + aim->point.x * region->width / UNITS,
                          region->y + aim->point.y * region->height / UNITS };
    g_strlcat(aim->words, " in the zoom", sizeof aim->words);
    return TRUE;
}

gboolean
aim_resolve(const json_t *args, const Zoom *zoom, gint64 now_ms, Aim *aim, GError **error)
{
    const char *given = json_get_string(args, "cell");
    g_autofree char *cell = g_strstrip(g_strdup(given ? given : ""));
    const char *on = json_get_string(args, "on");
    gboolean zoomed = on ? g_str_equal(on, "zoom") : g_ascii_islower(*cell);

    if (*cell ? !aim_at_cell(cell, json_get_string(args, "part"), aim, error)
              : !aim_at_point(args, aim, error))
        return FALSE;
    return !zoomed || map_from_zoom(zoom, now_ms, aim, error);
}
