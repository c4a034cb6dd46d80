/* What a click, a hold or a stroke would set off. */
#include "base/error.h"
#include "base/text.h"
#include "body/cadence.h"
#include "body/grounding.h"
#include "body/hands.h"

#include <glib/gi18n.h>

enum { MAX_NAMED_CHARS = 80 };

static gboolean
opens_menu(const Node *node)
{
    return node_is(node, "Menu") || node_is(node, "MenuItem") || node_is(node, "ComboBox") ||
           node_is(node, "Toggle");
}

static gboolean
acts_at_once(const Node *node)
{
    return opens_menu(node) || node_is(node, "Button") || node_is(node, "Link");
}

static gboolean
is_clickable(const Node *node)
{
    return (node->flags & NODE_CLICKABLE) != 0;
}

static gboolean
is_trash(const Node *node)
{
    return TEXT_MENTIONS(node_label(node), "trash", "wastebasket", "recycle bin", "回收站",
                         "废纸篓", "垃圾桶");
}

static const Node *
first_of(const GPtrArray *nodes, NodeTest test)
{
    for (guint i = 0; i < nodes->len; i++) {
        if (test(nodes->pdata[i]))
            return nodes->pdata[i];
    }
    return NULL;
}

/* Go, or a suggestion, does what Enter would; so does a menu's Paste and Go, with an unknown text.
 */
static void
weigh_browser_click(ToolCall *call, const Screen *screen, const GPtrArray *under, Stake *stake)
{
    const Node *control = first_of(under, is_clickable);

    if (!control || node_is_field(control) || lineage_find(screen->root, control, node_is_document))
        return;
    if (TEXT_MENTIONS(node_label(control), "paste and go", "粘贴并", "貼上並"))
        stake_on_address(stake, call, NULL, FALSE);

    g_autoptr(GPtrArray) fields = nodes_where(screen->root, node_is_field);
    for (guint i = 0; i < fields->len && !node_is(control, "Tab"); i++)
        stake_on_address_bar(stake, call, screen, fields->pdata[i]);
}

/* On a phone the page is gone from the tree while its address is being edited. */
static gboolean
is_browser(const Screen *screen)
{
    const Node *field = node_find_flagged(screen->root, NODE_FOCUSED | NODE_EDITABLE);

    return node_find_flagged(screen->root, NODE_DOCUMENT) ||
           (field && control_is_address_bar(screen->root, field));
}

static void
weigh_press(ToolCall *call, const Screen *screen, const Gesture *gesture, const GPtrArray *under,
            Stake *stake)
{
    gboolean plain =
        gesture->kind == GESTURE_CLICK && gesture->clicks == 1 && gesture->button == BUTTON_LEFT;

    for (guint i = 0; i < under->len; i++) {
        const Node *node = under->pdata[i];

        /* On a row or a link, the right button only opens a menu. */
        if (gesture->button != BUTTON_RIGHT || (acts_at_once(node) && !node_is(node, "Link")))
            stake_on_control(stake, screen, node);
        if (!plain)
            stake_on_secret(stake, node);
    }
    if (gesture->button == BUTTON_MIDDLE &&
        hands_types_commands(screen, first_of(under, node_is_field)))
        stake_on_terminal(stake, NULL);
    /* It pastes whatever was last selected, and to tab into a field selects its text. */
    if (gesture->button == BUTTON_MIDDLE && first_of(under, node_is_field))
        stake_on_secret(stake, node_find_flagged(screen->root, NODE_SPENT));
    if (gesture->button != BUTTON_RIGHT && is_browser(screen))
        weigh_browser_click(call, screen, under, stake);
}

static void
weigh_release(const Screen *screen, const Gesture *gesture, Stake *stake)
{
    g_autoptr(GPtrArray) under = controls_at(screen, gesture->to);
    const Node *control = first_of(under, is_clickable);

    if (control && control->flags & NODE_FLOATING)
        stake_on_control(stake, screen, control);
    if (hands_types_commands(screen, first_of(under, node_is_field)))
        stake_on_terminal(stake, NULL);
    if (!stake->warning && control && is_trash(control) && stake_on_deed(stake, DEED_DELETE))
        stake->control = control;
}

/* A finger that scrolls also presses what it lands on, unless a list takes the stroke over; and
 * sideways it may move a slider. */
static gboolean
presses(ToolCall *call, const Screen *screen, const Gesture *gesture, const GPtrArray *under)
{
    return gesture->kind != GESTURE_SCROLL ||
           (sight_is_touched(call) &&
            (gesture->to.x != 0 ||
             !lineage_find(screen->root, first_of(under, is_clickable), node_scrolls)));
}

