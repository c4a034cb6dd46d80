/* The Responder of Android: NsdManager, through the app's shell. */
#pragma once

#include "link/discovery/responder.h"

extern const Responder nsd_responder;
