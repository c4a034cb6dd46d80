#include "body/linux/pointer.h"

#include <stdlib.h>
#include <xcb/xtest.h>

enum { WHEEL_UP = 4, WHEEL_DOWN, WHEEL_LEFT, WHEEL_RIGHT };
enum { STROKE_FRAME_MS = 16 };

static void
move(X11 *x11, Point to)
{
    xcb_test_fake_input(x11->connection, XCB_MOTION_NOTIFY, 0, XCB_CURRENT_TIME, x11->root,
                        (gint16)to.x, (gint16)to.y, 0);
    xcb_flush(x11->connection);
}

static void
set_button(X11 *x11, guint8 button, gboolean down)
{
    xcb_test_fake_input(x11->connection, down ? XCB_BUTTON_PRESS : XCB_BUTTON_RELEASE, button,
                        XCB_CURRENT_TIME, XCB_NONE, 0, 0, 0);
    xcb_flush(x11->connection);
}

static void
click(X11 *x11, guint8 button, int times)
{
    for (int i = 0; i < times; i++) {
        set_button(x11, button, TRUE);
        set_button(x11, button, FALSE);
    }
}

/* A left-handed person's buttons are swapped, and XTEST's go through the same swap. */
static guint8
physical(X11 *x11, guint8 button)
{
    g_autofree xcb_get_pointer_mapping_reply_t *mapping = xcb_get_pointer_mapping_reply(
        x11->connection, xcb_get_pointer_mapping(x11->connection), NULL);

    for (int i = 0; mapping && i < mapping->map_len; i++) {
        if (xcb_get_pointer_mapping_map(mapping)[i] == button)
            return (guint8)(i + 1);
    }
    return button;
}

/* Toolkits start a drag only after they have seen the pointer travel. */
static gboolean
glide(X11 *x11, const Gesture *gesture, GCancellable *cancel, GError **error)
{
    int frames = MAX(2, gesture->duration_ms / STROKE_FRAME_MS);
    Point from = gesture->at;

    for (int frame = 1; frame <= frames; frame++) {
        move(x11, (Point){ from.x + (gesture->to.x - from.x) * frame / frames,
                           from.y + (gesture->to.y - from.y) * frame / frames });
        if (!wait_ms(gesture->duration_ms / frames, cancel, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
hold(X11 *x11, guint8 button, const Gesture *gesture, GCancellable *cancel, GError **error)
{
    set_button(x11, button, TRUE);

    gboolean whole = gesture->kind == GESTURE_HOLD ? wait_ms(gesture->duration_ms, cancel, error)
                                                   : glide(x11, gesture, cancel, error);
    /* A drag that is stopped goes back, so that nothing is dropped half way. */
    if (!whole)
        move(x11, gesture->at);
    set_button(x11, button, FALSE);
    return whole;
}

gboolean
pointer_perform(X11 *x11, const Gesture *gesture, GCancellable *cancel, GError **error)
{
    static const guint8 buttons[] = { [BUTTON_LEFT] = 1, [BUTTON_MIDDLE] = 2, [BUTTON_RIGHT] = 3 };
    guint8 button = physical(x11, buttons[gesture->button]);
    Point notches = gesture->to;

    /* Menus ignore a pointer that appears on them without moving. */
    move(x11, (Point){ MAX(0, gesture->at.x - 1), gesture->at.y });
    move(x11, gesture->at);

    switch (gesture->kind) {
    case GESTURE_CLICK:
        click(x11, button, gesture->clicks);
        break;
    case GESTURE_SCROLL:
        click(x11, physical(x11, notches.y < 0 ? WHEEL_UP : WHEEL_DOWN), abs(notches.y));
        click(x11, physical(x11, notches.x < 0 ? WHEEL_LEFT : WHEEL_RIGHT), abs(notches.x));
        break;
    case GESTURE_HOLD:
    case GESTURE_STROKE:
        return hold(x11, button, gesture, cancel, error);
    }
    return TRUE;
}
