#include "body/caret.h"

#include "base/error.h"
#include "base/wait.h"
#include "body/cadence.h"
#include "body/hands.h"
#include "body/lineage.h"
#include "body/target.h"

enum { FOCUS_MS = 2000, RECHECK_MS = 50 };

static const Node *
field_with_focus(const Node *root)
{
    return node_find_flagged(root, NODE_FOCUSED | NODE_EDITABLE)
               ?: node_find_flagged(root, NODE_FOCUSED | NODE_SETTABLE);
}

gboolean
caret_find_field(ToolCall *call, const Glance *glance, const Node **field, GError **error)
{
    const Screen *screen = glance->screen;
    Element element;

    if (!json_object_get(call->args, "eid")) {
        *field = field_with_focus(screen->root);
        if (!sight_check_window(call, glance, error))
            return FALSE;
        return *field || (*screen->app && (!screen->root || screen->root->children->len == 0)) ||
               error_set(error, HOB_ERROR_NOT_FOUND,
                         "No text field has the focus and takes text, so nothing was typed. Name "
                         "one with \"eid\", or send single keys with press_keys.%s",
                         sight_is_touched(call)
                             ? ""
                             : " In a file dialog, ctrl+l opens a field for the path.");
    }
    if (!sight_find(call, glance, "eid", &element, error))
        return FALSE;

    *field = field_with_focus(element.node) ?: node_find_flagged(element.node, NODE_EDITABLE);
    if (!*field && element.node->flags & NODE_SETTABLE)
        *field = element.node;
    if (!*field || (*field)->flags & NODE_DISABLED)
        return error_set(error, HOB_ERROR_INVALID,
                         "That element takes no text now. Type into an Entry or a Text; set a "
                         "slider, a date or a list by clicking it and using press_keys.");
    return TRUE;
}

/* A browser may tell of the focus well after it has read the click. */
static gboolean
await_focus(ToolCall *call, Glance *glance, const char *key, const Node **field, GError **error)
{
    Deadline deadline = deadline_after_ms(FOCUS_MS);

    while (sight_glance(call, glance, error)) {
        const Node *clicked = node_find_key(glance->screen->root, key);

        *field = field_with_focus(clicked);
        if (*field)
            return TRUE;
        if (!clicked || deadline_passed(deadline))
            return error_set(error, HOB_ERROR_FAILED,
                             "The field was clicked but did not take the focus, so nothing was "
                             "typed. Call get_screen_element.");
        if (!wait_ms(RECHECK_MS, call->cancel, error))
            break;
    }
    return FALSE;
}

/* By its key: the element that "eid" names may hold other fields, which the gate has not judged. */
static gboolean
find_again(ToolCall *call, Glance *glance, const char *key, const Node **field, GError **error)
{
    if (!sight_glance(call, glance, error))
        return FALSE;
    *field = node_find_key(glance->screen->root, key);
    return *field ||
           error_set(error, HOB_ERROR_NOT_FOUND,
                     "The field has gone, so nothing was typed. Call get_screen_element.");
}

gboolean
caret_enter_field(ToolCall *call, Glance *glance, const Node **field, GError **error)
{
    Body *body = sight_of(call)->body;
    g_auto(Stake) stake = { 0 };
    Element element;

    /* A click would move a slider, which needs no focus to be set. */
    if (!*field || (*field)->flags & NODE_FOCUSED ||
        (!((*field)->flags & NODE_EDITABLE) && node_is(*field, "Slider")))
        return TRUE;
    if (!sight_find(call, glance, "eid", &element, error))
        return FALSE;

    g_autofree char *key = g_strdup((*field)->key);
    Element inner = { *field, element.label, rect_intersect((*field)->bounds, element.visible) };
    Gesture click = { GESTURE_CLICK, .on_element = TRUE, .clicks = 1, .element = *field };
    if (!target_aim(body, glance->screen, &inner, &click.at, call->cancel, error))
        return FALSE;
    if (cadence_is_hasty(call, &click))
        return cadence_rest(call, error) && find_again(call, glance, key, field, error) &&
               caret_enter_field(call, glance, field, error);
    if (gate_is_watching(call) &&
        (!hands_weigh_gesture(call, glance->screen, &click, &stake, NULL) || stake.warning))
        return error_set(
            error, HOB_ERROR_REFUSED,
            "A control lies over that field, so it was not clicked. Reach it with Tab.");
    return cadence_perform(call, &click, error) && await_focus(call, glance, key, field, error);
}
