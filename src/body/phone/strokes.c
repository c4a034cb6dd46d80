#include "body/phone/strokes.h"

#include "base/error.h"

enum {
    NOTCHES_PER_SCREEN = 12,
    EDGE_PART = 10, /* Strokes keep this part of the screen from its edges, which are Android's. */
    MAX_STROKES = 12,
    SCROLL_MS = 250,
    SCROLL_REST_MS = 120,
};

/* One of the screen's two axes. */
typedef struct {
    int start, length;
} Span;

static Span
span_of(Rect rect, gboolean sideways)
{
    return sideways ? (Span){ rect.x, rect.width } : (Span){ rect.y, rect.height };
}

static Rect
room_for_strokes(Size screen, Rect keyboard)
{
    Rect room = { screen.width / EDGE_PART, screen.height / EDGE_PART,
                  screen.width - 2 * screen.width / EDGE_PART,
                  screen.height - 2 * screen.height / EDGE_PART };

    if (!rect_is_empty(keyboard))
        room.height = MIN(room.height, keyboard.y - room.y);
    return room;
}

/* A list is stroked from near its far end, for reach, unless a button floats there. Anything else,
 * and whatever is stroked sideways, only from the point that the gate has judged. */
static Point
stroke_start(const Seen *seen, const Gesture *gesture, Rect room)
{
    Point start = gesture->at;

    for (guint i = 0; i < seen->panes->len && gesture->to.x == 0; i++) {
        Rect pane = g_array_index(seen->panes, Rect, i);
        Rect part = rect_intersect(pane, room);

        if (rect_contains(pane, gesture->at) && !rect_is_empty(part))
            start.y = part.y + part.height * (gesture->to.y > 0 ? 3 : 1) / 4;
    }
    for (guint i = 0; i < seen->fixed->len; i++) {
        if (rect_contains(g_array_index(seen->fixed, Rect, i), start))
            return gesture->at;
    }
    return start;
}

static gboolean
check_clear_of(Rect keyboard, Point point, GError **error)
{
    return !rect_contains(keyboard, point) ||
           error_set(error, HOB_ERROR_REFUSED,
                     "The on-screen keyboard lies there, so nothing was touched. Use type_text and "
                     "submit_input, or close it with system_action back.");
}

static int
plan_scroll(const Seen *seen, const Gesture *gesture, Rect keyboard, Touch *touch, GError **error)
{
    gboolean sideways = gesture->to.x != 0;
    int notches = gesture->to.x + gesture->to.y;
    Rect room = room_for_strokes(seen->display.size, keyboard);
    Span span = span_of(room, sideways);
    Point from = stroke_start(seen, gesture, room);
    int origin = sideways ? from.x : from.y;
    int notch = span_of(rect_of_size(seen->display.size), sideways).length / NOTCHES_PER_SCREEN;
    int reach = notches > 0 ? origin - span.start : span.start + span.length - origin;

    /* A shorter stroke would be a tap. */
    if (reach < MAX(notch, 1)) {
        error_set(error, HOB_ERROR_REFUSED,
                  "That is too near the screen's edge to be scrolled that way. Scroll without an "
                  "element, or swipe.");
        return -1;
    }

    int strokes = MIN((ABS(notches) * notch + reach - 1) / reach, MAX_STROKES);
    int travel = MIN(ABS(notches) * notch / MAX(strokes, 1), reach) * (notches > 0 ? -1 : 1);

    *touch = (Touch){ from, from, SCROLL_MS, SCROLL_REST_MS, 1 };
    *(sideways ? &touch->to.x : &touch->to.y) += travel;
    return strokes;
}

gboolean
strokes_check_button(const Gesture *gesture, GError **error)
{
    return gesture->button == BUTTON_LEFT ||
           error_set(error, HOB_ERROR_INVALID,
                     "A phone has no mouse buttons. For a menu, use long_press_screen_element.");
}

int
strokes_plan(const Seen *seen, const Gesture *gesture, Rect keyboard, Touch *touch, GError **error)
{
    gboolean is_tap = gesture->kind == GESTURE_CLICK;

    *touch = (Touch){ gesture->at, gesture->kind == GESTURE_STROKE ? gesture->to : gesture->at,
                      is_tap ? 0 : gesture->duration_ms, .count = is_tap ? gesture->clicks : 1 };

    int times =
        gesture->kind == GESTURE_SCROLL ? plan_scroll(seen, gesture, keyboard, touch, error) : 1;
    return times >= 0 && check_clear_of(keyboard, touch->from, error) ? times : -1;
}
