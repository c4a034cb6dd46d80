/* One Hob lives in a home at a time. It holds the home's lock, and listens on the home's socket. */
#pragma once

#include <gio/gio.h>

typedef struct Home Home;

/* Fails with G_IO_ERROR_BUSY if another process has it. */
Home *home_take(GError **error);
void home_leave(Home *home);

/* Borrowed, and non-blocking. */
GSocket *home_listener(const Home *home);

/* Connects to whichever Hob has the home; NULL if none listens. */
GSocket *home_knock(void);
