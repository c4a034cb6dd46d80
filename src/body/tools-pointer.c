/* The tools that tap, hold, drag and scroll. */
#include "body/hands.h"
#include "body/pointing.h"
#include "body/shot.h"
#include "body/spot-guard.h"
#include "body/tools.h"
#include "body/wheel.h"

#include <glib/gi18n.h>

enum { MISS_ZOOM_UNITS = 300 };

/* A call that comes back with its approval has been counted. */
static gboolean
check_spot(ToolCall *call, const Gesture *gesture, GError **error)
{
    return gesture->on_element || gate_approved_window(call) ||
           spot_guard_admit(sight_of(call)->spots, gesture->at, g_get_real_time() / 1000, error);
}

static gboolean
perform(ToolCall *call, const Pointing *pointing, GError **error)
{
    return hands_gesture(call, pointing->before.screen, &pointing->gesture, error);
}

static void
report_miss(ToolCall *call, const Pointing *pointing, Point mark)
{
    Sight *sight = sight_of(call);
    Rect region =
        rect_around(mark, (Size){ MISS_ZOOM_UNITS, MISS_ZOOM_UNITS }, (Size){ UNITS, UNITS });
    Pictures wanted = pointing->gesture.on_element ? PICTURES_ALWAYS : PICTURES_WHEN_NEEDED;
    json_t *zoom =
        call->caller.pictures >= wanted ? shot_zoom(call, region, &mark, TRUE, NULL) : NULL;

    json_set_string(pointing->result, "same_spot_hint",
                    "Nothing changed. Wait, or try another way; do not repeat this tap.");
    if (zoom) {
        sight->zoom = (Zoom){ region, g_get_real_time() / 1000 };
        json_object_set_new(pointing->result, "miss_shot", zoom);
    }
}

static json_t *
touch_point(ToolCall *call, GestureKind kind, PointingWay way, GError **error)
{
    g_auto(Pointing) pointing = { 0 };

    if (!pointing_begin(call, &pointing, kind, error) ||
        !pointing_aim(call, &pointing, way, error) || !check_spot(call, &pointing.gesture, error) ||
        !perform(call, &pointing, error))
        return NULL;

    Point mark = point_to_units(pointing.gesture.at, pointing.before.screen->size);
    json_set_int(pointing.result, "x", pointing.gesture.at.x);
    json_set_int(pointing.result, "y", pointing.gesture.at.y);
    if (kind == GESTURE_HOLD)
        json_set_int(pointing.result, "duration_ms", pointing.gesture.duration_ms);
    else
        json_object_set_new(pointing.result, "tap_mark", json_pack("[ii]", mark.x, mark.y));

    gboolean changed = sight_report(call, &pointing.before, pointing.result);
    if (kind == GESTURE_CLICK && !changed)
        report_miss(call, &pointing, mark);
    else if (kind == GESTURE_CLICK && call->caller.pictures == PICTURES_ALWAYS &&
             !json_object_get(pointing.result, "after_shot"))
        shot_attach(call, pointing.result, "after_shot");
    return g_steal_pointer(&pointing.result);
}

static json_t *
tap_screen_element(ToolCall *call, GError **error)
{
    return touch_point(call, GESTURE_CLICK, POINT_AT_ELEMENT, error);
}

static json_t *
tap_by_coordinates(ToolCall *call, GError **error)
{
    return touch_point(call, GESTURE_CLICK, POINT_BY_COORDINATES, error);
}

static json_t *
long_press_screen_element(ToolCall *call, GError **error)
{
    return touch_point(call, GESTURE_HOLD, POINT_AT_ELEMENT, error);
}

static json_t *
long_press_by_coordinates(ToolCall *call, GError **error)
{
    return touch_point(call, GESTURE_HOLD, POINT_BY_COORDINATES, error);
}

