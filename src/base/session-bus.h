/* Where the desktop's D-Bus is. */
#pragma once

/* GIO's own search would block, and launch a new bus where there is none. */
char *session_bus_address(void);
