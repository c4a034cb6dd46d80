/* Where to turn the wheel, and what that did to a pane. */
#pragma once

#include "body/sight.h"

/* At the element that "eid" names, or else at the window's largest pane. */
gboolean wheel_aim(ToolCall *call, const Glance *glance, Element *pane, Point *at, GError **error);

/* A page tells of its new places some time after it has drawn them, so one that had further to go
 * gets a while to be seen moving. `notches` count downwards. */
void wheel_await(ToolCall *call, const Screen *before, const Element *pane, int notches);
