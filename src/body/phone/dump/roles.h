/* What a view is, judged by what it holds and where it stands. On Android any box can be a button,
 * so its class says little. Pure. */
#pragma once

#include "body/screen.h"

/* Gives the tree of one window the roles and labels that the outline and the gate go by. */
void roles_settle(Node *window, Size screen);
