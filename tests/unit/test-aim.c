#include "body/aim.h"
#include "body/spot-guard.h"
#include "table.h"

typedef struct {
    const char *path, *args;
    Point point;        /* -1 if refused. */
    gint64 zoom_age_ms; /* -1 if there has been no zoom. */
} AimCase;

static const AimCase aims[] = {
    { "/cell/default-part", "{'cell':' H12 '}", { 937, 958 } },
    { "/cell/wins", "{'cell':'A1','x':5,'y':5}", { 62, 41 } },
    { "/cell/blank-yields", "{'cell':'','x':5,'y':6}", { 5, 6 } },
    { "/cell/past-h", "{'cell':'I1'}", { -1 } },
    { "/cell/row-0", "{'cell':'A0'}", { -1 } },
    { "/cell/row-13", "{'cell':'A13'}", { -1 } },
    { "/cell/no-row", "{'cell':'A'}", { -1 } },
    { "/cell/not-ascii", "{'cell':'Ａ1'}", { -1 } },
    { "/cell/bad-part", "{'cell':'A1','part':'up'}", { -1 } },
    { "/point/edges", "{'x':0,'y':1000}", { 0, 1000 } },
    { "/point/over", "{'x':1001,'y':0}", { -1 } },
    { "/point/under", "{'x':0,'y':-1}", { -1 } },
    { "/point/wraps-in-32-bits", "{'x':4294967301,'y':0}", { -1 } },
    { "/point/half", "{'x':5}", { -1 } },
    { "/zoom/lower-case", "{'cell':'a1'}", { 115, 204 } },
    { "/zoom/explicit", "{'cell':'A1','on':'zoom'}", { 115, 204 } },
    { "/zoom/explicit-screen", "{'cell':'a1','on':'screen'}", { 62, 41 }, -1 },
    { "/zoom/last-moment", "{'x':1000,'y':500,'on':'zoom'}", { 350, 250 }, 180000 },
    { "/zoom/expired", "{'cell':'a1'}", { -1 }, 180001 },
    { "/zoom/none", "{'cell':'a1'}", { -1 }, -1 },
};

static void
test_aim(gconstpointer data)
{
    const AimCase *c = data;
    g_autoptr(json_t) args = parse(c->args);
    g_autoptr(GError) error = NULL;
    Zoom zoom = { { 100, 200, 250, 100 }, c->zoom_age_ms < 0 ? 0 : 1000 };
    Aim aim;

    g_assert_cmpint(aim_resolve(args, &zoom, 1000 + c->zoom_age_ms, &aim, &error), ==,
                    c->point.x >= 0);
    if (c->point.x < 0) {
        g_assert_error(error, HOB_ERROR, HOB_ERROR_INVALID);
        return;
    }
    g_assert_cmpint(aim.point.x, ==, c->point.x);
    g_assert_cmpint(aim.point.y, ==, c->point.y);
}

/* The grid has 24 by 36 sub-cells. */
static void
test_every_cell_and_part(void)
{
    static const char *const parts[3][3] = {
        { "top-left,Top Left,left-top,左上", "top,top_center,上", "top-right,right-top,右上" },
        { "left,center-left,左", "center,centre,MIDDLE,中,中间,中心", "right,center-right,右" },
        { "bottom-left,left-bottom,左下", "bottom,bottom-center,下",
          "bottom-right,right-bottom,右下" },
    };

    for (int i = 0; i < 24 * 36; i++) {
        int x = i % 24, y = i / 24;
        g_autofree char *cell = g_strdup_printf("%c%d", 'A' + x / 3, y / 3 + 1);
        g_auto(GStrv) names = g_strsplit(parts[y % 3][x % 3], ",", -1);

        for (char **name = names; *name; name++) {
            g_autoptr(json_t) args = json_pack("{ss ss}", "cell", cell, "part", *name);
            Aim aim;

            g_assert_true(aim_resolve(args, &(Zoom){ 0 }, 0, &aim, NULL));
            g_assert_cmpint(aim.point.x, ==, (int)((x + 0.5) * 1000 / 24));
            g_assert_cmpint(aim.point.y, ==, (int)((y + 0.5) * 1000 / 36));
        }
    }
}

static void
test_pixels(void)
{
    Point pixel = point_to_pixels((Point){ 333, 1000 }, (Size){ 1920, 1080 });

    g_assert_cmpint(pixel.x, ==, 639);
    g_assert_cmpint(pixel.y, ==, 1079);
}

static void
test_same_spot(void)
{
    static const struct {
        Point pixel;
        gint64 ms;
        gboolean admitted;
    } attempts[] = {
        { { 120, 120 }, 0, TRUE },       { { 239, 239 }, 1, TRUE },      { { 119, 120 }, 2, TRUE },
        { { 200, 150 }, 3, TRUE },       { { 130, 130 }, 4, FALSE },     { { 240, 130 }, 5, TRUE },
        { { 130, 130 }, 299999, FALSE }, { { 130, 130 }, 300000, TRUE },
    };
    g_autoptr(json_t) state = json_object();

    for (gsize i = 0; i < G_N_ELEMENTS(attempts); i++) {
        g_autoptr(GError) error = NULL;
        gboolean admitted =
            spot_guard_admit(state, attempts[i].pixel, 1700000000000 + attempts[i].ms, &error);

        g_assert_cmpint(admitted, ==, attempts[i].admitted);
        g_assert_cmpint(g_error_matches(error, HOB_ERROR, HOB_ERROR_REFUSED), ==, !admitted);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_ROWS(aims, test_aim);
    g_test_add_func("/every-cell-and-part", test_every_cell_and_part);
    g_test_add_func("/pixels", test_pixels);
    g_test_add_func("/same-spot", test_same_spot);
    return g_test_run();
}