static json_t *
stroke(ToolCall *call, End from, End to, gboolean carries, GError **error)
{
    g_auto(Pointing) pointing = { .from = from, .to = to };

    if (!pointing_begin(call, &pointing, GESTURE_STROKE, error) ||
        !pointing_aim(call, &pointing, POINT_FROM_END_TO_END, error))
        return NULL;
    pointing.gesture.on_element = json_object_get(call->args, from.eid) != NULL;
    pointing.gesture.carries = carries;
    pointing.gesture.to_element = json_object_get(call->args, to.eid) != NULL;
    if (!perform(call, &pointing, error))
        return NULL;

    pointing_note(&pointing, "from", pointing.gesture.at);
    pointing_note(&pointing, "to", pointing.gesture.to);
    json_set_int(pointing.result, "duration_ms", pointing.gesture.duration_ms);
    sight_report(call, &pointing.before, pointing.result);
    return g_steal_pointer(&pointing.result);
}

static json_t *
swipe_by_coordinates(ToolCall *call, GError **error)
{
    return stroke(call, (End){ "from_eid", "x1", "y1" }, (End){ "to_eid", "x2", "y2" }, FALSE,
                  error);
}

static json_t *
drag(ToolCall *call, GError **error)
{
    return stroke(call, (End){ "from_eid", "from_x", "from_y" }, (End){ "to_eid", "to_x", "to_y" },
                  TRUE, error);
}

static json_t *
scroll(ToolCall *call, GError **error)
{
    const char *direction = json_get_string(call->args, "direction");
    int notches = (int)json_get_int(call->args, "amount", 0);
    g_auto(Pointing) pointing = { 0 };
    Element pane;

    if (!pointing_begin(call, &pointing, GESTURE_SCROLL, error) ||
        !wheel_aim(call, &pointing.before, &pane, &pointing.gesture.at, error))
        return NULL;

    pointing.gesture.on_element = TRUE;
    pointing.gesture.to = (Point){
        notches * (g_str_equal(direction, "right") - g_str_equal(direction, "left")),
        notches * (g_str_equal(direction, "down") - g_str_equal(direction, "up")),
    };
    if (!perform(call, &pointing, error))
        return NULL;
    wheel_await(call, pointing.before.screen, &pane, pointing.gesture.to.y);
    sight_report(call, &pointing.before, pointing.result);
    return g_steal_pointer(&pointing.result);
}