/* Then any point may be on any of its entries. */
static gboolean
has_menu_adrift(const Screen *screen)
{
    g_autoptr(GPtrArray) entries = open_menu_entries(screen->menus_drift ? screen->root : NULL);

    return entries->len > 0;
}

gboolean
hands_weigh_gesture(ToolCall *call, const Screen *screen, const Gesture *gesture, Stake *stake,
                    GError **error)
{
    g_autoptr(GPtrArray) under = controls_at(screen, gesture->at);

    if (gesture->element && !g_ptr_array_find(under, gesture->element, NULL))
        g_ptr_array_add(under, (gpointer)gesture->element);

    /* An entry is pressed through its app, without aiming. */
    if (gesture->kind != GESTURE_SCROLL && has_menu_adrift(screen) &&
        !(gesture->element && gesture->element->flags & NODE_FLOATING))
        return error_set(error, HOB_ERROR_REFUSED,
                         "A menu is open, and this desktop does not tell where, so nothing was "
                         "touched. Click one of its entries by number, or close it with Escape.");
    /* The second half of either would land on something that cannot be seen yet. */
    if (gesture->kind == GESTURE_CLICK && gesture->clicks > 1 && first_of(under, acts_at_once))
        return error_set(error, HOB_ERROR_REFUSED,
                         "A button, a link or a menu takes one click at a time.");
    if (gesture->kind == GESTURE_STROKE && first_of(under, opens_menu))
        return error_set(error, HOB_ERROR_REFUSED,
                         "A menu is not dragged from. Click it, and then click its entry.");

    if (presses(call, screen, gesture, under))
        weigh_press(call, screen, gesture, under, stake);
    if (!stake->warning)
        stake->control = first_of(under, is_clickable);
    return TRUE;
}

static char *
word_gesture(ToolCall *call, const Gesture *gesture, const Node *control)
{
    g_autofree char *caption = control ? node_caption(control) : g_strdup("");
    g_autofree char *name = *caption ? text_one_line(caption, MAX_NAMED_CHARS)
                                     : g_strdup_printf("%d,%d", gesture->at.x, gesture->at.y);

    if (gesture->kind == GESTURE_SCROLL)
        return g_strdup(_("Scroll"));
    if (gesture->kind != GESTURE_CLICK)
        return g_strdup_printf(gesture->kind == GESTURE_HOLD ? _("Hold “%s”") : _("Drag at “%s”"),
                               name);
    if (sight_is_touched(call))
        return g_strdup_printf(gesture->clicks > 1 ? _("Double-tap “%s”") : _("Tap “%s”"), name);
    return g_strdup_printf(gesture->button == BUTTON_RIGHT    ? _("Right-click “%s”")
                           : gesture->button == BUTTON_MIDDLE ? _("Middle-click “%s”")
                           : gesture->clicks > 1              ? _("Double-click “%s”")
                                                              : _("Click “%s”"),
                           name);
}

/* Coordinates can reach past the window in front. Leaves `other` NULL if these do not. */
static gboolean
read_other_window(ToolCall *call, const Screen *front, Point point, Screen **other, GError **error)
{
    Body *body = sight_of(call)->body;
    guint window = body->ops->window_at(body, point);

    if (window == front->window_id || has_menu_adrift(front))
        return TRUE;
    *other = sight_observe_window(call, window, error);
    return *other != NULL;
}

static gboolean
check_gesture(ToolCall *call, const Screen *front, const Gesture *gesture, GError **error)
{
    g_autoptr(Screen) start = NULL;
    g_autoptr(Screen) end = NULL;
    g_auto(Stake) stake = { 0 };

    if (!gesture->on_element && !read_other_window(call, front, gesture->at, &start, error))
        return FALSE;

    const Screen *screen = start ? start : front;
    if (!hands_weigh_gesture(call, screen, gesture, &stake, error))
        return FALSE;
    if (gesture->kind == GESTURE_STROKE && !stake.warning) {
        if (!gesture->to_element && !read_other_window(call, front, gesture->to, &end, error))
            return FALSE;
        weigh_release(end ? end : front, gesture, &stake);
        if (stake.warning)
            screen = end ? end : front;
    }

    g_autofree char *action = word_gesture(call, gesture, stake.control);
    return stake_check(call, screen, action, &stake, error);
}

gboolean
hands_gesture(ToolCall *call, const Screen *screen, const Gesture *gesture, GError **error)
{
    if (gate_is_watching(call) && !check_gesture(call, screen, gesture, error))
        return FALSE;
    grounding_note(call, screen, gesture);
    return cadence_perform(call, gesture, error);
}
