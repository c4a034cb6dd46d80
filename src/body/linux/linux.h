/* A Linux desktop as the body. */
#pragma once

#include "body/body.h"

typedef enum { SESSION_NONE, SESSION_X11, SESSION_WAYLAND } Session;

Session linux_session(void);

/* Connects to nothing until it is first used. */
Body *linux_body_new(void);