/* clang-format off */
const Tool pointer_tools[] = {
    {
        .name = "tap_screen_element",
        .method = "screen.tap_id",
        .summary = "Click an element.",
        .doing = N_("Clicking"),
        .schema = JSON({ "required": ["eid"], "properties": {
            "eid": { "type": "string", "description": "Such as e7" },
            "button": { "type": "string", "enum": ["left", "right", "middle"] },
            "clicks": { "type": "integer", "minimum": 1, "maximum": 3 } } }),
        .effect = EFFECT_ACT,
        .states_intent = TRUE,
        .needs = CAP_SCREEN | CAP_INPUT,
        .run = tap_screen_element,
    },
    {
        .name = "scroll",
        .method = "screen.scroll",
        .summary = "Turn the mouse wheel over an element, or over the window.",
        .doing = N_("Scrolling"),
        .schema = JSON({ "required": ["direction"], "properties": {
            "direction": { "type": "string", "enum": ["up", "down", "left", "right"] },
            "amount": { "type": "integer", "minimum": 1, "maximum": 100, "default": 5 },
            "eid": { "type": "string" } } }),
        .effect = EFFECT_ACT,
        .states_intent = TRUE,
        .needs = CAP_SCREEN | CAP_INPUT,
        .run = scroll,
    },
    {
        .name = "tap_by_coordinates",
        .method = "screen.tap",
        .group = "pointer",
        .summary = "Click a cell of the grid, or x,y. Only for what has no element.",
        .doing = N_("Clicking"),
        .schema = JSON({ "properties": {
            "cell": { "type": "string", "description": "C4 on a screenshot, c4 on a zoom" },
            "part": { "type": "string", "description": "A ninth of the cell: top-left to bottom-right" },
            "x": { "type": "integer", "minimum": 0, "maximum": 1000 },
            "y": { "type": "integer", "minimum": 0, "maximum": 1000 },
            "on": { "type": "string", "enum": ["screen", "zoom"] },
            "snap": { "type": "boolean", "default": true, "description": "false if blank space is meant" },
            "button": { "type": "string", "enum": ["left", "right", "middle"] },
            "clicks": { "type": "integer", "minimum": 1, "maximum": 3 } } }),
        .effect = EFFECT_ACT,
        .states_intent = TRUE,
        .needs = CAP_SCREEN | CAP_INPUT,
        .run = tap_by_coordinates,
    },
    {
        .name = "long_press_screen_element",
        .method = "screen.long_press_id",
        .group = "pointer",
        .summary = "Hold the button down on an element.",
        .doing = N_("Holding"),
        .schema = JSON({ "required": ["eid"], "properties": { "eid": { "type": "string" } } }),
        .effect = EFFECT_ACT,
        .states_intent = TRUE,
        .needs = CAP_SCREEN | CAP_INPUT,
        .run = long_press_screen_element,
    },
    {
        .name = "long_press_by_coordinates",
        .method = "screen.long_press",
        .group = "pointer",
        .summary = "Hold the button down on a cell of the grid, or at x,y.",
        .doing = N_("Holding"),
        .schema = JSON({ "properties": {
            "cell": { "type": "string" },
            "part": { "type": "string" },
            "x": { "type": "integer", "minimum": 0, "maximum": 1000 },
            "y": { "type": "integer", "minimum": 0, "maximum": 1000 },
            "on": { "type": "string", "enum": ["screen", "zoom"] },
            "duration_ms": { "type": "integer", "minimum": 1, "maximum": 30000, "default": 600 } } }),
        .effect = EFFECT_ACT,
        .states_intent = TRUE,
        .needs = CAP_SCREEN | CAP_INPUT,
        .run = long_press_by_coordinates,
    },
    {
        .name = "swipe_by_coordinates",
        .method = "screen.swipe",
        .group = "pointer",
        .summary = "A straight stroke with the button down. To scroll, use scroll.",
        .doing = N_("Swiping"),
        .schema = JSON({ "required": ["x1", "y1", "x2", "y2"], "properties": {
            "x1": { "type": "integer", "minimum": 0, "maximum": 1000 },
            "y1": { "type": "integer", "minimum": 0, "maximum": 1000 },
            "x2": { "type": "integer", "minimum": 0, "maximum": 1000 },
            "y2": { "type": "integer", "minimum": 0, "maximum": 1000 },
            "duration_ms": { "type": "integer", "minimum": 1, "maximum": 30000, "default": 300 } } }),
        .effect = EFFECT_ACT,
        .states_intent = TRUE,
        .needs = CAP_SCREEN | CAP_INPUT,
        .run = swipe_by_coordinates,
    },
    {
        .name = "drag",
        .method = "screen.drag",
        .group = "pointer",
        .summary = "Drag and drop. Each end is an element, or x and y.",
        .doing = N_("Dragging"),
        .schema = JSON({ "properties": {
            "from_eid": { "type": "string" },
            "to_eid": { "type": "string" },
            "from_x": { "type": "integer", "minimum": 0, "maximum": 1000 },
            "from_y": { "type": "integer", "minimum": 0, "maximum": 1000 },
            "to_x": { "type": "integer", "minimum": 0, "maximum": 1000 },
            "to_y": { "type": "integer", "minimum": 0, "maximum": 1000 },
            "duration_ms": { "type": "integer", "minimum": 200, "maximum": 5000, "default": 700 } } }),
        .effect = EFFECT_ACT,
        .states_intent = TRUE,
        .needs = CAP_SCREEN | CAP_INPUT,
        .run = drag,
    },
    { 0 },
};
/* clang-format on */
