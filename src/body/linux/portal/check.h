/* The self-check's rows for a desktop behind the portals. */
#pragma once

#include "body/linux/seat.h"

/* Asks the person nothing. */
void portal_check(Seat *seat, SeatFinding add, gpointer user_data);
