/* The tools that tap, hold, drag and scroll. */
#include "base/error.h"
#include "base/wait.h"
#include "body/cadence.h"
#include "body/hands.h"
#include "body/shot.h"
#include "body/snap.h"
#include "body/spot-guard.h"
#include "body/target.h"
#include "body/tools.h"
#include "body/wheel.h"

#include <glib/gi18n.h>

enum { ELEMENT_HOLD_MS = 600, MISS_ZOOM_UNITS = 300, ENABLING_MS = 1000, RECHECK_MS = 50 };

/* The arguments that name one end of a stroke. */
typedef struct {
    const char *eid, *x, *y;
} End;

/* An action under way: the screen that it started from, and its result so far. */
typedef struct {
    Glance before;
    Gesture gesture;
    json_t *result;
    End from, to; /* Of a stroke. */
} Touch;

static void
touch_clear(Touch *touch)
{
    glance_clear(&touch->before);
    json_decref(touch->result);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Touch, touch_clear)

static gboolean
touch_begin(ToolCall *call, Touch *touch, GestureKind kind, GError **error)
{
    const char *button = json_get_string(call->args, "button");

    touch->result = json_pack("{sb}", "completed", TRUE);
    touch->gesture = (Gesture){
        .kind = kind,
        .button = g_strcmp0(button, "right") == 0    ? BUTTON_RIGHT
                  : g_strcmp0(button, "middle") == 0 ? BUTTON_MIDDLE
                                                     : BUTTON_LEFT,
        .clicks = (int)json_get_int(call->args, "clicks", 1),
        .duration_ms = (int)json_get_int(call->args, "duration_ms", ELEMENT_HOLD_MS),
    };
    return sight_glance(call, &touch->before, error);
}

static void
set_point(json_t *result, const char *field, Point point)
{
    json_set_printf(result, field, "%d,%d", point.x, point.y);
}

/* A button often comes alive a moment after what enables it, so a disabled one gets that moment. */
static gboolean
locate(ToolCall *call, Touch *touch, const char *argument, Point *point, GError **error)
{
    Deadline deadline = deadline_after_ms(ENABLING_MS);
    Element element;

    while (sight_find(call, &touch->before, argument, &element, error)) {
        if (!(element.node->flags & NODE_DISABLED)) {
            *point = rect_centre(element.visible);
            if (touch->gesture.kind == GESTURE_CLICK)
                touch->gesture.element = element.node;
            /* Nothing is pressed where a stroke ends. */
            return point == &touch->gesture.to ||
                   target_aim(sight_of(call)->body, touch->before.screen, &element, point,
                              call->cancel, error);
        }
        if (deadline_passed(deadline))
            return error_set(error, HOB_ERROR_REFUSED,
                             "That element is disabled, so it was not touched. Something else must "
                             "be done first.");
        if (!wait_ms(RECHECK_MS, call->cancel, error) || !sight_glance(call, &touch->before, error))
            break;
    }
    return FALSE;
}

static gboolean
aim_at_element(ToolCall *call, Touch *touch, GError **error)
{
    if (!locate(call, touch, "eid", &touch->gesture.at, error))
        return FALSE;
    touch->gesture.on_element = TRUE;
    json_object_set(touch->result, "eid", json_object_get(call->args, "eid"));
    set_point(touch->result, "px", touch->gesture.at);
    json_set_bool(touch->result, "relocated", TRUE);
    return TRUE;
}

static gboolean
aim_by_coordinates(ToolCall *call, Touch *touch, GError **error)
{
    Aim aim;

    if (!aim_resolve(call->args, &sight_of(call)->zoom, g_get_real_time() / 1000, &aim, error))
        return FALSE;
    touch->gesture.at = point_to_pixels(aim.point, touch->before.screen->size);
    tool_call_set_subject(call, aim.words);
    set_point(touch->result, "norm", aim.point);
    json_set_string(touch->result, "aimed_at", aim.words);
    return TRUE;
}

typedef gboolean (*Aiming)(ToolCall *call, Touch *touch, GError **error);

static gboolean
aim_in_time(ToolCall *call, Touch *touch, Aiming take_aim, GError **error)
{
    return take_aim(call, touch, error) &&
           (!cadence_is_hasty(call, &touch->gesture) ||
            (cadence_rest(call, error) && sight_glance(call, &touch->before, error) &&
             take_aim(call, touch, error)));
}

/* A call that comes back with its approval has been counted. */
static gboolean
check_spot(ToolCall *call, const Gesture *gesture, GError **error)
{
    return gesture->on_element || gate_approved_window(call) ||
           spot_guard_admit(sight_of(call)->spots, gesture->at, g_get_real_time() / 1000, error);
}

/* Before the gate, which so judges the point that is really pressed. Only a plain tap snaps, since
 * the others are often meant for the background. */
static gboolean
aim_and_snap(ToolCall *call, Touch *touch, GError **error)
{
    Gesture *tap = &touch->gesture;

    if (!aim_by_coordinates(call, touch, error))
        return FALSE;

    /* It may be aiming for the second time. */
    json_object_del(touch->result, "snapped_from");
    json_object_del(touch->result, "snapped_to");

    Size size = touch->before.screen->size;
    if (json_get_bool(call->args, "snap") && tap->button == BUTTON_LEFT && tap->clicks == 1 &&
        snap_on_screen(sight_of(call)->body, touch->before.screen, &tap->at, call->cancel)) {
        json_object_set(touch->result, "snapped_from", json_object_get(touch->result, "norm"));
        set_point(touch->result, "snapped_to", point_to_units(tap->at, size));
    }
    return TRUE;
}

