/* What all the screen tools share: the body, and the memory of what the caller was last shown.
 * It belongs to the body lane. The memory is saved on closing, so that element numbers also hold
 * from one `hob call` to the next when no instance is running. */
#pragma once

#include "body/aim.h"
#include "body/body.h"
#include "body/numbering.h"
#include "body/prune.h"
#include "tools/tool.h"

/* The last gesture that pressed a button: see cadence.h. */
typedef struct {
    Point at;
    Button button;
    gint64 lapses_ms;
} Press;

typedef struct {
    Body *body;

    /* Read on first use: see sight_of(). */
    Numbering *numbering;
    Zoom zoom;
    Press press;
    json_t *spots;
    json_t *filled;  /* See veil.h. */
    json_t *ticking; /* Of the latest outline, or NULL: see ticking.h. */

    gboolean has_shown;
    guint shown_window;

    json_t *sent; /* The main thread's alone, and never saved: the last outlines of do_steps. */
} Sight;

/* Takes the body over. */
Sight *sight_new(Body *body);
void sight_free(Sight *sight);

/* The Sight of a screen tool's call, with its memory ready. The tool's user data starts with it. */
Sight *sight_of(ToolCall *call);

/* Whether the body is worked with a finger. */
gboolean sight_is_touched(ToolCall *call);

/* The only ways in which tools read the screen, since these veil its secrets. */
Screen *sight_observe(ToolCall *call, GError **error);
Screen *sight_observe_window(ToolCall *call, guint window_id, GError **error);
Node *sight_read_whole(ToolCall *call, const Node *node, GError **error);
json_t *sight_list_windows(ToolCall *call, GError **error);

/* The screen just before an action, which is checked against it and later compared with it. */
typedef struct {
    Screen *screen;
    guint digest;
} Glance;

gboolean sight_glance(ToolCall *call, Glance *glance, GError **error);
void glance_clear(Glance *glance);

/* Finds the element that the argument `name` numbers, where it is now. Fails if it has gone, or no
 * longer reads as it did when the caller saw it. The element borrows from the glance. */
gboolean sight_find(ToolCall *call, const Glance *glance, const char *name, Element *element,
                    GError **error);
gboolean sight_find_eid(ToolCall *call, const Glance *glance, const char *eid, Element *element,
                        GError **error);

/* Keys go to whichever window is in front. Fails if that is not the one that the caller was last
 * shown: the person may have switched while a model was thinking. */
gboolean sight_check_window(ToolCall *call, const Glance *glance, GError **error);

/* Adds the screen's outline, and what a caller needs to know about it, to `result`. */
void sight_describe(ToolCall *call, const Screen *screen, json_t *result);

/* Adds the screen that followed an action. Never fails, since the action has been done. Returns
 * whether the screen differs from `before`, which may be NULL. */
gboolean sight_report(ToolCall *call, const Glance *before, json_t *result);

/* Whether words alone cannot show this screen. */
gboolean sight_needs_picture(const Screen *screen);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Glance, glance_clear)
