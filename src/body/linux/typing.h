/* Puts text in a field and reads it back. Call between desktop_watch() and desktop_settle(). */
#pragma once

#include "body/body.h"
#include "body/linux/desktop.h"

gboolean typing_perform(Desktop *desktop, const Typing *typing, Typed *typed, GCancellable *cancel,
                        GError **error);
