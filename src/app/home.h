/* One Hob lives in a home at a time. It holds the home's lock, and listens on the home's socket. */
#pragma once

#include <gio/gio.h>

typedef struct Home Home;

/* Fails with G_IO_ERROR_BUSY if another process has it. One that only rests there is then asked to
 * leave, so it is worth trying again. */
Home *home_try(GError **error);

/* Tries for a moment. Blocks. */
Home *home_take(GError **error);
void home_leave(Home *home);

/* While it rests, nobody finds a Hob here, and a connection is only a request to leave. */
void home_set_resting(Home *home, gboolean resting);

/* Borrowed, and non-blocking. */
GSocket *home_listener(const Home *home);

/* Connects to whichever Hob has the home; NULL if none listens. */
GSocket *home_knock(void);
gboolean home_is_occupied(void);

/* That Hob's process: 0 if there is none, and -1 for one that cannot be seen from here. */
pid_t home_tenant(void);

/* Tells when the socket comes or goes. NULL if that cannot be followed. */
GFileMonitor *home_monitor(void);
