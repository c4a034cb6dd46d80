/* Where a window's elements lie on the screen. */
#pragma once

#include "body/linux/atspi.h"
#include "body/linux/seat.h"
#include "body/screen.h"

/* Turns the bounds that a toolkit gave for a window's tree into the screen's pixels. */
void place_on_screen(Seat *seat, const Window *window, Toolkit toolkit, Node *root);
