#include "body/pointing.h"

#include "base/error.h"
#include "base/wait.h"
#include "body/cadence.h"
#include "body/snap.h"
#include "body/target.h"

enum { ELEMENT_HOLD_MS = 600, ENABLING_MS = 1000, RECHECK_MS = 50 };

void
pointing_clear(Pointing *pointing)
{
    glance_clear(&pointing->before);
    json_decref(pointing->result);
}

gboolean
pointing_begin(ToolCall *call, Pointing *pointing, GestureKind kind, GError **error)
{
    const char *button = json_get_string(call->args, "button");

    pointing->result = json_pack("{sb}", "completed", TRUE);
    pointing->gesture = (Gesture){
        .kind = kind,
        .button = g_strcmp0(button, "right") == 0    ? BUTTON_RIGHT
                  : g_strcmp0(button, "middle") == 0 ? BUTTON_MIDDLE
                                                     : BUTTON_LEFT,
        .clicks = (int)json_get_int(call->args, "clicks", 1),
        .duration_ms = (int)json_get_int(call->args, "duration_ms", ELEMENT_HOLD_MS),
    };
    return sight_glance(call, &pointing->before, error);
}

void
pointing_note(Pointing *pointing, const char *field, Point point)
{
    json_set_printf(pointing->result, field, "%d,%d", point.x, point.y);
}

/* A button often comes alive a moment after what enables it, so a disabled one gets that moment. */
static gboolean
locate(ToolCall *call, Pointing *pointing, const char *argument, Point *point, GError **error)
{
    Deadline deadline = deadline_after_ms(ENABLING_MS);
    Element element;

    while (sight_find(call, &pointing->before, argument, &element, error)) {
        if (!(element.node->flags & NODE_DISABLED)) {
            *point = rect_centre(element.visible);
            if (pointing->gesture.kind == GESTURE_CLICK)
                pointing->gesture.element = element.node;
            /* Nothing is pressed where a stroke ends. */
            return point == &pointing->gesture.to ||
                   target_aim(sight_of(call)->body, pointing->before.screen, &element, point,
                              call->cancel, error);
        }
        if (deadline_passed(deadline))
            return error_set(error, HOB_ERROR_REFUSED,
                             "That element is disabled, so it was not touched. Something else must "
                             "be done first.");
        if (!wait_ms(RECHECK_MS, call->cancel, error) ||
            !sight_glance(call, &pointing->before, error))
            break;
    }
    return FALSE;
}

static gboolean
aim_at_element(ToolCall *call, Pointing *pointing, GError **error)
{
    if (!locate(call, pointing, "eid", &pointing->gesture.at, error))
        return FALSE;
    pointing->gesture.on_element = TRUE;
    json_object_set(pointing->result, "eid", json_object_get(call->args, "eid"));
    pointing_note(pointing, "px", pointing->gesture.at);
    json_set_bool(pointing->result, "relocated", TRUE);
    return TRUE;
}

static gboolean
aim_by_coordinates(ToolCall *call, Pointing *pointing, GError **error)
{
    Aim aim;

    if (!aim_resolve(call->args, &sight_of(call)->zoom, g_get_real_time() / 1000, &aim, error))
        return FALSE;
    pointing->gesture.at = point_to_pixels(aim.point, pointing->before.screen->size);
    tool_call_set_subject(call, aim.words);
    pointing_note(pointing, "norm", aim.point);
    json_set_string(pointing->result, "aimed_at", aim.words);
    return TRUE;
}

/* Before the gate, which so judges the point that is really pressed. Only a plain tap snaps, since
 * the others are often meant for the background. */
static gboolean
aim_and_snap(ToolCall *call, Pointing *pointing, GError **error)
{
    Gesture *tap = &pointing->gesture;

    if (!aim_by_coordinates(call, pointing, error))
        return FALSE;

    /* It may be aiming for the second time. */
    json_object_del(pointing->result, "snapped_from");
    json_object_del(pointing->result, "snapped_to");

    Size size = pointing->before.screen->size;
    if (json_get_bool(call->args, "snap") && tap->kind == GESTURE_CLICK &&
        tap->button == BUTTON_LEFT && tap->clicks == 1 &&
        snap_on_screen(sight_of(call)->body, pointing->before.screen, &tap->at, call->cancel)) {
        json_object_set(pointing->result, "snapped_from",
                        json_object_get(pointing->result, "norm"));
        pointing_note(pointing, "snapped_to", point_to_units(tap->at, size));
    }
    return TRUE;
}

static gboolean
find_end(ToolCall *call, Pointing *pointing, End end, Point *point, GError **error)
{
    Point units = { (int)json_get_int(call->args, end.x, -1),
                    (int)json_get_int(call->args, end.y, -1) };

    if (json_object_get(call->args, end.eid))
        return locate(call, pointing, end.eid, point, error);
    if (units.x < 0 || units.y < 0)
        return error_set(error, HOB_ERROR_INVALID, "Give \"%s\", or both \"%s\" and \"%s\".",
                         end.eid, end.x, end.y);
    *point = point_to_pixels(units, pointing->before.screen->size);
    return TRUE;
}

static gboolean
aim_stroke(ToolCall *call, Pointing *pointing, GError **error)
{
    return find_end(call, pointing, pointing->to, &pointing->gesture.to, error) &&
           find_end(call, pointing, pointing->from, &pointing->gesture.at, error);
}

typedef gboolean (*Aiming)(ToolCall *call, Pointing *pointing, GError **error);

gboolean
pointing_aim(ToolCall *call, Pointing *pointing, PointingWay way, GError **error)
{
    static const Aiming aims[] = {
        [POINT_AT_ELEMENT] = aim_at_element,
        [POINT_BY_COORDINATES] = aim_and_snap,
        [POINT_FROM_END_TO_END] = aim_stroke,
    };

    if (!aims[way](call, pointing, error))
        return FALSE;
    return !cadence_is_hasty(call, &pointing->gesture) ||
           (cadence_rest(call, error) && sight_glance(call, &pointing->before, error) &&
            aims[way](call, pointing, error));
}
