#include "body/wheel.h"

#include "base/error.h"
#include "base/wait.h"
#include "body/lineage.h"
#include "body/search.h"

enum { LATE_PAGE_MS = 2000, RECHECK_MS = 50 };

gboolean
wheel_aim(ToolCall *call, const Glance *glance, Element *pane, Point *at, GError **error)
{
    const Screen *screen = glance->screen;
    Element given;

    if (json_object_get(call->args, "eid")) {
        if (!sight_find(call, glance, "eid", &given, error))
            return FALSE;
        *pane = search_pane(screen, given.node->key);
        *at = rect_centre(given.visible);
        return TRUE;
    }

    *pane = search_pane(screen, NULL);
    if (rect_is_empty(pane->visible))
        return error_set(error, HOB_ERROR_NOT_FOUND, "No window is in front to be scrolled.");
    if (!search_grip(screen, pane, at))
        *at = rect_centre(pane->visible);
    return TRUE;
}

static gboolean
must_move(const Screen *screen, const Element *pane, int notches)
{
    return notches != 0 && search_says_more(pane->node, notches) &&
           lineage_find(screen->root, pane->node, node_is_document) &&
           !search_is_blank(screen, pane);
}

/* Or has come to a stretch without elements. */
static gboolean
has_ended(const Screen *now, const Element *pane, int notches)
{
    Element same = { node_find_key(now->root, pane->node->key) };

    return !must_move(now, &same, notches);
}

void
wheel_await(ToolCall *call, const Screen *before, const Element *pane, int notches)
{
    Deadline deadline = deadline_after_ms(LATE_PAGE_MS);

    if (!must_move(before, pane, notches))
        return;
    do {
        g_autoptr(Screen) now = sight_observe(call, NULL);

        if (!now || search_travel(before, now, pane->visible) > 0 || has_ended(now, pane, notches))
            return;
    } while (!deadline_passed(deadline) && wait_ms(RECHECK_MS, call->cancel, NULL));
}
