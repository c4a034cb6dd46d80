/* The popups of popup.h as Android's notifications. */
#pragma once

#include <gio/gio.h>

/* `task` is NULL, or is stolen for one with a `button`. A tap on any other opens the inbox. */
void popup_android_show(const char *title, const char *text, const char *button, gboolean stays,
                        GTask *task);