static gboolean
perform(ToolCall *call, const Touch *touch, GError **error)
{
    return hands_gesture(call, touch->before.screen, &touch->gesture, error);
}

static void
report_miss(ToolCall *call, const Touch *touch, Point mark)
{
    Sight *sight = sight_of(call);
    Rect region =
        rect_around(mark, (Size){ MISS_ZOOM_UNITS, MISS_ZOOM_UNITS }, (Size){ UNITS, UNITS });
    Pictures wanted = touch->gesture.on_element ? PICTURES_ALWAYS : PICTURES_WHEN_NEEDED;
    json_t *zoom =
        call->caller.pictures >= wanted ? shot_zoom(call, region, &mark, TRUE, NULL) : NULL;

    json_set_string(touch->result, "same_spot_hint",
                    "Nothing changed. Wait, or try another way; do not repeat this tap.");
    if (zoom) {
        sight->zoom = (Zoom){ region, g_get_real_time() / 1000 };
        json_object_set_new(touch->result, "miss_shot", zoom);
    }
}

static json_t *
touch_point(ToolCall *call, GestureKind kind, Aiming take_aim, GError **error)
{
    g_auto(Touch) touch = { 0 };

    if (!touch_begin(call, &touch, kind, error) || !aim_in_time(call, &touch, take_aim, error) ||
        !check_spot(call, &touch.gesture, error) || !perform(call, &touch, error))
        return NULL;

    Point mark = point_to_units(touch.gesture.at, touch.before.screen->size);
    json_set_int(touch.result, "x", touch.gesture.at.x);
    json_set_int(touch.result, "y", touch.gesture.at.y);
    if (kind == GESTURE_HOLD)
        json_set_int(touch.result, "duration_ms", touch.gesture.duration_ms);
    else
        json_object_set_new(touch.result, "tap_mark", json_pack("[ii]", mark.x, mark.y));

    gboolean changed = sight_report(call, &touch.before, touch.result);
    if (kind == GESTURE_CLICK && !changed)
        report_miss(call, &touch, mark);
    else if (kind == GESTURE_CLICK && call->caller.pictures == PICTURES_ALWAYS &&
             !json_object_get(touch.result, "after_shot"))
        shot_attach(call, touch.result, "after_shot");
    return g_steal_pointer(&touch.result);
}

static json_t *
tap_screen_element(ToolCall *call, GError **error)
{
    return touch_point(call, GESTURE_CLICK, aim_at_element, error);
}

static json_t *
tap_by_coordinates(ToolCall *call, GError **error)
{
    return touch_point(call, GESTURE_CLICK, aim_and_snap, error);
}

static json_t *
long_press_screen_element(ToolCall *call, GError **error)
{
    return touch_point(call, GESTURE_HOLD, aim_at_element, error);
}

static json_t *
long_press_by_coordinates(ToolCall *call, GError **error)
{
    return touch_point(call, GESTURE_HOLD, aim_by_coordinates, error);
}

static gboolean
find_end(ToolCall *call, Touch *touch, End end, Point *point, GError **error)
{
    Point units = { (int)json_get_int(call->args, end.x, -1),
                    (int)json_get_int(call->args, end.y, -1) };

    if (json_object_get(call->args, end.eid))
        return locate(call, touch, end.eid, point, error);
    if (units.x < 0 || units.y < 0)
        return error_set(error, HOB_ERROR_INVALID, "Give \"%s\", or both \"%s\" and \"%s\".",
                         end.eid, end.x, end.y);
    *point = point_to_pixels(units, touch->before.screen->size);
    return TRUE;
}

static gboolean
aim_stroke(ToolCall *call, Touch *touch, GError **error)
{
    return find_end(call, touch, touch->to, &touch->gesture.to, error) &&
           find_end(call, touch, touch->from, &touch->gesture.at, error);
}

static json_t *
stroke(ToolCall *call, End from, End to, gboolean carries, GError **error)
{
    g_auto(Touch) touch = { .from = from, .to = to };

    if (!touch_begin(call, &touch, GESTURE_STROKE, error) ||
        !aim_in_time(call, &touch, aim_stroke, error))
        return NULL;
    touch.gesture.on_element = json_object_get(call->args, from.eid) != NULL;
    touch.gesture.carries = carries;
    touch.gesture.to_element = json_object_get(call->args, to.eid) != NULL;
    if (!perform(call, &touch, error))
        return NULL;

    set_point(touch.result, "from", touch.gesture.at);
    set_point(touch.result, "to", touch.gesture.to);
    json_set_int(touch.result, "duration_ms", touch.gesture.duration_ms);
    sight_report(call, &touch.before, touch.result);
    return g_steal_pointer(&touch.result);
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
    g_auto(Touch) touch = { 0 };
    Element pane;

    if (!touch_begin(call, &touch, GESTURE_SCROLL, error) ||
        !wheel_aim(call, &touch.before, &pane, &touch.gesture.at, error))
        return NULL;

    touch.gesture.on_element = TRUE;
    touch.gesture.to = (Point){
        notches * (g_str_equal(direction, "right") - g_str_equal(direction, "left")),
        notches * (g_str_equal(direction, "down") - g_str_equal(direction, "up")),
    };
    if (!perform(call, &touch, error))
        return NULL;
    wheel_await(call, touch.before.screen, &pane, touch.gesture.to.y);
    sight_report(call, &touch.before, touch.result);
    return g_steal_pointer(&touch.result);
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
