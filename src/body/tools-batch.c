/* The tool that clicks several elements on one approval. */
#include "base/error.h"
#include "base/json-members.h"
#include "base/text.h"
#include "body/cadence.h"
#include "body/grounding.h"
#include "body/hands.h"
#include "body/particulars.h"
#include "body/target.h"
#include "body/tools.h"

#include <glib/gi18n.h>

enum { MAX_BATCH = 20, MAX_ITEM_CHARS = 200 };

/* Finds an element, and says what clicking it means: {key, line, particulars}. That must be the
 * same when its turn comes. */
static json_t *
weigh_item(ToolCall *call, const Glance *glance, const json_t *eid, Gesture *click, Stake *stake,
           GError **error)
{
    const Node *root = glance->screen->root;
    Element element;

    if (!sight_find_eid(call, glance, json_is_string(eid) ? json_string_value(eid) : "", &element,
                        error))
        return NULL;
    if (element.node->flags & NODE_DISABLED)
        return error_null(error, HOB_ERROR_REFUSED, "%s is disabled.", json_string_value(eid));

    *click = (Gesture){ GESTURE_CLICK, .on_element = TRUE, .clicks = 1, .element = element.node };
    if (!target_aim(sight_of(call)->body, glance->screen, &element, &click->at, call->cancel,
                    error))
        return NULL;
    if (gate_is_watching(call) && !hands_weigh_gesture(call, glance->screen, click, stake, error))
        return NULL;
    if (stake->warning && !deed_commits(stake->deed))
        return error_null(error, HOB_ERROR_REFUSED, "%s must be clicked by itself.",
                          json_string_value(eid));

    const Node *control = stake->control ? stake->control : element.node;
    g_autofree char *caption = node_caption(control);
    g_autofree char *beside = stake->warning ? particulars_beside(root, control) : g_strdup("");
    g_autofree char *whole = g_strdup_printf("“%s”%s%s", caption, *beside ? ": " : "", beside);
    g_autofree char *line = text_one_line(whole, MAX_ITEM_CHARS);
    g_autoptr(json_t) shown = json_array();
    g_autoptr(GString) particulars = g_string_new(stake->warning);

    if (stake->warning)
        particulars_gather(root, control, stake->deed, shown, particulars);
    return json_pack("{ss ss so}", "key", control->key, "line", line, "particulars",
                     json_text(particulars->str));
}

/* The list that the person is shown, once it has passed the gate. */
static json_t *
plan(ToolCall *call, const Glance *glance, const json_t *eids, GError **error)
{
    g_autoptr(json_t) items = json_array();
    g_autoptr(json_t) lines = json_array();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    g_auto(Stake) whole = { .items = lines, .others = others };
    json_t *eid;
    gsize i;

    json_array_foreach(eids, i, eid) {
        g_auto(Stake) stake = { 0 };
        Gesture click;
        g_autoptr(json_t) item = weigh_item(call, glance, eid, &click, &stake, error);

        if (!item)
            return NULL;
        /* What it would act on is not there yet to be shown. */
        if (stake.warning && i > 0 && !whole.warning)
            return error_null(error, HOB_ERROR_REFUSED,
                              "%s needs approval, which must show what the clicks before it have "
                              "done. Make those first.",
                              json_string_value(eid));
        if (i > 0 && whole.warning && stake.deed != whole.deed)
            return error_null(error, HOB_ERROR_REFUSED,
                              "One approval covers clicks of one kind. Leave out %s.",
                              json_string_value(eid));
        if (stake.warning && json_array_holds(items, item))
            return error_null(error, HOB_ERROR_REFUSED,
                              "A second click on %s would act on what cannot be shown yet.",
                              json_string_value(eid));
        json_array_append(items, item);
        json_array_append(lines, json_object_get(item, "line"));
        if (whole.control)
            g_ptr_array_add(others, (gpointer)stake.control);
        else if (stake_on_deed(&whole, stake.deed))
            whole.control = stake.control;
    }

    g_autofree char *action = g_strdup_printf(sight_is_touched(call) ? _("Tap these %u, in turn")
                                                                     : _("Click these %u, in turn"),
                                              (guint)i);
    return stake_check(call, glance->screen, action, &whole, error) ? g_steal_pointer(&items)
                                                                    : NULL;
}

static gboolean
click_item(ToolCall *call, const json_t *eid, const json_t *planned, GError **error)
{
    g_auto(Glance) glance = { sight_observe(call, error) };
    g_auto(Stake) stake = { 0 };
    Gesture click;
    g_autoptr(json_t) item =
        glance.screen ? weigh_item(call, &glance, eid, &click, &stake, error) : NULL;

    if (!item)
        return FALSE;
    if (cadence_is_hasty(call, &click))
        return cadence_rest(call, error) && click_item(call, eid, planned, error);
    if (!json_equal(item, planned))
        return error_set(error, HOB_ERROR_REFUSED, "%s has changed meanwhile.",
                         json_string_value(eid));
    grounding_note(call, glance.screen, &click);
    return cadence_perform(call, &click, error);
}

static json_t *
tap_screen_elements(ToolCall *call, GError **error)
{
    const json_t *eids = json_object_get(call->args, "eids");
    g_autoptr(GError) failure = NULL;
    g_auto(Glance) before = { 0 };
    gsize done = 0;

    if (json_array_size(eids) == 0 || json_array_size(eids) > MAX_BATCH)
        return error_null(error, HOB_ERROR_INVALID, "Give 1 to %d elements.", MAX_BATCH);

    g_autoptr(json_t) items =
        sight_glance(call, &before, error) ? plan(call, &before, eids, error) : NULL;
    if (!items)
        return NULL;
    while (done < json_array_size(eids) &&
           click_item(call, json_array_get(eids, done), json_array_get(items, done), &failure))
        done++;

    json_t *result = json_pack("{sb si}", "completed", !failure, "clicked", (int)done);
    if (failure)
        json_set_printf(result, "error", "The rest were not clicked. %s", failure->message);
    sight_report(call, &before, result);
    return result;
}

/* clang-format off */
const Tool batch_tools[] = {
    {
        .name = "tap_screen_elements",
        .method = "screen.tap_ids",
        .summary = "Click several elements of this screen in turn. One approval covers them all.",
        .doing = N_("Clicking"),
        .schema = JSON({ "required": ["eids"], "properties": {
            "eids": { "type": "array", "items": { "type": "string" } } } }),
        .effect = EFFECT_ACT,
        .states_intent = TRUE,
        .needs = CAP_SCREEN | CAP_INPUT,
        .run = tap_screen_elements,
    },
    { 0 },
};
/* clang-format on */
